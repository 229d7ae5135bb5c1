package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// A Tuning is the report of [Tune], with the value to use from now on.
type Tuning[T any] struct {
	*Report
	// Best is the best value on the first corpus: on its validation part, or else on all its games.
	Best T
}

// Tune chooses among values for a method, and scores the choice on games that did not make it.
// On AvalonLogs, the default, the validation part chooses and the test part is scored. On any other
// corpus each game is scored with the value that is best on all the others. Of values that tie, the first wins.
//
// The choice is by p.Metric, or else log-loss, as a mean over p.Views, or else in the objective view.
// The table called name sets the tuned method after those that p names, or else hyp-ig, as [Compare]
// does. The table name-values says what was chosen.
func Tune[T any](ctx context.Context, name string, p Params, values []T, method func(T) analysis.Method) (*Tuning[T], error) {
	var candidates []analysis.Method
	var labels []string
	for i, value := range values {
		m := method(value)
		if n := len(m.Variants()); n != 1 {
			return nil, fmt.Errorf("%s: the value %v gives %d variants, but must give one", name, value, n)
		}
		candidates, labels = append(candidates, withParams(m, strconv.Itoa(i))), append(labels, fmt.Sprint(value))
	}
	if len(values) == 0 {
		return nil, fmt.Errorf("%s: there are no values to choose from", name)
	}
	p.Metric = cmp.Or(p.Metric, analysis.LogLoss)
	var choices []*choice
	report, err := Study{Name: name, reads: readsScoring | readsMetric, run: func(ctx context.Context, p Params) (*Report, error) {
		if len(p.Settings)+len(p.Methods) == 0 {
			p.Settings = []string{string(solver.HypIG)}
		}
		baselines, err := p.methods()
		if err != nil {
			return nil, err
		}
		var rows []analysis.Row
		for _, source := range p.sources(ctx, datasets.AvalonLogs) {
			c, err := p.choose(ctx, source, func(games []*datasets.Game) (map[string][]float64, error) {
				return p.scoreCandidates(ctx, games, candidates)
			})
			if err != nil {
				return nil, err
			}
			tuned := c.method(analysis.Variant{Method: name, Params: c.label("tuned", labels)}, func(i int) analysis.Method { return candidates[i] })
			more, err := analysis.Rows(ctx, c.heldOut, p.options(c.heldOut, analysis.ByGame, analysis.Objective), append(slices.Clip(baselines), tuned)...)
			if err != nil {
				return nil, err
			}
			if len(more) == 0 {
				return nil, nothingScored(c.heldOut, p.Views)
			}
			choices, rows = append(choices, c), append(rows, more...)
		}
		report, err := contrast(name, name+", on games that did not tune it", p, rows, false)
		if err != nil {
			return nil, err
		}
		report.Tables[0].Notes = slices.Concat(report.Tables[0].Notes, choiceNotes(choices, p.Metric), notesOf(baselines...))
		t, f := valuesTried(name, choices, labels, p.Metric)
		report.Tables, report.Figures, report.Rows = append(report.Tables, t), append(report.Figures, f), rows
		return report, nil
	}}.report(ctx, p)
	if err != nil {
		return nil, err
	}
	return &Tuning[T]{report, values[choices[0].best]}, nil
}

// scoreCandidates returns each candidate's score in each game, by the game's name, as a mean over views.
func (p Params) scoreCandidates(ctx context.Context, games []*datasets.Game, candidates []analysis.Method) (map[string][]float64, error) {
	p.coverage, p.Observe = nil, nil // They are for the held-out games.
	scores, views := map[string][]float64{}, map[string]float64{}
	err := analysis.Evaluate(ctx, games, p.options(games, analysis.ByGame, analysis.Objective), candidates, func(r analysis.Row) error {
		if scores[r.Game] == nil {
			scores[r.Game] = make([]float64, len(candidates))
		}
		i, err := strconv.Atoi(r.Params)
		if scores[r.Game][i] += p.Metric.Of(r.Scores); i == 0 {
			views[r.Game]++
		}
		return err
	})
	for game, sums := range scores {
		floats.Scale(1/views[game], sums)
	}
	return scores, err
}

func valuesTried(name string, choices []*choice, labels []string, m analysis.Metric) (*table.Table, *figures.Figure) {
	t := table.New(name+"-values", "The values tried for "+name, "corpus", "chosen_on", "games", "value")
	t.Columns = append(t.Columns, table.Column{Name: string(m), Label: m.Label(), Decimals: 4, Best: best(m)}, table.Column{Name: "chosen_for", Label: "chosen for"})
	t.GroupBy, t.Columns[1].Label = 3, "chosen on"
	t.Notes = []string{"Scores on the games that choose, where the best is flattered. chosen for: the held-out games that got the value."}
	f := figures.New(t.Name, t.Title)
	for _, c := range choices {
		corpus, on := c.heldOut[0].Corpus, string(datasets.Validation)
		if c.nested {
			on = "the other games"
		}
		panel := &figures.Bars{Title: fmt.Sprintf("%s, n = %d", corpus, c.games), X: "value", Y: figures.Axis{Label: m.Label()}, Points: true}
		for i, label := range labels {
			t.Add(corpus, on, c.games, label, c.means[i], c.times(i))
			panel.Add(name, label, stats.Estimate{Value: c.means[i]})
		}
		f.Panels = append(f.Panels, panel)
	}
	return t, f
}
