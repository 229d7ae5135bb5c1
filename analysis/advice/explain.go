package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

// An Explanation says why the probability that Player is in Set is what it is.
type Explanation struct {
	Player, Set string
	Probability float64
	// Reasons holds the clues without which the probability would differ, largest effect first and
	// else in the order of play. Effects don't add up: two clues that prove one thing have none.
	Reasons []Reason

	position *Position
}

// A Reason is a clue with its effect. A vote on a team is one clue, and so is whatever is repeated.
type Reason struct {
	// Clue says what happened, in the words of the game.
	Clue string
	// Constraints holds what is left out with it: none, for what the view knew before play, or for
	// an event of which Table 1 makes nothing.
	Constraints []solver.Stated
	// Messages holds the chat that it was read from.
	Messages []datasets.Message
	// Without is the probability when the clue is left out, and Effect what the clue adds to that.
	Without, Effect float64

	kind   string
	rounds []int
}

// Explain weighs each clue by what the method believes of the game without it. set is a role, "good"
// or "evil". If it is empty it is "evil", or the player's likeliest role if the view knew their side
// all along. Sampled effects within three standard errors of 0 are left out.
func (p *Position) Explain(ctx context.Context, player, set string) (*Explanation, error) {
	seat, err := p.names.Players.Find(player)
	if err != nil {
		return nil, err
	}
	if set, err = p.names.Set(cmp.Or(set, p.question(seat))); err != nil {
		return nil, err
	}
	player = p.record.Board.Players[seat]
	e := &Explanation{Player: player, Set: set, Probability: p.posterior.Of(player, set), position: p}
	clues := p.clues()
	weighed := progress.Count(nil, "clues", len(clues))
	defer weighed.Close()
	for i, c := range clues {
		p.adviser.report("clues", i, len(clues))
		weighed.Step()
		without, changeErr, err := p.chanceWithout(ctx, c, player, set)
		if err != nil {
			return nil, err
		}
		r := Reason{Clue: c.words, Constraints: c.stated, Messages: c.messages, Without: without, kind: c.kind, rounds: c.rounds}
		r.Effect = rounded(e.Probability - r.Without)
		if math.Abs(r.Effect) > 3*changeErr {
			e.Reasons = append(e.Reasons, r)
		}
	}
	slices.SortStableFunc(e.Reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return e, nil
}

// question returns what there is to ask about seat.
func (p *Position) question(seat int) string {
	b, v := p.record.Board, p.view
	if v.Objective() {
		return solver.Evil
	}
	sides := map[bool]bool{}
	for r, role := range b.Roles {
		if others := role.Count > 1 || role.Count == 1 && role.Name != v.Role; others && b.Sees(b.Role(v.Role), r) == v.Shown.Has(seat) {
			sides[role.Evil] = true
		}
	}
	if seat != v.Seat && len(sides) == 2 {
		return solver.Evil
	}
	return b.Roles[likeliest(p.posterior.Marginals[seat])].Name
}

// likeliest returns the index of the first of the greatest probabilities.
func likeliest(marginals []float64) int {
	most := rounded(slices.Max(marginals))
	return slices.IndexFunc(marginals, func(x float64) bool { return rounded(x) == most })
}

// Table returns the first n reasons, or all if n is 0. Its notes quote the message behind each.
func (e *Explanation) Table(n int) *table.Table {
	title := fmt.Sprintf("Why P(%s is %s) = %.3f", e.Player, e.Set, e.Probability)
	t := e.position.newTable("reasons", title, "round", "clue", "kind", "without", "effect")
	t.Columns[3].Label = "without it"
	// Near certainty every effect prints as 0, and only the odds show what a clue does.
	certain := min(e.Probability, 1-e.Probability) < 0.01 && e.Probability != 0 && e.Probability != 1
	if certain {
		t.Columns = append(t.Columns, table.Column{Name: "odds"})
	}
	var quotes []string
	for _, r := range first(e.Reasons, n) {
		var rounds []string
		for _, round := range r.rounds {
			rounds = append(rounds, fmt.Sprint(round))
		}
		cells := []any{strings.Join(rounds, ", "), r.Clue, r.kind, r.Without, r.Effect}
		if certain {
			cells = append(cells, oddsFactor(r.Without, e.Probability))
		}
		t.Add(cells...)
		if len(r.Messages) > 0 {
			quotes = append(quotes, fmt.Sprintf("%s: “%s”", r.Clue, strings.Join(strings.Fields(r.Messages[len(r.Messages)-1].Text), " ")))
		}
	}
	t.Notes = append(quotes, t.Notes...)
	if e.position.posterior.Diagnostics != nil {
		t.Notes = append(t.Notes, "Effects that may be noise are left out.")
	}
	left := len(e.Reasons) - len(t.Rows)
	switch {
	case len(e.Reasons) == 0:
		t.Notes = append(t.Notes, "No clue moves it alone: either none bears on it, or several settle it.")
	case left > 0:
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s of no greater effect.", narrate.Count(left, "more clue")))
	}
	return t
}

// oddsFactor says what multiplies the odds of one probability into those of another, as in "÷ 250".
func oddsFactor(from, to float64) string {
	factor, sign := to/(1-to)/(from/(1-from)), "×"
	if factor < 1 {
		factor, sign = 1/factor, "÷"
	}
	if factor >= 100 {
		return fmt.Sprintf("%s %.0f", sign, factor)
	}
	return fmt.Sprintf("%s %.1f", sign, factor)
}

// Moves returns how each player's side and likeliest role changed from before, a position on the
// same board, to p: after [Position.Assume], say, or after another round.
func (p *Position) Moves(before *Position) *table.Table {
	title := "What changed"
	if len(p.assumed) > 0 {
		title = "What if " + narrate.List(p.assumed)
	}
	t := p.newTable("moves", title, "player", "evil_before", "evil_after", "role", "role_before", "role_after")
	for i, label := range []string{"before", "after", "role", "before", "after"} {
		t.Columns[i+1].Label, t.Columns[i+1].Group = label, "likeliest role now"
	}
	t.Columns[1].Group, t.Columns[2].Group = "P(evil)", "P(evil)"
	b := p.record.Board
	was := before.posterior
	is := p.posterior
	for seat, player := range b.Players {
		role := b.Roles[likeliest(is.Marginals[seat])].Name
		t.Add(player, was.Of(player, solver.Evil), is.Of(player, solver.Evil), role, was.Of(player, role), is.Of(player, role))
	}
	return t
}
