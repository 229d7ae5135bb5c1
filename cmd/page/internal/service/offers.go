package service

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

// An Offer is an event that can be entered, with the questions that it takes.
type Offer struct {
	Label string `json:"label"`
	// Entry holds what is known without asking.
	Entry gamefile.Entry `json:"entry"`
	Steps []Step         `json:"steps"`
	// Due says that the rules expect it now. The others can happen at any time.
	Due bool `json:"due"`
}

// A moment is a game up to the place at which an event is to be entered.
type moment struct {
	*datasets.Game
	entries []gamefile.Placed
	hidden  bool
}

// offers returns what can happen at a place, and which of it to start on.
func (g *game) offers(p *Place) (offers []Offer, opening int) {
	m := moment{Game: g.Game, entries: g.Entries, hidden: g.hidden}
	switch {
	case p != nil && p.Round > 0:
		m.Game = &datasets.Game{Record: *g.Game.Until(p.Round), Me: g.Game.Me}
		m.entries = slices.DeleteFunc(slices.Clone(g.Entries), func(e gamefile.Placed) bool { return e.Round > p.Round })
	case p != nil:
		m.Game = g.Before(p.At)
		m.entries = g.Entries[:p.At]
	}
	// The board may not show the family, and then only the whole game does.
	if g.Game.Family() == solver.Avalon {
		offers, opening = m.questOffers()
	} else {
		offers, opening = m.nightOffers()
	}
	if p != nil && p.Round > 0 && (m.round().Lynched != 0 || m.round().Quest != nil) {
		// What the rules expect next belongs to the round after.
		offers = slices.DeleteFunc(offers, func(o Offer) bool { return o.Due && o.Entry.Verb != "is" })
		return offers, slices.IndexFunc(offers, func(o Offer) bool { return o.Due })
	}
	if p != nil && p.Replace {
		return changing(m, offers, g.Entries[p.At].Entry)
	}
	return offers, opening
}

// changing puts first the offer to enter old anew, with its answers pointed out.
func changing(m moment, offers []Offer, old gamefile.Entry) ([]Offer, int) {
	for i := range offers {
		offers[i].Due = false
	}
	anew := m.offer(old.Verb)
	anew.Due = true
	answers := map[string][]string{"who": {old.Who}, "players": old.Players, "what": {old.What}}
	for i, step := range anew.Steps {
		anew.Steps[i].Likely = answers[step.Field]
	}
	others := slices.DeleteFunc(offers, func(o Offer) bool { return o.Entry.Verb == old.Verb })
	return append([]Offer{anew}, others...), 0
}

// talk holds the verbs that any game has at any time.
var talk = []string{"claims", "accuses", "reports", "learns", "suspects", "trusts", "vouches", "thinks", "says", "is"}

// list returns the offers that are due, and then those of talk and the other verbs.
func (m moment) list(due []Offer, others ...string) []Offer {
	for i := range due {
		due[i].Due = true
	}
	for _, verb := range slices.Concat(talk, others) {
		o := m.offer(verb)
		listed := slices.ContainsFunc(due, func(d Offer) bool { return d.Label == o.Label })
		secret := m.hidden && o.Entry.Private()
		if !listed && !secret {
			due = append(due, o)
		}
	}
	return due
}

// latest returns the last entry that has one of the verbs, or the zero entry.
func (m moment) latest(verbs ...string) gamefile.Placed {
	for _, e := range slices.Backward(m.entries) {
		if slices.Contains(verbs, e.Verb) {
			return e
		}
	}
	return gamefile.Placed{}
}

// round returns the last round, which is empty before play.
func (m moment) round() *datasets.Round {
	if len(m.Rounds) == 0 {
		return new(datasets.Round)
	}
	return &m.Rounds[len(m.Rounds)-1]
}

// after returns the first of some seats that follows seat around the table, or nothing if there is none.
func (m moment) after(seat int, among solver.Seats) []string {
	for step := range m.Board.Players {
		if next := (seat + 1 + step) % len(m.Board.Players); among.Has(next) {
			return []string{m.Board.Players[next]}
		}
	}
	return nil
}
