package solver

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A heat is a softened posterior, in which a state's log-probability falls by hard for each seat by
// which it misses a hard constraint, and by assertion for each assertion that it fails.
type heat struct{ hard, assertion float64 }

// wall is the heat.hard at which hard constraints are hard.
const wall = 1e12

func (h heat) energy(l loss) float64 {
	off, missed := l.split()
	return float64(h.hard*off) + float64(h.assertion*missed)
}

type rung struct {
	heat
	*state
}

// A chain is one run of parallel tempering. Each rung of its ladder holds a state, which moves by
// role swaps and trades places with its neighbours. The first rung is uniform over all deals. Then
// hard constraints harden, until a rung is uniform over the feasible worlds; then wA grows. The last
// rung alone counts hypotheses, and is the posterior.
type chain struct {
	target // a copy, with ledgers of its own
	pcg    rand.PCG
	rng    *rand.Rand
	ladder []rung
	failed loss // the weight of the hypotheses that the last rung fails
	scans  int
}

func newChain(t *target, seed, stream uint64) *chain {
	c := &chain{target: *t}
	c.pcg.Seed(seed, stream)
	c.rng, c.losses = rand.New(&c.pcg), t.losses.fork()
	return c
}

// A move swaps the roles of seats i and j, then of j and k. Mostly j is k. If not, three roles
// rotate, which links worlds that single swaps join only by way of a worse one.
type move struct{ i, j, k uint8 }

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

func (m move) reverse() move {
	if m.j == m.k {
		return m
	}
	return move{m.k, m.j, m.i}
}

func (m move) apply(s *state) {
	s.swap(m.i, m.j)
	if m.j != m.k {
		s.swap(m.j, m.k)
	}
}

// price applies m and returns the change in l's loss.
func (m move) price(l *ledger, s *state) loss {
	change := l.swap(s, m.i, m.j)
	if m.j != m.k {
		change += l.swap(s, m.j, m.k)
	}
	return change
}

// accepts is Metropolis's rule for a rise in energy.
func (c *chain) accepts(rise float64) bool {
	return rise <= 0 || rise < 50 && c.rng.ExpFloat64() > rise
}

// favours is the same rule for a change in the hypotheses that the last rung fails. It is asked only
// of moves that pass the first (delayed acceptance), so most moves never price a hypothesis.
func (c *chain) favours(failed loss) bool {
	if failed > c.failed && c.rng.Float64()*c.factor(c.failed) >= c.factor(failed) {
		return false
	}
	c.failed = failed
	return true
}

// sweep proposes as many moves as there are free seats.
func (c *chain) sweep(r rung, weighed bool) {
	for range c.seats {
		m := c.propose()
		change := m.price(c.losses, r.state)
		switch {
		case change != 0 && !c.accepts(r.energy(change)):
			m.reverse().apply(r.state)
		case !weighed:
			r.loss += change
		case c.favours(c.failed - m.reverse().price(c.unmet, r.state)):
			m.apply(r.state)
			r.loss += change
		}
	}
}

// Hard constraints seldom make islands, so the rungs that soften them sweep in one scan of three.
const softEvery = 3

// scan sweeps the rungs, then offers trades to the even or the odd pairs of neighbours. Taking them
// in turn carries a state along the ladder faster than choosing at random.
func (c *chain) scan() {
	last := len(c.ladder) - 1
	for i, r := range c.ladder {
		if r.hard == wall || c.scans%softEvery == 0 {
			c.sweep(r, i == last && c.unmet != nil)
		}
	}
	c.scans++
	for i := c.scans % 2; i < last; i += 2 {
		hot, cold := &c.ladder[i], &c.ladder[i+1]
		gap := heat{cold.hard - hot.hard, cold.assertion - hot.assertion}
		if c.accepts(gap.energy(hot.loss-cold.loss)) && (i+1 < last || c.unmet == nil || c.favours(c.unmet.total(hot.state))) {
			hot.state, cold.state = cold.state, hot.state
		}
	}
}

// weighLike makes the last rung count the hypotheses of t, which now have weights.
func (c *chain) weighLike(t *target) {
	c.unmet, c.all, c.unit = t.unmet.fork(), t.all, t.unit
	if c.unmet != nil {
		c.failed = c.unmet.total(c.cold())
	}
}

func (c *chain) cold() *state { return c.ladder[len(c.ladder)-1].state }

// build makes the ladder by annealing from a random deal, with the given number of sweeps at each
// rung. It leaves none if it finds no feasible world.
func (c *chain) build(sweeps int) {
	seats := slices.Collect(c.free.All())
	c.rng.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	r := rung{state: newState(&c.partition, seats)}
	r.loss = c.losses.total(r.state)
	if !c.restricted {
		r.hard = wall
	}
	var ladder []rung
	for r.heat != (heat{wall, c.logWA}) {
		best, energies := c.pilot(r, sweeps)
		ladder = append(ladder, r)
		r.state = best
		switch gap := nextGap(energies); {
		case r.hard == wall:
			r.assertion = min(r.assertion+gap, c.logWA)
		case best.loss < hardCost:
			r.hard = min(r.hard+gap, wall)
		case r.hard > 16: // frozen, short of a feasible world
			return
		default:
			r.hard += min(gap, 2)
		}
	}
	if len(ladder) == 0 { // Hypotheses of great weight make islands too.
		ladder = append(ladder, rung{r.heat, r.clone()})
	}
	c.ladder = append(ladder, r)
}

// pilot runs r alone, and watches the count that the next rung will weigh more: hard constraints
// until they are hard, then assertions. It returns the best state, and the count after each sweep.
func (c *chain) pilot(r rung, sweeps int) (best *state, counts []float64) {
	count := func(s *state) float64 {
		off, missed := s.loss.split()
		if r.hard == wall {
			return missed
		}
		return off
	}
	best = r.clone()
	for i := range sweeps {
		c.sweep(r, false)
		if count(r.state) <= count(best) {
			best.set(r.sets, r.loss)
		}
		if i >= sweeps/4 {
			counts = append(counts, count(r.state))
		}
	}
	return best, counts
}

// overlap is the effective share of one rung's draws that also serve the next. Neighbours then
// trade about four times in ten.
const overlap = 0.3

// nextGap returns how much more each unit of counts may weigh at the next rung: +Inf if any amount.
func nextGap(counts []float64) float64 {
	least := slices.Min(counts)
	times := make([]float64, int(slices.Max(counts)-least)+1)
	for _, n := range counts {
		times[int(n-least)]++
	}
	if times[0] >= overlap*float64(len(counts)) {
		return math.Inf(1)
	}
	for gap := 8.0; ; gap *= 0.9 {
		var sum, squares float64
		for n, k := range times {
			if k > 0 {
				w := math.Exp(-gap * float64(n))
				sum, squares = sum+float64(k*w), squares+float64(k*w*w)
			}
		}
		if sum*sum >= overlap*squares*float64(len(counts)) {
			return gap
		}
	}
}
