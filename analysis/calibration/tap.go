package calibration

import (
	"context"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A ledger has an entry for each game. One goroutine at a time works on a game, so it needs no lock.
type ledger struct {
	games    map[*datasets.Record]*entry
	variants int
}

type entry struct {
	game    *datasets.Game
	tallies []tally // by variant
}

// complete reports whether every variant has answered for the game.
func (e *entry) complete() bool {
	return e.tallies != nil && !slices.ContainsFunc(e.tallies, func(t tally) bool { return t.beliefs == 0 })
}

// A tap is a method whose answers are copied to a ledger on their way to the scorer.
type tap struct {
	analysis.Method
	ledger *ledger
	first  int // the index of its first variant
}

// Select leaves the choice of games to the method, if it makes one.
func (t tap) Select(all []*datasets.Record) func(*datasets.Record) bool {
	if s, ok := t.Method.(interface {
		Select([]*datasets.Record) func(*datasets.Record) bool
	}); ok {
		return s.Select(all)
	}
	return func(*datasets.Record) bool { return true }
}

func (t tap) Open(record *datasets.Record) (analysis.Guesser, error) {
	guess, err := t.Method.Open(record)
	if err != nil {
		return nil, err
	}
	e, variants := t.ledger.games[record], len(t.Variants())
	if e.tallies == nil {
		e.tallies = make([]tally, t.ledger.variants)
	}
	var truth []int
	for _, role := range e.game.Truth {
		truth = append(truth, record.Board.Role(role))
	}
	malformed := func(b solver.Belief) bool {
		return len(b.Marginals) != len(truth) || slices.ContainsFunc(b.Marginals, func(row []float64) bool {
			return len(row) != len(record.Board.Roles) || slices.ContainsFunc(row, math.IsNaN)
		})
	}
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		return guess(ctx, q, func(variant, round int, a analysis.Answer) {
			if report(variant, round, a); variant >= 0 && variant < variants && slices.Contains(q.Rounds, round) && !malformed(a.Belief) {
				e.tallies[t.first+variant].add(solver.Belief{Marginals: a.Marginals}, truth)
			}
		})
	}, nil
}
