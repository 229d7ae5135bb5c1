package datasets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
		r.Proposals, b.approved, b.rejected = append(r.Proposals, p), false, false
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
	*side, *given = voters, true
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
		b.endRound()
	})
}

// votedDown catches a forgotten proposal, which would blame a quest on the wrong team. Some tables
// send the fifth team whatever the vote, and a round that is given whole is taken as it is.
func (b *Builder) votedDown(r *Round) bool {
	n := len(r.Proposals)
	return !b.whole && n < 5 && 2*r.Proposals[n-1].Rejected.Len() >= len(b.game.Board.Players)
}

// Claim is speaker's assertion that they have role, or are on that side.
func (b *Builder) Claim(speaker, role string) *Builder {
	return b.do(func() {
		seat, set := b.seat(speaker), b.set(role)
		if b.game.Board.Role(set) < 0 {
			b.voice(solver.AssertRoleIn(seat, seat, set))
		} else {
			b.voice(solver.AssertRoleIs(seat, set))
		}
	})
}

// Say is speaker's assertion that target is in set: a role, "good" or "evil".
func (b *Builder) Say(speaker, target, set string) *Builder {
	return b.do(func() { b.voice(solver.AssertRoleIn(b.seat(speaker), b.seat(target), b.set(set))) })
}

// Think is speaker's hypothesis that target is in set: a role, "good" or "evil".
func (b *Builder) Think(speaker, target, set string) *Builder {
	return b.do(func() { b.voice(solver.HypoRoleIn(b.seat(speaker), b.seat(target), b.set(set), solver.Mid)) })
}

// Accuse is speaker's strong hypothesis that each of targets is evil. As in the paper an accusation
// is no assertion: for that, see [Builder.Say].
func (b *Builder) Accuse(speaker string, targets ...string) *Builder {
	return b.blame(speaker, targets, solver.Strong)
}

// Suspect is speaker's hypothesis, of the mid tier, that each of targets is evil.
func (b *Builder) Suspect(speaker string, targets ...string) *Builder {
	return b.blame(speaker, targets, solver.Mid)
}

func (b *Builder) blame(speaker string, targets []string, tier solver.Tier) *Builder {
	return b.do(func() {
		for target := range b.some(targets).All() {
			b.voice(solver.HypoRoleIn(b.seat(speaker), target, solver.Evil, tier))
		}
	})
}

// Vouch is speaker's assertion that all of team are good.
func (b *Builder) Vouch(speaker string, team ...string) *Builder {
	if len(team) == 1 {
		return b.Say(speaker, team[0], solver.Good)
	}
	return b.do(func() { b.voice(solver.AssertTeamGood(b.seat(speaker), b.some(team))) })
}

// Trust is speaker's hypothesis, of the mid tier, that all of team are good.
func (b *Builder) Trust(speaker string, team ...string) *Builder {
	if len(team) == 1 {
		return b.Think(speaker, team[0], solver.Good)
	}
	return b.do(func() { b.voice(solver.HypoTeamGood(b.seat(speaker), b.some(team), solver.Mid)) })
}

func (b *Builder) voice(c solver.Constraint) {
	c.Source = solver.FromChat
	r := b.round()
	r.Labels = append(r.Labels, c)
}

// Kill records who the evil side killed in the night, which shows that they were good.
// A night starts a new round, if anyone has spoken or voted in this one.
func (b *Builder) Kill(victims ...string) *Builder {
	return b.Die(victims...).do(func() {
		set := solver.Good
		good := slices.DeleteFunc(slices.Clone(b.game.Board.Roles), func(r solver.Role) bool { return r.Evil })
		if len(good) == 1 {
			set = good[0].Name
		}
		for _, victim := range victims {
			b.Reveal(victim, set)
		}
	})
}

// Die is [Builder.Kill] for deaths in the night that say nothing of the victims' side.
func (b *Builder) Die(victims ...string) *Builder {
	return b.do(func() {
		if r := b.round(); len(r.Votes)+len(r.Labels) > 0 {
			b.endRound()
		}
		b.round().Victims |= b.bury(victims)
	})
}

// Vote records voter's vote to lynch target.
func (b *Builder) Vote(voter, target string) *Builder {
	return b.do(func() {
		r, vote := b.round(), Vote{Voter: b.seat(voter), Target: b.seat(target)}
		if b.err == nil && !b.whole && b.dead.Has(vote.Target) {
			b.fail(fmt.Errorf("%s is dead already: a day's votes go before its lynching", b.game.Board.Players[vote.Target]))
		}
		r.Votes = append(r.Votes, vote)
	})
}

// Lynch records who was voted out, if anyone was. It ends the round.
func (b *Builder) Lynch(players ...string) *Builder {
	return b.do(func() {
		b.round().Lynched |= b.bury(players)
		b.endRound()
	})
}

func (b *Builder) bury(players []string) solver.Seats {
	seats := b.seats(players)
	// A round that is given whole may come from a log, and is taken as it is.
	if again := seats & b.dead; again != 0 && !b.whole {
		b.fail(fmt.Errorf("%s is dead already", b.game.Board.Names(again)[0]))
	}
	b.dead |= seats
	return seats
}

// Reveal records that player's role, or side, was shown to all. That of a player who has just been
// lynched belongs to the round of the lynching.
func (b *Builder) Reveal(player, role string) *Builder {
	return b.do(func() {
		shown := Reveal{Seat: b.seat(player), Role: b.set(role)}
		if last := len(b.game.Rounds) - 1; last < 0 || !b.game.Rounds[last].Lynched.Has(shown.Seat) {
			b.round()
		}
		r := &b.game.Rounds[len(b.game.Rounds)-1]
		r.Reveals = append(r.Reveals, shown)
	})
}
