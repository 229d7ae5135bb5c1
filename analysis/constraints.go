package analysis

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Rules says how a record becomes constraints. The zero value is the paper's Table 1.
type Rules struct {
	// Without lists the sources whose constraints are left out.
	Without []solver.Source
	// RepeatChat counts a statement as often as its speaker made it in a round, rather than once.
	RepeatChat bool
	// Edit, if not nil, has the last word on each round. It is given the record up to the end of that
	// round and the round's constraints, which it may change. It is called from many goroutines.
	Edit func(sofar *datasets.Record, round []solver.Constraint) []solver.Constraint
}

// Constraints returns the constraints that each round of a game adds, by the paper's Table 1.
func Constraints(game *datasets.Record) [][]solver.Constraint { return Rules{}.Constraints(game) }

// Constraints returns the constraints that each round of a game adds.
func (r Rules) Constraints(game *datasets.Record) [][]solver.Constraint {
	rounds := make([][]solver.Constraint, len(game.Rounds))
	r.fill(rounds, game)
	return rounds
}

// fill sets rounds to the game's constraints, reusing their memory.
func (r Rules) fill(rounds [][]solver.Constraint, game *datasets.Record) {
	for t := range game.Rounds {
		cs := r.chat(events(rounds[t][:0], game.Board, &game.Rounds[t]), game.Rounds[t].Labels)
		if len(r.Without) > 0 {
			cs = slices.DeleteFunc(cs, func(c solver.Constraint) bool { return slices.Contains(r.Without, c.Source) })
		}
		if r.Edit != nil {
			// A copy, since the memory is reused and Edit may return a slice of its own.
			cs = append(cs[:0], r.Edit(game.Until(t+1), cs)...)
		}
		rounds[t] = cs
	}
}

// events appends the constraints of all but a round's chat.
func events(cs []solver.Constraint, b *solver.Board, round *datasets.Round) []solver.Constraint {
	add := func(source solver.Source, ref int, c solver.Constraint) {
		c.Source, c.Ref = source, ref
		cs = append(cs, c)
	}
	for i, reveal := range round.Reveals {
		add(solver.FromReveal, i, solver.RoleIs(reveal.Seat, reveal.Role))
	}
	// A fail card is evidence even on a quest that needed two, and succeeded.
	if q := round.Quest; q != nil && q.Fails > 0 {
		add(solver.FromQuest, 0, solver.EvilAtLeast(q.Team, q.Fails))
	}
	for i, p := range round.Proposals {
		voters := p.Approved | p.Rejected
		if p.Leader != solver.Nobody && voters != 0 {
			add(solver.FromProposal, i, solver.HypoTeamGood(p.Leader, p.Team, solver.Strong))
		}
		for voter := range voters.All() {
			for member := range (p.Team &^ (1 << voter)).All() {
				if p.Approved.Has(voter) {
					add(solver.FromYesVote, i, solver.HypoRoleIn(voter, member, solver.Good, solver.Low))
				} else {
					add(solver.FromNoVote, i, solver.HypoRoleIn(voter, member, solver.Evil, solver.Mid))
				}
			}
		}
	}
	for i, v := range round.Votes {
		if v.Voter != v.Target {
			add(solver.FromDayVote, i, solver.HypoRoleIn(v.Voter, v.Target, accused(b), solver.Low))
		}
	}
	return append(cs, round.Given...)
}

// accused returns what a vote to lynch takes its target for: mafia, unless evil has other roles.
func accused(b *solver.Board) string {
	if b.Role("mafia") < 0 || slices.ContainsFunc(b.Roles, func(r solver.Role) bool { return r.Evil && r.Name != "mafia" }) {
		return solver.Evil
	}
	return "mafia"
}

// chat appends a round's labels. Of a statement made twice, the later one stands.
func (r Rules) chat(cs, labels []solver.Constraint) []solver.Constraint {
	if len(labels) == 0 {
		return cs
	}
	first := map[solver.Constraint]int{}
	for _, c := range labels {
		c.Source = solver.FromChat
		statement := c
		statement.Ref, statement.Tier, statement.Weight = 0, 0, nil
		if at, again := first[statement]; again && !r.RepeatChat {
			cs[at] = c
			continue
		}
		first[statement], cs = len(cs), append(cs, c)
	}
	return cs
}

// AsConstraints returns a copy of g whose rounds hold nothing but their constraints, stated outright.
func AsConstraints(g *datasets.Game) *datasets.Game {
	stated := &datasets.Game{Record: g.Record, Truth: g.Truth, Me: g.Me}
	stated.Rounds = nil
	for _, cs := range Constraints(&g.Record) {
		stated.Rounds = append(stated.Rounds, datasets.Round{Given: cs})
	}
	return stated
}
