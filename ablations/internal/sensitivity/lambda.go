package sensitivity

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// Lambda scales every hypothesis weight.
func Lambda(ctx context.Context, r study.Run) error {
	settings, err := r.Configs(solver.HypM, solver.HypIG)
	if err != nil {
		return err
	}
	sweep := study.Sweep{Name: "lambda", Title: "Accuracy as λ scales every hypothesis weight",
		Axis: figures.Axis{Label: "λ"}, Columns: []table.Column{{Name: "lambda", Decimals: -1}}}
	method := sweep.Vary(settings, study.Distinct(study.Or(r.Values, 0.25, 0.5, 1, 2, 4)),
		func(c *solver.Config, lambda float64) { c.Lambda = lambda },
		func(lambda float64) any { return lambda })
	rows, err := r.Score(ctx, corpus.Names(), r.WithGiven(method)...)
	if err != nil {
		return err
	}
	lines := study.LinesOf(rows, r.Grouping())
	sweep.AddTo(r, lines)
	addLargestChanges(r, sweep.Curves(lines))
	return nil
}

func addLargestChanges(r study.Run, curves []study.Lines) {
	t := table.New("lambda-change", "The largest change that λ makes, in percentage points", "corpus", "split", "view", "games", "setting")
	t.GroupBy = 4
	t.Columns = append(t.Columns,
		table.Column{Name: "marginal_points", Label: analysis.Marginal.Label(), Decimals: 2},
		table.Column{Name: "map_points", Label: analysis.MAP.Label(), Decimals: 2})
	var mostMarginal, mostMAP float64
	var views []string
	for _, curve := range curves {
		l := curve[0]
		views = study.Include(views, label.View(l.View))
		marginalPoints := points(curve, analysis.Marginal)
		mapPoints := points(curve, analysis.MAP)
		t.Add(l.Corpus, l.Split, l.View, len(l.Rows), l.Method, marginalPoints, mapPoints)
		mostMarginal = max(mostMarginal, marginalPoints)
		mostMAP = max(mostMAP, mapPoints)
	}
	t.Notes = []string{fmt.Sprintf("The highest mean less the lowest. Over these values, and in these views (%s), λ moves marginal accuracy by at most %.2f points, "+
		"and MAP accuracy by at most %.2f.", strings.Join(views, ", "), mostMarginal, mostMAP)}
	r.AddTable(t, slices.Concat(curves...))
}

// points returns the range of an accuracy along a curve, in percentage points.
func points(curve study.Lines, m analysis.Metric) float64 {
	var means []float64
	for _, l := range curve {
		means = append(means, l.Mean(m))
	}
	return 100 * (slices.Max(means) - slices.Min(means))
}
