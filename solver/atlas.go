package solver

import (
	"cmp"
	"math"
	"slices"
)

// An atlas is a set of worlds that a chain has drawn before, with their scores. A chain that stands on
// one of them jumps to any, in proportion to its score. That is a Gibbs step, so it leaves the
// posterior as it is; and small islands, once found, are a single step apart.
type atlas struct {
	known  map[uint64]bool
	places []draw
	upTo   []float64 // the sum of the scores up to each place
}

// chart makes a the set of the given draws.
func (a *atlas) chart(t *target, draws []draw) {
	*a = atlas{known: make(map[uint64]bool, len(draws)), places: a.places[:0], upTo: a.upTo[:0]}
	least := slices.MinFunc(draws, func(a, b draw) int { return cmp.Compare(a.loss, b.loss) }).loss
	sum, top := 0.0, t.factor(0)
	for _, d := range draws {
		if !a.known[d.key] {
			sum += math.Exp(t.logWA*float64(least-d.loss)) * t.factor(d.failed) / top
			a.known[d.key], a.places, a.upTo = true, append(a.places, d), append(a.upTo, sum)
		}
	}
}

// pick returns the place at u, from 0 up to 1, along the scores.
func (a *atlas) pick(u float64) *draw {
	i, _ := slices.BinarySearch(a.upTo, u*a.upTo[len(a.upTo)-1])
	return &a.places[i]
}
