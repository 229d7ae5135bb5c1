package features

import "csp4sdg/solver"

// A statement is what an assertion or a hypothesis says, however firmly.
type statement struct {
	speaker int
	act     string
	about   solver.Seats
}

// talk observes the assertions and hypotheses that players voiced. Assertions are evidence like any
// other here: players lie, so none is worth wA. A statement counts once a round.
func (o *observer) talk(round int, constraints []solver.Constraint) {
	for _, c := range constraints {
		if o.claimsPower(c) {
			continue
		}
		t, s := o.meaning(c)
		if o.without(t) {
			continue
		}
		before := o.heard[s]
		o.heard[s] = round
		if before == round || s.about == 0 || before > 0 && t == naming {
			continue
		}
		if c.Speaker == solver.Nobody && t != naming {
			o.hearsay(s)
			continue
		}
		g := groups{others: s.about}
		if t == day {
			g[others] &^= Seat(s.speaker)
		}
		o.begin(t, s.act, s.speaker, g)
		if t != naming {
			o.when(saidBefore, before > 0)
			o.when("asserted", c.Kind() == solver.Assertion)
			o.when("of a team", s.about.Len() > 1)
			o.dayCues()
		}
	}
}

// hearsay observes an opinion that is nobody's as the same words from each other player, all of
// them together as loud as one.
func (o *observer) hearsay(s statement) {
	t, speakers := opinion, Everyone(o.players)&^s.about
	if o.Family != AvalonFamily {
		t = day
	}
	for speaker := range speakers.All() {
		o.begin(t, s.act, speaker, groups{others: s.about})
		for i := range o.cues[o.from:] {
			o.cues[o.from+i].strength /= float32(speakers.Len())
		}
	}
}

// meaning says what a soft constraint amounts to.
func (o *observer) meaning(c solver.Constraint) (*Topic, statement) {
	about, k := Seat(c.Target), Servant
	switch r := o.Board.Role(c.Set); {
	case c.Type == solver.TypeAssertTeamGood || c.Type == solver.TypeHypoTeamGood:
		about = c.Team
	case r >= 0:
		k = o.Family.KindOf(o.Board.Roles[r])
	case c.Set == solver.Evil:
		k = Minion
	}
	evil, own := IsEvil.Has(k), about == Seat(c.Speaker)
	t, act := opinion, either(evil, "accuses", "vouches for")
	switch {
	case o.Family != AvalonFamily && own:
		t, act = day, either(evil, "claims to be evil", "claims to be good")
	case o.Family != AvalonFamily:
		t = day
	case own || k == Merlin || k == Percival:
		role := [...]string{Servant: "good", Merlin: "Merlin", Percival: "Percival", Minion: "evil"}[min(k, Minion)]
		t, act = naming, either(own, "claims to be ", "calls another ")+role
	}
	if !own {
		about &^= Seat(c.Speaker)
	}
	return t, statement{c.Speaker, act, about}
}
