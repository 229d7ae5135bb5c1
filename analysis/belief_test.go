package analysis_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// changed is a method whose answers are changed on their way to the scorer.
type changed struct {
	analysis.Method
	change func(q analysis.Question, round int, a *analysis.Answer)
}

func (changed) Variants() []analysis.Variant { return []analysis.Variant{{Method: "changed"}} }

func (c changed) Open(g *datasets.Record) (analysis.Guesser, error) {
	guess, err := c.Method.Open(g)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		return guess(ctx, q, func(variant, round int, a analysis.Answer) {
			c.change(q, round, &a)
			report(variant, round, a)
		})
	}, err
}

func TestBeliefsMustBeProbabilities(t *testing.T) {
	games := simulated(t, 1)[2:]
	table := func(row ...float64) [][]float64 { return slices.Repeat([][]float64{row}, len(games[0].Truth)) }
	for want, b := range map[string]solver.Belief{
		"seat 0 add up to 10, not 1":       {Marginals: table(5, 5)},
		"add up to 0.98":                   {Marginals: table(0.49, 0.49)},
		"is mafia with the probability -1": {Marginals: table(2, -1)},
		"the probability NaN":              {Marginals: table(math.NaN(), 1)},
		"for 3 roles, not 2":               {Marginals: table(1, 0, 0)},
		"in Best, the probabilities":       {Marginals: table(1, 0), Best: table(5, 5)},
	} {
		m := analysis.MethodFunc("mine", func(*datasets.Record, solver.View) (solver.Belief, error) { return b, nil })
		if _, err := analysis.Rows(t.Context(), games, analysis.Options{}, m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestThePriorAsMarginalsScoresWhatRandomDoes(t *testing.T) {
	games := simulated(t, 8)
	want := rows(t, games, analysis.Options{}, analysis.Random())
	bare := changed{analysis.Random(), func(_ analysis.Question, _ int, a *analysis.Answer) { a.Best = nil }}
	for i, r := range rows(t, games, analysis.Options{}, bare) {
		if !near(r.Scores, want[i].Scores) {
			t.Fatalf("marginals alone: %+v\nrandom: %+v", r, want[i])
		}
	}
}

func TestABestThatIsNoDealGainsNothing(t *testing.T) {
	nobody := slices.Repeat([][]float64{{1, 0}}, 4)
	if got := analysis.Score(solver.Belief{Marginals: nobody, Best: nobody}, []int{0, 0, 0, 1}).MAP; math.Abs(got-0.625) > 1e-12 {
		t.Errorf("calling everyone a bystander has MAP accuracy %v, and a random deal 0.625", got)
	}
}

func TestMAPOfMarginalsIsThatOfTheBestPermutations(t *testing.T) {
	rng, truth := rand.New(rand.NewPCG(1, 2)), []int{0, 0, 1, 2, 2}
	for range 200 {
		marginals := make([][]float64, len(truth))
		for seat := range marginals {
			marginals[seat] = []float64{1 + float64(rng.IntN(2)), float64(rng.IntN(3)), float64(rng.IntN(3))} // coarse, for ties
			floats.Scale(1/floats.Sum(marginals[seat]), marginals[seat])
		}
		var most, ties, right float64
		for _, order := range combin.Permutations(len(truth), len(truth)) {
			product, hits := 1.0, 0.0
			for seat, card := range order {
				if product *= marginals[seat][truth[card]]; truth[card] == truth[seat] {
					hits++
				}
			}
			if product > most*(1+1e-9) {
				most, ties, right = product, 0, 0
			}
			if product >= most*(1-1e-9) {
				ties, right = ties+1, right+hits/float64(len(truth))
			}
		}
		if got := analysis.Score(solver.Belief{Marginals: marginals}, truth).MAP; !(math.Abs(got-right/ties) < 1e-9) {
			t.Fatalf("%v: got %v, want %v", marginals, got, right/ties)
		}
	}
}
