package language

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

func (s *backboneScores) addTo(r study.Run) error {
	r.Rows = s.Rows
	blocks := study.Blocks(s.Rows, study.ByCorpus)
	lines := slices.Concat(blocks...)
	t, err := s.table(lines)
	if err != nil {
		return err
	}
	r.AddTable(t, lines)
	s.addTests(r, blocks)

	f := &figures.Figure{Name: "backbones", Title: "Language models, alone and with the solver's advice", Columns: 1,
		Notes: []string{s.Sample + " " + study.IntervalNote + " An invalid reply is scored as random."}}
	for _, block := range blocks {
		panel := study.MeanPanel(block[0].View, analysis.Marginal, block, func(l study.Line) (string, string) {
			return l.Method, strings.TrimSpace(backboneOf(l.Variant) + " " + l.Method)
		})
		panel.Points = false
		panel.Y.Max = 1
		f.Panels = append(f.Panels, panel)
	}
	r.AddFigure(f, lines)
	return nil
}

// The tags of Table 4's lines.
const measured, published = "measured", "published"

func (s *backboneScores) table(lines study.Lines) (*table.Table, error) {
	rows, err := audit.Published("4")
	if err != nil {
		return nil, err
	}
	cited := study.Where(study.LinesOf(rows, study.ByCorpus), func(l study.Line) bool {
		return slices.ContainsFunc(lines, func(ours study.Line) bool { return ours.Title() == l.Title() })
	})
	variants, views := study.Spread(slices.Concat(lines.Tag(measured), cited.Tag(published)),
		func(l study.Line) string { return fmt.Sprint(l.Tag, l.Variant) },
		func(l study.Line) table.Column { return table.Column{Name: l.View, Decimals: 2} },
		study.Accuracies)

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
			if l.Tag == published || backboneOf(l.Variant) == "" {
				return nil
			}
			l.Rows = rowsOf[l.Variant]
			return of(l)
		})
	}
	method := study.Named("method", func(l study.Line) any {
		if backboneOf(l.Variant) == "" {
			return l.Variant
		}
		return l.Method
	})
	t := study.Table{Name: "table-4", Title: "Table 4. Language models, alone and with the solver's advice",
		Notes: append([]string{s.Sample + " Marginal / MAP accuracy, as means over games.",
			"failed: the share of replies that stayed invalid, and were scored as the view's prior (random). " +
				"copied: the share whose probabilities only repeat the advice or, with none, the prompt's example."}, s.notes...),
		Groups: []study.Column{study.Tagged("source")},
		Columns: append([]study.Column{
			study.Named("model", func(l study.Line) any { return cmp.Or(backboneOf(l.Variant), "none") }), method, games,
			share("failed", func(l study.Line) float64 { return l.Mean(analysis.Failed) }),
			share("copied", func(l study.Line) float64 { return s.Copied[l.String()] }),
		}, views...)}
	if len(cited) > 0 {
		t.Notes = append(t.Notes, "published: the paper's figures, for its own prompts and every round of its games. They were not rerun, and are not of this sample.")
	}
	return t.Of(variants), nil
}

// addTests sets the solver, and each backbone with its advice, against that backbone alone.
func (s *backboneScores) addTests(r study.Run, blocks []study.Lines) {
	variants := study.VariantsOf(s.Rows)
	var lines study.Lines
	for _, alone := range study.Where(variants, func(v analysis.Variant) bool { return v.Method == study.Alone }) {
		for _, v := range variants {
			if v == study.HypIG || backboneOf(v) == backboneOf(alone) {
				lines = append(lines, study.Pairs(blocks, v, alone)...)
			}
		}
	}
	study.Table{Name: "table-5-backbones", Title: "Paired tests against each model alone (llm-global)",
		Notes: []string{s.Sample + " Two-sided and paired by game, with a 95% bootstrap interval. Holm's correction is over each test's column. " +
			"With n games, Wilcoxon's p is at least 2 / 2^n, so a small sample can show little."},
		Groups: []study.Column{study.Named("model", func(l study.Line) any { return backboneOf(l.Baseline.Variant) }), study.Method},
		Columns: []study.Column{study.View, study.Games, study.Metric, study.Difference(table.Column{Name: "difference"}),
			study.Wilcoxon.P(table.Column{Name: "wilcoxon_p"}), study.StudentT.P(table.Column{Name: "t_p"}),
			study.Wilcoxon.Holm(table.Column{Name: "wilcoxon_p_holm"}), study.StudentT.Holm(table.Column{Name: "t_p_holm"})},
	}.AddTo(r, lines.ForEach(analysis.Marginal, analysis.MAP))
}
