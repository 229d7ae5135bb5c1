package train

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAFoldIsTheSameFromEitherStart(t *testing.T) {
	v := new(features.Vocabulary).Prefix(0)
	read := func(r *datasets.Record) (*features.Game, error) { return features.Read(r, features.Design{}, &v) }
	var examples []*likelihood.Example
	for _, g := range must(simulate.Games(simulate.Options{Like: datasets.Mafia, Games: 10, Players: 7, Seed: 7})) {
		examples = append(examples, must(likelihood.NewExample(g, read)))
	}
	all, fold, zero := newObjective(examples, &v, nil), newObjective(examples[1:], &v, nil), make([]float64, v.Size)
	best, want := must(all.minimise(t.Context(), zero)), must(fold.minimise(t.Context(), zero))
	got := must(fold.minimise(t.Context(), best))
	if floats.Distance(got, want, math.Inf(1)) > 3*tolerance || floats.Distance(best, want, math.Inf(1)) < 30*tolerance {
		t.Errorf("got %v, want %v", got, want)
	}
}
