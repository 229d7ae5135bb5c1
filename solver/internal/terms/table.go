package terms

import (
	"math"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A Sum is a sum of terms, in the unit of their table. It is whole, so it does not depend on the
// order of the terms, and millions of small changes leave no rounding error.
type Sum int64

// A Table is some terms, made ready for the deals of one partition. A cell is a seat holding a class.
//
// The largest class is the baseline: a term about it is restated as one about the other classes.
// Most seats of a deal then add nothing, and need not be looked at.
type Table struct {
	pt           *deals.Partition
	unit         float64
	baseline     int
	seats, cells int

	about    deals.Set // the free seats that some term depends on
	constant Sum
	singles  []Sum     // by cell
	pairs    []Sum     // by two cells, in either order
	blocks   []block   // what depends on more seats
	counted  deals.Set // the classes of the cells in singles and pairs
	paired   deals.Set // those in pairs
}

// A term is a Term on classes and free seats.
type term struct {
	actor           int // or nobody
	actors, holders deals.Set
	count
}

const nobody = -1

// A count adds weight if at least least of team are among some holders.
type count struct {
	team   deals.Set
	least  int
	weight Sum
}

// A block holds the terms about teams that ask for the same classes of actor and holder.
type block struct {
	actors, holders deals.Set
	anyone          []count
	byActor         [][]count
}

// Compile returns the table of terms whose logarithms are finite. pt must name all that [Named] gives.
func Compile(pt *deals.Partition, all []Term) *Table {
	t := &Table{pt: pt, unit: unitOf(all), seats: pt.Deck.Seats, cells: len(pt.Classes) * pt.Deck.Seats}
	t.singles = make([]Sum, t.cells)
	for c, class := range pt.Classes {
		if class.Count > pt.Classes[t.baseline].Count {
			t.baseline = c
		}
	}
	for _, from := range all {
		if term, possible := t.onClasses(from); possible {
			t.add(term)
			t.about |= term.team | 1<<uint(term.actor)
		}
	}
	return t
}

// unitOf returns the least power of two in which no sum of the terms, however restated, can overflow.
func unitOf(all []Term) float64 {
	const bits = 58
	most := math.Ldexp(1, -bits)
	for _, t := range all {
		most += math.Ldexp(math.Abs(t.Log), -bits)
	}
	_, exponent := math.Frexp(most)
	return math.Ldexp(1, exponent)
}

// Log returns the logarithm that s stands for.
func (t *Table) Log(s Sum) float64 { return float64(float64(s) * t.unit) }

// onClasses settles what the pinned seats say of a term. It reports false if they rule it out.
func (t *Table) onClasses(from Term) (to term, possible bool) {
	to = term{actor: nobody, holders: t.classes(from.Roles)}
	to.team = from.Team & t.pt.Free
	to.least = from.Least - (from.Team & t.pinned(from.Roles)).Len()
	to.weight = Sum(math.Round(from.Log / t.unit))
	switch {
	case from.ActorRoles == 0:
		return to, true
	case !t.pt.Free.Has(from.Actor):
		return to, t.pinned(from.ActorRoles).Has(from.Actor)
	}
	to.actor = from.Actor
	to.actors = t.classes(from.ActorRoles)
	return to, true
}

func (t *Table) classes(roles deals.Set) (classes deals.Set) {
	for r := range roles.All() {
		if c := t.pt.ClassOf[r]; c >= 0 {
			classes |= 1 << c
		}
	}
	return classes
}

func (t *Table) pinned(roles deals.Set) (seats deals.Set) {
	for r := range roles.All() {
		seats |= t.pt.Pinned[r]
	}
	return seats
}

// add enters x where it is cheapest to look up.
func (t *Table) add(x term) {
	everyClass := deals.Set(1)<<len(t.pt.Classes) - 1
	cards := 0
	for c := range x.holders.All() {
		cards += t.pt.Classes[c].Count
	}
	switch {
	case x.least > min(x.team.Len(), cards), x.actor != nobody && x.actors == 0:
	case x.actors.Has(t.baseline): // It holds whoever acts, less where the actor is of another class.
		t.add(term{nobody, 0, x.holders, x.count})
		x.actors = everyClass &^ x.actors
		x.weight = -x.weight
		t.add(x)
	case x.least <= 0 && x.actor == nobody:
		t.constant += x.weight
	case x.least <= 0:
		t.addSingle(x.actor, x.actors, x.weight)
	case x.team.Len() > 1 && cards > 1:
		t.addTeam(x)
	case x.team.Len() > 1: // Only one of the team can have the card, so the seats add up.
		for seat := range x.team.All() {
			t.add(term{x.actor, x.actors, x.holders, count{1 << seat, 1, x.weight}})
		}
	case x.holders.Has(t.baseline): // The same restatement, of the target.
		t.add(term{x.actor, x.actors, 0, count{weight: x.weight}})
		x.holders = everyClass &^ x.holders
		x.weight = -x.weight
		t.add(x)
	case x.actor == nobody:
		t.addSingle(x.team.First(), x.holders, x.weight)
	case x.team.Has(x.actor):
		t.addSingle(x.actor, x.actors&x.holders, x.weight)
	default:
		t.addPair(x)
	}
}

func (t *Table) cell(seat, class int) int { return class*t.seats + seat }

func (t *Table) addSingle(seat int, classes deals.Set, weight Sum) {
	t.counted |= classes
	for c := range classes.All() {
		t.singles[t.cell(seat, c)] += weight
	}
}

func (t *Table) addPair(x term) {
	if t.pairs == nil {
		t.pairs = make([]Sum, t.cells*t.cells)
	}
	t.paired |= x.actors | x.holders
	t.counted |= t.paired
	for a := range x.actors.All() {
		for h := range x.holders.All() {
			actor, target := t.cell(x.actor, a), t.cell(x.team.First(), h)
			t.pairs[actor*t.cells+target] += x.weight
			t.pairs[target*t.cells+actor] += x.weight
		}
	}
}

func (t *Table) addTeam(x term) {
	if x.actor == nobody {
		x.actors = x.holders // so that it shares a block with the terms about allies
	}
	at := slices.IndexFunc(t.blocks, func(b block) bool { return b.actors == x.actors && b.holders == x.holders })
	if at < 0 {
		at = len(t.blocks)
		t.blocks = append(t.blocks, block{actors: x.actors, holders: x.holders, byActor: make([][]count, t.seats)})
	}
	counts := &t.blocks[at].anyone
	if x.actor != nobody {
		counts = &t.blocks[at].byActor[x.actor]
	}
	same := slices.IndexFunc(*counts, func(c count) bool { return c.team == x.team && c.least == x.least })
	if same < 0 {
		*counts = append(*counts, x.count)
	} else {
		(*counts)[same].weight += x.weight
	}
}
