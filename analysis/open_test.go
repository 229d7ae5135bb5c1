package analysis_test

import (
	"slices"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

// derived is a method whose Open comes from its Model.
type derived struct{ analysis.Inferrer }

func (d derived) Open(g *datasets.Record) (analysis.Guesser, error) {
	return analysis.Open(d.Inferrer, g), nil
}

func TestTheSettingsScoreTheirModel(t *testing.T) {
	games, o := simulated(t, 3), analysis.Options{By: analysis.BySeat}
	same := func(a, b analysis.Row) bool { return near(a.Scores, b.Scores) }
	if !slices.EqualFunc(rows(t, games, o, analysis.Paper()), rows(t, games, o, derived{analysis.Paper()}), same) {
		t.Error("Open and Model disagree")
	}
}

func TestRandomHoldsWhatIsPrivatelyKnownFromItsRound(t *testing.T) {
	game := &like(t, datasets.AvalonNLU, 1)[0].Record
	k := analysis.Knowledge{Private: []solver.Stated{{Constraint: solver.RoleIs(1, "merlin"), Round: 2}}}
	var got []float64
	guess, err := analysis.Random().Open(game)
	if err == nil {
		err = guess(t.Context(), analysis.Question{Knowledge: k, Rounds: []int{1, 2}}, func(_, _ int, a analysis.Answer) {
			got = append(got, a.Marginals[1][game.Board.Role("merlin")])
		})
	}
	if err != nil || len(got) < 2 || got[0] > 0.17 || got[1] != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

// BenchmarkOpen sets the settings' own Open, which compiles a game once for all views, beside the derived one.
func BenchmarkOpen(b *testing.B) {
	games, err := simulate.Games(simulate.Options{Like: datasets.AvalonLogs, Games: 60})
	if err != nil {
		b.Fatal(err)
	}
	for name, m := range map[string]analysis.Method{"own": analysis.Paper(), "derived": derived{analysis.Paper()}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := analysis.Rows(b.Context(), games, analysis.Options{Workers: 1}, m); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
