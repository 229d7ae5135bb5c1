package mcmc

import (
	"context"
	"maps"
	"math"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// Shares returns the p of Eq. 3 for each hypothesis: the share of the feasible worlds that meet it.
// It counts p if that takes at most limit deals, and else estimates it. Call it before [Run.Sample].
func (r *Run) Shares(ctx context.Context, limit float64) ([]float64, error) {
	t := r.traces[0].Target
	if shares, err := countShares(ctx, &t, limit); shares != nil || err != nil {
		return shares, err
	}
	if t.LogFactor != nil || len(t.Terms) > 0 { // The estimate needs chains that are uniform but for assertions.
		t.LogFactor = nil
		t.Terms = nil
		var err error
		if r, err = Start(ctx, t, r.Options); err != nil {
			return nil, err
		}
	}
	scans := min(max(r.scans(float64(r.Moves)/4), 1024), 32768)
	estimates := make([][]float64, len(r.traces))
	if err := r.each(ctx, func(i int, t *trace) { estimates[i] = t.estimateShares(ctx, scans) }); err != nil {
		return nil, err
	}
	shares := make([]float64, len(t.Hypotheses))
	for h := range shares {
		for _, estimate := range estimates {
			shares[h] += estimate[h]
		}
		shares[h] /= float64(len(estimates))
	}
	return shares, nil
}

// countShares counts p exactly, or returns nil if that takes more than limit deals. Claims and
// hypotheses split no class here, so a game that is far too large to solve is often quick to count.
func countShares(ctx context.Context, t *Target, limit float64) ([]float64, error) {
	oneCard := func(h *deals.Predicate) bool {
		return h.Rule == nil && h.Team.Len() == 1 && h.Roles.Len() == 1 && h.Least == 1 && h.Most == 1
	}
	var named deals.Set
	for _, h := range t.Hypotheses {
		if !oneCard(&h) {
			named |= h.Roles
		}
	}
	var list deals.List
	rest, _ := list.Restrict(t.Deck, t.Domains, t.Hard, named)
	if list.Bound() > limit {
		return nil, nil
	}
	defer list.Release()
	if err := list.Enumerate(ctx, rest, 4); err != nil {
		return nil, err
	}
	shares := make([]float64, len(t.Hypotheses))
	var meeting []int32
	for i, h := range t.Hypotheses {
		if oneCard(&h) {
			shares[i] = holding(&list, &h)
		} else {
			meeting = list.Where(&h, meeting)
			shares[i] = float64(len(meeting))
		}
		shares[i] /= float64(list.Len())
	}
	return shares, nil
}

// holding returns how many deals meet h, which gives one seat one role. Where that role shares its
// class, a deal counts in part.
func holding(list *deals.List, h *deals.Predicate) float64 {
	sum := 0.0
	for i, evil := range list.Evil {
		if evil&h.Unless != 0 {
			sum++
		} else {
			sum += list.At(i).Share(h.Team.First(), h.Roles.First())
		}
	}
	return sum
}

// A level is the draws that fail the same number of assertions.
type level struct {
	draws []float64 // by replica
	met   []float64 // by hypothesis
}

// estimateShares estimates p from the given number of scans, before hypotheses have weights.
//
// The uniform replica alone would never see a hypothesis that is rare among the feasible worlds and
// common in the posterior, which is just the one with a great gain. But every colder replica is uniform
// too within a level, so all are pooled, each level at its estimated size (multiple histogram
// reweighting).
func (c *chain) estimateShares(ctx context.Context, scans int) []float64 {
	replicas := c.replicas[slices.IndexFunc(c.replicas, func(r replica) bool { return r.hard == rigid }):]
	levels := map[cost]*level{}
	for scan := 0; scan < scans && ctx.Err() == nil; scan++ {
		c.scan()
		for k, r := range replicas {
			l := levels[r.cost]
			if l == nil {
				l = &level{make([]float64, len(replicas)), make([]float64, len(c.Hypotheses))}
				levels[r.cost] = l
			}
			l.draws[k]++
			for h := range c.Hypotheses {
				if c.Hypotheses[h].Holds(r.deal) {
					l.met[h]++
				}
			}
		}
	}
	order := slices.Sorted(maps.Keys(levels))
	logZ := make([]float64, len(replicas)) // of each replica, relative to the uniform one
	for k := 1; k < len(replicas); k++ {
		sum, gap := math.Inf(-1), beta{soft: replicas[k].soft - replicas[k-1].soft}
		for _, failed := range order {
			sum = logAdd(sum, math.Log(levels[failed].draws[k-1])-c.energy(gap, score{cost: failed}))
		}
		logZ[k] = logZ[k-1] + sum - math.Log(float64(scans))
	}
	shares, total := make([]float64, len(c.Hypotheses)), 0.0
	for _, failed := range order {
		density, draws := math.Inf(-1), 0.0
		for k, r := range replicas {
			density, draws = logAdd(density, -c.energy(r.beta, score{cost: failed})-logZ[k]), draws+levels[failed].draws[k]
		}
		w := math.Exp(-density)
		total += float64(w * draws)
		for h, met := range levels[failed].met {
			shares[h] += float64(w * met)
		}
	}
	for h := range shares {
		shares[h] /= total
	}
	return shares
}

// logAdd returns log(e^a + e^b).
func logAdd(a, b float64) float64 {
	if math.IsInf(min(a, b), -1) {
		return max(a, b)
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}
