package datasets

import (
	"fmt"

	"csp4sdg/solver"
)

// Claim is speaker's assertion that they have role, or are on that side.
func (b *Builder) Claim(speaker, role string) *Builder {
	return b.do(func() {
		seat, set := b.seat(speaker), b.plainSet(role)
		if b.game.Board.Role(set) < 0 {
			b.voice(solver.AssertRoleIn(seat, seat, set))
		} else {
			b.voice(solver.AssertRoleIs(seat, set))
		}
	})
}

// Say is speaker's assertion that target is in set: a role, "good" or "evil".
func (b *Builder) Say(speaker, target, set string) *Builder {
	return b.do(func() { b.voice(solver.AssertRoleIn(b.seat(speaker), b.seat(target), b.plainSet(set))) })
}

// Think is speaker's hypothesis that target is in set: a role, "good" or "evil".
func (b *Builder) Think(speaker, target, set string) *Builder {
	return b.do(func() { b.voice(solver.HypoRoleIn(b.seat(speaker), b.seat(target), b.plainSet(set), solver.Mid)) })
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
	b.acts(c.Speaker, "speaks")
	r := b.round()
	r.Labels = append(r.Labels, c)
}

// Learn records a result that player got in private, such as a seer's or the Lady of the Lake's:
// that target is in set, as in "evil" or "not werewolf". It leaves no trace in the game's [Record].
func (b *Builder) Learn(player, target, set string) *Builder {
	return b.do(func() {
		f := Finding{Result: b.result(player, target, set), Round: len(b.game.Rounds)}
		if !b.open {
			f.Round++
		}
		b.checkResult(f.Result)
		b.proves(f.Fact())
		b.game.Findings = append(b.game.Findings, f)
	})
}

// Report records a result that speaker says they got. Only the evil lie about one.
func (b *Builder) Report(speaker, target, set string) *Builder {
	return b.do(func() {
		result := b.result(speaker, target, set)
		b.checkResult(result)
		b.acts(result.Player, "speaks")
		r := b.round()
		r.Reports = append(r.Reports, Report{Result: result})
	})
}

func (b *Builder) result(player, target, set string) Result {
	result := Result{Player: b.seat(player), Target: b.seat(target)}
	result.Set, result.Not = b.set(set)
	return result
}

// checkResult warns of a result such as "villager", by which people mean "no werewolf", if it rules out more than that.
func (b *Builder) checkResult(r Result) {
	board := b.game.Board
	role := board.Role(r.Set)
	if r.Not || role < 0 || board.Roles[role].Evil || solver.CardOf(r.Set).Name == "" || board.Roles[role].Power() != solver.NoPower {
		return
	}
	for _, other := range board.Roles {
		if power := other.Power(); other.Count > 0 && !other.Evil && power != solver.NoPower && power != solver.Seer && power != solver.Investigator {
			b.warn(nightGame, fmt.Sprintf(`this result says that %s has the card %s, and so is not the %s: if it only showed no killer, write "not %s"`,
				board.Players[r.Target], r.Set, other.Name, board.Killers()[0]))
			return
		}
	}
}
