// Package pooled joins a language model's guess with the learned likelihood. It is not a method of the paper,
// which gives the solver's answer to the model. Here the model's answer is a factor over the feasible worlds:
//
//	S(a) = L(a)^α * G(a)^β
//
// L is the learned likelihood, and G is the distribution of most entropy that has the model's marginals. So no answer can
// give weight to a world that breaks a rule, and the prompt needs no advice. α and β are 1/2, unless [Fit] chooses them.
package pooled

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Name is the method's name in a table.
const Name = "pooled"

// A Method is the two parts and their weights, as an [analysis.Inferrer].
type Method struct {
	guesser analysis.Method
	learned *learned.Model
	weights Weights
}

// New pools any method of one variant, such as a model's [llm.Model.Alone], with a learned model.
// With nil weights it is their geometric mean.
func New(guesser analysis.Method, likelihood *learned.Model, weights Weights) (*Method, error) {
	if variants := guesser.Variants(); len(variants) != 1 {
		return nil, fmt.Errorf("one method can be pooled, not %v", variants)
	}
	return &Method{guesser, likelihood, weights}, nil
}

// Large pools the recorded answers of [llm.LargeModel] with a learned model, as their geometric mean.
// Exponents that [Fit] chose did no better.
func Large(likelihood *learned.Model) (*Method, error) {
	large, err := llm.Open(llm.LargeModel, llm.Options{})
	if err != nil {
		return nil, err
	}
	return New(large.Alone(llm.GlobalChat), likelihood, nil)
}

// Variants returns the one variant, "pooled", whose parameters name its parts.
func (m *Method) Variants() []analysis.Variant {
	v := m.guesser.Variants()[0]
	if v.Method != "llm-"+string(llm.GlobalChat) {
		v.Params += " guess=" + v.Method
	}
	if name := m.learned.Name(); name != learned.Default().Name() {
		v.Params += " with=" + name
	}
	return []analysis.Variant{{Method: Name, Params: strings.TrimSpace(v.Params)}}
}

// Note says what the method is, and where its weights come from.
func (m *Method) Note() string {
	note := "pooled multiplies the learned likelihood by a language model's marginals, over the feasible worlds. "
	if m.weights == nil {
		return note + "Each has the exponent 1/2."
	}
	return note + "Their exponents, and the likelihood, are fitted without the game that is scored."
}

// Guesser returns the method whose marginals are pooled. What it has to say of itself holds for m too.
func (m *Method) Guesser() analysis.Method { return m.guesser }

// Simulated reports whether either part was fitted to simulated games.
func (m *Method) Simulated() bool { return m.learned.Simulated() || analysis.Simulated(m.guesser) }

// Model asks the guesser about every round, and returns the feasible worlds times both factors.
// If the guesser has no answer for some round, neither has it.
func (m *Method) Model(ctx context.Context, game *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	if analysis.Scoring(ctx) {
		if err := m.learned.HoldOut(game); err != nil {
			return nil, err
		}
	}
	guesses, err := m.guessAll(ctx, game, k)
	if err != nil {
		return nil, err
	}
	return m.model(ctx, game, k, guesses)
}

// Open solves the same model, but asks the guesser only about the rounds that are scored, since each costs a call.
func (m *Method) Open(game *datasets.Record) (analysis.Guesser, error) {
	if err := m.learned.HoldOut(game); err != nil {
		return nil, err
	}
	guesser, err := m.guesser.Open(game)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		guesses, unanswered := ask(ctx, guesser, game, q)
		if unanswered != nil && !analysis.IsNoAnswer(unanswered) {
			return unanswered
		}
		model, err := m.model(ctx, game, q.Knowledge, guesses)
		if err != nil {
			return err
		}
		err = model.Solve(q.View, func(t, _ int, p *solver.Posterior) {
			if guesses[t].Marginals != nil {
				report(0, t+1, analysis.Answer{Belief: p.Belief, Failed: guesses[t].Failed})
			}
		})
		return cmp.Or(err, unanswered)
	}, err
}

func (m *Method) model(ctx context.Context, game *datasets.Record, k analysis.Knowledge, guesses []analysis.Answer) (*solver.Model, error) {
	game = analysis.ByEvents(ctx, Name, game)
	strict, err := analysis.NewModel(game, k, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	likelihood, err := m.learned.Factor(game)
	if err != nil {
		return nil, err
	}
	guess, err := guessFactor(game.Board, strict, k.View, guesses)
	if err != nil {
		return nil, err
	}
	e := m.weights.of(game)
	return strict.Times(power(likelihood, e.Learned), power(guess, e.Guess)), nil
}

func power(f solver.Factor, exponent float64) solver.Factor {
	return solver.Factor{Roles: f.Roles, Log: func(round int, w solver.World) float64 { return exponent * f.Log(round, w) }}
}

func (m *Method) guessAll(ctx context.Context, game *datasets.Record, k analysis.Knowledge) ([]analysis.Answer, error) {
	guesser, err := m.guesser.Open(game)
	if err != nil {
		return nil, err
	}
	q := analysis.Question{Knowledge: k}
	for t := range game.Rounds {
		q.Rounds = append(q.Rounds, t+1)
	}
	return ask(ctx, guesser, game, q)
}

// ask returns an answer for each round of the game. Only those that were asked for, and given, have marginals.
func ask(ctx context.Context, guesser analysis.Guesser, game *datasets.Record, q analysis.Question) ([]analysis.Answer, error) {
	answers := make([]analysis.Answer, max(1, len(game.Rounds)))
	var invalid error
	err := guesser(ctx, q, func(_, round int, a analysis.Answer) {
		if !slices.Contains(q.Rounds, round) {
			return
		}
		if !fits(game.Board, a.Marginals) {
			invalid = fmt.Errorf("the guess for round %d lacks a probability for some seat and role", round)
		}
		answers[round-1] = analysis.Answer{Failed: a.Failed}
		for _, row := range a.Marginals {
			answers[round-1].Marginals = append(answers[round-1].Marginals, slices.Clone(row))
		}
	})
	return answers, cmp.Or(invalid, err)
}

func fits(b *solver.Board, marginals [][]float64) bool {
	return len(marginals) == len(b.Players) && !slices.ContainsFunc(marginals, func(row []float64) bool {
		return len(row) != len(b.Roles) || slices.ContainsFunc(row, func(p float64) bool { return !(p >= 0 && p <= 1+1e-9) })
	})
}
