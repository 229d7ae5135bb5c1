package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// farEnough is how far one claim must move a probability for an answer to hang on it.
const farEnough = 0.25

// Each claim takes a new solution, so they are tried from the last one back, and only up to these limits.
const (
	mostClaims   = 100
	mostWarnings = 3
)

// A chance is the probability of something, which words say.
type chance struct {
	words string
	value float64
}

// Warnings is [Position.Warnings] at the end of a record. It solves nothing if there can be none.
func (a Adviser) Warnings(ctx context.Context, record *datasets.Record, k analysis.Knowledge) ([]string, error) {
	model, err := a.model(ctx, record, k)
	if err != nil || !model.BelievesAssertions() {
		return nil, err
	}
	p, err := a.rough().At(ctx, record, k)
	if err != nil {
		return nil, err
	}
	return p.Warnings(ctx)
}

// Warnings names each unchecked claim that carries the belief in some player's side or role.
// Only Eq. 1 has such claims: it all but believes an assertion, even a lie.
func (p *Position) Warnings(ctx context.Context) ([]string, error) {
	b := p.record.Board
	return p.carried(ctx, "a belief", func(q *Position) (chances []chance) {
		for seat, player := range b.Players {
			for _, side := range []string{solver.Evil, solver.Good} {
				chances = append(chances, chance{player + " is " + side, q.posterior.Of(player, side)})
			}
			for r, role := range b.Roles {
				chances = append(chances, chance{player + " is " + role.Name, q.posterior.Marginals[seat][r]})
			}
		}
		return chances
	})
}

// adviceWarnings names each unchecked claim that carries the chance that one of the teams is clean,
// that one of the targets is a killer, or that the first suspect is Merlin.
func (p *Position) adviceWarnings(ctx context.Context, teams []solver.Seats, targets solver.Seats) ([]string, error) {
	b, suspects := p.record.Board, p.Suspects()
	return p.carried(ctx, "this advice", func(q *Position) (chances []chance) {
		for _, team := range teams {
			chances = append(chances, chance{"the team of " + narrate.List(b.Names(team)) + " is clean", q.splits().fewerThan(1, team)})
		}
		for seat := range targets.All() {
			chances = append(chances, chance{b.Players[seat] + " is " + killerWords(b), q.chanceOf(seat, b.Killers()...)})
		}
		if len(suspects) > 0 {
			seat := suspects[0].Seat
			chances = append(chances, chance{b.Players[seat] + " is Merlin", q.posterior.Marginals[seat][b.WithPower(solver.Merlin)]})
		}
		return chances
	})
}

// carried leaves out each assertion in turn, and warns of it if one of the chances that the answer rests on moves far.
func (p *Position) carried(ctx context.Context, answer string, chancesIn func(*Position) []chance) ([]string, error) {
	model, err := p.adviser.model(ctx, p.record, p.knowledge())
	if err != nil || !model.BelievesAssertions() {
		return nil, err
	}
	claims := slices.DeleteFunc(p.clues(solver.Evil), func(c *clue) bool { return c.kind() != kinds[solver.Assertion] })
	slices.Reverse(claims)
	rough := *p
	rough.adviser = p.adviser.rough()
	with := chancesIn(p)
	var warnings []string
	for tried, c := range claims {
		if tried == mostClaims || len(warnings) == mostWarnings {
			return append(warnings, fmt.Sprintf("%s may carry %s too", narrate.Count(len(claims)-tried, "earlier claim"), answer)), nil
		}
		p.adviser.report("claims", tried, len(claims))
		q, err := rough.without(ctx, c)
		if err != nil {
			return nil, err
		}
		without := chancesIn(p.believing(q))
		i := mostMoved(with, without)
		if i >= 0 && math.Abs(with[i].value-without[i].value) >= max(farEnough, noise(q)) {
			warnings = append(warnings, fmt.Sprintf("one unchecked claim carries %s: %s. With it, %s with %.3f; without it, with %.3f",
				answer, c.words(), with[i].words, with[i].value, without[i].value))
		}
	}
	return warnings, nil
}

// mostMoved returns the index of the chance that differs most, or -1 if none does. A rise wins a tie with a fall.
func mostMoved(with, without []chance) int {
	most, furthest := -1, 0.0
	for i := range with {
		rise := rounded(with[i].value - without[i].value)
		if math.Abs(rise) > math.Abs(furthest) || rise == -furthest && rise > 0 {
			most = i
			furthest = rise
		}
	}
	return most
}

// noise is the most that sampling may have moved a chance of q by.
func noise(q *solver.Posterior) float64 {
	if q.Diagnostics == nil {
		return 0
	}
	return 3 * q.Diagnostics.ChangeErr
}

// rough returns a with a sampler that is quick, and just precise enough to tell whether a claim carries a belief.
func (a Adviser) rough() Adviser {
	const tolerance, moves = 0.005, 500_000
	s := &a.Engine.Sampler
	s.Tolerance = max(s.Tolerance, tolerance)
	s.Moves = min(cmp.Or(s.Moves, moves), moves)
	return a
}
