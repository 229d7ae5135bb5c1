package sensitivity

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/ablations/internal/grid"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/solver"
)

func TestGridAgreesWithTheSolver(t *testing.T) {
	points := []solver.Weights{{}, {Strong: 0.5, Mid: 0.2, Low: 0.1}, {Strong: 0.2, Mid: 0.2, Low: 0.2}, {Mid: 3}, {Strong: 9, Low: 0.01}}
	// Pruning depends on the box around the points, so try a tight one too.
	for _, points := range [][]solver.Weights{points, points[1:3]} {
		g, err := grid.New(points)
		if err != nil {
			t.Fatal(err)
		}
		method := study.Vary(analysis.Paper(solver.HypM).Configs, points, func(c *solver.Config, w solver.Weights) { c.Weights = w })
		for _, source := range corpus.Names() {
			games, err := study.New(studytest.FirstGames(8)).Games(t.Context(), source)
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
