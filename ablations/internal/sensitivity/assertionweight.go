package sensitivity

import (
	"context"
	"math"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// AssertionWeight raises wA until assertions are hard, and then checks Theorem 1.
func AssertionWeight(ctx context.Context, r study.Run) error {
	settings, err := r.Configs(solver.HypIG)
	if err != nil {
		return err
	}
	weights := study.Distinct(append([]float64{math.Inf(1)}, study.Or(r.Values, 1, 10, 100, 1e3, 1e4, 1e5, 1e6)...))
	sweep := study.Sweep{Name: "assertion-weight", Title: "Accuracy as the assertion weight grows",
		Notes: []string{"hard is the limit of a growing assertion weight: only the worlds that meet most assertions remain."},
		Axis:  figures.Axis{Label: "Assertion weight"}, Columns: []table.Column{{Name: "assertion_weight"}}}
	method := sweep.Vary(settings, weights,
		func(c *solver.Config, wA float64) { c.AssertionWeight = wA },
		func(wA float64) any { return study.WeightName(wA) })
	rows, err := r.Score(ctx, study.DialogueCorpora, r.WithGiven(method)...)
	if err != nil {
		return err
	}
	grouping := study.BySplit
	if r.Split == analysis.All {
		grouping = study.ByCorpus
	}
	sweep.AddTo(r, study.LinesOf(rows, grouping))
	return theorem1(ctx, r, method.Configs[:len(weights)], weights[:len(weights)-1])
}
