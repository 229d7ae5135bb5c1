package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/study"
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
	// Method is the method as tuned on the first corpus, for any further study. It is never scored with a value
	// that the game helped to choose: it declines the validation games, and on a corpus with no parts gives each
	// game the value that the others chose.
	Method analysis.Method
	// Part is that of the first corpus which was scored, for [Params]. It is empty if the corpus has no parts.
	Part datasets.Part
}

// Tune chooses among values for a method, and scores the choice on games that did not make it.
// On AvalonLogs, the default, the validation part chooses and the test part is scored. On any other
// corpus each game is scored with the value that is best on all the others. Of values that tie, the first wins.
//
// The choice is by p.Metric, or else log-loss, as a mean over p.Views, or else in the objective view.
// The table called name sets the tuned method after those that p names, or else hyp-ig, as [Compare]
// does. The table name-values says what was chosen.
func Tune[T any](ctx context.Context, name string, p Params, values []T, method func(T) analysis.Method) (*Tuning[T], error) {
	if len(values) == 0 {
		return nil, fmt.Errorf("%s: there are no values to choose from", name)
	}
	t := &tuner{name: name}
	for i, value := range values {
		m := method(value)
		if n := len(m.Variants()); n != 1 {
			return nil, fmt.Errorf("%s: the value %v gives %d variants, but must give one", name, value, n)
		}
		t.candidates = append(t.candidates, study.WithParams(m, strconv.Itoa(i)))
		t.labels = append(t.labels, fmt.Sprint(value))
	}
	p.Metric = cmp.Or(p.Metric, analysis.LogLoss)
	if len(p.Settings)+len(p.Methods) == 0 {
		p.Settings = []string{string(solver.HypIG)}
	}
	report, err := Study{Name: name, run: t.run, reads: readsScoring | readsMetric}.report(ctx, p.start())
	if err != nil {
		return nil, err
	}
	first := t.choices[0]
	tuning := &Tuning[T]{Report: report, Best: values[first.Best], Method: noted{t.tuned(first), first, t.candidates[first.Best]}}
	if !first.Nested {
		tuning.Part = cmp.Or(p.Part, datasets.Test)
	}
	return tuning, nil
}

// noted is a tuned method that tells other studies how it was tuned, and what its best candidate has to say.
type noted struct {
	analysis.Method
	choice *study.Choice
	best   analysis.Method
}

// Variants leaves the value to the tuning's own tables, since it may differ by game.
func (m noted) Variants() []analysis.Variant {
	return []analysis.Variant{{Method: m.Method.Variants()[0].Method, Params: "(tuned)"}}
}

func (m noted) Note() string { return analysis.Note(m.best) }

func (m noted) Simulated() bool {
	return analysis.Simulated(m.best) || m.choice.Choosing[0].Simulated()
}

func (m noted) NoteOn(corpus string) string {
	note := analysis.NoteOn(m.best, corpus)
	if corpus == m.choice.Choosing[0].Corpus {
		note = strings.TrimSpace(m.choice.Note() + " " + note)
	}
	return note
}

// A tuner is the study behind [Tune]. Each candidate has its index for its parameters.
type tuner struct {
	name       string
	candidates []analysis.Method
	labels     []string
	choices    []*study.Choice // by corpus
}

func (t *tuner) run(ctx context.Context, r study.Run) error {
	baselines, err := r.AllMethods()
	if err != nil {
		return err
	}
	contrast := study.Contrast{Name: t.name, Title: t.name + ", on games that did not tune it"}
	r.Rows, err = r.Gather(ctx, []string{datasets.AvalonLogs}, func(source string, _ []*datasets.Game) ([]analysis.Row, error) {
		c, err := t.choose(ctx, r, source)
		if err != nil {
			return nil, err
		}
		t.choices = append(t.choices, c)
		contrast.Notes = append(contrast.Notes, c.Note())
		return r.ScoreGames(ctx, c.HeldOut, append(slices.Clip(baselines), t.tuned(c))...)
	})
	if err != nil {
		return err
	}
	contrast.AddTo(r, r.Rows)
	t.addValues(r)
	return nil
}

func (t *tuner) tuned(c *study.Choice) analysis.Method {
	return c.Method(t.name, "tuned: "+t.labels[c.Best], func(i int) analysis.Method { return t.candidates[i] })
}

// choose scores each candidate in each choosing game, as a mean over views, and makes the choice.
func (t *tuner) choose(ctx context.Context, r study.Run, source string) (*study.Choice, error) {
	c, err := r.NewChoice(ctx, source)
	if err != nil {
		return nil, err
	}
	r.Observe = nil // It is for the held-out games.
	rows, err := r.ScoreGames(ctx, c.Choosing, t.candidates...)
	if err != nil {
		return nil, err
	}
	scores := map[string][]float64{}
	games, byGame := analysis.GroupBy(rows, func(row analysis.Row) string { return row.Game })
	for _, game := range games {
		_, byCandidate := analysis.GroupBy(byGame[game], func(row analysis.Row) string { return row.Params })
		for i, label := range t.labels {
			own := byCandidate[strconv.Itoa(i)]
			if len(own) == 0 {
				return nil, fmt.Errorf("the value %s has no answer for the games that choose", label)
			}
			scores[game] = append(scores[game], stat.Mean(r.Metric.Values(own), nil))
		}
	}
	return c, c.Choose(scores)
}

func (t *tuner) addValues(r study.Run) {
	score := study.Head(r.Metric)
	score.Decimals = 4
	values := &table.Table{Name: t.name + "-values", Title: "The values tried for " + t.name, GroupBy: 3,
		Notes:   []string{"Scores on the games that choose, where the best is flattered. chosen for: the held-out games that got the value."},
		Columns: []table.Column{{Name: "corpus"}, {Name: "chosen_on", Label: "chosen on"}, {Name: "games"}, {Name: "value"}, score, {Name: "chosen_for", Label: "chosen for"}}}
	f := figures.New(values.Name, values.Title)
	var about study.Lines
	for _, c := range t.choices {
		corpus := c.HeldOut[0].Corpus
		on := string(datasets.Validation)
		if c.Nested {
			on = "the other games"
		}
		panel := &figures.Bars{Title: fmt.Sprintf("%s, n = %d", corpus, c.Games), X: "value", Y: figures.Axis{Label: r.Metric.Label()}, Points: true}
		for i, label := range t.labels {
			values.Add(corpus, on, c.Games, label, c.Means[i], c.Times(i))
			panel.Add(t.name, label, stats.Estimate{Value: c.Means[i]})
		}
		f.Panels = append(f.Panels, panel)
		about = append(about, r.About(c.Choosing)...)
	}
	r.AddTable(values, about)
	r.AddFigure(f, about)
}
