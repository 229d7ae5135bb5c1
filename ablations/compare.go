package ablations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// Compare is a study of your own. It scores the methods that p names and then the given ones, by
// default on the dialogue corpora and in the objective view, and sets each against the first.
// The name goes to its table, its figure and their files.
func Compare(ctx context.Context, name string, p Params, methods ...analysis.Method) (*Report, error) {
	p.Methods = slices.Concat(p.Methods, methods)
	return Study{Name: name, reads: readsScoring | readsMetric, run: func(ctx context.Context, p Params) (*Report, error) {
		methods, err := p.methods()
		if err != nil {
			return nil, err
		}
		if len(analysis.Variants(methods...)) == 0 {
			return nil, errors.New("there are no methods to compare")
		}
		rows, err := p.rows(ctx, p.sources(ctx, dialogueCorpora...), analysis.ByGame, []string{analysis.Objective}, methods...)
		if err != nil {
			return nil, err
		}
		report, err := contrast(name, name, p, rows, false)
		if err != nil {
			return nil, err
		}
		report.Rows = rows
		report.Tables[0].Notes = append(report.Tables[0].Notes, notesOf(methods...)...)
		return report, nil
	}}.report(ctx, p)
}

// baseline returns the block's first variant or, if bySetting, the first with v's method.
func (b block) baseline(v analysis.Variant, bySetting bool) analysis.Variant {
	return b.variants[slices.IndexFunc(b.variants, func(w analysis.Variant) bool { return !bySetting || w.Method == v.Method })]
}

// contrast reports each variant's scores, and its paired difference from its baseline.
func contrast(name, title string, p Params, rows []analysis.Row, bySetting bool) (*Report, error) {
	metric := cmp.Or(p.Metric, analysis.Marginal)
	t := blockTable(name, title, simulated(rows), "setting", "params")
	addMetrics(t)
	t.Columns = append(t.Columns, table.Column{Name: "change", Label: "Change", Decimals: 4}, table.Column{Name: "p_holm", Label: "p (Holm)"})
	t.Notes = append(t.Notes, fmt.Sprintf("Change: in %s, paired by game, from the line above that has none. "+
		"p is Wilcoxon's, corrected for all tests in the table.", metric))
	f := figures.New(name, title)
	f.Simulated, f.Columns, f.Notes = t.Simulated, 2, []string{intervalNote + " Changes are paired by game."}
	var pValues []float64
	var tested []int // lines
	for _, b := range blocks(rows, p.bySplit()) {
		level := &figures.Bars{Title: b.title(), Y: figures.Axis{Label: metric.Label()}, Points: true, Horizontal: true}
		change := &figures.Bars{Title: "against its baseline", Y: figures.Axis{Label: "Change"}, Points: true, Horizontal: true,
			References: []figures.Reference{{}}}
		if bySetting {
			slices.SortStableFunc(b.variants, func(v, w analysis.Variant) int { return cmp.Compare(v.Method, w.Method) })
		}
		for _, v := range b.variants {
			category, difference := v.String(), stats.Estimate{}
			if bySetting {
				category = cmp.Or(v.Params, v.Method)
			}
			cells := append(b.cells(v.Method, v.Params), b.means(v)...)
			if base := b.baseline(v, bySetting); base == v {
				t.Add(append(cells, nil, nil)...)
			} else {
				c, err := b.compare(v, base, metric)
				if err != nil {
					return nil, err
				}
				difference, pValues, tested = c.Difference, append(pValues, c.Wilcoxon.P), append(tested, len(t.Rows))
				t.Add(append(cells, interval(difference), nil)...)
			}
			level.Add(v.Method, category, b.mean(v, metric))
			change.Add(v.Method, category, difference)
		}
		f.Panels = append(f.Panels, level, change)
	}
	for i, p := range stats.Holm(pValues) {
		t.Rows[tested[i]][len(t.Columns)-1] = table.P(p)
	}
	return &Report{Name: name, Tables: []*table.Table{t}, Figures: []*figures.Figure{f}}, nil
}
