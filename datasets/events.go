package datasets

import "csp4sdg/solver"

// An EventType says what an [Event] is. Each is spelt as in an exported events.csv.
type EventType string

// The types of event, in their order in a round.
const (
	Killed        EventType = "killed" // by the killers, in the night
	Died          EventType = "dies"   // in the night, of an unknown cause
	Examined      EventType = "examine"
	Reported      EventType = "report"
	Proposed      EventType = "propose"
	Quested       EventType = "quest"
	Voted         EventType = "vote" // to lynch
	DiedByDay     EventType = "dies_by_day"
	Lynched       EventType = "lynch"
	Assassination EventType = "assassination"
	Revealed      EventType = "reveal"
)

// An Event is one public happening, other than talk.
type Event struct {
	Type EventType
	// Actor is who did it, or solver.Nobody.
	Actor int
	// Seats holds whom it is about. A killing or a lynching may be of nobody.
	Seats solver.Seats
	// Role is what was reported or revealed, as in "not werewolf".
	Role string
	// Proposal and Quest are set in the events of those types.
	Proposal *Proposal
	Quest    *Quest
}

// Events returns what happened in the round, in the order of play. Whatever tells, writes or exports
// a game reads this list.
func (r *Round) Events() []Event {
	var events []Event
	befell := func(t EventType, seats solver.Seats, happened bool) {
		if happened {
			events = append(events, Event{Type: t, Actor: solver.Nobody, Seats: seats})
		}
	}
	befell(Killed, r.Killed, r.Killed != 0)
	befell(Killed, 0, r.QuietNight)
	befell(Died, r.Victims&^r.Killed, r.Victims&^r.Killed != 0)
	for _, e := range r.Examinations {
		events = append(events, Event{Type: Examined, Actor: e.Holder, Seats: 1 << e.Target})
	}
	for _, report := range r.Reports {
		events = append(events, Event{Type: Reported, Actor: report.Player, Seats: 1 << report.Target, Role: report.Words()})
	}
	for i, p := range r.Proposals {
		events = append(events, Event{Type: Proposed, Actor: p.Leader, Seats: p.Team, Proposal: &r.Proposals[i]})
	}
	if r.Quest != nil {
		events = append(events, Event{Type: Quested, Actor: solver.Nobody, Seats: r.Quest.Team, Quest: r.Quest})
	}
	for _, v := range r.Votes {
		events = append(events, Event{Type: Voted, Actor: v.Voter, Seats: 1 << v.Target})
	}
	befell(DiedByDay, r.DayDeaths, r.DayDeaths != 0)
	befell(Lynched, r.Lynched, r.Lynched != 0)
	befell(Lynched, 0, r.QuietDay)
	befell(Assassination, 0, r.Assassination)
	for _, shown := range r.Reveals {
		events = append(events, Event{Type: Revealed, Actor: solver.Nobody, Seats: 1 << shown.Seat, Role: shown.Role})
	}
	return events
}
