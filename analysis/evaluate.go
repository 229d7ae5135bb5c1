package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/seeded"
	"csp4sdg/solver"
)

// A Grain says how fine rows are.
type Grain int

// The grains. Each gives its rows for every variant and view.
const (
	ByGame  Grain = iota // the mean over a game's rounds and the view's seats
	ByRound              // the mean over the view's seats
	BySeat               // one round and one seat: a single belief
)

// Options says what to score. The zero value scores every view and round, and gives rows by game.
type Options struct {
	By Grain
	// Views holds [Objective] and names of roles, in any letter case, or else [All]. A game without
	// such a role has no rows for it.
	Views []string
	// SampleQuest, if not nil, is the seed that picks the one round of each game that is scored.
	SampleQuest *uint64
	// Workers is how many games are open at once: by default, one a core. It changes no result.
	Workers int
	// Progress, if not nil, is shown a bar while slow work goes on.
	Progress io.Writer
	// Observe, if not nil, is given every belief that is scored, before its game's rows and in their order.
	Observe func(Observation) error
	// Omissions, if not nil, is told what is left out of the rows.
	Omissions *Omissions
	// Covered, if not nil, is told at the end how much was scored.
	Covered func(Coverage)
}

// An Observation is one variant's belief, in one view of a game after one round, with its scores.
type Observation struct {
	Game *datasets.Game
	Variant
	View      solver.View
	Round     int
	Marginals [][]float64 // by seat, then role
	Scores
}

// Coverage counts what a run scored: the questions that every method answered, and the games that
// have any. A question is one view of a game after one round.
type Coverage struct {
	Questions, Games, GamesGiven int
	// Skipped counts the other questions of those games.
	Skipped int
}

// String says it in a sentence.
func (c Coverage) String() string {
	return fmt.Sprintf("scored %d of %d games, on the %d questions (a view in a round) that every method answers", c.Games, c.GamesGiven, c.Questions)
}

// Rows returns all the rows of [Evaluate].
func Rows(ctx context.Context, games []*datasets.Game, o Options, methods ...Method) ([]Row, error) {
	var rows []Row
	err := Evaluate(ctx, games, o, methods, func(r Row) error {
		rows = append(rows, r)
		return nil
	})
	return rows, err
}

// Evaluate scores methods on games, and calls emit with each row: by game, variant, view, seat and
// round, in an order and with values that do not depend on the number of cores. Every method is scored
// on the questions that all of them answer.
func Evaluate(ctx context.Context, games []*datasets.Game, o Options, methods []Method, emit func(Row) error) error {
	variants := Variants(methods...)
	named := map[Variant]bool{}
	for _, v := range variants {
		if named[v] {
			return fmt.Errorf("two methods are both named %q, so their rows could not be told apart", v)
		}
		named[v] = true
	}
	if err := checkViews(games, o.Views); err != nil {
		return err
	}
	own, covered := make([][]Variant, len(methods)), Coverage{GamesGiven: len(games)}
	for i, m := range methods {
		own[i] = m.Variants()
		if s, ok := m.(selector); ok {
			games = selected(games, s)
		}
	}
	bar := progress.Count(o.Progress, "games", len(games))
	defer bar.Close()
	type result struct {
		*scorer
		skip error
	}
	var inSample error
	err := parallel.InOrder(WithScoring(ctx), len(games), o.Workers, func(ctx context.Context, i int) (result, error) {
		s, err := newScorer(games[i], o, len(variants))
		if err == nil {
			err = s.ask(ctx, methods, own)
		}
		if err != nil {
			err = fmt.Errorf("game %s: %w", games[i].ID, err)
		}
		if errors.Is(err, ErrSkip) {
			return result{skip: err}, nil
		}
		return result{scorer: s}, err
	}, func(r result) error {
		if bar.Step(); errors.Is(r.skip, ErrInSample) {
			inSample = cmp.Or(inSample, r.skip)
		}
		if r.skip != nil || r.answered() == 0 {
			return nil
		}
		covered.Games, covered.Questions = covered.Games+1, covered.Questions+r.answered()
		covered.Skipped += len(r.skipped) - r.answered()
		if err := r.observe(variants, o.Observe); err != nil {
			return err
		}
		return r.rows(o.By, variants, emit)
	})
	switch {
	case err != nil:
		return err
	case covered.Games == 0 && inSample != nil:
		return fmt.Errorf("no game is left to score: %w", inSample)
	case o.Covered != nil:
		o.Covered(covered)
	}
	return nil
}

// A selector is a method that looks over the whole set of games before it says which it answers for.
type selector interface {
	Select(all []*datasets.Record) (keep func(*datasets.Record) bool)
}

func selected(games []*datasets.Game, s selector) []*datasets.Game {
	records := make([]*datasets.Record, len(games))
	for i, g := range games {
		records[i] = &g.Record
	}
	keep := s.Select(records)
	return slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool { return !keep(&g.Record) })
}

// SampledRound returns the round of a game, from 1, that a seed picks. It does not depend on which
// other games there are. The game must have a round.
func SampledRound(game *datasets.Record, seed uint64) int {
	return 1 + seeded.Rand(seed, game.ID).IntN(len(game.Rounds))
}
