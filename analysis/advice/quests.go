package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/internal/avalon"
	"csp4sdg/internal/narrate"
)

// questMixes returns the moves that the view may be asked for next, as an agent on the same method mixes
// them: the vote on a pending team, its card if the view is evil and on it, the team to propose
// if none is pending, or the shot.
func (p *Position) questMixes(ctx context.Context) (mixes []Mix, err error) {
	m := p.adviser.Moment(p.record)
	var moves []Move
	switch {
	case m.standing.ShotDue && len(p.Suspects()) > 0:
		mix, err := p.shoot()
		return []Mix{mix}, err
	case m.standing.TeamSize == 0:
	case m.pending.Team == 0 || !avalon.Passes(m.pending.Rejected.Len(), len(p.record.Board.Players)):
		moves = []Move{Propose}
	default:
		if m.pending.Voters() == 0 {
			moves = []Move{Vote}
		}
		if p.evil() && m.pending.Team.Has(p.view.Seat) {
			moves = append(moves, Quest)
		}
	}
	for _, move := range moves {
		mix, err := m.seat(p.view, p.splits()).advise(ctx, move)
		if err != nil {
			return nil, err
		}
		mixes = append(mixes, mix)
	}
	return mixes, nil
}

// advise returns the seat's mix in words, the likeliest choice first.
func (p *player) advise(ctx context.Context, move Move) (Mix, error) {
	mix, why, err := p.mix(ctx, move)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(mix, func(a, b Choice) int { return cmp.Compare(rounded(b.Chance), rounded(a.Chance)) })
	mix[0].Reason = p.reason(mix[0], why)
	tell, err := p.teller(ctx, move)
	if err != nil {
		return nil, err
	}
	for i, c := range mix {
		mix[i].GivesAway = tell(c)
	}
	return mix, nil
}

func (p *player) reason(c Choice, why ground) string {
	switch {
	case why == fifthTeam:
		return "it is the fifth team, and only evil would refuse it"
	case why == ownTeam && p.hides():
		return "to refuse your own team would give you away"
	case why == ownTeam:
		return "you picked it, and to refuse it would look evil"
	case why == tooFew:
		return "your card would not be enough to fail the quest"
	case why == allyFails:
		return "the card is left to your ally in the earlier seat, since two would expose you both"
	case why == mayPass:
		return "evil needs the quest, and no ally is due to fail it"
	case why == openly:
		return p.rating(c, p.own)
	case why == asServant:
		return "to stay hidden, play as a servant would, for whom " + p.rating(c, p.pose)
	case !p.evil:
		return "another failed quest loses the game, and by what you know, " + p.rating(c, p.own)
	case c.Move == Quest:
		return "this quest can decide the game"
	}
	stakes := "this quest can decide the game"
	if p.exposed {
		stakes = "the table knows that you are evil"
	} else if c.Move == Vote {
		stakes += ", your side's votes can settle its team"
	}
	return fmt.Sprintf("%s, and the team's chance to hold enough evil is %.2f", stakes, p.serves(c.Seats))
}

// rating says how safe a choice's team is under a belief, beside the best.
func (p *player) rating(c Choice, belief splits) string {
	what := "be clean"
	if p.standing.FailsRequired > 1 {
		what = "hold at most one evil"
	}
	safe, best := p.safe(belief, c.Seats), p.best(belief)
	words := fmt.Sprintf("its chance to %s is %.2f", what, safe)
	if safe == best {
		return words + ", and no team's is higher"
	}
	words += fmt.Sprintf(", and the best team's %.2f", best)
	if c.Yes && p.standing.Rejections == avalon.MaxProposals-2 {
		words += ", but the next team cannot be refused"
	}
	return words
}

// teller returns what says how much each choice of a move tells someone who knows the policy.
func (p *player) teller(ctx context.Context, move Move) (func(Choice) string, error) {
	if !p.hides() {
		return func(Choice) string { return "nothing" }, nil
	}
	if move == Quest {
		public, err := p.belief(ctx, analysis.Knowledge{})
		return func(c Choice) string { return p.cardTells(c, public) }, err
	}
	servant := &player{Moment: p.Moment, self: p.self, own: p.pose}
	theirs, _, err := servant.mix(ctx, move)
	return func(c Choice) string { return p.moveTells(c.Chance, theirs.Chance(c.Seats, c.Yes)) }, err
}

// moveTells compares the chance of a choice with a servant's. Their ratio multiplies the odds of the truth.
func (p *player) moveTells(chance, servants float64) string {
	secret := p.Role
	if p.evil {
		secret = "evil"
	}
	switch ratio := chance / servants; {
	case p.exposed:
		return "nothing more"
	case ratio < 0.95:
		return fmt.Sprintf("nothing: a servant does so more often (%.3f)", servants)
	case ratio < 1.05:
		return "nothing: a servant does so as often"
	case ratio < 100:
		return fmt.Sprintf("the odds that you are %s × %.1f: a servant does so with %.3f", secret, ratio, servants)
	}
	return fmt.Sprintf("that you are %s: a servant hardly ever does so", secret)
}

// cardTells says how the table's suspicion would grow if it learned that someone on the team is evil.
func (p *player) cardTells(c Choice, public splits) string {
	if !c.Yes {
		return "nothing"
	}
	before := 1 - public.fewerThan(1, p.self)
	after := before / (1 - public.fewerThan(1, c.Seats))
	team := narrate.List(p.record.Board.Names(c.Seats))
	return fmt.Sprintf("that one of %s is evil: to the table you would be with about %.2f, from %.2f", team, after, before)
}
