package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

// CSP is the paper's method, with a variant for each config. They share all the work they can.
type CSP struct {
	// Name, if set, is every variant's method, in place of its setting.
	Name    string
	Configs []solver.Config
	Rules   Rules
}

// Paper returns the paper's method under the given settings, or under all five.
func Paper(settings ...solver.Setting) CSP {
	if len(settings) == 0 {
		settings = solver.Settings()
	}
	var m CSP
	for _, s := range settings {
		m.Configs = append(m.Configs, solver.Paper(s))
	}
	return m
}

// Variants names each config by its setting, with the parameters that are not the paper's.
func (m CSP) Variants() []Variant {
	variants := make([]Variant, len(m.Configs))
	mixed := slices.ContainsFunc(m.Configs, func(c solver.Config) bool { return c.Setting != m.Configs[0].Setting })
	for i, c := range m.Configs {
		paper := solver.Paper(c.Setting)
		var params []string
		note := func(differs bool, format string, args ...any) {
			if differs {
				params = append(params, fmt.Sprintf(format, args...))
			}
		}
		note(m.Name != "" && mixed, "setting=%s", c.Setting)
		note(c.Reading != paper.Reading, "reading=%s", c.Reading)
		note(c.IG != paper.IG, "ig=%s", c.IG)
		note(c.Lambda != paper.Lambda, "lambda=%g", c.Lambda)
		note(c.Beta != paper.Beta, "beta=%g", c.Beta)
		note(c.Weights != paper.Weights, "weights=%g,%g,%g", c.Weights.Strong, c.Weights.Mid, c.Weights.Low)
		note(c.AssertionWeight != paper.AssertionWeight, "assertion-weight=%g", c.AssertionWeight)
		note(c.Scheme != nil && m.Name == "", "scheme=custom")
		variants[i] = Variant{cmp.Or(m.Name, string(c.Setting)), strings.Join(params, " ")}
	}
	return variants
}

// A sweep makes millions of constraints, each needed only until its game is compiled.
var constraintBuffers = sync.Pool{New: func() any { return new([][]solver.Constraint) }}

// Model compiles the game's constraints, and k's private ones.
func (m CSP) Model(_ context.Context, game *datasets.Record, k Knowledge) (*solver.Model, error) {
	return m.model(game, k)
}

func (m CSP) model(game *datasets.Record, k Knowledge) (_ *solver.Model, err error) {
	defer slip.Catch(&err, nil)
	rounds := constraintBuffers.Get().(*[][]solver.Constraint)
	defer constraintBuffers.Put(rounds)
	*rounds = slices.Grow((*rounds)[:0], len(game.Rounds))[:len(game.Rounds)]
	m.Rules.fill(*rounds, game)
	return solver.NewModel(game.Board, k.join(game.Board, *rounds), m.Configs...)
}

// Open compiles the game once, for all configs and all views that have no constraints of their own.
// BenchmarkOpen shows what that saves.
func (m CSP) Open(game *datasets.Record) (Guesser, error) {
	public, err := m.model(game, Knowledge{})
	return func(ctx context.Context, q Question, report func(int, int, Answer)) error {
		if q.Alters(game) {
			return Open(m, game)(ctx, q, report)
		}
		return answer(public, q, report)
	}, err
}
