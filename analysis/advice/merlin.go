package advice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/solver"
)

// A Suspect is a player who may be Merlin.
type Suspect struct {
	Seat        int
	Probability float64
	// Insight is the expected share of the player's proposals, votes and statements about others'
	// sides that were right. It is NaN if they made none.
	Insight float64
}

// Suspects returns whoever may be Merlin, likeliest first by the posterior, if the view is evil and
// else nobody.
//
// Under Eq. 1 quests and votes speak of sides alone, so unless someone names a role every good
// player is equally likely. Since Merlin knows more than the others, ties go to the greater insight,
// which is no part of the paper.
func (p *Position) Suspects() []Suspect {
	b := p.record.Board
	merlin := b.WithPower(solver.Merlin)
	if !p.evil() || merlin < 0 {
		return nil
	}
	insight := p.insight()
	var suspects []Suspect
	for seat, marginals := range p.posterior.Marginals {
		if marginals[merlin] > 0 {
			suspects = append(suspects, Suspect{seat, rounded(marginals[merlin]), insight[seat]})
		}
	}
	slices.SortStableFunc(suspects, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(b.Insight, a.Insight))
	})
	return suspects
}

// insight returns each seat's [Suspect.Insight].
func (p *Position) insight() []float64 {
	clean := func(team solver.Seats) float64 { return p.splits().fewerThan(1, team) }
	right := make([]float64, len(p.record.Board.Players))
	all := make([]float64, len(p.record.Board.Players))
	for _, round := range analysis.Constraints(p.record) {
		for _, s := range round {
			var chance float64
			switch {
			case s.Speaker == solver.Nobody || s.Type == solver.TypeCustom:
				continue
			case s.Team != 0:
				chance = clean(s.Team)
			case s.Target == s.Speaker || s.Set != solver.Good && s.Set != solver.Evil:
				continue
			case s.Set == solver.Good:
				chance = clean(1 << s.Target)
			default:
				chance = 1 - clean(1<<s.Target)
			}
			right[s.Speaker] += chance
			all[s.Speaker]++
		}
	}
	for seat := range right {
		right[seat] = rounded(right[seat] / all[seat])
	}
	return right
}

// Merlin returns [Position.Suspects] as a table, or nil if there are none.
func (p *Position) Merlin() *table.Table {
	suspects := p.Suspects()
	if len(suspects) == 0 {
		return nil
	}
	t := p.newTable("merlin", "The likeliest Merlin", "player", "merlin", "insight")
	t.Columns[1].Label = "P(merlin)"
	for _, s := range suspects {
		t.Add(p.record.Board.Players[s.Seat], s.Probability, s.Insight)
	}
	t.Notes = append(t.Notes, "Insight, which breaks ties, is the share of a player's picks, votes and statements that were right.")
	return t
}

// shoot mixes evenly among the first suspects, if some tie.
func (p *Position) shoot() (mix Mix, err error) {
	suspects := p.Suspects()
	if len(suspects) == 0 {
		return nil, errors.New("only an evil player shoots, on a board with a Merlin")
	}
	top := suspects[0]
	reason := "nobody is likelier to be Merlin (%.2f)"
	for _, s := range suspects {
		switch {
		case s.Probability != top.Probability:
		case cmp.Compare(s.Insight, top.Insight) == 0:
			mix = append(mix, Choice{Move: Shoot, Seats: 1 << s.Seat})
		default:
			reason = "of those likeliest to be Merlin (%.2f), they were right most often"
		}
	}
	for i := range mix {
		mix[i].Chance = 1 / float64(len(mix))
		mix[i].Reason = fmt.Sprintf(reason, top.Probability)
		mix[i].GivesAway = "nothing: the game ends"
	}
	return mix, nil
}
