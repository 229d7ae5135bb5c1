package gamefile

import (
	"csp4sdg/datasets"
	"csp4sdg/internal/names"
)

// A Placed is an entry with its place in a draft. Both numbers count from 1.
type Placed struct {
	Entry
	Line, Round int
}

// A log collects the entries of a file as they are read.
type log struct {
	entries []Placed
	// before is the game as it stood before the entry of index cut.
	cut    int
	before *datasets.Game
}

func (l *log) play(b *datasets.Builder, e Entry, line int) {
	if len(l.entries) == l.cut {
		l.before, _ = b.Game() // The reader stops at any mistake.
	}
	e.Play(b)
	l.entries = append(l.entries, Placed{e, line, b.Rounds()})
}

// spelt returns the entries of a game that has been read, with names as its board spells them.
func (l *log) spelt(g *datasets.Game) []Placed {
	known := names.Of(g.Board)
	spell := func(player string) string {
		if seat, ok := known.Players.Lookup(player); ok {
			return g.Board.Players[seat]
		}
		return player
	}
	findings := g.Findings
	for i := range l.entries {
		e := &l.entries[i]
		e.Who = spell(e.Who)
		for j, player := range e.Players {
			e.Players[j] = spell(player)
		}
		if set, not, err := known.Negatable(e.What); err == nil && complements[e.Verb] != aNumber {
			e.What = datasets.Result{Set: set, Not: not}.Words()
		}
		if e.Private() { // It starts no round, but may be in time for the next.
			e.Round = findings[0].Round
			findings = findings[1:]
		}
	}
	return l.entries
}
