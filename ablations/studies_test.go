package ablations

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"math/rand/v2"

	"csp4sdg/ablations/internal/grid"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/solver"
)

// firstGames returns params that cut each simulated corpus to its first n games.
func firstGames(n int) Params {
	return Params{simulate: true, Edit: func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		return games[:min(n, len(games))], nil
	}}
}

func runStudy(t *testing.T, name string, p Params) *Report {
	t.Helper()
	r, err := Run(t.Context(), name, p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// lookUp returns the first number in a column, on the first line that has all the words as cells.
func lookUp(t *testing.T, tab *table.Table, column string, words ...string) float64 {
	t.Helper()
	at := slices.IndexFunc(tab.Columns, func(c table.Column) bool { return c.Name == column })
	for _, line := range tab.Rows {
		has := func(word string) bool {
			return slices.ContainsFunc(line, func(c table.Cell) bool { return c.String() == word })
		}
		if at >= 0 && !slices.ContainsFunc(words, func(word string) bool { return !has(word) }) {
			return line[at].Numbers()[0]
		}
	}
	t.Fatalf("no %s for %v in\n%v", column, words, tab)
	return 0
}

func TestStudiesAreStampedAndRepeatable(t *testing.T) {
	for _, name := range []string{"tables", "quest-trend", "perspectives", "significance", "lambda", "grid", "assertion-weight", "readings", "sources", "noise"} {
		t.Run(name, func(t *testing.T) {
			one, many := firstGames(6), firstGames(6)
			one.Workers, many.Workers = 1, 5
			a, b := runStudy(t, name, one), runStudy(t, name, many)
			if len(a.Tables) == 0 || len(a.Figures) == 0 && name != "tables" {
				t.Fatalf("%d tables and %d figures", len(a.Tables), len(a.Figures))
			}
			for i, tab := range a.Tables {
				var first, second bytes.Buffer
				if err := errors.Join(tab.Write(&first, table.CSV), b.Tables[i].Write(&second, table.CSV)); err != nil {
					t.Fatal(err)
				}
				if first.String() != second.String() || !strings.Contains(first.String(), "simulated") || len(tab.Rows) == 0 {
					t.Errorf("%s is empty, unstamped or differs between runs:\n%s", tab.Name, &first)
				}
			}
			for _, f := range a.Figures {
				if !f.Simulated {
					t.Errorf("%s is not stamped", f.Name)
				}
			}
		})
	}
}

func TestGridAgreesWithTheSolver(t *testing.T) {
	points := []solver.Weights{{}, {Strong: 0.5, Mid: 0.2, Low: 0.1}, {Strong: 0.2, Mid: 0.2, Low: 0.2}, {Mid: 3}, {Strong: 9, Low: 0.01}}
	// Pruning depends on the box around the points, so try a tight one too.
	for _, points := range [][]solver.Weights{points, points[1:3]} {
		g, err := grid.New(points)
		if err != nil {
			t.Fatal(err)
		}
		method := vary(analysis.Paper(solver.HypM).Configs, points, func(c *solver.Config, w solver.Weights) { c.Weights = w })
		for _, source := range corpus.Names() {
			games, err := firstGames(8).Games(t.Context(), source)
			if err != nil {
				t.Fatal(err)
			}
			for _, game := range games {
				got, gridErr := g.Score(t.Context(), game, nil, 0)
				rows, err := analysis.Rows(t.Context(), []*datasets.Game{game}, analysis.Options{}, method)
				if err := errors.Join(gridErr, err); err != nil {
					t.Fatal(err)
				}
				for _, r := range rows {
					s := got[r.View][slices.Index(method.Variants(), r.Variant)]
					if !(math.Abs(s[0]-r.Marginal)+math.Abs(s[1]-r.MAP)+math.Abs(s[2]-r.LogLoss) < 1e-9) {
						t.Errorf("the grid gives %v for %+v", s, r)
					}
				}
			}
		}
	}
}

func TestBatchedIntervalsAreCloseToPlainOnes(t *testing.T) {
	var fold grid.Fold
	rng, values := rand.New(rand.NewPCG(1, 2)), make([]float64, 3000)
	for i := range values {
		values[i] = 5 + rng.NormFloat64()
		fold.Add(i, []grid.Scores{{values[i]}})
	}
	got, want := fold.Estimate(0, 0), stats.Mean(values)
	if ratio := (got.High - got.Low) / (want.High - want.Low); math.Abs(got.Value-want.Value) > 1e-12 || ratio < 0.85 || ratio > 1.15 {
		t.Errorf("got %+v, want about %+v", got, want)
	}
}

func TestStudiesAgreeWhereTheyMeet(t *testing.T) {
	p := firstGames(8)
	p.Corpora, p.Split = []string{datasets.AvalonNLU}, analysis.All
	sources, noise := runStudy(t, "sources", p).Tables[0], runStudy(t, "noise", p).Tables[0]
	paper := lookUp(t, sources, "log_loss", "hyp-ig", "all sources")
	for what, pair := range map[string][2]float64{
		"no noise":      {paper, lookUp(t, noise, "log_loss", "corrupt", "0.000")},
		"all dropped":   {lookUp(t, sources, "log_loss", "hyp-ig", "without chat"), lookUp(t, noise, "log_loss", "drop", "1.000")},
		"lambda of 1":   {paper, lookUp(t, runStudy(t, "lambda", p).Tables[0], "log_loss", "hyp-ig", "1.000")},
		"paper's wA":    {paper, lookUp(t, runStudy(t, "assertion-weight", p).Tables[0], "log_loss", "1e4")},
		"first reading": {paper, lookUp(t, runStudy(t, "readings", p).Tables[0], "log_loss", "literal, entropy-drop")},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: %v", what, pair)
		}
	}
	if spoilt := lookUp(t, noise, "log_loss", "corrupt", "1.000"); spoilt == paper {
		t.Error("corruption changes nothing")
	}
}

// One world meets the assertion and K = 4 do not, so the gap is K/(wA+K): four times the bound.
func TestTheorem1Gap(t *testing.T) {
	b := datasets.Play("mafia", "Ann", "Bo", "Cy", "Di", "Ed").Deal("mafia", "bystander", "bystander", "bystander", "bystander")
	g, err := b.Say("Bo", "Ann", "mafia").Game()
	if err != nil {
		t.Fatal(err)
	}
	configs := vary(analysis.Paper(solver.Assert).Configs, []float64{100, math.Inf(1)}, func(c *solver.Config, wA float64) { c.AssertionWeight = wA }).Configs
	got, err := gaps(g, []string{analysis.Objective}, configs)
	if err != nil || len(got) != 1 || math.Abs(got[0].world-4.0/104) > 1e-12 {
		t.Errorf("got %+v, %v", got, err)
	}
	g.Truth[0], g.Truth[2] = g.Truth[2], g.Truth[0]
	if got, err := gaps(g, nil, configs); err != nil || len(got) != 0 {
		t.Errorf("a false assertion is outside the theorem, but gave %+v, %v", got, err)
	}
}

func TestBadParamsAreNamed(t *testing.T) {
	for _, c := range []struct {
		study, want string
		p           Params
	}{
		{"lamda", "unknown study", Params{}},
		{"lambda", "lambda is -1", Params{Values: []float64{-1}}},
		{"lambda", "random is not one: choose from strict, assert", Params{Settings: []string{"random"}}},
		{"noise", "learned is not one", Params{Settings: []string{"learned"}}},
		{"lambda", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"sources", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"quest-trend", "could be scored", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"noise", "from 0 to 1", Params{Values: []float64{2}}},
		{"noise", "no chat", Params{Corpora: []string{datasets.AvalonLogs}}},
		{"grid", "mid weight is NaN", Params{Mid: []float64{math.NaN()}}},
		{"significance", "two methods, not 1", Params{Settings: []string{"strict"}}},
		{"tables", "unknown split", Params{Split: "lies"}},
	} {
		c.p.simulate = true
		if _, err := Run(t.Context(), c.study, c.p); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.study, err, c.want)
		}
	}
}

func TestACorpusCannotBeCountedTwice(t *testing.T) {
	p := firstGames(3)
	p.Corpora = []string{datasets.Mafia, datasets.Mafia}
	if _, err := Run(t.Context(), "significance", p); err == nil || !strings.Contains(err.Error(), "named twice") {
		t.Errorf("got %v", err)
	}
}
