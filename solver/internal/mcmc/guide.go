package mcmc

import (
	"math"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A guide is a Metropolis-Hastings proposal that a chain learns from its own draws. It offers a seat
// a class about as often as the seat has held it, by a swap with a random holder of that class.
//
// A plain swap seldom hands a claimant the very card that they claim, so it is slow to go back and
// forth between believing a claim and doubting it.
type guide struct {
	// seats holds each free seat as many times as it is likely to hold one particular card.
	seats   []uint8
	classes [deals.Max][lots]uint8 // by seat: the classes to offer it, with repeats
	// logChance is, by seat and class, the logarithm of the chance that it is offered one given card.
	logChance [deals.Max][]float64
}

// A choice is drawn from about this many lots.
const lots = 256

// newGuide takes how often each seat held each class, by class and then seat, in so many draws.
func newGuide(t *target, sums []float64, draws int) *guide {
	g := new(guide)
	for _, seat := range t.seats {
		var sofar, likeliestCard float64
		dealt := 0
		for c, class := range t.Classes {
			held := sums[c*t.Target.Deck.Seats+int(seat)]
			likeliestCard = max(likeliestCard, held/float64(draws*class.Count))
			// Every class gets one lot, so that any move can be taken back, and its share of the rest.
			sofar += held
			until := c + 1 + int(sofar)*(lots-len(t.Classes))/draws
			g.logChance[seat] = append(g.logChance[seat], math.Log(float64(until-dealt)/float64(class.Count)))
			for ; dealt < until; dealt++ {
				g.classes[seat][dealt] = uint8(c)
			}
		}
		g.seats = append(g.seats, slices.Repeat([]uint8{seat}, int(likeliestCard*lots))...)
	}
	return g
}

// guidedSweep is a sweep of the cold replica by a guide's proposals, for a target that is smooth.
// The terms decide first, so a swap that they refuse is never made.
func (c *chain) guidedSweep(g *guide) {
	s := c.cold().state
	for range c.seats {
		bits := c.pcg.Uint64()
		i := g.seats[bits&0xffffff*uint64(len(g.seats))>>24] % deals.Max
		has, offered := s.class[i], g.classes[i][uint8(bits>>24)]
		if has == offered {
			continue
		}
		holders := s.sets[offered]
		j := uint8(nth(holders, int(bits>>32*uint64(holders.Len())>>32)))
		change := c.terms.Change(s.sets, int(i), int(has), int(j), int(offered))
		if !c.accepts(g.logChance[i][offered] - g.logChance[i][has] - c.terms.Log(change)) {
			continue
		}
		if c.constraints.swap(s, i, j) > 0 {
			s.swap(i, j)
			continue
		}
		s.terms += change
	}
}
