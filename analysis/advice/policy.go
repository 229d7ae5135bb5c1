package advice

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis/stats"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// The policy's chances. They were chosen on seeds from 100 up, and docs/results.md reports on seed 0.
const (
	// staysHome is the chance that a leader stays off the team, unless the quest can decide the game.
	staysHome = 0.15
	// passes is the chance that evil lets such a quest succeed.
	passes = 0.15
	// earnest is the chance that Merlin or Percival uses what he sees, once another failure would lose.
	// Before that it tells the assassin more than it gains.
	earnest = 0.6
	// carries is how likely evil must be to get its way on a deciding team, for it to drop its pose.
	carries = 0.6

	// A servant is in two minds about a team that is nearly as safe as the best.
	nearly = 0.7
	// sharpness is the power of a team's safety that gives its weight, or its odds of a yes.
	sharpness = 8
)

// A ground is the rule of the policy that made a mix.
type ground int

const (
	openly ground = iota // on the seat's own belief, with nothing to hide
	asServant
	inEarnest
	fifthTeam
	nothingToLose
	ownTeam
	tooFew // evil cards to fail the quest
	allyFails
	mayPass
)

// propose mixes the teams as a servant would, unless the stakes call for what the seat knows.
func (p *player) propose() (Mix, ground) {
	chances, why := p.servantsPicks(), p.manner()
	share := 0.0
	switch {
	case p.evil && (p.deciding() || p.exposed):
		share, why = 1, inEarnest
	case p.mustSave():
		share, why = earnest, inEarnest
	}
	if share > 0 {
		floats.Scale(1-share, chances)
		floats.AddScaled(chances, share, p.earnestPicks())
	}
	return p.teamMix(chances), why
}

// servantsPicks returns the chance of each team. Since servants sometimes stay home, evil can propose a clean team unnoticed.
func (p *player) servantsPicks() []float64 {
	picks := p.weigh(p.looks)
	without := func(team solver.Seats) float64 {
		if team&p.self != 0 {
			return 0
		}
		return p.safe(p.pose, team)
	}
	if others := p.weigh(without); others != nil && p.self != 0 && !p.deciding() {
		floats.Scale(1-staysHome, picks)
		floats.AddScaled(picks, staysHome, others)
	}
	return picks
}

// earnestPicks favours, of the teams that serve the seat's side, those that look best.
func (p *player) earnestPicks() []float64 {
	picks := p.weigh(func(team solver.Seats) float64 { return p.serves(team) * p.looks(team) })
	if picks == nil {
		return p.servantsPicks()
	}
	return picks
}

// weigh returns a chance for each team that rises sharply with its merit, or nil if no team has any.
func (p *player) weigh(merit func(team solver.Seats) float64) []float64 {
	weights := make([]float64, len(p.teams))
	for i, team := range p.teams {
		weights[i] = math.Pow(merit(team), sharpness)
	}
	total := floats.Sum(weights)
	if total == 0 {
		return nil
	}
	floats.Scale(1/total, weights)
	return weights
}

// vote approves as a servant would, unless the stakes call for what the seat knows.
func (p *player) vote(ctx context.Context) (Mix, ground, error) {
	switch {
	case p.fifth() && p.evil && (p.exposed || p.standing.Succeeded == avalon.QuestsToWin-1 && p.serves(p.pending.Team) == 0):
		return p.yesOrNo(Vote, 0), nothingToLose, nil
	case p.fifth():
		return p.yesOrNo(Vote, 1), fifthTeam, nil
	case p.self.Has(p.pending.Leader) && p.safe(p.pose, p.pending.Team) > 0:
		return p.yesOrNo(Vote, 1), ownTeam, nil
	}
	yes := p.approval(p.pose)
	if p.evil && (p.deciding() || p.exposed) {
		wanted := math.Round(p.serves(p.pending.Team))
		carried, err := p.carry(ctx, p.self|p.Shown, wanted == 1)
		if carried >= carries || p.exposed || err != nil {
			return p.yesOrNo(Vote, wanted), inEarnest, err
		}
	}
	if p.mustSave() {
		// He only ever vetoes: to back a clean team more than a servant would tells more than it gains.
		if own := p.approval(p.own); own < yes {
			return p.yesOrNo(Vote, (1-earnest)*yes+earnest*own), inEarnest, nil
		}
	}
	return p.yesOrNo(Vote, yes), p.manner(), nil
}

// approval returns the chance that a good player with that belief approves the pending team.
func (m *Moment) approval(belief splits) float64 {
	safe, bar := m.safe(belief, m.pending.Team), nearly*m.best(belief)
	if leader := m.pending.Leader; m.standing.Rejections == avalon.MaxProposals-2 && leader != solver.Nobody {
		// The next team cannot be refused, and is no good unless its leader is.
		next := (leader + 1) % len(m.record.Board.Players)
		bar *= belief.fewerThan(1, 1<<next)
	}
	if safe == 0 || safe == 1 {
		return safe
	}
	return 1 / (1 + math.Pow(bar/safe, sharpness))
}

// carry returns the chance that the vote on the pending team goes as some allies vote, if all others vote as servants.
func (m *Moment) carry(ctx context.Context, allies solver.Seats, approve bool) (chance float64, err error) {
	approvals, err := m.approvals(ctx)
	if err != nil {
		return 0, err
	}
	refusals := make([]float64, len(approvals))
	for seat, yes := range approvals {
		switch {
		case seat == m.pending.Leader:
		case !allies.Has(seat):
			refusals[seat] = 1 - yes
		case !approve:
			refusals[seat] = 1
		}
	}
	for against, probability := range stats.PoissonBinomial(refusals) {
		if avalon.Passes(against, len(refusals)) == approve {
			chance += probability
		}
	}
	return chance, nil
}

// quest mixes an evil member's cards.
func (p *player) quest(ctx context.Context) (Mix, ground, error) {
	enough := p.serves(p.pending.Team)
	due, err := p.alliesDue(ctx)
	switch {
	case !p.evil || err != nil:
		return p.yesOrNo(Quest, 0), openly, err
	case p.exposed || enough > 0 && p.standing.Failed == avalon.QuestsToWin-1:
		return p.yesOrNo(Quest, 1), inEarnest, nil
	case due >= p.standing.FailsRequired:
		return p.yesOrNo(Quest, 0), allyFails, nil
	case enough > 0 && p.deciding():
		return p.yesOrNo(Quest, 1), inEarnest, nil
	case enough < 0.5:
		return p.yesOrNo(Quest, 0), tooFew, nil
	}
	return p.yesOrNo(Quest, 1-passes), mayPass, nil
}

// alliesDue counts the allies aboard whose turn to fail comes first: those in earlier seats, and those whom the table knows.
func (p *player) alliesDue(ctx context.Context) (due int, err error) {
	for ally := range (p.pending.Team & p.Shown).All() {
		public, err := p.public(ctx)
		if err != nil {
			return 0, err
		}
		if ally < p.Seat || public.fewerThan(1, 1<<ally) == 0 {
			due++
		}
	}
	return due, nil
}
