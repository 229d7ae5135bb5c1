package solver

import (
	"context"
	"math"
)

// A peak is the best worlds that a chain has met.
type peak struct {
	first        []int // the roles in one of them
	loss, failed loss
	visits       float64
	counts       []float64
}

// above returns the logarithm of a state's score over p's.
func (p *peak) above(t *target, l, failed loss) float64 {
	switch {
	case p.visits == 0:
		return math.Inf(1)
	case failed == p.failed:
		return t.logWA * float64(p.loss-l)
	}
	return float64(t.logWA*float64(p.loss-l)) + math.Log(t.factor(failed)/t.factor(p.failed))
}

func (p *peak) see(t *target, s *state, failed loss) {
	above := p.above(t, s.loss, failed)
	if above > tie {
		*p = peak{first: s.world.first(), loss: s.loss, failed: failed, counts: zeroed(p.counts, len(t.classes)*len(t.board.Players))}
	}
	if above >= -tie {
		p.visits++
		t.count(p.counts, s)
	}
}

func (p *peak) merge(t *target, q *peak) {
	switch above := p.above(t, q.loss, q.failed); {
	case above > tie:
		*p = *q
	case above >= -tie:
		p.visits += q.visits
		for i, n := range q.counts {
			p.counts[i] += n
		}
	}
}

// climb looks for the best worlds. Hypotheses tilt the posterior so gently that a chain may never
// draw one, so copies of its state are annealed towards ever higher powers of the score.
func (t *trace) climb(ctx context.Context) {
	const restarts, sweeps, apart = 16, 256, 32
	s := t.cold().clone()
	for restart := 0; restart < restarts && ctx.Err() == nil; restart++ {
		for range apart {
			t.scan()
		}
		s.set(t.cold().sets, t.cold().loss)
		failed := t.failed
		for sweep := range sweeps {
			failed = t.anneal(s, failed, math.Pow(1e5, float64(sweep)/sweeps))
			if sweep%16 == 15 {
				t.best.see(&t.target, s, failed)
			}
		}
	}
}

// anneal sweeps s under the score to the given power. It returns the weight that s then fails.
func (c *chain) anneal(s *state, failed loss, power float64) loss {
	for range c.seats {
		m := c.propose()
		change := m.price(c.losses, s)
		rise, next := heat{wall, c.logWA}.energy(change), failed
		if c.unmet == nil {
			m.reverse().apply(s)
		} else {
			next -= m.reverse().price(c.unmet, s)
			rise += math.Log(c.factor(failed) / c.factor(next))
		}
		if c.accepts(power * rise) {
			m.apply(s)
			s.loss, failed = s.loss+change, next
		}
	}
	return failed
}
