package analysis

import (
	"context"
	"fmt"
	"io"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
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
	// NoSplit puts the truthful and the lying games of a corpus in one group, whose split is [All].
	NoSplit bool
	// Workers is how many games are open at once: by default, one a core. It changes no result.
	Workers int
	// Progress, if not nil, is shown a bar while slow work goes on.
	Progress io.Writer
	// Observe, if not nil, is given every belief that is scored, before its game's rows and in their order.
	Observe func(Observation) error
	// Omissions, if not nil, is told what is left out of the rows.
	Omissions *Omissions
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
// round, in an order and with values that do not depend on the number of cores.
//
// Within a corpus and view, all methods are scored on the questions that all of them answer. A method
// with no answer at all there is left out there, and the others stay. o.Omissions is told of all that
// is left out. If that is everything, the error wraps [ErrNothingScored].
func Evaluate(ctx context.Context, games []*datasets.Game, o Options, methods []Method, emit func(Row) error) error {
	p, err := newPanel(methods)
	if err != nil {
		return err
	}
	if len(games) == 0 || len(p.variants) == 0 {
		return fmt.Errorf("%w: a run needs a game and a method", ErrNothingScored)
	}
	if err := checkViews(games, o.Views); err != nil {
		return err
	}
	e := evaluation{Options: o, panel: p, emit: emit, coverage: coverage{variants: p.variants}}
	ctx = context.WithValue(WithScoring(ctx), omissionsKey{}, o.Omissions)
	if err := e.stream(ctx, games); err != nil {
		return err
	}
	if err := e.finish(ctx); err != nil {
		return err
	}
	return e.coverage.report(o)
}

// An evaluation is one call of [Evaluate].
type evaluation struct {
	Options
	panel    *panel
	emit     func(Row) error
	coverage coverage
	// held holds the games whose rows wait, since some method has not yet answered in one of their views.
	held []*scorer
}

// stream goes through the games, and gives their rows as soon as they are settled. A game that a method
// declines as a whole is put off, so that the others spend no time or money on it in vain.
func (e *evaluation) stream(ctx context.Context, games []*datasets.Game) error {
	bar := progress.Count(e.Progress, "games", len(games))
	defer bar.Close()
	return parallel.InOrder(ctx, len(games), e.Workers, func(ctx context.Context, i int) (*scorer, error) {
		s, err := newScorer(games[i], e.Options, e.panel)
		if err == nil {
			err = s.askUnlessDeclined(ctx)
		}
		return s, inGame(games[i], err)
	}, func(s *scorer) error {
		bar.Step()
		e.coverage.note(s)
		e.held = append(e.held, s)
		for len(e.held) > 0 && e.coverage.settled(e.held[0]) {
			if err := e.release(); err != nil {
				return err
			}
		}
		return nil
	})
}

// finish gives the rows of the games that are still held. Those that were put off are asked after all,
// in the views where no method that declined them has any answer.
func (e *evaluation) finish(ctx context.Context) error {
	putOff := slices.DeleteFunc(slices.Clone(e.held), (*scorer).asked)
	bar := progress.Count(e.Progress, "games", len(putOff))
	defer bar.Close()
	err := parallel.InOrder(ctx, len(putOff), e.Workers, func(ctx context.Context, i int) (*scorer, error) {
		s := putOff[i]
		err := s.askWhere(ctx, func(viewer int) bool { return e.coverage.objection(s, viewer, 0) == "" })
		return s, inGame(s.game, err)
	}, func(*scorer) error {
		bar.Step()
		return nil
	})
	if err != nil {
		return err
	}
	for _, s := range putOff {
		e.coverage.note(s)
	}
	for len(e.held) > 0 {
		if err := e.release(); err != nil {
			return err
		}
	}
	return nil
}

// release gives the rows of the first game that is held.
func (e *evaluation) release() error {
	s := e.held[0]
	e.held[0] = nil
	e.held = e.held[1:]
	defer s.close()
	e.coverage.apply(s)
	if err := s.observe(e.Observe); err != nil {
		return err
	}
	return s.rows(e.Options, e.emit)
}

func inGame(g *datasets.Game, err error) error {
	if err != nil {
		return fmt.Errorf("game %s: %w", g.ID, narrate.Conflict(g, err))
	}
	return nil
}

// SampledRound returns the round of a game, from 1, that a seed picks. It does not depend on which
// other games there are. The game must have a round.
func SampledRound(game *datasets.Record, seed uint64) int {
	return 1 + seeded.Rand(seed, game.ID).IntN(len(game.Rounds))
}
