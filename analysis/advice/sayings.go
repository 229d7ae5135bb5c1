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
}

// pointOf returns the point that c makes, if it is something that a player said.
func pointOf(b *solver.Board, round *datasets.Round, c solver.Constraint) (point, bool) {
	said := c.Source == solver.FromChat || c.Source == solver.FromReport || c.Source == solver.Given
	switch {
	case !said || c.Kind().Hard() || c.Speaker == solver.Nobody:
		return point{}, false
	case c.Source == solver.FromReport && !slices.Contains(round.Given, c):
		return point{c.Speaker, 1 << c.Target, isEvil(b, c.Set) != round.Reports[c.Ref].Not}, true
	case c.Type == solver.TypeCustom:
		return point{}, false
	case c.Team != 0:
		return point{c.Speaker, c.Team, false}, true
	}
	return point{c.Speaker, 1 << c.Target, isEvil(b, c.Set)}, true
}

func isEvil(b *solver.Board, set string) bool {
	r := b.Role(set)
	return set == solver.Evil || r >= 0 && b.Roles[r].Evil
}

// reportedPoints returns, for each point that was reported as a night's result, its speaker's claim to be
// good. To report is to claim a role that gets results, so the claim and all the results are one story.
func reportedPoints(record *datasets.Record) map[point]point {
	claims := map[point]point{}
	if record.Family() == solver.Avalon {
		return claims
	}
	for _, round := range record.Rounds {
		for _, r := range round.Reports {
			claims[point{r.Player, 1 << r.Target, isEvil(record.Board, r.Set) != r.Not}] = point{r.Player, 1 << r.Player, false}
		}
	}
	return claims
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
