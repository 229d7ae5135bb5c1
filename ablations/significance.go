package ablations

import (
	"context"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// significance tests the first of two methods against the second. As in the paper, they are by default hyp-ig and
// a language model alone. Where the model's recorded answers cover no view, strict takes its place.
func significance(ctx context.Context, p Params) (*Report, error) {
	metrics := []analysis.Metric{analysis.Marginal, analysis.MAP}
	if p.Metric != "" {
		metrics = []analysis.Metric{p.Metric}
	}
	own := len(analysis.Variants(p.Methods...))
	if own < 2 {
		p.Settings = or(p.Settings, string(solver.HypIG))
	}
	methods, err := p.methods()
	if err != nil {
		return nil, err
	}
	sources := p.sources(ctx, dialogueCorpora...)
	var notes []string
	if own == 0 && len(analysis.Variants(methods...)) == 1 {
		recorded, err := p.recordedMethods(llm.LargeModel)
		if err != nil {
			return nil, err
		}
		p.recorded = recorded[:1]
		rows, err := p.rows(ctx, sources, analysis.ByGame, nil, methods...)
		if err != nil {
			return nil, err
		}
		if rows = whereScored(rows, largeAlone); len(rows) > 0 {
			notes = append(notesOf(append(methods, p.recorded...)...), "Views for which the model's answers were not recorded are left out.")
			return pairedTests(rows, methods[0].Variants()[0], largeAlone, metrics, notes)
		}
		p.recorded, p.Settings = nil, include(slices.Clone(p.Settings), string(solver.Strict))
		if methods, err = p.methods(); err != nil {
			return nil, err
		}
		notes = []string{"No language model's answers are recorded for these games, so strict takes its place."}
	}
	variants := analysis.Variants(methods...)
	if len(variants) != 2 {
		return nil, fmt.Errorf("it compares two methods, not %d", len(variants))
	}
	rows, err := p.rows(ctx, sources, analysis.ByGame, nil, methods...)
	if err != nil {
		return nil, err
	}
	return pairedTests(rows, variants[0], variants[1], metrics, append(notes, notesOf(methods...)...))
}

// pairedTests tests x against y in each corpus, split and view of rows by game.
func pairedTests(rows []analysis.Row, x, y analysis.Variant, metrics []analysis.Metric, notes []string) (*Report, error) {
	name, title := "table-5", fmt.Sprintf("Table 5. Paired tests: %s against %s", x, y)
	t := blockTable(name, title, simulated(rows), "metric")
	t.Columns = append(t.Columns, table.Column{Name: "difference", Decimals: 4})
	for _, test := range []struct{ key, group, effect string }{{"wilcoxon", "Wilcoxon", "r"}, {"t", "paired t", "d"}} {
		t.Columns = append(t.Columns, table.Column{Name: test.key + "_p", Label: "p", Group: test.group},
			table.Column{Name: test.key + "_p_holm", Label: "Holm", Group: test.group},
			table.Column{Name: test.key + "_effect", Label: test.effect, Group: test.group, Decimals: 2})
	}
	t.Columns = append(t.Columns, table.Column{Name: "significant"})
	t.Notes = []string{"Two-sided and paired by game, with a 95% bootstrap interval. Holm's correction is over each test's column. " +
		"r is the rank-biserial correlation and d is Cohen's d of the differences. significant: both corrected p are under 0.05."}
	f := figures.New(name, title)
	f.Simulated, f.Columns, f.Notes = t.Simulated, 2, []string{"Mean differences, paired by game, with 95% bootstrap intervals."}
	t.Notes, f.Notes = append(t.Notes, notes...), append(f.Notes, notes...)

	var lines [][]any
	var results []stats.Comparison
	var wilcoxon, student []float64
	panels := map[blockKey]*figures.Bars{}
	for _, b := range blocks(rows, true) {
		group := blockKey{b.corpus, b.split, fmt.Sprintf("n = %d", b.games())}
		panel := panels[blockKey{corpus: b.corpus, split: b.split}]
		if panel == nil {
			panel = &figures.Bars{Title: group.title(), Y: figures.Axis{Label: "Difference"}, Points: true, Horizontal: true, References: []figures.Reference{{}}}
			panels[blockKey{corpus: b.corpus, split: b.split}], f.Panels = panel, append(f.Panels, panel)
		}
		for _, m := range metrics {
			c, err := b.compare(x, y, m)
			if err != nil {
				return nil, err
			}
			panel.Add(m.Label(), b.view, c.Difference)
			lines, results = append(lines, b.cells(m.Label(), interval(c.Difference))), append(results, c)
			wilcoxon, student = append(wilcoxon, c.Wilcoxon.P), append(student, c.T.P)
		}
	}
	wilcoxon, student = stats.Holm(wilcoxon), stats.Holm(student)
	for i, c := range results {
		t.Add(append(lines[i], table.P(c.Wilcoxon.P), table.P(wilcoxon[i]), c.Wilcoxon.Effect,
			table.P(c.T.P), table.P(student[i]), c.T.Effect, math.Max(wilcoxon[i], student[i]) < 0.05)...)
	}
	return &Report{Tables: []*table.Table{t}, Figures: []*figures.Figure{f}}, nil
}
