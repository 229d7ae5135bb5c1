package pooled

import (
	"cmp"
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func mafia(n int) []*datasets.Game {
	return must(simulate.Games(simulate.Options{Like: datasets.Mafia, Games: n}))
}

// oracle puts sure on each seat's true role, or with sure under 1/2 on the wrong one.
func oracle(games []*datasets.Game, sure float64) analysis.Method {
	truth := map[string][]string{}
	for _, g := range games {
		truth[g.ID] = slices.Clone(g.Truth)
	}
	return analysis.MethodFunc("oracle", func(sofar *datasets.Record, _ solver.View) (b solver.Belief, _ error) {
		for _, role := range truth[sofar.ID] {
			row := []float64{1 - sure, 1 - sure}
			row[sofar.Board.Role(role)] = sure
			b.Marginals = append(b.Marginals, row)
		}
		return b, nil
	})
}

func logLosses(t *testing.T, games []*datasets.Game, m analysis.Method) []float64 {
	return analysis.LogLoss.Values(must(analysis.Rows(t.Context(), games, analysis.Options{By: analysis.BySeat}, m)))
}

func TestWithNoWeightOnTheGuessItIsLearned(t *testing.T) {
	games := mafia(2)
	m := must(New(oracle(games, 0.9), learned.Default(), Weights{games[0].Corpus: {Learned: 1}}))
	got, want := logLosses(t, games, m), logLosses(t, games, learned.Default().Method())
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWithNoWeightOnLearnedItIsTheGuess(t *testing.T) {
	for _, like := range []string{datasets.Mafia, datasets.AvalonNLU} {
		game, guesser := &must(simulate.Games(simulate.Options{Like: like, Games: 1}))[0].Record, learned.Default().Method()
		m := must(New(guesser, learned.Default(), Weights{game.Corpus: {Guess: 1}}))
		want := must(analysis.Infer(t.Context(), guesser, game, analysis.Knowledge{}))
		for round, p := range must(analysis.Infer(t.Context(), m, game, analysis.Knowledge{})) {
			if gap := floats.Distance(slices.Concat(p.Marginals...), slices.Concat(want[round].Marginals...), math.Inf(1)); gap > 0.03 {
				t.Errorf("%s, round %d: got %.2f, want %.2f", like, round+1, p.Marginals, want[round].Marginals)
			}
		}
	}
}

func TestAGuessThatIsSureAndWrongBreaksNoRule(t *testing.T) {
	games := mafia(1)
	game, m := &games[0].Record, must(New(oracle(games, 0), learned.Default(), nil))
	strict := must(analysis.Infer(t.Context(), analysis.Paper(solver.Strict), game, analysis.Knowledge{}))
	ruledOut := 0
	for round, p := range must(analysis.Infer(t.Context(), m, game, analysis.Knowledge{})) {
		for seat, row := range p.Marginals {
			for role, share := range row {
				if impossible := strict[round].Marginals[seat][role] == 0; impossible != (share == 0) {
					t.Errorf("round %d, seat %d: %v, where the rules give %v", round+1, seat, row, strict[round].Marginals[seat])
				} else if impossible {
					ruledOut++
				}
			}
		}
	}
	if ruledOut == 0 {
		t.Error("the game rules nothing out")
	}
}

// firstOnly answers only about the first round.
type firstOnly struct{ analysis.Method }

func (m firstOnly) Open(game *datasets.Record) (analysis.Guesser, error) {
	guess, err := m.Method.Open(game)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		q.Rounds = q.Rounds[:1]
		return cmp.Or[error](guess(ctx, q, report), analysis.NoAnswer("it tires"))
	}, err
}

func TestARoundWithNoGuessIsNotScored(t *testing.T) {
	games := mafia(1)
	m := must(New(firstOnly{oracle(games, 0.9)}, learned.Default(), nil))
	if got := logLosses(t, games, m); len(got) != 1+len(games[0].Truth) {
		t.Errorf("want the first round of each view, not %d questions", len(got))
	}
	if _, err := m.Model(t.Context(), &games[0].Record, analysis.Knowledge{}); !analysis.IsNoAnswer(err) {
		t.Errorf("got %v", err)
	}
}

func TestFitTrustsAGuesserAsFarAsItIsRight(t *testing.T) {
	games := mafia(5)
	fitted := func(sure float64) float64 {
		return must(Fit(t.Context(), oracle(games, sure), learned.Default(), games))[games[0].Corpus].Guess
	}
	if right, wrong := fitted(0.7), fitted(0.3); right <= 0.5 || wrong >= 0.5 {
		t.Errorf("the exponent is %v for a right guess, and %v for a wrong one", right, wrong)
	}
}

func TestAGamesExponentsOweNothingToItsRoles(t *testing.T) {
	games := mafia(4)
	guesser := oracle(games, 0.6)
	fit := func() Weights {
		return must(Fit(t.Context(), guesser, must(learned.Fit(t.Context(), learned.Training{Mafia: games})), games))
	}
	before, first := fit(), *games[0]
	// Its roles become the least likely deal that its events allow.
	last := must(analysis.Infer(t.Context(), must(New(oracle(games, 0), learned.Default(), nil)), &first.Record, analysis.Knowledge{}))
	first.Truth, games[0] = last[len(last)-1].MAP(), &first
	after := fit()
	if before.of(&first.Record) != after.of(&first.Record) || before.of(&games[1].Record) == after.of(&games[1].Record) {
		t.Errorf("only the other games' exponents should move:\n%v\n%v", before, after)
	}
}
