package review_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/review"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// column returns the cells of a column as they are shown, with | between them.
func column(t *table.Table, name string) string {
	at := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == name })
	var cells []string
	for _, row := range t.Rows {
		cells = append(cells, row[at].String())
	}
	return strings.Join(cells, "|")
}

func wantColumns(t *testing.T, tab *table.Table, want map[string]string) {
	t.Helper()
	for name, cells := range want {
		if got := column(tab, name); got != cells {
			t.Errorf("%s, column %s: got %s, want %s", tab.Name, name, got, cells)
		}
	}
}

// annIsMafia starts a game of four.
func annIsMafia() *datasets.Builder {
	return datasets.Play("mafia", "Ann", "Bo", "Cy", "Di").Deal("mafia", "bystander", "bystander", "bystander")
}

func named(id string, play *datasets.Builder) *datasets.Game {
	g := must(play.Game())
	g.ID = id
	return g
}

// credulous has wA = 9, so whoever is called the mafia is so with 9/12, and each other player with 1/12.
func credulous() analysis.Method {
	config := solver.Paper(solver.Assert)
	config.AssertionWeight = 9
	return analysis.CSP{Configs: []solver.Config{config}}
}

// The true roles get these probabilities from credulous, and in quiet from strict too:
//
//	honest  9/12 11/12 11/12 11/12   log-loss 0.137
//	quiet   1/4  3/4   3/4   3/4              0.562
//	liar    1/12 3/12  11/12 11/12            1.011
func threeGames() []*datasets.Game {
	return []*datasets.Game{
		named("honest", annIsMafia().Say("Cy", "Ann", "mafia")),
		named("liar", annIsMafia().Say("Ann", "Bo", "mafia")),
		named("quiet", annIsMafia().Suspect("Cy", "Di")),
	}
}

func TestErrorsComeWorstFirst(t *testing.T) {
	got := must(review.Errors(t.Context(), threeGames(), credulous(), review.Options{}))
	wantColumns(t, got, map[string]string{
		"game":             "liar|quiet|honest",
		"view":             "objective|objective|objective",
		"log_loss":         "1.011|0.562|0.137",
		"seat":             "0|0|0",
		"role":             "mafia|mafia|mafia",
		"probability":      "0.083|0.250|0.750",
		"false_assertions": "1|0|0",
	})
	if text := got.String(); strings.Contains(text, "Ann") || got.Simulated {
		t.Errorf("it names a player, or calls typed games simulated:\n%s", text)
	}
}

func TestTheWorstAccuracyIsTheLowest(t *testing.T) {
	got := must(review.Errors(t.Context(), threeGames(), credulous(), review.Options{Metric: analysis.Marginal, Top: 2}))
	wantColumns(t, got, map[string]string{"game": "liar|quiet", "marginal_accuracy": "0.542|0.625"})
}

func TestErrorsAgainstAnotherMethodGoByTheGap(t *testing.T) {
	got := must(review.Errors(t.Context(), threeGames(), analysis.Paper(solver.Strict), review.Options{Against: credulous()}))
	wantColumns(t, got, map[string]string{"game": "honest|quiet|liar", "against": "0.137|0.562|1.011", "gap": "0.425|0.000|-0.449"})
}

// The list is trimmed as it grows, and the two methods' answers are paired as they come.
func TestTheTopIsTheStartOfTheWholeList(t *testing.T) {
	games := must(simulate.Games(simulate.Options{Like: datasets.AvalonNLU, Games: 4}))
	o := review.Options{Options: analysis.Options{Views: []string{analysis.Objective, "servant"}}, Against: analysis.Paper(solver.Strict), Top: -1}
	all := must(review.Errors(t.Context(), games, analysis.Paper(solver.HypIG), o))
	o.Top = 3
	top := must(review.Errors(t.Context(), games, analysis.Paper(solver.HypIG), o))
	if !top.Simulated || fmt.Sprint(top.Rows) != fmt.Sprint(all.Rows[:3]) {
		t.Errorf("got\n%v\nof\n%v", top, all)
	}

	o.By = analysis.BySeat
	strict := map[string]float64{}
	for _, r := range must(analysis.Rows(t.Context(), games, o.Options, o.Against)) {
		view := r.View
		if r.Seat != solver.Nobody {
			view = fmt.Sprintf("%s (seat %d)", r.View, r.Seat)
		}
		strict[fmt.Sprint([]any{r.Game, r.Round, view})] = r.LogLoss
	}
	if len(all.Rows) != len(strict) {
		t.Fatalf("%d rows for %d questions", len(all.Rows), len(strict))
	}
	for _, row := range all.Rows {
		if got, want := row[4].Numbers()[0], strict[fmt.Sprint(row[:3])]; got != want {
			t.Errorf("%v is set against %v, but strict scores %v there", row[:3], got, want)
		}
	}
}

func TestErrorsRefuses(t *testing.T) {
	for want, c := range map[string]struct {
		games  []*datasets.Game
		method analysis.Method
		o      review.Options
	}{
		`unknown metric "luck"`: {threeGames(), credulous(), review.Options{Metric: "luck"}},
		"of one method":         {threeGames(), analysis.Paper(), review.Options{}},
		"nothing was scored":    {nil, credulous(), review.Options{}},
	} {
		if _, err := review.Errors(t.Context(), c.games, c.method, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestErrorsPairOnlyWhatBothMethodsAnswer(t *testing.T) {
	game := must(datasets.Play("mafia-4").Deal("mafia", "bystander", "bystander", "bystander").Vote("P1", "P2").Game())
	games := []*datasets.Game{game}
	insider := analysis.MethodFunc("insider", func(_ *datasets.Record, view solver.View) (solver.Belief, error) {
		if view.Role != "mafia" {
			return solver.Belief{}, analysis.NoAnswer("it is no mafia")
		}
		return solver.Belief{Marginals: [][]float64{{0, 1}, {1, 0}, {1, 0}, {1, 0}}}, nil
	})
	for _, pair := range [][2]analysis.Method{{insider, analysis.Random()}, {analysis.Random(), insider}} {
		o := review.Options{Against: pair[1]}
		if _, err := review.Errors(t.Context(), games, pair[0], o); !errors.Is(err, analysis.ErrNothingScored) {
			t.Errorf("with no view in common, got %v", err)
		}
		o.Views = []string{analysis.All}
		if got := column(must(review.Errors(t.Context(), games, pair[0], o)), "view"); got != "mafia (seat 0)" {
			t.Errorf("the views are %s", got)
		}
	}
}
