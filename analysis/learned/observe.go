package learned

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// An observer turns a record into events, round by round. It sees nothing secret, and nothing of a
// later round.
type observer struct {
	words   *vocabulary
	board   *solver.Board
	cast    cast
	players int
	avalon  bool

	events []event // of the round under way
	cues   []cue   // the memory that the events' cues share
	from   int     // where in cues the last event's begin

	quests questHistory
	days   dayHistory
	said   map[statement]int // the last round, from 1, in which each was made
}

// observe returns each round's events, given its constraints by Table 1.
func observe(words *vocabulary, game *datasets.Record, constraints [][]solver.Constraint) [][]event {
	o := &observer{words: words, board: game.Board, cast: castOf(game.Board), players: len(game.Board.Players),
		avalon: isAvalon(game), said: map[statement]int{}}
	rounds := make([][]event, len(game.Rounds))
	for t := range game.Rounds {
		round := &game.Rounds[t]
		o.events = nil
		o.talk(t+1, constraints[t])
		if o.avalon {
			o.proposalsAndQuest(round)
		} else {
			o.nightAndDay(t+1, round)
		}
		rounds[t] = o.events
	}
	return rounds
}

// isAvalon says whether a game is one of quests rather than of nights, by its first round or its board.
func isAvalon(game *datasets.Record) bool {
	if len(game.Rounds) > 0 {
		switch r := &game.Rounds[0]; {
		case len(r.Proposals) > 0 || r.Quest != nil:
			return true
		case len(r.Votes) > 0 || r.Victims|r.Lynched != 0:
			return false
		}
	}
	return slices.ContainsFunc(game.Board.Roles, func(r solver.Role) bool { return r.Name == "servant" || kindOf(r) != kindOf(r).plain() })
}

// begin starts an event, whose cues follow. Facts about the actor are void if it is solver.Nobody.
func (o *observer) begin(t *topic, act string, actor int, g groups) {
	g[self] = seat(actor)
	for i := range g {
		g[i] &= everyone(o.players)
	}
	if cap(o.cues)-len(o.cues) < 64 {
		o.cues = make([]cue, 0, 1024)
	}
	o.events, o.from = append(o.events, event{topic: t, act: act, actor: actor, groups: g}), len(o.cues)
	o.by(always, 1)
}

// by gives the last event a cue of some strength, which is about -1 to 1.
func (o *observer) by(name string, strength float64) {
	e := &o.events[len(o.events)-1]
	o.cue(row{e.topic, e.act, name}, strength)
}

// when gives the last event a cue, if it applies.
func (o *observer) when(name string, applies bool) {
	if applies {
		o.by(name, 1)
	}
}

func (o *observer) cue(r row, strength float64) {
	if strength == 0 {
		return
	}
	// A game far longer or larger than any in training must not sound ever louder.
	const limit = 3
	if at, ok := o.words.find(r); ok {
		o.cues = append(o.cues, cue{uint16(at), uint16(len(r.facts())), float32(max(-limit, min(strength, limit)))})
		o.events[len(o.events)-1].cues = o.cues[o.from:]
	}
}

func ratio(a, b int) float64 { return float64(a) / float64(max(b, 1)) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
