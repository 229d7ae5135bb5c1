// Package advice is the paper's decision support: why a belief is what it is, and what to do next.
//
// A [Position] is a game as it stands, seen from one view. [Position.Explain] weighs each clue by
// leaving it out, [Position.Worlds] lists the likeliest worlds, and [Position.Assume] asks what if.
// [Position.Teams] and [Position.Merlin] rank the next moves. All of it is what Eq. 1 believes,
// and no better than that model. It is exact, unless a game has too many worlds to enumerate: then
// it is sampled, and the tables say so.
package advice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A Position is what one view believes after a record's last round, finished or not.
// Its methods take names in any letter case, and are safe for concurrent use.
type Position struct {
	record    *datasets.Record
	names     *names.Board
	view      solver.View
	config    solver.Config
	clues     []clue
	assumed   []string // in words
	posterior *solver.Posterior
}

// New returns the position at the end of record. For an earlier one, pass [datasets.Record.Until].
func New(ctx context.Context, record *datasets.Record, view solver.View, config solver.Config) (*Position, error) {
	if err := record.Board.Validate(); err != nil {
		return nil, err
	}
	p := &Position{record: record, names: names.Of(record.Board), view: view, config: config}
	rounds := analysis.Constraints(record)
	if _, err := solver.NewModel(record.Board, rounds, config); err != nil {
		return nil, err
	}
	p.clues = cluesOf(record, rounds)
	return p.solved(ctx)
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
	fact := solver.RoleIs(seat, set)
	words := fmt.Sprintf("%s is %s", p.record.Board.Players[seat], set)
	q := *p
	q.assumed = append(slices.Clip(p.assumed), words)
	q.clues = append(slices.Clip(p.clues), clue{words: "assuming " + words, stated: []solver.Stated{{Constraint: fact, Round: p.rounds()}}})
	if _, err := q.solved(ctx); err != nil {
		return nil, fmt.Errorf("assuming %s: %w", words, err)
	}
	return &q, nil
}

func (p *Position) rounds() int { return max(1, len(p.record.Rounds)) }

func (p *Position) solved(ctx context.Context) (*Position, error) {
	err := p.solve(ctx, p.view, -1, func(last *solver.Posterior) { p.posterior = last.Clone() })
	if err != nil {
		return nil, err
	}
	return p, nil
}

// solve calls visit with the last posterior of view, given every clue but the one at index without.
func (p *Position) solve(ctx context.Context, view solver.View, without int, visit func(*solver.Posterior)) error {
	// Only the last posterior matters. One round is much the quickest to solve, and gives the same
	// as long as no weight depends on a hypothesis's age.
	rounds := make([][]solver.Constraint, 1)
	if p.config.Scheme != nil {
		rounds = make([][]solver.Constraint, p.rounds())
	}
	var when []solver.Stated // the hard constraints, for the rounds in a conflict
	for i := range p.clues {
		for _, s := range p.clues[i].stated {
			switch kind := s.Kind(); {
			case i == without:
			case kind.Hard():
				rounds[0], when = append(rounds[0], s.Constraint), append(when, s)
			case kind == solver.Assertion || p.config.Setting != solver.TurnIG || s.Round == p.rounds():
				t := min(s.Round, len(rounds)) - 1
				rounds[t] = append(rounds[t], s.Constraint)
			}
		}
	}
	model, err := solver.NewModel(p.record.Board, rounds, p.config)
	if err != nil {
		return err
	}
	last := func(round, _ int, posterior *solver.Posterior) {
		if round == len(rounds)-1 {
			visit(posterior)
		}
	}
	if err = model.Solve(view, last); errors.Is(err, solver.ErrTooLarge) {
		err = solver.Sampler{}.Solve(ctx, model, view, last)
	}
	if conflict, ok := errors.AsType[*solver.ConflictError](err); ok {
		for i, c := range conflict.Conflict {
			conflict.Conflict[i] = when[slices.IndexFunc(when, func(s solver.Stated) bool { return s.Constraint == c.Constraint })]
		}
	}
	return err
}

// newTable returns a table whose note says whose belief it shows.
func (p *Position) newTable(name, title string, columns ...string) *table.Table {
	t := table.New(name, title, columns...)
	t.Simulated = p.record.Simulated()
	whose := "The objective view"
	if !p.view.Objective() {
		whose = fmt.Sprintf("%s's view as %s", p.record.Board.Players[p.view.Seat], p.view.Role)
	}
	when := "before play"
	if n := len(p.record.Rounds); n > 0 {
		when = fmt.Sprint("in round ", n)
	}
	note := fmt.Sprintf("%s, %s, under %s", whose, when, p.config.Setting)
	if len(p.assumed) > 0 {
		note += ", assuming " + list(p.assumed)
	}
	t.Notes = []string{note + "."}
	if d := p.posterior.Diagnostics; d != nil {
		note = fmt.Sprintf("Sampled, with a standard error of up to %.3f on a player's chances. %s", d.StdErr, d.Warning())
		t.Notes = append(t.Notes, strings.TrimSpace(note))
	}
	return t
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
