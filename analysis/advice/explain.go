package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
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
	// Constraints holds what is left out with it: none, for what the view knew before play.
	Constraints []solver.Stated
	// Without is the probability when the clue is left out, and Effect what the clue adds to that.
	Without, Effect float64
}

// Explain weighs each clue by solving the game again without it. set is a role, "good" or "evil".
// If it is empty it is "evil", or the player's likeliest role if the view knew their side all along.
//
// Sampling takes about a second a clue, so a sampled position weighs only the clues that are about
// the player or the role. Sampled effects within three standard errors of 0 are left out.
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
	weigh := func(c clue, view solver.View, without int) error {
		var r Reason
		var noise float64
		err := p.solve(ctx, view, without, func(q *solver.Posterior) {
			r = Reason{Clue: c.words, Constraints: slices.Clone(c.stated), Without: q.Of(player, set)}
			noise = 3 * math.Hypot(stdErr(p.posterior), stdErr(q))
		})
		if err != nil {
			return fmt.Errorf("leaving out %q: %w", c.words, err)
		}
		if r.Effect = rounded(e.Probability - r.Without); math.Abs(r.Effect) > noise {
			e.Reasons = append(e.Reasons, r)
		}
		return ctx.Err()
	}
	if v, b := p.view, p.record.Board; !v.Objective() {
		words := fmt.Sprintf("%s is %s and was shown %s", b.Players[v.Seat], v.Role, list(b.Names(v.Shown)))
		if err := weigh(clue{words: words}, solver.View{}, -1); err != nil {
			return nil, err
		}
	}
	for i, c := range p.clues {
		if p.posterior.Diagnostics != nil && !c.about(seat, set) {
			continue
		}
		if err := weigh(c, p.view, i); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(e.Reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return e, nil
}

// stdErr returns the greatest standard error of p's marginals, which is 0 if p is exact.
func stdErr(p *solver.Posterior) float64 {
	if p.Diagnostics == nil {
		return 0
	}
	return p.Diagnostics.StdErr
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

// Table returns the first n reasons, or all if n is 0.
func (e *Explanation) Table(n int) *table.Table {
	title := fmt.Sprintf("Why P(%s is %s) = %.3f", e.Player, e.Set, e.Probability)
	t := e.position.newTable("reasons", title, "round", "clue", "kind", "without", "effect")
	t.Columns[3].Label = "without it"
	kinds := [...]string{"evidence", "phenomenon", "assertion", "hypothesis"}
	for _, r := range first(e.Reasons, n) {
		kind, rounds := "view", []string{}
		for _, s := range r.Constraints {
			kind, rounds = kinds[s.Kind()], append(rounds, fmt.Sprint(s.Round))
		}
		t.Add(strings.Join(slices.Compact(rounds), ", "), r.Clue, kind, r.Without, r.Effect)
	}
	if e.position.posterior.Diagnostics != nil {
		t.Notes = append(t.Notes, "Only the clues about this player or role were weighed, and effects that may be noise are left out.")
	}
	switch left := len(e.Reasons) - len(t.Rows); {
	case len(e.Reasons) == 0:
		t.Notes = append(t.Notes, "No clue moves it alone: either none bears on it, or several settle it.")
	case left > 0:
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s of no greater effect.", count(left, "more clue")))
	}
	return t
}

// Moves returns how each player's side and likeliest role changed from before, a position on the
// same board, to p: after [Position.Assume], say, or after another round.
func (p *Position) Moves(before *Position) *table.Table {
	title := "What changed"
	if len(p.assumed) > 0 {
		title = "What if " + list(p.assumed)
	}
	t := p.newTable("moves", title, "player", "evil_before", "evil_after", "role", "role_before", "role_after")
	for i, label := range []string{"before", "after", "role", "before", "after"} {
		t.Columns[i+1].Label, t.Columns[i+1].Group = label, "likeliest role now"
	}
	t.Columns[1].Group, t.Columns[2].Group = "P(evil)", "P(evil)"
	b, was, is := p.record.Board, before.posterior, p.posterior
	for seat, player := range b.Players {
		role := b.Roles[likeliest(is.Marginals[seat])].Name
		t.Add(player, was.Of(player, solver.Evil), is.Of(player, solver.Evil), role, was.Of(player, role), is.Of(player, role))
	}
	return t
}
