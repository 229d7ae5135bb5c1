package analysis

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Rule is a way of scoring worlds, given as a function. It is an [Inferrer].
type Rule struct {
	Name string
	// Log returns the logarithm of a feasible world's score, given the game so far. It is called from
	// many goroutines. If it panics, or returns NaN or +Inf, the run ends in an error that names its line.
	Log func(*SoFar, solver.World) float64
	// Roles names those that Log asks [solver.World.Holding] about. The roles that constraints name need no listing.
	Roles []string
	// Base, if not nil, is a method whose scores the rule multiplies, such as a setting or learned.
	Base Inferrer
}

// SoFar is what a [Rule] may know: the record up to the end of a round.
type SoFar struct {
	*datasets.Record
	// Constraints holds those of all its rounds, hard and soft.
	Constraints []solver.Constraint
}

// Variants returns the rule's name.
func (r Rule) Variants() []Variant { return []Variant{{Method: r.Name}} }

// Open starts on a game.
func (r Rule) Open(game *datasets.Record) (Guesser, error) { return Open(r, game), nil }

// Note returns what the base has to say of itself.
func (r Rule) Note() string { return Note(r.Base) }

// NoteOn returns what the base has to say of a corpus.
func (r Rule) NoteOn(corpus string) string { return NoteOn(r.Base, corpus) }

// Simulated reports whether the base was fitted to simulated games.
func (r Rule) Simulated() bool { return Simulated(r.Base) }

// Model returns the base's model, times the rule.
func (r Rule) Model(ctx context.Context, game *datasets.Record, k Knowledge) (*solver.Model, error) {
	if r.Base == nil {
		r.Base = Paper(solver.Strict)
	}
	if r.Name == "" || r.Log == nil || len(r.Base.Variants()) != 1 {
		return nil, fmt.Errorf("the rule %q needs a Name, a Log and at most one method as its Base", r.Name)
	}
	model, err := r.Base.Model(ctx, game, k)
	if err != nil {
		return nil, err
	}
	rounds := Constraints(game)
	roles := slices.Clone(r.Roles)
	all := slices.Concat(rounds...)
	for _, c := range all {
		for _, role := range c.Roles() {
			if !slices.Contains(roles, role) {
				roles = append(roles, role)
			}
		}
	}
	sofar := []SoFar{{Record: game}} // The first round replaces this, if there is one.
	n := 0
	for t, round := range rounds {
		n += len(round)
		sofar = append(sofar[:t], SoFar{game.Until(t + 1), all[:n:n]})
	}
	return model.Times(solver.Factor{Roles: roles, Log: func(t int, w solver.World) float64 { return r.log(&sofar[t], w) }}), nil
}
