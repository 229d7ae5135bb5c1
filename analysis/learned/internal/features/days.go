package features

import (
	"math"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// dayHistory is what the table remembers of a game of Mafia or Werewolf.
type dayHistory struct {
	dead       solver.Seats
	voted      [solver.MaxPlayers]solver.Seats // whom each player has voted against
	rolesShown bool                            // whether a lynched player's role has been shown
	begun      bool                            // whether anyone has spoken or voted
}

func (o *observer) nightAndDay(round *datasets.Round, said []solver.Constraint) {
	h, t := &o.days, o.Family.night
	// A round of the paper's corpus is a day that was played, even if its log has nothing but talk.
	played := round.NightOrDay() || o.Record.Ruleset() == datasets.PaperRules
	if h.dead != 0 && played {
		o.begin(t, "play goes on among the living", solver.Nobody, groups{others: ^h.dead})
		o.dayCues()
	}
	h.dead |= round.Victims
	for victim := range round.Victims.All() {
		if t == attack && round.Killed.Has(victim) {
			o.begin(t, "is killed", solver.Nobody, groups{others: Seat(victim)})
			o.when(blind, !h.begun)
		}
		if foes := h.voted[victim] &^ h.dead; foes != 0 {
			o.begin(t, "the victim had voted against them", solver.Nobody, groups{others: foes})
			o.dayCues()
		}
	}
	if !o.without(o.Family.day) {
		o.dayVotes(round)
		o.chatter(round)
	}
	h.dead |= round.Dead()
	h.begun = h.begun || len(said)+len(round.Reports)+len(round.Chat)+len(round.Votes)+round.Lynched.Len() > 0
}

// ShowsLynched reports whether a round shows the role of whoever is lynched.
func ShowsLynched(round datasets.Round) bool {
	return slices.ContainsFunc(round.Reveals, func(r datasets.Reveal) bool { return round.Lynched.Has(r.Seat) })
}

// dayCues say what sort of table it is. They let weights that were fitted to the corpus Mafia be
// adjusted to other tables, and stay as they are for that one.
func (o *observer) dayCues() {
	switch t := o.current; {
	case t == village:
		o.by("many players", ratio(min(o.players, 9)-9, 4))
	case t == day && o.Family == werewolfFamily:
		o.by("Werewolf", 1)
	case t == day || t == night:
		o.when("lynched roles are shown", o.days.rolesShown)
	}
}

// fewVotes is the most votes against one player that are no bandwagon.
const fewVotes = 4

// dayVotes observes the votes to lynch, each voter's against each target once.
func (o *observer) dayVotes(round *datasets.Round) {
	var against, sofar [solver.MaxPlayers]solver.Seats // by target
	seated := func(v datasets.Vote) bool {
		return v.Voter != v.Target && Everyone(o.players).Has(v.Voter) && Everyone(o.players).Has(v.Target)
	}
	for _, v := range round.Votes {
		if seated(v) {
			against[v.Target] |= Seat(v.Voter)
		}
	}
	for _, v := range round.Votes {
		if !seated(v) || sofar[v.Target].Has(v.Voter) {
			continue
		}
		o.begin(o.Family.day, "votes against", v.Voter, groups{others: Seat(v.Target), alike: against[v.Target] &^ Seat(v.Voter)})
		// AIWolf's votes are cast at once, so their order there is only that of the seats.
		o.when("joins earlier votes", o.current == day && sofar[v.Target] != 0)
		o.when("target is lynched", round.Lynched.Has(v.Target))
		o.when("target voted against actor", o.days.voted[v.Target].Has(v.Voter))
		o.by(bandwagon, math.Log(max(1, ratio(against[v.Target].Len(), fewVotes))))
		o.dayCues()
		sofar[v.Target] |= Seat(v.Voter)
		o.days.voted[v.Voter] |= Seat(v.Target)
	}
}

// chatter observes how much each living player speaks, if the chat is recorded.
func (o *observer) chatter(round *datasets.Round) {
	if len(round.Chat) == 0 {
		return
	}
	var messages [solver.MaxPlayers]int
	for _, m := range round.Chat {
		if Everyone(o.players).Has(m.Speaker) {
			messages[m.Speaker]++
		}
	}
	living := Everyone(o.players) &^ o.days.dead
	for player := range living.All() {
		o.begin(o.Family.day, either(messages[player] > 0, "speaks", "stays silent"), player, groups{})
		if messages[player] > 0 {
			o.by("more than others", math.Log(ratio(messages[player]*living.Len(), len(round.Chat))))
		}
		o.dayCues()
	}
}
