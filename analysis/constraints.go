package analysis

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Rules says how a record becomes constraints. The zero value is the paper's Table 1, and what the
// game's own [datasets.Ruleset] adds to it. A game that has constraints of one's own has only those.
type Rules struct {
	// Without lists the sources whose constraints are left out.
	Without []solver.Source
	// RepeatChat counts a statement as often as its speaker made it in a round, rather than once.
	RepeatChat bool
	// Edit, if not nil, has the last word on each round. It is given the record up to the end of that
	// round and the round's constraints, which it may change. It is called from many goroutines.
	Edit func(sofar *datasets.Record, round []solver.Constraint) []solver.Constraint
}

// Constraints returns the constraints that each round of a game adds, by the zero [Rules].
func Constraints(game *datasets.Record) [][]solver.Constraint { return Rules{}.Constraints(game) }

// Constraints returns the constraints that each round of a game adds.
func (r Rules) Constraints(game *datasets.Record) [][]solver.Constraint {
	rounds := make([][]solver.Constraint, len(game.Rounds))
	r.fill(rounds, game)
	return Knowledge{}.join(game.Board, rounds)
}

// fill sets rounds to the game's constraints, reusing their memory.
func (r Rules) fill(rounds [][]solver.Constraint, game *datasets.Record) {
	nights := game.NightConstraints()
	for t := range game.Rounds {
		round := &game.Rounds[t]
		cs := rounds[t][:0]
		if game.HasOwn() {
			cs = append(cs, round.Own...)
		} else {
			cs = events(cs, game.Board, round)
			cs = r.chat(cs, round.Labels)
			cs = reports(cs, game.Board, round.Reports)
			if nights != nil {
				cs = append(cs, nights[t]...)
			}
		}
		if len(r.Without) > 0 {
			cs = slices.DeleteFunc(cs, func(c solver.Constraint) bool { return slices.Contains(r.Without, c.Source) })
		}
		if r.Edit != nil {
			// A copy, since the memory is reused and Edit may return a slice of its own.
			cs = append(cs[:0], r.edit(game.Until(t+1), cs)...)
		}
		rounds[t] = cs
	}
}

// events appends the constraints that Table 1 gives for all but a round's chat.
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
		voters := p.Voters()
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
		statement.Ref = 0
		statement.Tier, statement.Weight = 0, nil
		if at, again := first[statement]; again && !r.RepeatChat {
			cs[at] = c
			continue
		}
		first[statement] = len(cs)
		cs = append(cs, c)
	}
	return cs
}

// reports appends the results that players announced in a round, each once.
func reports(cs []solver.Constraint, b *solver.Board, all []datasets.Report) []solver.Constraint {
	said := map[datasets.Result]bool{}
	for i, report := range all {
		if !said[report.Result] {
			said[report.Result] = true
			c := report.Report(b)
			c.Ref = i
			cs = append(cs, c)
		}
	}
	return cs
}

// AsConstraints returns a copy of g whose rounds hold their constraints, stated outright. The only
// events that stay are those that Table 1 has no words for: reports, and under the rules of the
// table who died when.
func AsConstraints(g *datasets.Game) *datasets.Game {
	stated := &datasets.Game{Record: g.Record, Truth: g.Truth, Me: g.Me, Findings: g.Findings, Split: g.Split}
	stated.Rounds = nil
	stated.OwnFrom = ""
	for t, cs := range (Rules{Without: []solver.Source{solver.FromReport, solver.FromRules}}).Constraints(&g.Record) {
		var round datasets.Round
		if g.Ruleset() == datasets.TableRules && g.Family() != solver.Avalon {
			round = g.Rounds[t].Deaths()
		}
		round.Given, round.Reports = cs, g.Rounds[t].Reports
		stated.Rounds = append(stated.Rounds, round)
	}
	return stated
}
