package train

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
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
	priors := priorsOf(&v, len(examples))
	all, fold, zero := newObjective(examples, priors, nil), newObjective(examples[1:], priors, nil), make([]float64, v.Size)
	best, want := must(all.minimise(t.Context(), zero)), must(fold.minimise(t.Context(), zero))
	got := must(fold.minimise(t.Context(), best))
	if floats.Distance(got, want, math.Inf(1)) > 3*tolerance || floats.Distance(best, want, math.Inf(1)) < 30*tolerance {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFewGamesChangeNoSign(t *testing.T) {
	// In these games the mafia vote for each other and the town for the town, against all that is expected.
	game := datasets.Play("mafia", "A", "B", "C", "D", "E", "F", "G").Deal("mafia", "mafia", "bystander", "bystander", "bystander", "bystander", "bystander")
	game.Vote("A", "B").Vote("B", "A").Vote("C", "D").Vote("D", "E").Vote("E", "C")
	v := new(features.Vocabulary).Prefix(0)
	read := func(r *datasets.Record) (*features.Game, error) { return features.Read(r, features.Design{}, &v) }
	example := must(likelihood.NewExample(must(game.Game()), read))
	fit := func(games int) []float64 {
		return must(FitFolds(t.Context(), slices.Repeat([]*likelihood.Example{example}, games), &v, nil, 0, nil))[0]
	}
	row := v.Rows[0]
	few, many := fit(FewGames), fit(FewGames+1)
	for i, expected := range row.Expected()[1:] {
		if got := few[1+i]; cmp.Compare(got, 0) != cmp.Compare(expected, 0) {
			t.Errorf("%s is %v, where %v is expected", row.Names()[1+i], got, expected)
		}
	}
	if betrays := slices.Index(row.Names(), "is evil, target is evil"); many[betrays] <= 0 {
		t.Errorf("with many games, the weight of betrayal is still %v", many[betrays])
	}
}

func TestAPriorsSlopeIsItsDerivative(t *testing.T) {
	for _, p := range []prior{{0, 0.5}, {-0.3, shrunk}, {features.Silent, 0}} {
		if got, want := p.slope(1.5), fd.Derivative(p.weight, 1.5, nil); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v: got %v, want %v", p, got, want)
		}
	}
}

func TestALossThatOverflowsIsInfinite(t *testing.T) {
	v := new(features.Vocabulary).Prefix(0)
	read := func(r *datasets.Record) (*features.Game, error) { return features.Read(r, features.Design{}, &v) }
	game := must(simulate.Games(simulate.Options{Like: datasets.Mafia, Games: 1, Players: 7}))[0]
	examples := []*likelihood.Example{must(likelihood.NewExample(game, read))}
	if got := newObjective(examples, priorsOf(&v, 1), nil).value(slices.Repeat([]float64{30}, v.Size)); !math.IsInf(got, 1) {
		t.Errorf("got %v", got)
	}
}
