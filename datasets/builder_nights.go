package datasets

import (
	"fmt"
	"slices"

	"csp4sdg/solver"
)

// Kill records who was killed in the night, if anyone was. That shows that they were no killer, and
// under [PaperRules] that they were good. A night starts a new round, if this one has had a day.
func (b *Builder) Kill(victims ...string) *Builder {
	return b.do(func() {
		seats := b.dieByNight(victims)
		r := b.played(true)
		r.Killed |= seats
		r.QuietNight = r.QuietNight || seats == 0
		for seat := range seats.All() {
			for _, c := range b.game.victim(seat) {
				b.proves(c)
			}
		}
		for _, shown := range b.game.ShownByKill(seats) {
			r.reveal(shown)
		}
	})
}

// ShownByKill returns the reveals that [Builder.Kill] adds for victims, on a board where their death gives their role or side.
func (r *Record) ShownByKill(victims solver.Seats) []Reveal {
	var shown []Reveal
	for seat := range victims.All() {
		for _, c := range r.victim(seat) {
			if c.Type == solver.TypeRoleIs {
				shown = append(shown, Reveal{seat, c.Set})
			}
		}
	}
	return shown
}

// Die is [Builder.Kill] for deaths in the night that say nothing of the victims' side.
func (b *Builder) Die(victims ...string) *Builder {
	return b.do(func() {
		if !b.whole && b.round().DayBegun() {
			b.warn(anyGame, fmt.Sprintf(`a death by night starts round %d here: if it was by day write "dies by day", and if the day was over write "lynched: nobody" first`,
				len(b.game.Rounds)+1))
		}
		b.dieByNight(victims)
	})
}

// DayBegun reports whether anyone has spoken or voted in the round.
func (r *Round) DayBegun() bool {
	return r.DayPlayed() || len(r.Labels)+len(r.Chat)+len(r.Reports)+len(r.Examinations) > 0
}

func (b *Builder) dieByNight(victims []string) solver.Seats {
	if b.round().DayBegun() {
		b.endRound()
	}
	seats := b.bury(victims)
	b.round().Victims |= seats
	return seats
}

// DieByDay records deaths by day that are no lynching, and say nothing of the dead's side. The
// round goes on. Right after a lynching they belong to its day, as a lynched hunter's shot does.
func (b *Builder) DieByDay(players ...string) *Builder {
	return b.do(func() {
		if n := len(b.game.Rounds); n == 0 || b.game.Rounds[n-1].Lynched == 0 {
			b.round()
		}
		b.game.Rounds[len(b.game.Rounds)-1].DayDeaths |= b.bury(players)
	})
}

// Vote records voter's vote to lynch target.
func (b *Builder) Vote(voter, target string) *Builder {
	return b.do(func() {
		r := b.played(false)
		vote := Vote{Voter: b.seat(voter), Target: b.seat(target)}
		if b.err == nil && !b.whole && b.dead.Has(vote.Target) {
			b.fail(fmt.Errorf("%s is dead already: a day's votes go before its lynching", b.game.Board.Players[vote.Target]))
		}
		b.warn(questGame, noNights)
		b.acts(vote.Voter, "votes")
		r.Votes = append(r.Votes, vote)
	})
}

// Abstain records that voter voted to lynch nobody, which says nothing of anyone.
func (b *Builder) Abstain(voter string) *Builder {
	return b.do(func() {
		b.warn(questGame, noNights)
		b.acts(b.seat(voter), "votes")
		b.played(false).QuietDay = true
	})
}

// Lynch records who was voted out, if anyone was. It ends the round.
func (b *Builder) Lynch(players ...string) *Builder {
	return b.do(func() {
		r := b.played(false)
		r.Lynched |= b.bury(players)
		r.QuietDay = r.Lynched == 0
		b.endRound()
	})
}

func (b *Builder) bury(players []string) solver.Seats {
	seats := b.seats(players)
	// A round that is given whole may come from a log, and is taken as it is.
	if again := seats & b.dead; again != 0 && !b.whole {
		b.fail(fmt.Errorf("%s is dead already", b.game.Board.Names(again)[0]))
	}
	b.warn(questGame, noNights)
	b.dead |= seats
	b.last = b.line
	return seats
}

// Reveal records that player's role or side was shown to all, or one that they do not have, as in
// "not werewolf". That of a player who has just died by day belongs to the round of that day.
func (b *Builder) Reveal(player, role string) *Builder {
	return b.do(func() {
		shown := b.result(player, player, role)
		if n := len(b.game.Rounds); n == 0 || !(b.game.Rounds[n-1].Lynched | b.game.Rounds[n-1].DayDeaths).Has(shown.Target) {
			b.round()
		}
		r := &b.game.Rounds[len(b.game.Rounds)-1]
		b.proves(shown.Fact())
		if b.dead.Has(shown.Target) {
			b.last = b.line
		}
		if shown.Not {
			fact := shown.Fact()
			fact.Source = solver.FromReveal
			r.Given = append(r.Given, fact)
		} else {
			r.reveal(Reveal{shown.Target, shown.Set})
		}
	})
}

func (r *Round) reveal(shown Reveal) {
	if !slices.Contains(r.Reveals, shown) {
		r.Reveals = append(r.Reveals, shown)
	}
}
