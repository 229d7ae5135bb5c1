package datasets

import (
	"slices"

	"csp4sdg/solver"
)

// WithOwn returns a copy of g that has constraints of one's own, by round, from the named source.
// The copy ends where they do, if that is sooner. Its events and chat stay.
func (g *Game) WithOwn(source string, rounds [][]solver.Constraint) *Game {
	own := *g
	own.Record = *g.Until(min(len(rounds), len(g.Rounds)))
	own.OwnFrom = source
	own.Rounds = slices.Clone(own.Rounds)
	for t := range own.Rounds {
		own.Rounds[t].Own = rounds[t]
	}
	return &own
}

// HasOwn reports whether the game's constraints are those in [Round.Own], and not those of its events and chat.
func (r *Record) HasOwn() bool { return r.OwnFrom != "" }

// OwnConstraints returns [Round.Own] of each round.
func (r *Record) OwnConstraints() [][]solver.Constraint {
	rounds := make([][]solver.Constraint, len(r.Rounds))
	for t := range r.Rounds {
		rounds[t] = r.Rounds[t].Own
	}
	return rounds
}

// WithoutOwn returns the record with the constraints of its events and chat again.
func (r *Record) WithoutOwn() *Record {
	if !r.HasOwn() {
		return r
	}
	plain := *r
	plain.OwnFrom = ""
	plain.Rounds = slices.Clone(r.Rounds)
	for t := range plain.Rounds {
		plain.Rounds[t].Own = nil
	}
	return &plain
}
