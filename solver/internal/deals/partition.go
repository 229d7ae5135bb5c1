package deals

import "math/big"

// A Class is a set of roles that nothing tells apart, so that they are interchangeable.
type Class struct {
	Roles   Set
	Count   int // cards to deal
	Allowed Set // the free seats that may hold it
	Evil    bool
	later   Set // the free seats that some later class may hold
}

// A Partition is a deck as one view sees it: the seats that are pinned to a role, and the classes
// that remain to be dealt to the free ones.
type Partition struct {
	Deck       *Deck
	Named      Set // the roles that have a class to themselves
	Free       Set
	PinnedEvil Set
	Classes    []Class
	// By role:
	Pinned  [Max]Set
	ClassOf [Max]int     // -1 if every card is pinned
	Share   [Max]float64 // of its class's cards
	left    [Max]int     // cards that are not pinned

	roleOf [Max]uint8 // by pinned seat
	open   []cell     // the chances that are neither 0 nor 1 whatever the deal
}

// A cell is a seat's chance of a role: its share of the seat's chance of the role's class.
type cell struct {
	byRole, byClass int32 // indices into tables by seat and role, and by class and seat
	share           float64
}

// Restrict makes pt the partition that d and the hard constraints on single seats leave, and
// returns the other constraints. It reports false if no world is left already.
func (pt *Partition) Restrict(deck *Deck, d Domains, hard []Predicate, named Set) (rest []Predicate, possible bool) {
	rest, told := d.narrow(deck, hard)
	if !pt.split(deck, &d, named|told) {
		return rest, false
	}
	pt.open = pt.open[:0]
	for c, class := range pt.Classes {
		for seat := range class.Allowed.All() {
			for r := range class.Roles.All() {
				pt.open = append(pt.open, cell{int32(seat*len(deck.Roles) + r), int32(c*deck.Seats + seat), pt.Share[r]})
			}
		}
	}
	return rest, true
}

// split works out the classes, and reports false if the domains rule out every world.
func (pt *Partition) split(deck *Deck, d *Domains, named Set) bool {
	pt.Deck = deck
	pt.Named = named
	pt.Classes = pt.Classes[:0]
	if !pt.pin(d) {
		return false
	}
	for r := range deck.Roles {
		pt.ClassOf[r] = -1
		if pt.left[r] == 0 {
			continue
		}
		want := Class{Evil: deck.Evil.Has(r)}
		for seat := range pt.Free.All() {
			want.Allowed |= d[seat] >> r & 1 << seat
		}
		c := 0
		for ; c < len(pt.Classes); c++ {
			have := &pt.Classes[c]
			if have.Evil == want.Evil && have.Allowed == want.Allowed && (have.Roles|1<<r)&named == 0 {
				break
			}
		}
		if c == len(pt.Classes) {
			pt.Classes = append(pt.Classes, want)
		}
		pt.ClassOf[r] = c
		pt.Classes[c].Roles |= 1 << r
		pt.Classes[c].Count += pt.left[r]
	}
	var later Set
	for c := len(pt.Classes) - 1; c >= 0; c-- {
		class := &pt.Classes[c]
		class.later, later = later, later|class.Allowed
		for r := range class.Roles.All() {
			pt.Share[r] = float64(pt.left[r]) / float64(class.Count)
		}
	}
	return true
}

// pin takes the seats that can have only one role out of the deal, with their cards. That keeps a
// servant's own card from splitting the good side in two.
func (pt *Partition) pin(d *Domains) bool {
	pt.Free, pt.PinnedEvil = pt.Deck.Everyone(), 0
	var inStock Set
	for r, role := range pt.Deck.Roles {
		pt.Pinned[r], pt.left[r] = 0, role.Count
		if role.Count > 0 {
			inStock |= 1 << r
		}
	}
	for before := Set(0); before != pt.Free; {
		before = pt.Free
		for seat := range before.All() {
			options := d[seat] & inStock
			if options == 0 {
				return false
			}
			if options.Len() > 1 {
				continue
			}
			r := options.First()
			pt.Free &^= 1 << seat
			pt.Pinned[r] |= 1 << seat
			pt.roleOf[seat] = uint8(r)
			if pt.Deck.Evil.Has(r) {
				pt.PinnedEvil |= 1 << seat
			}
			pt.left[r]--
			if pt.left[r] == 0 {
				inStock &^= options
			}
		}
	}
	return true
}

// Worlds returns the number of worlds that n deals stand for.
func (pt *Partition) Worlds(n int) *big.Int {
	worlds := big.NewInt(int64(n))
	for _, class := range pt.Classes {
		cards := class.Count
		for r := range class.Roles.All() {
			worlds.Mul(worlds, new(big.Int).Binomial(int64(cards), int64(pt.left[r])))
			cards -= pt.left[r]
		}
	}
	return worlds
}

// Bound returns a number that the deals cannot exceed.
func (pt *Partition) Bound() float64 {
	bound, seats := 1.0, pt.Free.Len()
	for _, class := range pt.Classes {
		n := min(seats, class.Allowed.Len())
		for k := range class.Count {
			bound = bound * float64(max(0, n-k)) / float64(k+1)
		}
		seats -= class.Count
	}
	return bound
}

// Marginals fills table, which is by seat and then role, from sums by class and then seat: each
// class's probability is shared among its roles.
func (pt *Partition) Marginals(table, sums []float64, total float64) {
	clear(table)
	for _, c := range pt.open {
		table[c.byRole] = sums[c.byClass] / total * c.share
	}
	roles := len(pt.Deck.Roles)
	for seats := pt.Deck.Everyone() &^ pt.Free; seats != 0; seats &= seats - 1 {
		table[seats.First()*roles+int(pt.roleOf[seats.First()%Max])] = 1
	}
}
