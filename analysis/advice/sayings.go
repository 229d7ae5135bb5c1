package advice

import (
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A point is what a statement comes to, whatever its words: that its speaker holds some players good, or evil.
// Statements that make one point are one clue, or each would hide the effect of the others.
type point struct {
	speaker int
	about   solver.Seats
	evil    bool
	// other marks those that name another role, where the speaker has also named the one in question.
	other bool
}

// points tells which point each statement of one game makes.
type points struct {
	board *solver.Board
	asked string
	// naming holds the points that were made by naming the role in question.
	naming map[point]bool
	// claims holds, for each result that another player reported by night, that player's claim to be good.
	// To report is to claim a role that gets results, so the claim and all the results are one story.
	claims map[point]point
}

func (p *Position) points(rounds [][]solver.Constraint, asked string) points {
	b := p.record.Board
	all := points{board: b, asked: asked, naming: map[point]bool{}, claims: map[point]point{}}
	for t, constraints := range rounds {
		for _, c := range constraints {
			made, said := pointOf(b, &p.record.Rounds[t], c)
			if said && c.Set == asked && b.Role(asked) >= 0 {
				all.naming[made] = true
			}
			if own := !p.view.Objective() && c.Speaker == p.view.Seat; said && !own && c.Source == solver.FromReport && p.hasNights() {
				all.claims[made] = point{speaker: c.Speaker, about: 1 << c.Speaker}
			}
		}
	}
	return all
}

func (all points) of(round *datasets.Round, c solver.Constraint) (point, bool) {
	made, said := pointOf(all.board, round, c)
	if claim, reported := all.claims[made]; reported {
		return claim, said
	}
	made.other = all.naming[made] && c.Set != all.asked && all.board.Role(c.Set) >= 0
	return made, said
}

// pointOfResult returns the point that the viewer would make by telling a private result, so that the two are one clue.
func (p *Position) pointOfResult(c solver.Constraint) (point, bool) {
	if p.view.Objective() || c.Source == solver.Assumed || c.Type != solver.TypeRoleIs && c.Type != solver.TypeRoleNot {
		return point{}, false
	}
	evil := isEvil(p.record.Board, c.Set) != (c.Type == solver.TypeRoleNot)
	return point{speaker: p.view.Seat, about: 1 << c.Target, evil: evil}, true
}

// pointOf returns the point that c makes, if it is something that a player said.
func pointOf(b *solver.Board, round *datasets.Round, c solver.Constraint) (point, bool) {
	said := c.Source == solver.FromChat || c.Source == solver.FromReport || c.Source == solver.Given
	switch {
	case !said || c.Kind().Hard() || c.Speaker == solver.Nobody:
		return point{}, false
	case c.Source == solver.FromReport && !slices.Contains(round.Given, c):
		return point{speaker: c.Speaker, about: 1 << c.Target, evil: isEvil(b, c.Set) != round.Reports[c.Ref].Not}, true
	case c.Type == solver.TypeCustom:
		return point{}, false
	case c.Team != 0:
		return point{speaker: c.Speaker, about: c.Team}, true
	}
	return point{speaker: c.Speaker, about: 1 << c.Target, evil: isEvil(b, c.Set)}, true
}

func isEvil(b *solver.Board, set string) bool {
	r := b.Role(set)
	return set == solver.Evil || r >= 0 && b.Roles[r].Evil
}

// mostParts is how many statements of one clue are told.
const mostParts = 3

// inOneBreath joins sentences that start with one speaker, as in "Di claimed to be seer and reported that Flo is good".
func inOneBreath(speaker string, sentences []string) string {
	var clauses []string
	for _, sentence := range first(sentences, mostParts) {
		clauses = append(clauses, strings.TrimPrefix(sentence, speaker+" "))
	}
	if left := len(sentences) - mostParts; left > 0 {
		clauses = append(clauses, "made "+narrate.Count(left, "more such statement"))
	}
	return speaker + " " + narrate.List(clauses)
}
