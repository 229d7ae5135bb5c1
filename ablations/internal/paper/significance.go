package paper

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/printed"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// Significance gives Table 5: it tests the first of two methods against the second. As in the paper, they are by default
// hyp-ig and a language model alone. Where the large model's recorded answers cover no view, strict takes its place.
func Significance(ctx context.Context, r study.Run) error {
	given := len(analysis.Variants(r.Methods...))
	if given < 2 {
		r.Settings = study.Or(r.Settings, string(solver.HypIG))
	}
	r.Views = study.Or(r.Views, analysis.All)
	var notes []string
	if given == 0 && len(r.Settings) == 1 && r.Settings[0] != llm.LargeModel {
		lines, err := againstLargeModel(ctx, r)
		if err != nil {
			return err
		}
		if len(lines) > 0 {
			return addPairedTests(r, lines, "Views for which the model's answers were not recorded are left out.")
		}
		r.Settings = study.Include(r.Settings, string(solver.Strict))
		notes = []string{"No language model's answers are recorded for these games, so Strict takes its place."}
	}
	methods, err := r.AllMethods()
	if err != nil {
		return err
	}
	variants := analysis.Variants(methods...)
	if len(variants) != 2 {
		return fmt.Errorf("it compares two methods, not %d", len(variants))
	}
	rows, err := r.Score(ctx, study.DialogueCorpora, methods...)
	if err != nil {
		return err
	}
	lines := study.Pairs(study.Blocks(rows, study.BySplit), variants[0], variants[1])
	if len(lines) == 0 {
		return fmt.Errorf("%s and %s have no view in common", variants[0], variants[1])
	}
	return addPairedTests(r, lines, notes...)
}

// againstLargeModel sets the run's one method against the large model alone, wherever that has all the answers.
func againstLargeModel(ctx context.Context, r study.Run) (study.Lines, error) {
	methods, err := r.AllMethods()
	if err != nil {
		return nil, err
	}
	large, err := study.LargeModel()
	if err != nil {
		return nil, err
	}
	r.Unasked = large[:1]
	rows, err := r.Score(ctx, study.DialogueCorpora, methods...)
	return study.Pairs(study.Blocks(rows, study.BySplit), methods[0].Variants()[0], study.LargeAlone), err
}

func addPairedTests(r study.Run, pairs study.Lines, notes ...string) error {
	lines := pairs.ForEach(analysis.Marginal, analysis.MAP)
	if r.Metric != "" {
		lines = pairs.ForEach(r.Metric)
	}
	methods := lines[0].Label() + " against " + lines[0].Baseline.Label()
	spec := study.Table{Name: "table-5", Title: "Table 5. Paired tests: " + methods, Groups: study.Block, Notes: notes,
		Columns: slices.Concat(
			[]study.Column{study.Metric, study.Difference(table.Column{Name: "difference", Decimals: 4})},
			testColumns(study.Wilcoxon, "wilcoxon", "Wilcoxon", "r"),
			testColumns(study.StudentT, "t", "paired t", "d"),
			[]study.Column{study.Significant,
				study.Headed(table.Column{Name: "significant_uncorrected", Label: "uncorrected"}, func(l study.Line) any { return l.Passes() })}),
	}
	t := spec.Of(lines)
	t.Asides = []string{`The table "table-5-differences" has the differences, effect sizes and corrected p.`}
	err := printed.Tests(t, lines)
	r.AddTable(t, lines)

	spec.Name = "table-5-differences"
	spec.Title = "Paired differences: " + methods
	spec.Notes = append([]string{"Two-sided and paired by game, with a 95% bootstrap interval. Holm's correction is over each test's column. " +
		"r is the rank-biserial correlation and d is Cohen's d of the differences. significant: both corrected p are under 0.05; uncorrected: both p are."}, notes...)
	spec.AddTo(r, lines)

	f := &figures.Figure{Name: t.Name, Title: t.Title, Columns: 2, Notes: append([]string{"Mean differences, paired by game, with 95% bootstrap intervals."}, notes...)}
	for _, group := range study.Partition(lines, func(l study.Line) analysis.Group { return l.Group }) {
		title := fmt.Sprintf("%s, n = %d", group[0].CorpusAndSplit(), len(group[0].Rows))
		f.Panels = append(f.Panels, study.ChangePanel(title, "Difference", group, func(l study.Line) (string, string) { return l.Metric.Label(), label.View(l.View) }))
	}
	r.AddFigure(f, lines)
	return err
}

func testColumns(test study.Test, key, group, effect string) []study.Column {
	return []study.Column{
		test.P(table.Column{Name: key + "_p", Label: "p", Group: group}),
		test.Holm(table.Column{Name: key + "_p_holm", Label: "Holm", Group: group}),
		study.Headed(table.Column{Name: key + "_effect", Label: effect, Group: group, Decimals: 2}, func(l study.Line) any { return test(l).Effect }),
	}
}
