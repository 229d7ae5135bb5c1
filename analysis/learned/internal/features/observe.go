package features

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/slip"
)

// An observer turns a record into events, round by round. It sees nothing secret, and nothing of a
// later round.
type observer struct {
	*Game
	design Design
	vocab  *Vocabulary

	sofar   *datasets.Record
	attempt int
	events  []Observation
	cues    []cue // the memory that the events' cues share

	// Of the event under way:
	current *Topic   // nil if the model is without it
	index   cueIndex // its act's
	from    int      // where in cues its own begin

	quests questHistory
	days   dayHistory
	heard  map[statement]int // the last round, from 1, in which each was made
}

// observe returns each round's events.
func observe(g *Game, d Design, v *Vocabulary) (_ [][]Observation, err error) {
	defer slip.Catch(&err, nil)
	o := &observer{Game: g, design: d, vocab: v, heard: map[statement]int{}}
	rounds := make([][]Observation, len(g.Record.Rounds))
	for t := range rounds {
		round := &g.Record.Rounds[t]
		o.sofar = g.Record.Until(t + 1)
		o.attempt = 0
		o.events = make([]Observation, 0, 2*o.players*len(round.Proposals)+len(round.Votes)+1)
		o.days.rolesShown = o.days.rolesShown || ShowsLynched(*round)
		o.talk(t+1, g.said[t])
		if o.Family == AvalonFamily {
			o.proposalsAndQuest(round)
		} else {
			o.nightAndDay(round, g.said[t])
		}
		rounds[t] = o.events
	}
	return rounds, nil
}

func (o *observer) without(t *Topic) bool { return slices.Contains(o.design.Without, t) }

// begin starts an event, whose cues follow. Facts about the actor are void if it is solver.Nobody.
func (o *observer) begin(t *Topic, act string, actor int, g groups) {
	if cap(o.cues)-len(o.cues) < 32 {
		o.cues = make([]cue, 0, 512)
	}
	o.current = nil
	o.from = len(o.cues)
	if o.without(t) {
		return
	}
	g[self] = Seat(actor)
	for i := range g {
		g[i] &= Everyone(o.players)
	}
	o.events = append(o.events, Observation{Topic: t, Act: act, Actor: actor, Groups: g})
	o.current = t
	o.index = o.vocab.cuesOf(t, act)
	o.by(Always, 1)
	for _, c := range o.design.cues[t] {
		o.by(c.name, c.strength(&o.events[len(o.events)-1], o.sofar, o.attempt))
	}
}

// by gives the last event a cue of some strength, which is about -1 to 1.
func (o *observer) by(name string, strength float64) {
	if o.current != nil && strength != 0 {
		o.cue(o.index, o.events[len(o.events)-1].Act, name, strength)
	}
}

// when gives the last event a cue, if it applies.
func (o *observer) when(name string, applies bool) {
	if applies {
		o.by(name, 1)
	}
}

func (o *observer) cue(index cueIndex, act, name string, strength float64) {
	c, ok := index[name]
	if !ok {
		if !o.vocab.Growing {
			return
		}
		c = o.vocab.Add(Row{o.current, act, name})
	}
	// The limit keeps a game far longer or larger than any in training from getting ever larger weights.
	const limit = 3
	c.strength = float32(max(-limit, min(strength, limit)))
	o.cues = append(o.cues, c)
	o.events[len(o.events)-1].cues = o.cues[o.from:]
}

func ratio(a, b int) float64 { return float64(a) / float64(max(b, 1)) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
