package corpus

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// The shipped labels are model-labelled: see docs/datasets.md.
//
//go:embed labels/*.jsonl
var shippedFiles embed.FS

var shipped = map[string]func() (*labels, error){
	datasets.AvalonNLU: shippedOnce(datasets.AvalonNLU),
	datasets.Mafia:     shippedOnce(datasets.Mafia),
}

func shippedOnce(corpus string) func() (*labels, error) {
	return sync.OnceValues(func() (*labels, error) {
		name := "labels/" + corpus + ".jsonl"
		data, err := shippedFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return parseLabels("the shipped "+name, data)
	})
}

// withShippedLabels labels the games that came with chat from a dialogue corpus, and no labels.
func withShippedLabels(games []*datasets.Game) ([]*datasets.Game, error) {
	for i, g := range games {
		load := shipped[g.Corpus]
		if load == nil || slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Labels)+len(r.Given) > 0 }) {
			continue
		}
		l, err := load()
		if err != nil {
			return nil, err
		}
		if games[i], err = l.apply(g); err != nil {
			return nil, err
		}
	}
	return games, nil
}

// WithLabels returns copies of games whose chat constraints are those in a label file, in place
// of their own. The file has one JSON object a line: game, message, type, args, and for a
// hypothesis a tier or a weight. A label of a message that is in no round's public chat is ignored.
func WithLabels(games []*datasets.Game, file string) ([]*datasets.Game, error) {
	data, err := textfile.ReadFile(file, gamefile.MaxBytes)
	if err != nil {
		return nil, err
	}
	l, err := parseLabels(file, data)
	if err != nil {
		return nil, err
	}
	labelled, known := make([]*datasets.Game, len(games)), false
	for i, g := range games {
		known = known || l.byGame[g.ID] != nil
		if labelled[i], err = l.apply(g); err != nil {
			return nil, err
		}
	}
	if !known {
		return nil, fmt.Errorf("%s: it has no label for any of these %d games", file, len(games))
	}
	return labelled, nil
}

type labels struct {
	file   string
	byGame map[string]map[int][]label // then by message
}

type label struct {
	Version    int
	Game       string
	Message    *int
	Type, Tier string
	Weight     *float64
	Args       struct {
		Speaker, Target, Role, Set string
		Team                       []string
	}
	line int
}

func parseLabels(file string, data []byte) (*labels, error) {
	l := &labels{file: file, byGame: map[string]map[int][]label{}}
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		next := label{line: i + 1}
		err := json.Unmarshal(line, &next)
		switch {
		case err != nil:
		case next.Version > 1:
			err = fmt.Errorf("version %d needs a newer csp4sdg", next.Version)
		case next.Game == "" || next.Message == nil:
			err = errors.New(`a label needs a "game" and a "message"`)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", file, i+1, err)
		}
		if l.byGame[next.Game] == nil {
			l.byGame[next.Game] = map[int][]label{}
		}
		l.byGame[next.Game][*next.Message] = append(l.byGame[next.Game][*next.Message], next)
	}
	return l, nil
}

func (l *labels) apply(g *datasets.Game) (*datasets.Game, error) {
	labelled, known := *g, names.Of(g.Board)
	labelled.Rounds = slices.Clone(g.Rounds)
	for t := range labelled.Rounds {
		round := &labelled.Rounds[t]
		round.Labels = nil
		for _, message := range round.Chat {
			for _, label := range l.byGame[g.ID][message.ID] {
				c, err := label.constraint(g, known)
				if err != nil {
					return nil, fmt.Errorf("%s, line %d: %w", l.file, label.line, err)
				}
				round.Labels = append(round.Labels, c)
			}
		}
	}
	return &labelled, nil
}

func (l *label) constraint(g *datasets.Game, known *names.Board) (solver.Constraint, error) {
	var fault error // the first
	note := func(err error) { fault = cmp.Or(fault, err) }
	seats := func(players ...string) solver.Seats {
		players = slices.Clone(players)
		for i, name := range players {
			if seat := slices.Index(g.Aliases, names.Fold(name)); seat >= 0 {
				players[i] = g.Board.Players[seat]
			}
		}
		team, err := known.Seats(players...)
		if note(err); len(players) == 0 {
			note(errors.New("the team is empty"))
		}
		return team
	}
	seat := func(player string) int { return bits.TrailingZeros64(uint64(seats(player))) }
	word := func(w string, err error) string { note(err); return w }
	tier, ok := map[string]solver.Tier{"": solver.Mid, "mid": solver.Mid, "strong": solver.Strong, "low": solver.Low}[names.Fold(l.Tier)]
	if !ok {
		note(fmt.Errorf("unknown tier %q: choose strong, mid or low", l.Tier))
	}
	var c solver.Constraint
	switch a := l.Args; names.Fold(l.Type) {
	case solver.TypeAssertRoleIs.String():
		c = solver.AssertRoleIs(seat(a.Speaker), word(known.Role(a.Role)))
	case solver.TypeAssertTeamGood.String():
		c = solver.AssertTeamGood(seat(a.Speaker), seats(a.Team...))
	case solver.TypeAssertRoleIn.String():
		c = solver.AssertRoleIn(seat(a.Speaker), seat(a.Target), word(known.Set(a.Set)))
	case solver.TypeHypoTeamGood.String():
		c = solver.HypoTeamGood(seat(a.Speaker), seats(a.Team...), tier)
	case solver.TypeHypoRoleIn.String():
		c = solver.HypoRoleIn(seat(a.Speaker), seat(a.Target), word(known.Set(a.Set)), tier)
	default:
		return c, fmt.Errorf("%q is no type of assertion or hypothesis, and chat makes no hard constraint", l.Type)
	}
	c.Source, c.Ref, c.Weight = solver.FromChat, *l.Message, l.Weight
	return c, cmp.Or(fault, g.Board.Check(c))
}
