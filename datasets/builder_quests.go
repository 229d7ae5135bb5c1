package datasets

import (
	"errors"
	"fmt"
	"strings"

	"csp4sdg/datasets/internal/rules"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// Propose records that leader, or "" if it is not known who, picked team.
// A proposal says nothing until it is voted on.
func (b *Builder) Propose(leader string, team ...string) *Builder {
	return b.do(func() {
		p := Proposal{Leader: solver.Nobody, Team: b.seats(team)}
		if leader != "" {
			p.Leader = b.seat(leader)
		}
		r := b.round()
		b.checkProposal(r, p.Team)
		r.Proposals = append(r.Proposals, p)
		b.approved, b.rejected = false, false
	})
}

// Approve records who voted for the last proposal. The others voted against it, unless
// [Builder.Reject] says who did.
func (b *Builder) Approve(voters ...string) *Builder {
	return b.do(func() {
		if p := b.proposal("a vote"); p != nil {
			b.ballot(b.seats(voters), &p.Approved, &p.Rejected, &b.approved, b.rejected)
		}
	})
}

// Reject records who voted against the last proposal: nobody, if it passed unanimously. The others
// voted for it, unless [Builder.Approve] says who did.
func (b *Builder) Reject(voters ...string) *Builder {
	return b.do(func() {
		if p := b.proposal("a vote"); p != nil {
			b.ballot(b.seats(voters), &p.Rejected, &p.Approved, &b.rejected, b.approved)
		}
	})
}

func (b *Builder) ballot(voters solver.Seats, side, other *solver.Seats, given *bool, otherGiven bool) {
	switch {
	case *given:
		b.fail(errors.New("the last proposal has been voted on already: a new vote needs a new proposal"))
	case !otherGiven:
		*other = b.game.Board.Everyone() &^ voters
	case voters&*other != 0:
		b.fail(fmt.Errorf("%s cannot both approve and reject", strings.Join(b.game.Board.Names(voters&*other), ", ")))
	}
	*side = voters
	*given = true
	b.last = b.line
}

func (b *Builder) proposal(event string) *Proposal {
	r := b.round()
	if len(r.Proposals) == 0 {
		b.fail(fmt.Errorf("%s needs a proposal before it, and round %d has none", event, len(b.game.Rounds)))
		return nil
	}
	return &r.Proposals[len(r.Proposals)-1]
}

// Quest records that the team last proposed went, and played that many fail cards. It ends the
// round. One card fails a quest, but the fourth takes two from seven players up.
func (b *Builder) Quest(fails int) *Builder {
	return b.do(func() {
		p := b.proposal("a quest")
		if p == nil {
			return
		}
		r := b.round()
		required := avalon.FailsRequired(len(b.game.Rounds), len(b.game.Board.Players))
		switch {
		case r.Quest != nil:
			b.fail(errors.New("a round has only one quest"))
		case b.votedDown(r):
			b.fail(fmt.Errorf("the last team was voted down, by %d of %d: propose the team that went", p.Rejected.Len(), len(b.game.Board.Players)))
		case fails < 0 || fails > p.Team.Len():
			b.fail(fmt.Errorf("a team of %d cannot play %d fail cards", p.Team.Len(), fails))
		}
		r.Quest = &Quest{Team: p.Team, Fails: fails, Failed: fails >= required, Required: required}
		b.proves(solver.EvilAtLeast(p.Team, fails))
		b.last = b.line
		b.endRound()
	})
}

// votedDown catches a forgotten proposal, which would blame a quest on the wrong team. Some tables
// send the fifth team whatever the vote, and a round that is given whole is taken as it is.
func (b *Builder) votedDown(r *Round) bool {
	n := len(r.Proposals)
	return !b.whole && n < avalon.MaxProposals && !avalon.Passes(r.Proposals[n-1].Rejected.Len(), len(b.game.Board.Players))
}

// Examine records that holder used the Lady of the Lake on target, and passed it to them. That says
// nothing in itself: see [Builder.Learn] and [Builder.Report].
func (b *Builder) Examine(holder, target string) *Builder {
	return b.do(func() {
		e := Examination{Holder: b.seat(holder), Target: b.seat(target)}
		r := b.round()
		// Rounds of stated constraints have no quest to count.
		score := b.scoreSoFar()
		quests := max(score.Succeeded+score.Failed, len(b.game.Rounds)-1)
		b.warn(questGame, b.lady.Pass(b.game.Board, e.Holder, e.Target, quests))
		b.warn(nightGame, `a game with nights has no Lady of the Lake: write a seer's check with "learns" or "reports"`)
		r.Examinations = append(r.Examinations, e)
	})
}

// Shoot records the assassin's shot, which ends the game. Under [TableRules] it shows all that the
// shooter is evil. In a game with nights it is a hunter's shot instead, and the same as [Builder.DieByDay].
func (b *Builder) Shoot(assassin, target string) *Builder {
	return b.do(func() {
		shooter := b.seat(assassin)
		if b.game.Family() != solver.Avalon {
			b.DieByDay(target)
			return
		}
		if b.game.Shot != nil {
			b.fail(errors.New("the assassin has shot already"))
		}
		b.game.Shot = &Shot{Assassins: 1 << shooter, Target: b.seat(target)}
		b.last = b.line
		b.warn(anyGame, rules.CheckShot(b.game.Board, b.scoreSoFar(), shooter, b.game.Shot.Target))
		if b.game.Ruleset() == PaperRules {
			return
		}
		r := b.round()
		r.Assassination = r.Assassination || !hasTeam(*r)
		r.reveal(Reveal{shooter, solver.Evil})
		b.proves(solver.RoleIs(shooter, solver.Evil))
	})
}
