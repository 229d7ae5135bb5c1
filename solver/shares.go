package solver

import (
	"context"
	"maps"
	"math"
	"slices"
)

// This file finds, for the sampler, the p of Eq. 3: the share of the feasible worlds that meet each hypothesis.

// countShares counts p exactly, or returns nil if that takes more than limit deals. Claims and
// hypotheses split no class here, so a game that is far too large to solve is often quick to count.
func (t *target) countShares(view View, limit float64) ([]float64, error) {
	var named roleSet
	for _, h := range t.hypotheses {
		if h.rule != nil {
			named |= h.names(t.board)
		}
	}
	var ws worlds
	rest, _, err := ws.restrict(t.board, view, t.hard, named)
	if err != nil || ws.bound() > limit {
		return nil, err
	}
	if err := ws.enumerate(rest, 0); err != nil {
		return nil, err
	}
	shares := make([]float64, len(t.hypotheses))
	for i := range shares {
		shares[i] = ws.meeting(&t.hypotheses[i].predicate) / float64(len(ws.evil))
	}
	return shares, nil
}

// meeting returns how many deals meet p, with fractions where p names one of the roles of a class.
func (ws *worlds) meeting(p *predicate) float64 {
	if p.role == anyEvil {
		return float64(len(ws.where(p)))
	}
	sum := 0.0
	for i, evil := range ws.evil {
		if evil&p.unless != 0 {
			sum++
		} else {
			sum += World{ws, i}.Share(p.team.first(), int(p.role))
		}
	}
	return sum
}

// A level is the draws that fail the same number of assertions.
type level struct {
	draws []float64 // by rung
	met   []float64 // by hypothesis
}

// surveyShares estimates p from the given number of scans, before hypotheses have weights.
//
// The uniform rung alone would never see a hypothesis that is rare among the feasible worlds and
// common in the posterior, which is just the one with a great gain. But every later rung is uniform
// too within a level, so all are pooled, each level at its estimated size (multiple histogram
// reweighting).
func (c *chain) surveyShares(ctx context.Context, scans int) []float64 {
	rungs := c.ladder[slices.IndexFunc(c.ladder, func(r rung) bool { return r.hard == wall }):]
	levels := map[loss]*level{}
	for scan := 0; scan < scans && ctx.Err() == nil; scan++ {
		c.scan()
		for k, r := range rungs {
			l := levels[r.loss]
			if l == nil {
				l = &level{make([]float64, len(rungs)), make([]float64, len(c.hypotheses))}
				levels[r.loss] = l
			}
			l.draws[k]++
			for h := range c.hypotheses {
				if c.hypotheses[h].holds(r.world) {
					l.met[h]++
				}
			}
		}
	}
	order := slices.Sorted(maps.Keys(levels))
	logZ := make([]float64, len(rungs)) // of each rung, relative to the uniform one
	for k := 1; k < len(rungs); k++ {
		sum, gap := math.Inf(-1), rungs[k].assertion-rungs[k-1].assertion
		for _, missed := range order {
			sum = logAdd(sum, math.Log(levels[missed].draws[k-1])-gap*float64(missed))
		}
		logZ[k] = logZ[k-1] + sum - math.Log(float64(scans))
	}
	shares, total := make([]float64, len(c.hypotheses)), 0.0
	for _, missed := range order {
		density, draws := math.Inf(-1), 0.0
		for k, r := range rungs {
			density, draws = logAdd(density, -r.energy(missed)-logZ[k]), draws+levels[missed].draws[k]
		}
		w := math.Exp(-density)
		total += float64(w * draws)
		for h, met := range levels[missed].met {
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
