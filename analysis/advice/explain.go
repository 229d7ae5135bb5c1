package advice

import (
	"cmp"
	"context"
	"math"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

// An Explanation says why the probability that Player is in Set is what it is.
type Explanation struct {
	Player, Set string
	Probability float64
	// Prior is the probability before any clue, from the board's cards alone.
	Prior float64
	// Reasons holds the clues without which the probability would differ, largest effect first and
	// else in the order of play. Effects don't add up: two clues that prove one thing have none.
	Reasons []Reason

	position *Position
}

// A Reason is a clue with its effect. A vote on a team is one clue, and so is whatever is repeated, and
// all that one player says to the same effect, such as a claim to be the seer and its results.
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
	quotes []string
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
	e.Prior = share(p.record.Board, set)
	clues := p.clues(set)
	weighed := progress.Count(nil, "clues", len(clues))
	defer weighed.Close()
	for i, c := range clues {
		p.adviser.report("clues", i, len(clues))
		weighed.Step()
		without, changeErr, err := p.chanceWithout(ctx, c, player, set)
		if err != nil {
			return nil, err
		}
		r := reasonOf(c)
		r.Without = without
		r.Effect = rounded(e.Probability - r.Without)
		if math.Abs(r.Effect) > 3*changeErr {
			e.Reasons = append(e.Reasons, r)
		}
	}
	slices.SortStableFunc(e.Reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return e, nil
}

func reasonOf(c *clue) Reason {
	r := Reason{Clue: c.words(), Constraints: c.stated, kind: c.kind(), rounds: c.rounds, quotes: c.quotes()}
	for _, p := range c.parts {
		for _, m := range p.messages {
			if !slices.Contains(r.Messages, m) {
				r.Messages = append(r.Messages, m)
			}
		}
	}
	return r
}

// share returns the share of a board's cards that are in set.
func share(b *solver.Board, set string) float64 {
	cards := 0
	for _, role := range b.Roles {
		if role.Name == set || set == solver.Evil && role.Evil || set == solver.Good && !role.Evil {
			cards += role.Count
		}
	}
	return float64(cards) / float64(len(b.Players))
}

// ChiefSuspect returns the living player, other than the viewer, who is likeliest to be evil, of those
// about whom there is any doubt. With no doubt about any, it is the first who is evil, or else the first.
func (p *Position) ChiefSuspect() string {
	b := p.record.Board
	rank := func(player string) float64 {
		evil := rounded(p.posterior.Of(player, solver.Evil))
		if evil == 1 {
			return math.SmallestNonzeroFloat64
		}
		return evil
	}
	players := b.Names(cmp.Or(p.others(), b.Everyone()))
	return slices.MaxFunc(players, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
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
