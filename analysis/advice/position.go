// Package advice is the paper's decision support: why a belief is what it is, and what to do next.
//
// An [Adviser] is any method that gives a posterior, and a [Position] is a game as it stands, seen by
// that method from one view. [Position.Explain] weighs each clue by leaving it out, [Position.Worlds]
// lists the likeliest worlds, and [Position.Assume] asks what if. [Position.Advice] says what to do,
// and ranks the moves. All of it is what the method believes, and no better than that. It is exact,
// unless a game has too many worlds to enumerate: then it is sampled, and the tables say so.
package advice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

// An Adviser reads games by one method. Only Method must be set.
type Adviser struct {
	// Method has one variant, such as a setting, learned or an [analysis.Rule].
	Method analysis.Inferrer
	Engine solver.Engine
	// Progress, if not nil, is told how many of the clues or claims have been weighed.
	Progress func(steps string, done, total int)
}

func (a Adviser) report(steps string, done, total int) {
	if a.Progress != nil {
		a.Progress(steps, done, total)
	}
}

// A Position is what one view believes after a record's last round, finished or not.
// Its methods take names in any letter case, and are safe for concurrent use.
type Position struct {
	adviser   Adviser
	record    *datasets.Record
	names     *names.Board
	view      solver.View
	private   []solver.Stated // what the view has learned, and then what it assumes
	assumed   []string        // in words
	posterior *solver.Posterior
	splits    func() splits
}

// At returns the position at the end of record. For an earlier one, pass [datasets.Record.Until].
func (a Adviser) At(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*Position, error) {
	if err := record.Board.Validate(); err != nil {
		return nil, err
	}
	private := slices.DeleteFunc(slices.Clone(k.Private), func(s solver.Stated) bool { return s.Round > len(record.Rounds) })
	return Position{adviser: a, record: record, names: names.Of(record.Board), view: k.View, private: private}.solved(ctx)
}

func (a Adviser) model(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	if a.Method == nil || len(a.Method.Variants()) != 1 {
		return nil, errors.New("an adviser needs a method with one variant")
	}
	return a.Method.Model(ctx, record, k)
}

// last returns the posterior after the record's last round.
func (a Adviser) last(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*solver.Posterior, error) {
	model, err := a.model(ctx, record, k)
	if err != nil {
		return nil, err
	}
	return a.Engine.Last(ctx, model, k.View)
}

func (p *Position) knowledge() analysis.Knowledge {
	return analysis.Knowledge{View: p.view, Private: p.private}
}

func (p Position) solved(ctx context.Context) (*Position, error) {
	defer progress.Stage("solving").Close()
	posterior, err := p.adviser.last(ctx, p.record, p.knowledge())
	if err != nil {
		return nil, slip.InGame(p.record.ID, err)
	}
	return p.believing(posterior), nil
}

// believing returns a copy of p with another posterior.
func (p Position) believing(posterior *solver.Posterior) *Position {
	p.posterior = posterior
	p.splits = sync.OnceValue(func() splits { return posterior.Splits() })
	return &p
}

// Posterior returns the belief in p.
func (p *Position) Posterior() *solver.Posterior { return p.posterior }

// Assume returns the position if player were shown to be in set: a role, "good" or "evil".
// If that cannot be, the error wraps a [*solver.ConflictError].
func (p *Position) Assume(ctx context.Context, player, set string) (*Position, error) {
	seat, err := p.names.Players.Find(player)
	if err != nil {
		return nil, err
	}
	if set, err = p.names.Set(set); err != nil {
		return nil, err
	}
	words := fmt.Sprintf("%s is %s", p.record.Board.Players[seat], set)
	q := *p
	q.assumed = append(slices.Clip(p.assumed), words)
	whatIf := solver.RoleIs(seat, set)
	whatIf.Source = solver.Assumed
	q.private = append(slices.Clip(p.private), solver.Stated{Constraint: whatIf, Round: len(p.record.Rounds)})
	assumed, err := q.solved(ctx)
	if err != nil {
		return nil, fmt.Errorf("assuming %s: %w", words, err)
	}
	return assumed, nil
}

func isAssumed(s solver.Stated) bool { return s.Source == solver.Assumed }

// assumptions returns the what-ifs, which count as shown to all.
func (p *Position) assumptions() []solver.Stated {
	return slices.DeleteFunc(slices.Clone(p.private), func(s solver.Stated) bool { return !isAssumed(s) })
}

// public returns the position in the objective view.
func (p *Position) public(ctx context.Context) (*Position, error) {
	return p.adviser.At(ctx, p.record, analysis.Knowledge{Private: p.assumptions()})
}

func (p *Position) evil() bool { return isEvil(p.record.Board, p.view.Role) }

func (p *Position) hasNights() bool { return p.record.Family() != solver.Avalon }

// others returns the living, but for the viewer.
func (p *Position) others() solver.Seats {
	if p.view.Objective() {
		return p.record.Alive()
	}
	return p.record.Alive() &^ (1 << p.view.Seat)
}

// rounded makes probabilities that differ only by rounding errors equal, so that they tie.
func rounded(x float64) float64 { return math.Round(x*1e12) / 1e12 }

// first returns the first n of all, or all of them if n is 0 or less.
func first[T any](all []T, n int) []T {
	if n <= 0 {
		return all
	}
	return all[:min(n, len(all))]
}
