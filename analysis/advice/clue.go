package advice

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A clue is something that happened, with every constraint that it gave. What happened twice is one
// clue, or each time would hide the effect of the other.
type clue struct {
	words  string
	stated []solver.Stated
}

// about reports whether c speaks of seat, or of set if that is a role.
func (c clue) about(seat int, set string) bool {
	return slices.ContainsFunc(c.stated, func(s solver.Stated) bool {
		return s.Type == solver.TypeCustom || s.Team.Has(seat) || s.Set != "" && s.Target == seat ||
			s.Set == set && set != solver.Good && set != solver.Evil
	})
}

func cluesOf(record *datasets.Record, rounds [][]solver.Constraint) []clue {
	var clues []clue
	index := map[string]int{}
	for t, round := range rounds {
		for _, c := range round {
			words := tell(record, t, c)
			i, known := index[words]
			if !known {
				i, clues = len(clues), append(clues, clue{words: words})
				index[words] = i
			}
			clues[i].stated = append(clues[i].stated, solver.Stated{Constraint: c, Round: t + 1})
		}
	}
	return clues
}

// tell returns what gave c in the round of index t, in the words of the game.
func tell(record *datasets.Record, t int, c solver.Constraint) string {
	b, round := record.Board, &record.Rounds[t]
	if c.Type == solver.TypeCustom {
		return b.Describe(c)
	}
	who, team := "someone", list(b.Names(c.Team))
	if c.Speaker != solver.Nobody {
		who = b.Players[c.Speaker]
	}
	switch {
	case c.Source == solver.FromQuest && c.Type == solver.TypeEvilAtLeast:
		if round.Quest != nil && round.Quest.Uncounted {
			return team + " failed their quest"
		}
		return fmt.Sprintf("%s played %s", team, count(c.Min, "fail card"))
	case c.Source == solver.FromReveal && c.Type == solver.TypeRoleIs:
		if round.Victims.Has(c.Target) {
			return fmt.Sprintf("%s was killed, and was %s", b.Players[c.Target], c.Set)
		}
		return fmt.Sprintf("%s was shown to be %s", b.Players[c.Target], c.Set)
	case c.Source == solver.FromProposal && c.Type == solver.TypeHypoTeamGood:
		return fmt.Sprintf("%s proposed %s", who, team)
	case c.Type != solver.TypeHypoRoleIn:
	case c.Source == solver.FromDayVote:
		return fmt.Sprintf("%s voted to lynch %s", who, b.Players[c.Target])
	case c.Source == solver.FromYesVote || c.Source == solver.FromNoVote:
		voted := "approved"
		if c.Source == solver.FromNoVote {
			voted = "rejected"
		}
		if c.Ref < 0 || c.Ref >= len(round.Proposals) { // an exported file keeps the constraint alone
			return fmt.Sprintf("%s %s a team with %s", who, voted, b.Players[c.Target])
		}
		return fmt.Sprintf("%s %s %s", who, voted, list(b.Names(round.Proposals[c.Ref].Team)))
	}
	return statement(b, c, who, team)
}

// statement returns what c says.
func statement(b *solver.Board, c solver.Constraint, who, team string) string {
	switch c.Type {
	case solver.TypeEvilAtLeast:
		return fmt.Sprintf("there is at least %d evil among %s", c.Min, team)
	case solver.TypeAssertTeamGood:
		return fmt.Sprintf("%s vouched for %s", who, team)
	case solver.TypeHypoTeamGood:
		return fmt.Sprintf("%s trusted %s", who, team)
	}
	target := b.Players[c.Target]
	switch {
	case c.Type == solver.TypeRoleIs:
		return fmt.Sprintf("%s is %s", target, c.Set)
	case c.Type == solver.TypeRoleNot:
		return fmt.Sprintf("%s is not %s", target, c.Set)
	case c.Kind() == solver.Assertion && c.Speaker == c.Target:
		return fmt.Sprintf("%s claimed to be %s", who, c.Set)
	case c.Kind() == solver.Assertion:
		return fmt.Sprintf("%s said that %s is %s", who, target, c.Set)
	case c.Set == solver.Good:
		return fmt.Sprintf("%s trusted %s", who, target)
	case c.Set == solver.Evil && c.Tier == solver.Strong:
		return fmt.Sprintf("%s accused %s", who, target)
	case c.Set == solver.Evil:
		return fmt.Sprintf("%s suspected %s", who, target)
	}
	return fmt.Sprintf("%s thought that %s is %s", who, target, c.Set)
}

// list returns items as in "Ann, Bo and Cy".
func list(items []string) string {
	switch last := len(items) - 1; last {
	case -1:
		return "nobody"
	case 0:
		return items[0]
	default:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
