package language

import (
	"cmp"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/printed"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

// report adds both tables. The tests, the figure and the rows are of the one that takes the given methods.
func report(r study.Run, whole, sample *backboneScores) error {
	if err := whole.addTable4(r); err != nil {
		return err
	}
	if everything(r) && len(whole.Rows) > 0 {
		if len(sample.Copied) > 0 {
			sample.addSample(r)
		}
		whole.addDetails(r)
		return nil
	}
	sample.addSample(r)
	if len(r.Methods) > 0 {
		slices.Reverse(r.Tables) // What was asked for comes first.
	}
	sample.addDetails(r)
	return nil
}

func (s *backboneScores) lines() study.Lines { return study.LinesOf(s.Rows, study.ByCorpus) }

func (s *backboneScores) addTable4(r study.Run) error {
	lines := s.lines()
	cited, err := printed.Cited(4, lines)
	if err != nil {
		return err
	}
	for i := range cited {
		cited[i].Split = analysis.All
	}
	if len(lines) > 0 {
		cited = study.Where(cited, func(l study.Line) bool {
			return slices.ContainsFunc(lines, func(ours study.Line) bool { return ours.View == l.View })
		})
	}
	t := s.table(r, slices.Concat(lines.Tag(measured), cited.Tag(published)))
	t.Name = "table-4"
	t.Title = "Table 4. Language models, alone and with the solver's advice"
	t.Asides = []string{`A row is of a backbone that is run with --games all, and asked as GChat or LLM+CSP. The table "backbones-sample" has the others.`}
	t.Notes = []string{"No model here has answers for every game and round."}
	if slices.ContainsFunc(lines, printed.InTable4) {
		t.Notes = []string{"Over " + s.Sample}
	}
	if len(lines) == 0 {
		t.Asides = []string{`The table "backbones-sample" has the stored scores of a sample.`}
	}
	err = printed.Backbones(t, lines, r.Params)
	r.AddTable(t, lines)

	// The paper's shape has no place for other ways of asking, or for other methods.
	if slices.ContainsFunc(lines, func(l study.Line) bool {
		return !printed.InTable4(l) && l.Variant != study.HypIG && l.Variant != study.Random
	}) {
		all := s.table(r, lines.Tag(measured))
		all.Name = "backbones-all"
		all.Title = "Every method, over every game and round"
		r.AddTable(all, lines)
	}
	return err
}

func (s *backboneScores) addSample(r study.Run) {
	t := s.table(r, s.lines().Tag(measured))
	t.Name = "backbones-sample"
	t.Title = "Language models on a small sample, alone and with the solver's advice"
	r.AddTable(t, s.lines())
}

func (s *backboneScores) addDetails(r study.Run) {
	r.Rows = s.Rows
	blocks := study.Blocks(s.Rows, study.ByCorpus)
	s.addTests(r, blocks)

	f := &figures.Figure{Name: "backbones", Title: "Language models, alone and with the solver's advice", Columns: 1,
		Notes: []string{s.Sample + " " + study.IntervalNote + " An invalid reply is scored as Random."}}
	for _, block := range blocks {
		panel := study.MeanPanel(label.View(block[0].View), analysis.Marginal, block, func(l study.Line) (string, string) {
			return label.Method(l.Method), l.Label()
		})
		panel.Points = false
		panel.Y.Max = 1
		f.Panels = append(f.Panels, panel)
	}
	r.AddFigure(f, s.lines())
}

// The tags of Table 4's lines.
const measured, published = "measured", "published"

// table has a row for each variant, and a column for each view.
func (s *backboneScores) table(r study.Run, lines study.Lines) *table.Table {
	variants, views := study.Spread(lines,
		func(l study.Line) string { return fmt.Sprint(l.Tag, l.Variant) },
		func(l study.Line) table.Column {
			return table.Column{Name: l.View, Label: label.View(l.View), Decimals: 2}
		},
		study.Accuracies)
	if !everything(r) && len(r.Views) == 0 {
		views = study.First(views, recordedViews...) // Programs find the sample's views in the same places in both tables.
	}

	// These columns are of all of a measured variant's rows.
	_, rowsOf := analysis.GroupBy(s.Rows, func(row analysis.Row) analysis.Variant { return row.Variant })
	games := study.Named("games", func(l study.Line) any {
		if l.Tag == published {
			return nil
		}
		names, _ := analysis.GroupBy(rowsOf[l.Variant], func(row analysis.Row) string { return row.Game })
		return len(names)
	})
	share := func(name string, of func(study.Line) float64) study.Column {
		return study.Headed(table.Column{Name: name, Decimals: 2}, func(l study.Line) any {
			if l.Tag == published || study.BackboneOf(l.Variant) == "" {
				return nil
			}
			l.Rows = rowsOf[l.Variant]
			return of(l)
		})
	}
	method := study.Named("method", func(l study.Line) any {
		if study.BackboneOf(l.Variant) == "" {
			return l.Variant
		}
		return l.Method
	})
	return study.Table{
		Notes: append([]string{s.Sample + " Marginal / MAP accuracy, as means over games.",
			"failed: the share of replies that stayed invalid, and were scored as the view's prior (Random). " +
				"copied: the share whose probabilities only repeat the advice or, with none, the prompt's example."}, s.notes...),
		Groups: []study.Column{study.Tagged("source")},
		Columns: append([]study.Column{
			study.Named("model", func(l study.Line) any { return cmp.Or(study.BackboneOf(l.Variant), "none") }), method, games,
			share("failed", func(l study.Line) float64 { return l.Mean(analysis.Failed) }),
			share("copied", func(l study.Line) float64 { return s.Copied[l.String()] }),
		}, views...),
	}.Of(variants)
}

// addTests sets the solver, and each backbone with its advice, against that backbone alone.
func (s *backboneScores) addTests(r study.Run, blocks []study.Lines) {
	variants := study.VariantsOf(s.Rows)
	var lines study.Lines
	for _, alone := range study.Where(variants, func(v analysis.Variant) bool { return v.Method == study.Alone }) {
		for _, v := range variants {
			if v == study.HypIG || study.BackboneOf(v) == study.BackboneOf(alone) {
				lines = append(lines, study.Pairs(blocks, v, alone)...)
			}
		}
	}
	study.Table{Name: "table-5-backbones", Title: "Paired tests against each model alone (GChat)",
		Notes: []string{s.Sample + " Two-sided and paired by game, with a 95% bootstrap interval. Holm's correction is over each test's column. " +
			"With n games, Wilcoxon's p is at least 2 / 2^n, so a small sample can show little."},
		Groups: []study.Column{study.Named("model", func(l study.Line) any { return study.BackboneOf(l.Baseline.Variant) }), study.Method},
		Columns: []study.Column{study.View, study.Games, study.Metric, study.Difference(table.Column{Name: "difference"}),
			study.Wilcoxon.P(table.Column{Name: "wilcoxon_p", Label: "p_W"}), study.StudentT.P(table.Column{Name: "t_p", Label: "p_t"}),
			study.Wilcoxon.Holm(table.Column{Name: "wilcoxon_p_holm", Label: "p_W", Group: "Holm"}),
			study.StudentT.Holm(table.Column{Name: "t_p_holm", Label: "p_t", Group: "Holm"})},
	}.AddTo(r, lines.ForEach(analysis.Marginal, analysis.MAP))
}
