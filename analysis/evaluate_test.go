package analysis_test

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func simulated(t testing.TB, n int) []*datasets.Game {
	var all []*datasets.Game
	for _, like := range []string{datasets.AvalonLogs, datasets.AvalonNLU, datasets.Mafia} {
		games, err := simulate.Games(simulate.Options{Like: like, Games: n})
		check(t, err)
		all = append(all, games...)
	}
	return all
}

func rows(t *testing.T, games []*datasets.Game, o analysis.Options, methods ...analysis.Method) []analysis.Row {
	t.Helper()
	rows, err := analysis.Rows(t.Context(), games, o, methods...)
	check(t, err)
	if len(rows) == 0 {
		t.Fatal("no rows")
	}
	return rows
}

func near(a, b analysis.Scores) bool {
	return math.Abs(a.Marginal-b.Marginal)+math.Abs(a.MAP-b.MAP)+math.Abs(a.LogLoss-b.LogLoss)+math.Abs(a.Brier-b.Brier) < 1e-9
}

func TestRowsDoNotDependOnWorkers(t *testing.T) {
	games := simulated(t, 12)
	if !slices.Equal(rows(t, games, analysis.Options{Workers: 1}, analysis.Paper()), rows(t, games, analysis.Options{Workers: 7}, analysis.Paper())) {
		t.Error("one worker and seven differ")
	}
}

func TestCoarseRowsAreMeansOfFineOnes(t *testing.T) {
	games := simulated(t, 4)
	fine := rows(t, games, analysis.Options{By: analysis.BySeat}, analysis.Paper(), analysis.Random())
	for _, by := range []analysis.Grain{analysis.ByGame, analysis.ByRound} {
		for _, r := range rows(t, games, analysis.Options{By: by}, analysis.Paper(), analysis.Random()) {
			parts := where(fine, func(f analysis.Row) bool {
				return f.Corpus == r.Corpus && f.Game == r.Game && f.View == r.View && f.Variant == r.Variant && (r.Round == 0 || f.Round == r.Round)
			})
			if want := stat.Mean(analysis.LogLoss.Values(parts), nil); !(math.Abs(r.LogLoss-want) < 1e-12) {
				t.Fatalf("%+v: its %d parts have the mean %v", r, len(parts), want)
			}
		}
	}
}

func TestLaterRoundsChangeNothing(t *testing.T) {
	for _, g := range simulated(t, 4) {
		early := *g
		early.Record = *g.Until(1)
		o := analysis.Options{By: analysis.BySeat}
		whole := where(rows(t, []*datasets.Game{g}, o, analysis.Paper()), func(r analysis.Row) bool { return r.Round == 1 })
		for i, r := range rows(t, []*datasets.Game{&early}, o, analysis.Paper()) {
			if !near(r.Scores, whole[i].Scores) {
				t.Fatalf("alone: %+v\nwith later rounds: %+v", r, whole[i])
			}
		}
	}
}

func TestSeatOrderChangesNothing(t *testing.T) {
	score := func(players, roles []string) []analysis.Row {
		b := datasets.Play("mafia", players...).Deal(roles...)
		g, err := b.Kill("Di").Vote("Bo", "Cy").Vote("Cy", "Ann").Lynch("Cy").Game()
		check(t, err)
		return rows(t, []*datasets.Game{g}, analysis.Options{}, analysis.Paper())
	}
	players, roles := []string{"Ann", "Bo", "Cy", "Di", "Ed"}, []string{"mafia", "bystander", "bystander", "bystander", "bystander"}
	first := score(slices.Clone(players), slices.Clone(roles))
	slices.Reverse(players)
	slices.Reverse(roles)
	for i, r := range score(players, roles) {
		if !near(r.Scores, first[i].Scores) {
			t.Errorf("reversed: %+v\nbefore: %+v", r, first[i])
		}
	}
}

func TestSampledQuestIsTheSameForEveryMethodAndCompany(t *testing.T) {
	games, o := simulated(t, 12)[:12], analysis.Options{By: analysis.ByRound, SampleQuest: new(uint64(5))}
	seen := map[int]bool{}
	for _, r := range rows(t, games[3:], o, analysis.Paper(), analysis.Random()) {
		g := games[slices.IndexFunc(games, func(g *datasets.Game) bool { return g.ID == r.Game })]
		if seen[r.Round] = true; r.Round != analysis.SampledRound(&g.Record, 5) {
			t.Fatalf("%+v is not of the sampled round", r)
		}
	}
	if len(seen) < 2 {
		t.Errorf("only the rounds %v are ever picked", seen)
	}
}

type skipper struct{ analysis.Method }

func (s skipper) Open(g *datasets.Record) (analysis.Guesser, error) {
	if g.ID != "game-000002" {
		return nil, analysis.NoAnswer("it is picky")
	}
	return s.Method.Open(g)
}

func TestASkippedGameIsSkippedForAll(t *testing.T) {
	for _, r := range rows(t, simulated(t, 3), analysis.Options{Views: []string{analysis.Objective}}, analysis.Paper(), skipper{analysis.Random()}) {
		if r.Game != "game-000002" {
			t.Fatalf("%+v was scored", r)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	games := simulated(t, 1)
	empty := analysis.MethodFunc("mine", func(*datasets.Record, solver.View) (solver.Belief, error) { return solver.Belief{}, nil })
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, run := range map[string]func() ([]analysis.Row, error){
		"mine gave no belief for round 1": func() ([]analysis.Row, error) { return analysis.Rows(t.Context(), games, analysis.Options{}, empty) },
		`both named "mine"`: func() ([]analysis.Row, error) {
			return analysis.Rows(t.Context(), games, analysis.Options{}, empty, empty)
		},
		`unknown view "servent"`: func() ([]analysis.Row, error) {
			return analysis.Rows(t.Context(), games, analysis.Options{Views: []string{"servent"}}, empty)
		},
		"canceled": func() ([]analysis.Row, error) {
			return analysis.Rows(cancelled, games, analysis.Options{}, analysis.Paper())
		},
	} {
		if _, err := run(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestScore(t *testing.T) {
	got := analysis.Score(solver.Belief{Marginals: [][]float64{{0.5, 0.5, 0}, {1, 0, 0}}}, []int{0, 2})
	want := analysis.Scores{Marginal: 0.25, MAP: 0.5, LogLoss: (math.Log(2) - math.Log(1e-12)) / 2, Brier: (0.5 + 2) / 2}
	if !near(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	// A product of 64 least probabilities would underflow.
	wrong := analysis.Score(solver.Belief{Marginals: slices.Repeat([][]float64{{0, 1}}, 64)}, make([]int, 64))
	if math.Abs(wrong.LogLoss+math.Log(1e-12)) > 1e-9 {
		t.Errorf("64 wrong seats have the log-loss %v", wrong.LogLoss)
	}
}

func TestSummaryGivesSampleSDs(t *testing.T) {
	var s analysis.Summary
	for i, x := range []float64{0.1, 0.2, 0.6, 0.9} {
		s.Add(analysis.Row{Corpus: "c", Split: analysis.All, Players: 5 + i/3, View: "objective", Scores: analysis.Scores{Marginal: x}})
	}
	three, one := s.Table().Rows[0], s.Table().Rows[1]
	if got := []string{three[6].String(), three[7].String(), one[6].String()}; !reflect.DeepEqual(got, []string{"0.300", "0.265", "0.900"}) {
		t.Errorf("got %v", got)
	}
	if sd := one[7].Numbers(); len(sd) > 0 && !math.IsNaN(sd[0]) {
		t.Errorf("one game has the SD %v", sd)
	}
}

func TestSplit(t *testing.T) {
	for claim, want := range map[[2]string]string{{"Ann", "merlin"}: "truth", {"Bo", "merlin"}: "truth", {"Ann", "percival"}: "lie"} {
		b := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Deal("merlin", "morgana", "percival", "assassin", "servant")
		g, err := b.Claim(claim[0], claim[1]).Game()
		check(t, err)
		if got := analysis.Split(g); got != analysis.All {
			t.Errorf("a game of no corpus is in the split %q", got)
		}
		if g.Corpus = datasets.AvalonNLU; analysis.Split(g) != want {
			t.Errorf("%v: got %s, want %s", claim, analysis.Split(g), want)
		}
	}
}
