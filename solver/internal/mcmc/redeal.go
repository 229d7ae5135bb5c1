package mcmc

import (
	"math"
	"math/rand/v2"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A redeal is a Metropolis-Hastings proposal that draws the evil seats afresh, from outside some team.
//
// It is for statements that a large team is all good. So few worlds meet one that swaps never come
// upon them at any temperature, and no swap tells whether it has come closer.
type redeal struct {
	open   deals.Set   // the free seats that may be on either side
	evil   int         // how many of them are evil
	teams  []deals.Set // of open seats; the first is empty
	shares []float64   // by team: the share of all ways to choose the evil seats that spare it
}

const (
	rare     = 1e-3 // the share below which a team is redealt for
	heavy    = 100  // the weight from which a hypothesis's team is
	maxTeams = 32
)

// newRedeal returns nil if no team is so large.
func newRedeal(t *target, weights []float64) *redeal {
	var mayBeEvil, mayBeGood deals.Set
	d := &redeal{teams: []deals.Set{0}, shares: []float64{1}}
	for _, class := range t.Classes {
		if class.Evil {
			mayBeEvil, d.evil = mayBeEvil|class.Allowed, d.evil+class.Count
		} else {
			mayBeGood |= class.Allowed
		}
	}
	sure := mayBeEvil &^ mayBeGood
	d.open, d.evil = mayBeEvil&mayBeGood, d.evil-sure.Len()

	statements := slices.Clone(t.Assertions)
	for i, w := range weights {
		if w >= heavy {
			statements = append(statements, t.Hypotheses[i])
		}
	}
	for _, p := range statements {
		if p.Rule == nil && p.Roles == 0 && p.Most == 0 && p.Team&(sure|t.PinnedEvil) == 0 {
			d.add(p.Team & d.open)
		}
	}
	stated := slices.Clone(d.teams[1:])
	for i, a := range stated { // Two may be met at once, and more rarely still.
		for _, b := range stated[:i] {
			d.add(a | b)
		}
	}
	if len(stated) == 0 {
		return nil
	}
	return d
}

// add adds team, if it is rarely all good.
func (d *redeal) add(team deals.Set) {
	share, n := 1.0, d.open.Len()
	for k := range d.evil {
		share *= float64(max(0, n-team.Len()-k)) / float64(n-k)
	}
	if share > 0 && share < rare && len(d.teams) < maxTeams && !slices.Contains(d.teams, team) {
		d.teams, d.shares = append(d.teams, team), append(d.shares, share)
	}
}

// density returns the chance that the given seats are proposed as evil, up to a constant factor.
func (d *redeal) density(evil deals.Set) float64 {
	sum := 0.0
	for i, team := range d.teams {
		if evil&team == 0 {
			sum += 1 / d.shares[i]
		}
	}
	return sum
}

// apply draws the evil seats of s, which is feasible, from outside team. Those that change sides
// swap roles in random pairs, which is as likely as the reverse.
func (d *redeal) apply(s *state, team deals.Set, rng *rand.Rand) {
	var evil deals.Set
	for range d.evil {
		evil |= 1 << pick(d.open&^team&^evil, rng)
	}
	for seat := range (s.evil() & d.open &^ evil).All() {
		s.swap(uint8(seat), uint8(pick(evil&^s.evil(), rng)))
	}
}

// pick returns a random one of seats.
func pick(seats deals.Set, rng *rand.Rand) int { return nth(seats, rng.IntN(seats.Len())) }

// nth returns the one of seats that has n others below it.
func nth(seats deals.Set, n int) int {
	for range n {
		seats &= seats - 1
	}
	return seats.First()
}

// tryRedeal proposes a redeal to r, whose hard constraints are rigid.
func (c *chain) tryRedeal(r replica, cold bool) {
	d, s := c.redeal, c.scratch
	s.set(r.sets, r.score)
	d.apply(s, d.teams[c.rng.IntN(len(d.teams))], c.rng)
	c.rescore(s)
	rise, unmet := c.energy(r.beta, s.minus(r.score))+math.Log(d.density(s.evil())/d.density(r.evil())), c.unmet
	if cold && c.hypotheses != nil {
		unmet = c.hypotheses.total(s)
		rise += math.Log(c.bonus(c.unmet) / c.bonus(unmet))
	}
	if c.accepts(rise) {
		r.set(s.sets, s.score)
		c.unmet = unmet
	}
}
