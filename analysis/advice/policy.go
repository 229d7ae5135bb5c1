package advice

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// A good player approves a team that is this near to being as safe as any.
const nearly = 0.7

// A player is the policy for one seat at one moment. The objective view plays as a good onlooker.
type player struct {
	*Moment
	analysis.Knowledge
	self solver.Seats
	evil bool
	// own is what the seat believes. pose is what a good player in that seat would, if shown nobody.
	own, pose splits
}

func (p *player) choose(ctx context.Context, move Move) (Choice, error) {
	b := p.record.Board
	if p.standing.TeamSize == 0 {
		return Choice{}, errors.New("the game has no quest to come")
	}
	if !p.View.Objective() {
		role := b.Role(p.View.Role)
		if role < 0 || !b.Everyone().Has(p.View.Seat) {
			return Choice{}, fmt.Errorf("the board has no %s at seat %d", p.View.Role, p.View.Seat)
		}
		p.self, p.evil = 1<<p.View.Seat, b.Roles[role].Evil
	}
	var c Choice
	var err error
	team := lastProposal(p.record).Team
	switch {
	case move == Propose:
		c, err = p.propose(ctx)
	case move != Vote && move != Quest:
		err = fmt.Errorf("unknown move %q", move)
	case team == 0:
		err = errors.New("no team has been proposed for this quest")
	case move == Vote:
		c, err = p.vote(ctx, team)
	default:
		c, err = p.quest(ctx, team)
	}
	c.Move = move
	return c, err
}

// lastProposal returns the latest proposal for the quest to come, or else the zero one.
func lastProposal(record *datasets.Record) datasets.Proposal {
	if n := len(record.Rounds); n > 0 && record.Rounds[n-1].Quest == nil && len(record.Rounds[n-1].Proposals) > 0 {
		proposals := record.Rounds[n-1].Proposals
		return proposals[len(proposals)-1]
	}
	return datasets.Proposal{}
}

// hides reports whether the seat knows what it should not show.
func (p *player) hides() bool { return p.evil || solver.CardOf(p.View.Role).Power == solver.Merlin }

// believe sets own, without solving if the seat was shown every evil player.
func (p *player) believe(ctx context.Context) error {
	if p.own != nil {
		return nil
	}
	b := p.record.Board
	evil := p.View.Shown
	cards := 0
	if p.evil {
		evil |= p.self
	}
	sure := p.hides()
	for r, role := range b.Roles {
		if role.Evil {
			cards += role.Count
		} else if sure && role.Count > 0 && b.Sees(b.Role(p.View.Role), r) {
			sure = false
		}
	}
	if sure && evil.Len() == cards {
		p.own = splits{{Evil: evil, Probability: 1}}
		return nil
	}
	var err error
	p.own, err = p.belief(ctx, p.Knowledge)
	return err
}

// pretend sets pose.
func (p *player) pretend(ctx context.Context) error {
	public, err := p.belief(ctx, analysis.Knowledge{})
	if err == nil {
		p.pose = public.ifGood(p.self)
	}
	return err
}

// safe returns the probability that a team has too few evil players to fail the quest.
func (p *player) safe(belief splits, team solver.Seats) float64 {
	return rounded(belief.fewerThan(p.standing.FailsRequired, team))
}

// best returns the team with the greatest merits, of which the first counts most.
func (p *player) best(merits func(team solver.Seats) [3]float64) (best solver.Seats) {
	n, picks := len(p.record.Board.Players), make([]int, p.standing.TeamSize)
	var most [3]float64
	for teams := combin.NewCombinationGenerator(n, p.standing.TeamSize); teams.Next(); {
		var team solver.Seats
		for _, i := range teams.Combination(picks) {
			team |= 1 << ((p.View.Seat + i) % n)
		}
		if m := merits(team); best == 0 || slices.Compare(m[:], most[:]) > 0 {
			best, most = team, m
		}
	}
	return best
}

func (p *player) safest(belief splits) solver.Seats {
	return p.best(func(team solver.Seats) [3]float64 {
		return [3]float64{p.safe(belief, team), rounded(belief.fewerThan(1, team))}
	})
}

func (p *player) propose(ctx context.Context) (Choice, error) {
	if err := p.believe(ctx); err != nil {
		return Choice{}, err
	}
	if !p.hides() {
		team := p.safest(p.own)
		return Choice{Seats: team, Reason: fmt.Sprintf("no team is likelier to be safe (%.2f)", p.safe(p.own, team))}, nil
	}
	if err := p.pretend(ctx); err != nil {
		return Choice{}, err
	}
	if !p.evil {
		team := p.best(func(team solver.Seats) [3]float64 { return [3]float64{p.safe(p.own, team), p.safe(p.pose, team)} })
		return Choice{Seats: team, Reason: fmt.Sprintf("of the safest teams (%.2f), it is the one that a servant would pick", p.safe(p.own, team))}, nil
	}
	team := p.best(func(team solver.Seats) [3]float64 {
		return [3]float64{-p.safe(p.own, team), rounded(p.own.fewerThan(p.standing.FailsRequired+1, team)), p.safe(p.pose, team)}
	})
	return Choice{Seats: team, Reason: "of the teams with just enough evil to fail, it looks best to the table"}, nil
}

// judge votes as a good player with that belief does: for a team that is nearly as safe as any.
func (p *player) judge(belief splits, team solver.Seats) (approve bool, safe, best float64) {
	safe, best = p.safe(belief, team), p.safe(belief, p.safest(belief))
	bar := nearly * best
	if leader := lastProposal(p.record).Leader; p.standing.Rejections == avalon.MaxProposals-2 && leader != solver.Nobody {
		// The next team cannot be refused, and is no good unless its leader is.
		bar *= belief.fewerThan(1, 1<<((leader+1)%len(p.record.Board.Players)))
	}
	return safe > 0 && safe >= bar, safe, best
}

func (p *player) vote(ctx context.Context, team solver.Seats) (Choice, error) {
	if p.standing.Rejections >= avalon.MaxProposals-1 {
		return Choice{Seats: team, Yes: true, Reason: "it is the fifth team, and only evil would refuse it"}, nil
	}
	// Votes give a player away, so those with a secret vote in earnest only when a quest can lose the game, or for evil win it.
	if earnest := p.standing.Failed == avalon.QuestsToWin-1 || p.evil && p.standing.Succeeded == avalon.QuestsToWin-1; p.hides() && !earnest {
		if lastProposal(p.record).Leader == p.View.Seat {
			return Choice{Seats: team, Yes: true, Reason: "to refuse your own team would give you away"}, nil
		}
		if err := p.pretend(ctx); err != nil {
			return Choice{}, err
		}
		approve, safe, best := p.judge(p.pose, team)
		return Choice{Seats: team, Yes: approve, Reason: fmt.Sprintf("to stay hidden, vote as a servant would: to one it is safe with %.2f, and the best team with %.2f", safe, best)}, nil
	}
	if err := p.believe(ctx); err != nil {
		return Choice{}, err
	}
	if p.evil {
		enough := 1 - p.safe(p.own, team)
		return Choice{Seats: team, Yes: enough >= 0.5, Reason: fmt.Sprintf("it has enough evil to fail with %.2f", enough)}, nil
	}
	approve, safe, best := p.judge(p.own, team)
	return Choice{Seats: team, Yes: approve, Reason: fmt.Sprintf("it is safe with %.2f, and the best team with %.2f", safe, best)}, nil
}

func (p *player) quest(ctx context.Context, team solver.Seats) (Choice, error) {
	if !p.evil {
		return Choice{Seats: team, Reason: "good players cannot fail"}, nil
	}
	if err := p.believe(ctx); err != nil {
		return Choice{}, err
	}
	// Allies who know each other let those first in seat order fail.
	before := (team & p.View.Shown & (p.self - 1)).Len()
	c := Choice{Seats: team}
	switch {
	case max(p.standing.Failed, p.standing.Succeeded) == avalon.QuestsToWin-1:
		c.Yes, c.Reason = true, "this quest can decide the game"
	case p.safe(p.own, team) > 0.5:
		c.Reason = "one fail card would give you away, and not fail the quest"
	case before >= p.standing.FailsRequired:
		c.Reason = "an ally in an earlier seat will fail it, and a card too many would expose you both"
	default:
		c.Yes, c.Reason = true, "evil needs the quest, and no ally is due to fail it"
	}
	return c, nil
}

func (p *Position) shoot() (Choice, error) {
	suspects := p.Suspects()
	if len(suspects) == 0 {
		return Choice{}, errors.New("only an evil player shoots, on a board with a Merlin")
	}
	s, reason := suspects[0], "nobody is likelier to be Merlin (%.2f)"
	if len(suspects) > 1 && suspects[1].Probability == s.Probability && suspects[1].Insight < s.Insight {
		reason = "of those likeliest to be Merlin (%.2f), they were right most often"
	}
	return Choice{Move: Shoot, Seats: 1 << s.Seat, Reason: fmt.Sprintf(reason, s.Probability)}, nil
}
