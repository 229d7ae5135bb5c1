package datasets

import (
	"slices"

	"csp4sdg/datasets/internal/rules"
	"csp4sdg/solver"
)

// Dead returns whoever died in the round.
func (r *Round) Dead() solver.Seats { return r.Victims | r.DayDeaths | r.Lynched }

// Deaths returns the round with nothing but who died and how, and whether its night and day were played.
func (r *Round) Deaths() Round {
	return Round{Victims: r.Victims, Killed: r.Killed, DayDeaths: r.DayDeaths, Lynched: r.Lynched,
		QuietNight: r.QuietNight, QuietDay: r.DayPlayed() && r.Lynched == 0}
}

// Alive returns whoever has not died.
func (r *Record) Alive() solver.Seats {
	alive := r.Board.Everyone()
	for t := range r.Rounds {
		alive &^= r.Rounds[t].Dead()
	}
	return alive
}

// Dead returns whoever has died.
func (r *Record) Dead() solver.Seats { return r.Board.Everyone() &^ r.Alive() }

// NightOrDay reports whether the round has a death or a vote to lynch, even of nobody, and not just talk.
func (r *Round) NightOrDay() bool { return r.Dead() != 0 || r.nightPlayed() || r.DayPlayed() }

func (r *Round) nightPlayed() bool { return r.Killed != 0 || r.QuietNight }

// DayPlayed reports whether the round has a vote or a lynching, even of nobody.
// It takes no talk for play, since people talk on after the end.
func (r *Round) DayPlayed() bool { return r.Lynched != 0 || r.QuietDay || len(r.Votes) > 0 }

func (r *Record) nights() rules.Nights { return rules.NightsOn(r.Board, r.Ending() == Parity) }

// victim returns what it proves that the killers killed the player at seat.
func (r *Record) victim(seat int) []solver.Constraint {
	if r.Ruleset() == PaperRules {
		return []solver.Constraint{r.nights().Good(seat)}
	}
	return r.nights().NoKiller(seat)
}

// goingOn returns what follows from the nights and days that were played after the first death.
func (r *Record) goingOn() []rules.Presumption {
	if r.Ending() == Anytime || r.Family() == solver.Avalon {
		return nil
	}
	var plays []rules.Play
	var killed solver.Seats
	everyone := r.Board.Everyone()
	alive := everyone
	for t := range r.Rounds {
		round := &r.Rounds[t]
		if round.nightPlayed() && alive != everyone {
			// Whoever died but was not killed may have died before the night, as by a lynched hunter's shot.
			surely := alive &^ (round.Victims &^ round.Killed)
			plays = append(plays, rules.Play{Phase: rules.Phase{Round: t + 1, Night: true}, Alive: alive, SurelyAlive: surely})
		}
		alive &^= round.Victims
		if round.DayPlayed() && alive != everyone {
			plays = append(plays, rules.Play{Phase: rules.Phase{Round: t + 1}, Alive: alive, SurelyAlive: alive})
		}
		alive &^= round.Dead()
		killed |= round.Killed
	}
	return r.nights().GoingOn(plays, killed)
}

// NightConstraints returns, for each round, the hard constraints of its night and day: that a victim
// was no killer, and under [TableRules] that neither side had won yet. It is nil if nobody has died.
func (r *Record) NightConstraints() [][]solver.Constraint {
	if r.Dead() == 0 {
		return nil
	}
	rounds := make([][]solver.Constraint, len(r.Rounds))
	for t := range r.Rounds {
		round := &r.Rounds[t]
		for seat := range round.Killed.All() {
			for _, c := range r.victim(seat) {
				c.Source = solver.FromReveal
				shown := c.Type == solver.TypeRoleIs && slices.Contains(round.Reveals, Reveal{seat, c.Set})
				if !shown {
					rounds[t] = append(rounds[t], c)
				}
			}
		}
	}
	if r.Ruleset() == TableRules {
		for _, p := range r.goingOn() {
			t := p.Phase.Round - 1
			rounds[t] = append(rounds[t], p.Constraint)
		}
	}
	return rounds
}

// evidence returns what the table was shown in a game of nights.
func (r *Record) evidence() []solver.Constraint {
	var all []solver.Constraint
	for t := range r.Rounds {
		round := &r.Rounds[t]
		for seat := range round.Killed.All() {
			all = append(all, r.victim(seat)...)
		}
		for _, shown := range round.Reveals {
			all = append(all, solver.RoleIs(shown.Seat, shown.Role))
		}
		all = append(all, round.Given...)
	}
	return all
}

func constraintsOf(presumptions []rules.Presumption) []solver.Constraint {
	var all []solver.Constraint
	for _, p := range presumptions {
		all = append(all, p.Constraint)
	}
	return all
}

// An Overtime is a night or a day that was played although a side had won.
type Overtime struct {
	rules.Phase
	rules.Win
}

// Overtime returns the first one that the record shows, to someone with that view who also knows the
// facts. The paper's rules have none.
func (r *Record) Overtime(view solver.View, facts ...solver.Constraint) (Overtime, bool) {
	if r.Ruleset() == PaperRules {
		return Overtime{}, false
	}
	return r.overtime(view, facts)
}

func (r *Record) overtime(view solver.View, facts []solver.Constraint) (Overtime, bool) {
	presumed := r.goingOn()
	n := r.Board.Tenable(view, append(r.evidence(), facts...), constraintsOf(presumed))
	if n == len(presumed) {
		return Overtime{}, false
	}
	return Overtime{presumed[n].Phase, presumed[n].Else}, true
}

// nightStanding returns how a game of nights stands.
func (r *Record) nightStanding() Standing {
	if r.Dead() == 0 {
		return Standing{}
	}
	if late, ok := r.overtime(solver.View{}, nil); ok {
		return Standing{Over: true, Winner: late.Side, Why: late.How}
	}
	known := append(r.evidence(), constraintsOf(r.goingOn())...)
	win, over := r.nights().Over(known, r.Alive())
	return Standing{Over: over, Winner: win.Side, Why: win.How}
}
