package llm

import (
	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// An Overlap counts the items of two labellings, and those that are in both.
type Overlap struct{ Found, Reference, Both int }

// Precision is the share of what was found that the reference has too. It is NaN if nothing was found.
func (o Overlap) Precision() float64 { return float64(o.Both) / float64(o.Found) }

// Recall is the share of the reference that was found. It is NaN if the reference is empty.
func (o Overlap) Recall() float64 { return float64(o.Both) / float64(o.Reference) }

// F1 is the harmonic mean of precision and recall.
func (o Overlap) F1() float64 { return 2 * float64(o.Both) / float64(o.Found+o.Reference) }

// Agreement compares two labellings of the same games, in the same order, message by message.
// An exact item is a constraint, whatever its weight. A gist is that a message puts a player on a side,
// however firmly and by whatever role.
func Agreement(found, reference []*datasets.Game) (exact, gist Overlap) {
	return overlap(found, reference, exactItems), overlap(found, reference, gistItems)
}

type item struct {
	game, message int
	typ           solver.Type
	players       solver.Seats
	set           string
}

type itemizer func(*solver.Board, solver.Constraint) []item

func subjects(c solver.Constraint) (solver.Seats, string) {
	if c.Team != 0 {
		return c.Team, solver.Good
	}
	return solver.SeatsOf(c.Target), c.Set
}

func exactItems(b *solver.Board, c solver.Constraint) []item {
	players, set := subjects(c)
	return []item{{typ: c.Type, players: players, set: extract.Narrowest(b, set)}}
}

func gistItems(b *solver.Board, c solver.Constraint) []item {
	var items []item
	players, set := subjects(c)
	for seat := range players.All() {
		items = append(items, item{players: solver.SeatsOf(seat), set: extract.Side(b, set)})
	}
	return items
}

func overlap(found, reference []*datasets.Game, items itemizer) Overlap {
	ours, theirs := itemsOf(found, items), itemsOf(reference, items)
	o := Overlap{Found: len(ours), Reference: len(theirs)}
	for i := range ours {
		if theirs[i] {
			o.Both++
		}
	}
	return o
}

func itemsOf(games []*datasets.Game, items itemizer) map[item]bool {
	set := map[item]bool{}
	for n, g := range games {
		for _, round := range g.Rounds {
			for _, c := range round.Labels {
				for _, i := range items(g.Board, c) {
					i.game, i.message = n, c.Ref
					set[i] = true
				}
			}
		}
	}
	return set
}
