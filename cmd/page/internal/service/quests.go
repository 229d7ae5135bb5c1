package service

import (
	"fmt"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// questOffers returns what can happen next in Avalon or The Resistance, and which of it to start on.
func (m moment) questOffers() (offers []Offer, opening int) {
	var due []Offer
	if lady := m.latest("examines", "learns", "proposes"); lady.Verb == "examines" && !m.Me.Objective() && lady.Who == m.Board.Players[m.Me.Seat] {
		due = append(due, m.ladysResult(lady.Players[0]))
	}
	standing, pending := m.Standing(), m.pending()
	var others []string
	switch passed := avalon.Passes(pending.Rejected.Len(), len(m.Board.Players)); {
	case standing.ShotDue:
		due = append(due, m.offer("shoots"))
	case m.latest("shoots", "is").Verb == "shoots":
		due = append(due, m.shown(m.latest("shoots")))
	case standing.Over:
		if standing.Rejections == avalon.MaxProposals {
			others = append(others, "fails") // Some tables send the fifth team whatever the vote.
		}
	case pending.Team == 0 || !passed:
		due = append(due, m.offer("proposes"))
	case pending.Voters() == 0:
		due = append(due, m.offer("reject"), m.offer("fails"))
	default:
		due = append(due, m.offer("fails"))
	}
	if len(due) == 0 {
		opening = -1
	}
	return m.list(due, append(others, "examines")...), opening
}

// pending returns the latest team for the quest to come, if there is one.
func (m moment) pending() datasets.Proposal {
	r := m.round()
	if r.Quest != nil || len(r.Proposals) == 0 {
		return datasets.Proposal{}
	}
	return r.Proposals[len(r.Proposals)-1]
}

func (m moment) nextLeader() []string {
	leader := m.latest("proposes").Who
	if leader == "" {
		return nil
	}
	return m.after(m.Board.Seat(leader), m.Board.Everyone())
}

// teamStep takes a team of any size where the rules give none.
func (m moment) teamStep() Step {
	s := Step{Field: "players", Prompt: "Who is on the team?", Options: m.Board.Players, Count: m.Standing().TeamSize}
	if s.Count > 0 {
		s.Prompt = fmt.Sprintf("Which %d are on the team?", s.Count)
	}
	return s
}

func (m moment) failCards() []string { return numbers(m.pending().Team.Len()) }

// lady returns who has the Lady of the Lake, if she has been used.
func (m moment) lady() []string { return m.latest("examines").Players }

func (m moment) ladysResult(target string) Offer {
	o := m.offer("learns")
	o.Label = "Lady's result"
	o.Entry.Players = []string{target}
	o.Steps = []Step{{Field: "what", Prompt: "What did the Lady show you of " + target + "?", Options: []string{solver.Good, solver.Evil}, Count: 1}}
	return o
}
