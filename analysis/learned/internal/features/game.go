// Package features says what the learned model observes of a game, and where each weight is kept.
// Topics and their facts are in topics.go. The cues of their events are in quests.go, talk.go and
// days.go, and the likelihoods that are stated and not fitted in stated.go.
package features

import (
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Game is a record as the model sees it.
type Game struct {
	BoardKey
	Record  *datasets.Record // restored
	Board   *solver.Board
	players int
	kinds   []Kind                // by role
	said    [][]solver.Constraint // by round: what its chat says, and what it states outright
	Events  [][]Observation
}

// Read turns a record into events. If the vocabulary is growing, they add to it.
func Read(record *datasets.Record, d Design, v *Vocabulary) (*Game, error) {
	if err := record.Board.Validate(); err != nil {
		return nil, err
	}
	record = Restore(record.WithoutOwn())
	g := &Game{Record: record, Board: record.Board, players: len(record.Board.Players)}
	g.Family = v.StandIn(FamilyOf(record))
	for _, r := range g.Board.Roles {
		kind := g.Family.KindOf(r)
		g.kinds = append(g.kinds, kind)
		g.Counts[kind] += r.Count
	}
	var err error
	if g.said, err = statements(record); err != nil {
		return nil, err
	}
	g.Events, err = observe(g, d, v)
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

// Unweighted reports whether the game has events, and none of them has a weight.
func (g *Game) Unweighted() bool {
	events := slices.Concat(g.Events...)
	return len(events) > 0 && !slices.ContainsFunc(events, func(e Observation) bool { return len(e.cues) > 0 })
}

// RolesOf returns the board's roles of the given kinds.
func (g *Game) RolesOf(ks Kinds) (roles solver.RoleSet) {
	for i, k := range g.kinds {
		if ks.Has(k) {
			roles |= 1 << i
		}
	}
	return roles
}

func (g *Game) rolesWhere(is func(solver.Role) bool) (roles solver.RoleSet) {
	for i, r := range g.Board.Roles {
		if is(r) {
			roles |= 1 << i
		}
	}
	return roles
}

// A Dealer turns the solver's worlds into deals.
type Dealer struct {
	players int
	Roles   []string // those that have a kind of their own
	kinds   []Kind
}

// Dealer returns the game's.
func (g *Game) Dealer() Dealer {
	d := Dealer{players: g.players}
	for i, k := range g.kinds {
		if k != k.Plain() {
			d.Roles = append(d.Roles, g.Board.Roles[i].Name)
			d.kinds = append(d.kinds, k)
		}
	}
	return d
}

// Deal returns the seats of each kind in w.
func (d *Dealer) Deal(w solver.World) Deal {
	seats := Deal{Servant: Everyone(d.players) &^ w.Evil(), Minion: w.Evil()}
	for i, k := range d.kinds {
		holders := w.Holding(d.Roles[i])
		seats[k] |= holders
		seats[k.Plain()] &^= holders
	}
	return seats
}
