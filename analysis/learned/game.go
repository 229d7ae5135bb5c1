package learned

import (
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A game is a record as the model sees it.
type game struct {
	boardKey
	record  *datasets.Record // restored
	board   *solver.Board
	players int
	said    [][]solver.Constraint // by round: what its chat says, and what it states outright
	events  [][]observation
}

// read turns a record into events. If the vocabulary is growing, they add to it.
func read(record *datasets.Record, d design, v *vocabulary) (*game, error) {
	if err := record.Board.Validate(); err != nil {
		return nil, err
	}
	record = restore(record)
	g := &game{record: record, board: record.Board, players: len(record.Board.Players)}
	g.family = v.standIn(familyOf(record))
	g.counts = g.family.countKinds(g.board)
	var err error
	if g.said, err = statements(record); err != nil {
		return nil, err
	}
	g.events, err = observe(g, d, v)
	return g, err
}

// statements returns each round's soft constraints that come from chat or are stated outright.
func statements(record *datasets.Record) ([][]solver.Constraint, error) {
	if !slices.ContainsFunc(record.Rounds, func(r datasets.Round) bool { return len(r.Labels)+len(r.Given) > 0 }) {
		return make([][]solver.Constraint, len(record.Rounds)), nil
	}
	rounds := analysis.Constraints(record)
	for t := range rounds {
		rounds[t] = slices.DeleteFunc(rounds[t], func(c solver.Constraint) bool {
			return c.Kind().Hard() || c.Type == solver.TypeCustom || c.Source != solver.FromChat && c.Source != solver.Given
		})
		for _, c := range rounds[t] {
			if err := record.Board.Check(c); err != nil {
				return nil, fmt.Errorf("round %d (%s): %w", t+1, c.Type, err)
			}
		}
	}
	return rounds, nil
}

// unweighted reports whether the game has events, and none of them has a weight.
func (g *game) unweighted() bool {
	events := slices.Concat(g.events...)
	return len(events) > 0 && !slices.ContainsFunc(events, func(e observation) bool { return len(e.cues) > 0 })
}

// A dealer turns the solver's worlds into deals.
type dealer struct {
	players int
	roles   []string // those that have a kind of their own
	kinds   []kind
}

func (g *game) dealer() dealer {
	d := dealer{players: g.players}
	for _, r := range g.board.Roles {
		if k := g.family.kindOf(r); k != k.plain() {
			d.roles = append(d.roles, r.Name)
			d.kinds = append(d.kinds, k)
		}
	}
	return d
}

func (d *dealer) deal(w solver.World) deal {
	seats := deal{servant: everyone(d.players) &^ w.Evil(), minion: w.Evil()}
	for i, k := range d.kinds {
		holders := w.Holding(d.roles[i])
		seats[k] |= holders
		seats[k.plain()] &^= holders
	}
	return seats
}
