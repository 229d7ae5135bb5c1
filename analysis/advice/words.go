package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"csp4sdg/internal/avalon"
	"csp4sdg/internal/narrate"
)

// advise returns the seat's mix in words, the likeliest choice first.
func (p *player) advise(ctx context.Context, move Move) (Mix, error) {
	mix, why, err := p.mix(ctx, move)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(mix, func(a, b Choice) int { return cmp.Compare(rounded(b.Chance), rounded(a.Chance)) })
	mix[0].Reason = p.reason(mix[0], why)
	tied := 0
	for _, c := range mix[1:] {
		if rounded(c.Chance) == rounded(mix[0].Chance) {
			tied++
		}
	}
	if move == Propose && tied > 0 {
		mix[0].Reason += fmt.Sprintf("; it ties with %s, so pick at random", narrate.Count(tied, "other"))
	}
	tell, err := p.teller(ctx, move)
	if err != nil {
		return nil, err
	}
	for i, c := range mix {
		mix[i].GivesAway = tell(c)
		mix[i].Safe = p.safe(p.own, c.Seats)
	}
	return mix, nil
}

func (p *player) reason(c Choice, why ground) string {
	switch {
	case why == fifthTeam:
		return "it is the fifth team, and only evil would refuse it"
	case why == nothingToLose:
		return "a fifth refusal would win the game, and you have nothing to lose by trying"
	case why == ownTeam && p.hides:
		return "to refuse your own team would give you away"
	case why == ownTeam:
		return "you picked it, and to refuse it would look evil"
	case why == tooFew:
		return "your card would not be enough to fail the quest"
	case why == allyFails:
		return "leave it to your ally, who sits earlier or is known already: a card too many would expose you"
	case why == mayPass:
		return "evil needs the quest, and no ally is due to fail it"
	case why == openly:
		return p.rating(c, p.own)
	case why == asServant:
		return "to stay hidden, play as " + p.servant() + " would, for whom " + p.rating(c, p.pose)
	case !p.evil:
		return "another failure loses the game, so weigh what you know against how it looks: to you, " + p.rating(c, p.own)
	}
	stakes := "this quest can decide the game"
	if p.exposed {
		stakes = "the table knows that you are evil"
	} else if c.Move == Vote {
		stakes += ", the vote is likely to go your side's way"
	}
	if c.Move == Quest {
		return stakes
	}
	return fmt.Sprintf("%s, and the team's chance to hold enough evil is %.2f", stakes, p.serves(c.Seats))
}

// servant names a good player who was shown nobody.
func (p *player) servant() string {
	if p.record.Board.Role("servant") < 0 {
		return "a plain good player"
	}
	return "a servant"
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
	if !p.hides || p.exposed {
		return func(Choice) string { return "nothing" }, nil
	}
	if move == Quest {
		public, err := p.public(ctx)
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
	case ratio < 0.995:
		return fmt.Sprintf("nothing: %s does so more often (%.3f)", p.servant(), servants)
	case ratio < 1.005:
		return fmt.Sprintf("nothing: %s does so as often", p.servant())
	case ratio < 100:
		return fmt.Sprintf("the odds that you are %s × %.2f: %s does so with %.3f", secret, ratio, p.servant(), servants)
	}
	return fmt.Sprintf("that you are %s: %s hardly ever does so", secret, p.servant())
}

// cardTells says how the table's suspicion would grow, if it learned only how many on the team must be evil.
func (p *player) cardTells(c Choice, public splits) string {
	cards := min(p.standing.FailsRequired, (c.Seats & (p.self | p.Shown)).Len())
	switch {
	case !c.Yes:
		return "nothing"
	case p.standing.Failed == avalon.QuestsToWin-1 && p.serves(c.Seats) == 1:
		return "nothing: the game ends"
	}
	var all, mine float64
	for _, s := range public {
		if (s.Evil & c.Seats).Len() >= cards {
			all += s.Probability
			mine += s.Probability * float64((s.Evil & p.self).Len())
		}
	}
	shown := "that someone on the team is evil"
	if cards > 1 {
		shown = fmt.Sprintf("with the other cards, that %d on the team are evil", cards)
	}
	return fmt.Sprintf("%s: to the table, you would be evil with about %.2f, from %.2f", shown, mine/all, 1-public.fewerThan(1, p.self))
}
