package solver

import "math/big"

// A class is a set of roles that nothing tells apart, so that they are interchangeable.
type class struct {
	roles   roleSet
	count   int   // cards to deal
	allowed Seats // the free seats that may hold it
	later   Seats // the free seats that some later class may hold
	evil    bool
}

// A partition is a board as one view sees it: the seats whose role is certain, and the classes
// that remain to be dealt to the free ones.
type partition struct {
	board      *Board
	named      roleSet
	free       Seats
	pinnedEvil Seats
	classes    []class
	// By role:
	pinned  [MaxRoles]Seats
	left    [MaxRoles]int     // cards that are not pinned
	classOf [MaxRoles]int     // -1 if none is left
	share   [MaxRoles]float64 // of its class's cards
}

// split works out the classes, and reports false if the domains already rule out every world.
func (pt *partition) split(b *Board, d *domains, named roleSet) bool {
	pt.board, pt.named, pt.classes = b, named, pt.classes[:0]
	if !pt.pin(d) {
		return false
	}
	for r := range b.Roles {
		pt.classOf[r] = -1
		if pt.left[r] == 0 {
			continue
		}
		want := class{evil: b.Roles[r].Evil}
		for seat := range pt.free.All() {
			want.allowed |= d[seat] >> r & 1 << seat
		}
		c := 0
		for ; c < len(pt.classes); c++ {
			have := &pt.classes[c]
			if have.evil == want.evil && have.allowed == want.allowed && (have.roles|1<<r)&named == 0 {
				break
			}
		}
		if c == len(pt.classes) {
			pt.classes = append(pt.classes, want)
		}
		pt.classOf[r] = c
		pt.classes[c].roles |= 1 << r
		pt.classes[c].count += pt.left[r]
	}
	var later Seats
	for c := len(pt.classes) - 1; c >= 0; c-- {
		cl := &pt.classes[c]
		cl.later, later = later, later|cl.allowed
		for r := range cl.roles.All() {
			pt.share[r] = float64(pt.left[r]) / float64(cl.count)
		}
	}
	return true
}

// pin takes the seats that can have only one role out of the deal, with their cards. That keeps a
// servant's own card from splitting the good side in two.
func (pt *partition) pin(d *domains) bool {
	b := pt.board
	pt.free, pt.pinnedEvil = b.Everyone(), 0
	var inStock roleSet
	for r := range b.Roles {
		pt.pinned[r], pt.left[r] = 0, b.Roles[r].Count
		if pt.left[r] > 0 {
			inStock |= 1 << r
		}
	}
	for before := Seats(0); before != pt.free; {
		before = pt.free
		for seat := range before.All() {
			options := d[seat] & inStock
			if options == 0 {
				return false
			}
			if options.Len() > 1 {
				continue
			}
			r := options.first()
			pt.free &^= 1 << seat
			pt.pinned[r] |= 1 << seat
			if b.Roles[r].Evil {
				pt.pinnedEvil |= 1 << seat
			}
			if pt.left[r]--; pt.left[r] == 0 {
				inStock &^= options
			}
		}
	}
	return true
}

// count returns the number of worlds that n deals of the classes stand for.
func (pt *partition) count(n int) *big.Int {
	worlds := big.NewInt(int64(n))
	for _, cl := range pt.classes {
		cards := cl.count
		for r := range cl.roles.All() {
			worlds.Mul(worlds, new(big.Int).Binomial(int64(cards), int64(pt.left[r])))
			cards -= pt.left[r]
		}
	}
	return worlds
}

// bound returns a number that the deals of the classes cannot exceed.
func (pt *partition) bound() float64 {
	bound, seats := 1.0, pt.free.Len()
	for _, cl := range pt.classes {
		n := min(seats, cl.allowed.Len())
		for k := range cl.count {
			bound = bound * float64(max(0, n-k)) / float64(k+1)
		}
		seats -= cl.count
	}
	return bound
}
