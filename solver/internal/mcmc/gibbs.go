package mcmc

import (
	"math"
	"slices"
)

// A gibbs is a Gibbs step within a set of deals that a chain has drawn before: from any of them it
// goes to any, in proportion to its score. That leaves the posterior as it is, and puts small islands,
// once found, a single step apart.
type gibbs struct {
	known      map[uint64]bool
	draws      []draw
	cumulative []float64 // the sum of the scores up to each draw
}

// reset makes g a step within the given draws.
func (g *gibbs) reset(t *target, draws []draw) {
	*g = gibbs{known: make(map[uint64]bool, len(draws)), draws: g.draws[:0], cumulative: g.cumulative[:0]}
	best := draws[0].score
	for _, d := range draws {
		if t.softEnergy(d.minus(best)) < 0 {
			best = d.score
		}
	}
	sum, top := 0.0, t.bonus(0)
	for _, d := range draws {
		if !g.known[d.key] {
			sum += math.Exp(t.softEnergy(best.minus(d.score))) * t.bonus(d.unmet) / top
			g.known[d.key] = true
			g.draws = append(g.draws, d)
			g.cumulative = append(g.cumulative, sum)
		}
	}
}

// quantile returns the draw at u, from 0 up to 1, of the cumulative score.
func (g *gibbs) quantile(u float64) *draw {
	i, _ := slices.BinarySearch(g.cumulative, u*g.cumulative[len(g.cumulative)-1])
	return &g.draws[i]
}
