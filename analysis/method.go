package analysis

import (
	"context"
	"errors"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A Method is a way of guessing roles. One method may have several variants, such as the five
// settings, so that they can share work. Its games are opened from many goroutines.
type Method interface {
	Variants() []Variant
	// Open starts on a game, of which it sees only what is public. It may return a [NoAnswer].
	Open(game *datasets.Record) (Guesser, error)
}

// A Variant names one way of guessing in a row of results.
type Variant struct {
	Method string
	// Params is empty for a method with its defaults, and else reads like "lambda=2".
	Params string
}

// String returns the method with its parameters.
func (v Variant) String() string {
	if v.Params == "" {
		return v.Method
	}
	return v.Method + " " + v.Params
}

// Label returns the variant's name for people, which is the paper's if it has one.
func (v Variant) Label() string { return label.Method(v.String()) }

// NoAnswer is the error by which a method says that it has no answer, and why. From Open it is about the
// whole game, and from a [Guesser] about the rounds that it has not reported. Its text names the method and
// reads on from "Left out: 3 games, since", as in "mine has no prediction there".
type NoAnswer string

func (n NoAnswer) Error() string { return string(n) }

// IsNoAnswer reports whether err is a [NoAnswer], or wraps one.
func IsNoAnswer(err error) bool {
	var cause NoAnswer
	return errors.As(err, &cause)
}

type scoringKey struct{}

// Scoring reports whether ctx is that of a run of [Evaluate]. A fitted [Inferrer] then refuses its
// training games in Model too, so that no method built on it is scored on them.
func Scoring(ctx context.Context) bool { return ctx.Value(scoringKey{}) != nil }

// WithScoring returns a context for which [Scoring] is true, for a study that scores posteriors by itself.
func WithScoring(ctx context.Context) context.Context {
	return context.WithValue(ctx, scoringKey{}, true)
}

// A Guesser answers for one view of an open game: it calls report once for each variant, by index,
// and each round asked for. An answer may use only the rounds up to its own. Reports for other
// rounds are ignored. A game's views are asked one after another.
type Guesser func(ctx context.Context, q Question, report func(variant, round int, a Answer)) error

// A Question asks what a view believes after some rounds, which count from 1 and rise.
type Question struct {
	Knowledge
	Rounds []int
}

// An Answer is a belief, which needs to stay valid only while it is being reported.
// Each seat's probabilities must add up to 1. If Best is nil, the MAP guess is as in [Score].
type Answer struct {
	solver.Belief
	// Failed says that the method failed, as when a model's reply is invalid, and that the belief is a default.
	Failed bool

	repeats bool // the solver gave the same belief last time
}

// MethodFunc makes a method of a function, which is given a game up to some round and a view.
// The function may return a [NoAnswer].
func MethodFunc(name string, guess func(sofar *datasets.Record, view solver.View) (solver.Belief, error)) Method {
	return funcMethod{name, guess}
}

type funcMethod struct {
	name  string
	guess func(*datasets.Record, solver.View) (solver.Belief, error)
}

func (m funcMethod) Variants() []Variant { return []Variant{{Method: m.name}} }

func (m funcMethod) Open(game *datasets.Record) (Guesser, error) {
	return func(_ context.Context, q Question, report func(int, int, Answer)) error {
		var unanswered error
		for _, round := range q.Rounds {
			belief, err := m.call(game.Until(round), q.View)
			switch {
			case IsNoAnswer(err):
				unanswered = err
			case err != nil:
				return err
			default:
				report(0, round, Answer{Belief: belief})
			}
		}
		return unanswered
	}, nil
}

// Random returns the paper's baseline, "random": the view's prior, given what it has privately learned or
// assumed, whatever else has happened.
func Random() Inferrer { return random{} }

type random struct{}

func (random) Variants() []Variant { return []Variant{{Method: "random"}} }

// Model has no constraint but k's private ones.
func (random) Model(_ context.Context, game *datasets.Record, k Knowledge) (*solver.Model, error) {
	rounds := make([][]solver.Constraint, len(game.Rounds))
	return solver.NewModel(game.Board, k.join(game.Board, rounds), solver.Paper(solver.Strict))
}

func (r random) Open(game *datasets.Record) (Guesser, error) { return Open(r, game), nil }

// Simulated reports whether any of the methods was fitted to simulated games, so that its results need the stamp.
// Such a method says so by having Simulated() bool.
func Simulated(methods ...Method) bool {
	return slices.ContainsFunc(methods, func(m Method) bool {
		fitted, ok := m.(interface{ Simulated() bool })
		return ok && fitted.Simulated()
	})
}

// Note returns what a method has to say of itself, by its Note() string if it has one.
func Note(m Method) string {
	if noted, ok := m.(interface{ Note() string }); ok {
		return noted.Note()
	}
	return ""
}

// NoteOn returns what a method says of how it scored a corpus, by its NoteOn(corpus string) string if it has one.
func NoteOn(m Method, corpus string) string {
	if noted, ok := m.(interface{ NoteOn(string) string }); ok {
		return noted.NoteOn(corpus)
	}
	return ""
}

// Having returns the methods that have any of the variants, such as those that a run has scored.
func Having(variants []Variant, methods ...Method) []Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m Method) bool {
		return !slices.ContainsFunc(m.Variants(), func(v Variant) bool { return slices.Contains(variants, v) })
	})
}

// Variants returns the variants of all the methods, in order.
func Variants(methods ...Method) []Variant {
	var all []Variant
	for _, m := range methods {
		all = slices.Concat(all, m.Variants())
	}
	return all
}
