package ablations

import (
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// publishedBackbones is the paper's Table 4: marginal and MAP accuracy in each of publishedBackboneViews,
// for a model alone and with hyp-ig's advice.
var publishedBackbones = []struct {
	model          string
	alone, advised [10]float64
}{
	{"GPT-4o-mini", [...]float64{.14, .20, .13, .19, .16, .19, .16, .25, .13, .21}, [...]float64{.19, .16, .44, .40, .48, .50, .44, .40, .12, .19}},
	{"GPT-4o", [...]float64{.15, .16, .12, .08, .20, .27, .17, .18, .15, .16}, [...]float64{.19, .17, .44, .40, .47, .50, .44, .41, .15, .15}},
	{"GPT-4.1", [...]float64{.15, .12, .11, .08, .25, .30, .16, .14, .15, .13}, [...]float64{.19, .16, .43, .40, .48, .50, .42, .40, .15, .15}},
	{"DeepSeek-v3", [...]float64{.16, .16, .20, .16, .22, .25, .19, .21, .17, .16}, [...]float64{.19, .16, .46, .40, .51, .55, .46, .40, .16, .14}},
	{"Gemini-2.0-flash", [...]float64{.16, .18, .13, .12, .18, .22, .18, .16, .16, .17}, [...]float64{.19, .16, .41, .39, .48, .50, .38, .36, .16, .17}},
}

var (
	publishedBackboneViews = []string{analysis.Objective, "assassin", "percival", "morgana", "servant"}
	solverVariant          = analysis.Variant{Method: string(solver.HypIG)}
)

const modelAlone = "llm-global"

func (s *backboneScores) report() (*Report, error) {
	report := &Report{Rows: s.Rows, Tables: []*table.Table{s.table()}, Figures: []*figures.Figure{s.figure()}}
	tests, err := s.tests()
	if tests != nil {
		report.Tables = append(report.Tables, tests)
	}
	return report, err
}

func (s *backboneScores) table() *table.Table {
	views, _ := analysis.GroupBy(s.Rows, func(r analysis.Row) string { return r.View })
	slices.SortFunc(views, analysis.CompareViews)
	t := table.New("table-4", "Table 4. Language models, alone and with the solver's advice", "source", "model", "method", "games", "failed", "copied")
	t.GroupBy, t.Columns[4].Decimals, t.Columns[5].Decimals = 1, 2, 2
	for _, view := range views {
		t.Columns = append(t.Columns, table.Column{Name: view, Decimals: 2})
	}
	t.Notes = slices.Concat([]string{s.Sample + " Marginal / MAP accuracy, as means over games. The advice rests on model-labelled chat.",
		"failed: the share of replies that stayed invalid, and were scored as the view's prior (random). " +
			"copied: the share whose probabilities only repeat the advice or, with none, the prompt's example."}, s.notes)

	variants, byVariant := analysis.GroupBy(s.Rows, func(r analysis.Row) analysis.Variant { return r.Variant })
	for _, v := range variants {
		games, _ := analysis.GroupBy(byVariant[v], func(r analysis.Row) string { return r.Game })
		_, byView := analysis.GroupBy(byVariant[v], func(r analysis.Row) string { return r.View })
		cells := []any{"measured", "none", v.String(), len(games), nil, nil}
		if model := modelOf(v); model != "" {
			cells = []any{"measured", model, v.Method, len(games), mean(byVariant[v], analysis.Failed), s.Copied[v.String()]}
		}
		for _, view := range views {
			cells = append(cells, pairCell(byView[view]))
		}
		t.Add(cells...)
	}
	if s.Rows[0].Corpus == datasets.AvalonNLU {
		addPublishedBackbones(t, views)
	}
	return t
}

func addPublishedBackbones(t *table.Table, views []string) {
	add := func(model, method string, values [10]float64) {
		cells := []any{"published", model, method, nil, nil, nil}
		for _, view := range views {
			var cell table.Cell
			if i := slices.Index(publishedBackboneViews, view); i >= 0 {
				cell = table.Pair(values[2*i], values[2*i+1])
			}
			cells = append(cells, cell)
		}
		t.Add(cells...)
	}
	for _, p := range publishedBackbones {
		add(p.model, modelAlone, p.alone)
		add(p.model, "llm+hyp-ig", p.advised)
	}
	t.Notes = append(t.Notes, "published: the paper's figures, for its own prompts and every round of its games. They were not rerun, and are not of this sample.")
}

func (s *backboneScores) figure() *figures.Figure {
	f := figures.New("backbones", "Language models, alone and with the solver's advice")
	f.Columns, f.Notes = 1, []string{s.Sample + " " + intervalNote + " An invalid reply is scored as random."}
	for _, b := range blocks(s.Rows, false) {
		panel := &figures.Bars{Title: b.view, Y: figures.Axis{Label: analysis.Marginal.Label(), Max: 1}, Horizontal: true}
		for _, v := range b.variants {
			accuracy := b.mean(v, analysis.Marginal)
			panel.Add(v.Method, strings.TrimSpace(modelOf(v)+" "+v.Method), accuracy)
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}

// tests is the paper's Table 5, for each model that was asked alone, with what the advice changed. It is nil for none.
func (s *backboneScores) tests() (*table.Table, error) {
	t := table.New("table-5-backbones", "Table 5. Paired tests against each model alone (llm-global)",
		"model", "method", "view", "games", "metric", "difference", "wilcoxon_p", "t_p", "wilcoxon_p_holm", "t_p_holm")
	t.GroupBy = 2
	t.Notes = []string{s.Sample + " Two-sided and paired by game, with a 95% bootstrap interval. Holm's correction is over each test's column. " +
		"With n games, Wilcoxon's p is at least 2 / 2^n, so a small sample can show little."}
	var wilcoxon, student []float64
	views := blocks(s.Rows, false)
	for _, alone := range views[0].variants {
		for _, v := range views[0].variants {
			if alone.Method != modelAlone || v == alone || v != solverVariant && modelOf(v) != modelOf(alone) {
				continue
			}
			for _, b := range views {
				for _, m := range []analysis.Metric{analysis.Marginal, analysis.MAP} {
					c, err := b.compare(v, alone, m)
					if err != nil {
						return nil, err
					}
					t.Add(modelOf(alone), v.Method, b.view, b.games(), m.Label(), interval(c.Difference), table.P(c.Wilcoxon.P), table.P(c.T.P), nil, nil)
					wilcoxon, student = append(wilcoxon, c.Wilcoxon.P), append(student, c.T.P)
				}
			}
		}
	}
	if len(t.Rows) == 0 {
		return nil, nil
	}
	wilcoxon, student = stats.Holm(wilcoxon), stats.Holm(student)
	for i, row := range t.Rows {
		row[len(row)-2], row[len(row)-1] = table.P(wilcoxon[i]), table.P(student[i])
	}
	return t, nil
}
