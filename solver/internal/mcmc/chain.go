package mcmc

import (
	"math/rand/v2"

	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// A beta is a pair of inverse temperatures. A state's log-probability falls by hard for each seat by
// which it misses a hard constraint, and its assertions and factor count to the power soft.
type beta struct{ hard, soft float64 }

// rigid is the beta.hard at which hard constraints are never broken.
const rigid = 1e12

// posterior is the beta of the target itself.
var posterior = beta{rigid, 1}

// A replica is a state at a temperature.
type replica struct {
	beta
	*state
}

// A chain is one run of parallel tempering. Its replicas move by role swaps, and exchange states
// with their neighbours. The first is uniform over all deals. Then beta.hard rises, until a replica
// is uniform over the feasible worlds; then beta.soft rises. The last replica, the cold one, alone
// counts hypotheses, and is the posterior.
type chain struct {
	*target
	// The target's penalties, factor and terms, with caches of their own.
	constraints, hypotheses *penalty
	factor                  *factor
	terms                   *terms.Scorer // nil if there are none

	pcg      rand.PCG
	rng      *rand.Rand
	replicas []replica
	unmet    cost   // the weight of the hypotheses that the cold replica fails
	scratch  *state // for redeals, which start once hypotheses count
	scans    int
}

func newChain(t *target, seed, stream uint64) *chain {
	c := &chain{target: t, constraints: t.constraints.fork()}
	c.pcg.Seed(seed, stream)
	c.rng = rand.New(&c.pcg)
	if t.LogFactor != nil {
		c.factor = &factor{log: t.LogFactor}
	}
	if len(t.Terms) > 0 {
		c.terms = t.terms.Scorer()
	}
	return c
}

func (c *chain) cold() replica { return c.replicas[len(c.replicas)-1] }

// countHypotheses makes the cold replica count the target's hypotheses, which now have weights.
func (c *chain) countHypotheses() {
	if c.target.hypotheses != nil {
		c.hypotheses = c.target.hypotheses.fork()
		c.unmet = c.hypotheses.total(c.cold().state)
	}
	if c.redeal != nil {
		c.scratch = c.cold().clone()
	}
}

// propose draws a move, as likely as its reverse. Some do nothing, which keeps a chain aperiodic.
func (c *chain) propose() move {
	bits, n := c.pcg.Uint64(), uint64(len(c.seats))
	m := move{i: c.seats[bits&0xffff*n>>16], j: c.seats[bits>>16&0xffff*n>>16]}
	m.k = m.j
	if bits>>62 == 0 {
		m.k = c.seats[bits>>32&0xffff*n>>16]
	}
	return m
}

// apply makes the move, and returns the score that s would then have. It does not store it.
func (c *chain) apply(m move, s *state) score {
	next := score{cost: s.cost, terms: s.terms}
	c.swap(s, m.i, m.j, &next)
	if m.j != m.k {
		c.swap(s, m.j, m.k, &next)
	}
	if c.factor == nil {
		return next
	}
	if s.zero {
		next.cost -= hardCost
	}
	return c.factor.score(s, next)
}

// swap exchanges the roles of two free seats, and adds the change in costs and terms to next.
func (c *chain) swap(s *state, i, j uint8, next *score) {
	a, b := s.class[i%deals.Max], s.class[j%deals.Max]
	if a == b {
		return
	}
	if c.terms != nil {
		next.terms += c.terms.Change(s.sets, int(i), int(a), int(j), int(b))
	}
	next.cost += c.constraints.swap(s, i, j)
}

// rescore scores s from scratch.
func (c *chain) rescore(s *state) {
	s.score = score{cost: c.constraints.total(s)}
	if c.terms != nil {
		s.terms = c.terms.Total(s.sets)
	}
	if c.factor != nil {
		s.score = c.factor.score(s, s.score)
	}
}

// accepts draws Metropolis's decision on a rise in energy.
func (c *chain) accepts(rise float64) bool {
	return rise <= 0 || rise < 50 && c.rng.ExpFloat64() > rise
}

// acceptsUnmet draws the same decision on the cold replica's coming to fail hypotheses of weight unmet.
// It is asked only of moves that pass the first (delayed acceptance), so most never score a hypothesis.
func (c *chain) acceptsUnmet(unmet cost) bool {
	return unmet <= c.unmet || c.rng.Float64()*c.bonus(c.unmet) < c.bonus(unmet)
}

// sweep proposes as many moves as there are free seats. Hypotheses count if r is the cold replica.
func (c *chain) sweep(r replica, cold bool) {
	for range c.seats {
		m := c.propose()
		next := c.apply(m, r.state)
		if next != r.score && !c.accepts(c.energy(r.beta, next.minus(r.score))) {
			m.reverse().apply(r.state)
			continue
		}
		if cold && c.hypotheses != nil {
			unmet := c.unmet - c.hypotheses.apply(m.reverse(), r.state)
			if !c.acceptsUnmet(unmet) {
				continue
			}
			m.apply(r.state)
			c.unmet = unmet
		}
		r.score = next
	}
}

// Hard constraints and terms seldom make islands, so the replicas that soften only them sweep in one
// scan of three.
const softEvery = 3

// scan sweeps the replicas, then offers exchanges to the even or the odd pairs of neighbours. Taking
// them in turn carries a state from hot to cold faster than choosing at random.
func (c *chain) scan() {
	last := len(c.replicas) - 1
	for i, r := range c.replicas {
		if i == last || r.hard == rigid && !c.smooth || c.scans%softEvery == 0 {
			c.sweep(r, i == last)
		}
		if c.scratch != nil && r.soft > 0 {
			c.tryRedeal(r, i == last)
		}
	}
	c.scans++
	for i := c.scans % 2; i < last; i += 2 {
		hotter, colder := &c.replicas[i], &c.replicas[i+1]
		gap := beta{colder.hard - hotter.hard, colder.soft - hotter.soft}
		if !c.accepts(c.energy(gap, hotter.minus(colder.score))) {
			continue
		}
		if i+1 == last && c.hypotheses != nil {
			unmet := c.hypotheses.total(hotter.state)
			if !c.acceptsUnmet(unmet) {
				continue
			}
			c.unmet = unmet
		}
		hotter.state, colder.state = colder.state, hotter.state
	}
}
