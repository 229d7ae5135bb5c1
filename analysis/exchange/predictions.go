package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// Predictions is a file of beliefs, as an [analysis.Method]. It has no answer where it has no rows.
type Predictions struct {
	name, file string
	roles      []string
	games      map[gameKey]*predictedGame
}

// gameKey has a corpus only for simulated games, whose names repeat from one corpus to the next.
type gameKey struct{ corpus, id string }

type predictedGame struct {
	line    int32
	answers map[question][]prediction
	seated  map[seated]int32 // the first line that says so
	opened  atomic.Bool
}

// A seated is a player that a row puts at a seat.
type seated struct {
	seat   int
	player string
}

// A question's view is a seat, or solver.Nobody.
type question struct{ round, view int }

// A prediction is one row. It is small, since a file may have tens of millions.
type prediction struct {
	probability float64
	line        int32
	seat, role  uint16 // role is an index in Predictions.roles
}

// Variants returns the name that the file was given.
func (p *Predictions) Variants() []analysis.Variant { return []analysis.Variant{{Method: p.name}} }

// Note says how many of the file's games no run has asked about, since their names may be misspelt.
func (p *Predictions) Note() string {
	var first gameKey
	unused := 0
	for key, g := range p.games {
		if g.opened.Load() {
			continue
		}
		unused++
		if unused == 1 || g.line < p.games[first].line {
			first = key
		}
	}
	if unused == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the %d games that %s predicts were not asked for, such as %q on line %d.", unused, len(p.games), p.name, first.id, p.games[first].line)
}

// Open checks the game's rows against its board and rounds.
func (p *Predictions) Open(game *datasets.Record) (analysis.Guesser, error) {
	var g *predictedGame
	for _, id := range spellings(game.ID) {
		g = cmp.Or(g, p.games[gameKey{game.Corpus, id}], p.games[gameKey{"", id}])
	}
	if g == nil {
		return nil, p.noAnswer()
	}
	g.opened.Store(true)
	beliefs := make(map[question][][]float64, len(g.answers))
	fault := g.checkPlayers(game)
	for q, rows := range g.answers {
		marginals, err := p.marginals(game, q, rows)
		beliefs[q] = marginals
		fault = earlier(fault, err)
	}
	if fault != nil {
		return nil, fmt.Errorf("%s: %w", p.file, fault)
	}
	return func(_ context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		view := solver.Nobody
		if !q.View.Objective() {
			view = q.View.Seat
		}
		var unanswered error
		for _, round := range q.Rounds {
			if marginals := beliefs[question{round, view}]; marginals != nil {
				report(0, round, analysis.Answer{Belief: solver.Belief{Marginals: marginals}})
			} else {
				unanswered = p.noAnswer()
			}
		}
		return unanswered
	}, nil
}

// spellings returns the ways in which a name may come back in a table, the exact one first.
// It may have been guarded from a spreadsheet, or read by pandas as a number.
func spellings(name string) []string {
	all := []string{name, "'" + name}
	if number, err := strconv.Atoi(name); err == nil {
		all = append(all, strconv.Itoa(number), strconv.Itoa(number)+".0")
	}
	return all
}

// checkPlayers finds the first row whose player is not the one at its seat, by name or as an anonymous export has it.
func (g *predictedGame) checkPlayers(game *datasets.Record) (fault *lineError) {
	players := game.Board.Players
	for s, line := range g.seated {
		named := func(name string) bool { return names.Fold(name) == names.Fold(s.player) }
		garbled := strings.ContainsRune(s.player, utf8.RuneError)
		if garbled || s.seat >= len(players) || slices.ContainsFunc(spellings(players[s.seat]), named) {
			continue
		}
		if !named((&datasets.Game{Record: *game}).Anonymous().Board.Players[s.seat]) {
			fault = earlier(fault, errorAt(line, "the player is %q, but seat %d of this game is %q: seats count from 0", s.player, s.seat, players[s.seat]))
		}
	}
	return fault
}

func (p *Predictions) noAnswer() error { return analysis.NoAnswer(p.name + " has no prediction there") }

func (p *Predictions) marginals(game *datasets.Record, q question, rows []prediction) ([][]float64, *lineError) {
	board := game.Board
	seats := len(game.Board.Players)
	switch {
	case q.round > len(game.Rounds):
		return nil, errorAt(rows[0].line, "there is no round %d: the game's rounds are 1 to %d", q.round, len(game.Rounds))
	case q.view >= seats:
		return nil, errorAt(rows[0].line, "there is no view from seat %d: the game's seats are 0 to %d", q.view, seats-1)
	}
	marginals := slices.Collect(slices.Chunk(make([]float64, seats*len(board.Roles)), len(board.Roles)))
	var given solver.Seats
	for _, row := range rows {
		name := p.roles[row.role]
		role := board.Role(name)
		if role < 0 {
			role = slices.IndexFunc(board.Roles, func(r solver.Role) bool { return strings.EqualFold(r.Name, strings.TrimPrefix(name, "'")) })
		}
		switch {
		case int(row.seat) >= seats:
			return nil, errorAt(row.line, "there is no seat %d: the game's seats are 0 to %d", row.seat, seats-1)
		case role >= 0:
			marginals[row.seat][role] += row.probability
		case row.probability > 0: // A table of every role for every game has zeros for those not dealt.
			return nil, errorAt(row.line, "the game has no role %q: it has %s", name, roleNames(board))
		}
		given |= 1 << row.seat
	}
	for seat := range (board.Everyone() &^ given).All() {
		return nil, errorAt(rows[0].line, "this round and view have no row for seat %d: the game's seats are 0 to %d", seat, seats-1)
	}
	return marginals, nil
}

func roleNames(board *solver.Board) string {
	var names []string
	for _, r := range board.Roles {
		names = append(names, r.Name)
	}
	return strings.Join(names, ", ")
}

type lineError struct {
	line int32
	text string
}

func errorAt(line int32, format string, args ...any) *lineError {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

// earlier returns the fault on the earlier line. Either may be nil.
func earlier(a, b *lineError) *lineError {
	if a == nil || b != nil && b.line < a.line {
		return b
	}
	return a
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.text) }
