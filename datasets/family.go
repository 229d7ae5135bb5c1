package datasets

import (
	"slices"

	"csp4sdg/solver"
)

// Family returns the family of the game. This is the one place that decides it: by the board's cards
// or, where those show none, by the events of the whole game, of which [Record.Until] keeps the verdict.
func (r *Record) Family() solver.Family {
	if family := r.Board.Family(); family != "" {
		return family
	}
	switch {
	case r.family != "":
		return r.family
	case slices.ContainsFunc(r.Rounds, hasTeam):
		return solver.Avalon
	case slices.ContainsFunc(r.Rounds, func(r Round) bool { return r.NightOrDay() }):
		return solver.Mafia
	case slices.ContainsFunc(r.Rounds, hintsAtQuests):
		return solver.Avalon
	}
	return solver.Mafia
}

func hasTeam(r Round) bool { return r.Quest != nil || len(r.Proposals) > 0 }

// hintsAtQuests reports whether a round has the Lady of the Lake, or states what Table 1 makes of a team.
func hintsAtQuests(r Round) bool {
	return len(r.Examinations) > 0 || slices.ContainsFunc(r.Given, func(c solver.Constraint) bool {
		ballot := c.Source == solver.FromYesVote || c.Source == solver.FromNoVote
		team := c.Type == solver.TypeEvilAtLeast || c.Type == solver.TypeHypoTeamGood
		return ballot || team && c.Source != solver.FromChat
	})
}
