package features

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// Restore returns a record with its events. A game file may hold only the constraints that Table 1
// makes of them, and a hundred of those taken for chat would mislead, so the table is read backwards.
// The hard constraints stay as they are.
func Restore(game *datasets.Record) *datasets.Record {
	restored := *game.Until(len(game.Rounds)) // It keeps its family.
	restored.Rounds = slices.Clone(game.Rounds)
	for t := range restored.Rounds {
		if r := &restored.Rounds[t]; len(r.Given) > 0 && len(r.Proposals)+len(r.Votes) == 0 && r.Quest == nil {
			restoreRound(r, len(game.Board.Players), t+1)
		}
	}
	return &restored
}

func restoreRound(r *datasets.Round, players, number int) {
	given := r.Given
	r.Given = nil
	for len(given) > 0 {
		p, n := ballotAt(given, players)
		switch c := given[0]; {
		case n > 0:
			r.Proposals = append(r.Proposals, p)
		case c.Source == solver.FromDayVote && c.Type == solver.TypeHypoRoleIn:
			r.Votes = append(r.Votes, datasets.Vote{Voter: c.Speaker, Target: c.Target})
		default:
			r.Given = append(r.Given, c)
		}
		given = given[max(n, 1):]
	}
	if len(r.Proposals) == 0 {
		return
	}
	// A quest with no fail card leaves no constraint, but a team that is approved goes.
	if p := r.Proposals[len(r.Proposals)-1]; p.Approved.Len() > p.Rejected.Len() {
		q := &datasets.Quest{Team: p.Team, Required: avalon.FailsRequired(number, players)}
		for _, c := range r.Given {
			if c.Type == solver.TypeEvilAtLeast && c.Team == p.Team {
				q.Fails = max(q.Fails, c.Min)
			}
		}
		q.Failed = q.Fails >= q.Required
		r.Quest = q
	}
}

// ballotAt reads the proposal that the first n constraints are made of: its leader's hypothesis that
// the team is good, if the leader is known, and then every player's about each other member, all
// "good" or all "evil". n is 0 if they are not of that form.
func ballotAt(cs []solver.Constraint, players int) (p datasets.Proposal, n int) {
	p.Leader = solver.Nobody
	switch c := cs[0]; {
	case c.Type == solver.TypeHypoTeamGood && c.Source != solver.FromChat:
		p.Leader, p.Team = c.Speaker, c.Team
		n = 1
	case c.Source == solver.FromYesVote || c.Source == solver.FromNoVote:
		for _, d := range cs {
			if d.Ref != c.Ref || d.Source != solver.FromYesVote && d.Source != solver.FromNoVote {
				break
			}
			p.Team |= Seat(d.Target)
		}
	}
	// Only sources can show that some players' votes are not known.
	var judged [solver.MaxPlayers]solver.Seats
	sourced := cs[0].Source != solver.Given
	for ; n < len(cs); n++ {
		c := cs[n]
		voter, target := Seat(c.Speaker)&Everyone(players), Seat(c.Target)
		if c.Type != solver.TypeHypoRoleIn || c.Source == solver.FromChat || sourced && c.Ref != cs[0].Ref ||
			voter == 0 || target&p.Team&^voter&^judged[c.Speaker] == 0 {
			break
		}
		if c.Set == solver.Good && p.Rejected&voter == 0 {
			p.Approved |= voter
		} else if c.Set == solver.Evil && p.Approved&voter == 0 {
			p.Rejected |= voter
		} else {
			break
		}
		judged[c.Speaker] |= target
	}
	voters := Everyone(players)
	if sourced {
		voters = p.Voters()
	}
	for voter := range voters.All() {
		if judged[voter] != p.Team&^Seat(voter) {
			return p, 0
		}
	}
	if p.Voters() == 0 {
		return p, 0
	}
	return p, n
}
