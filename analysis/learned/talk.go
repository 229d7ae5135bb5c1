package learned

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
			g[others] &^= seat(s.speaker)
		}
		o.begin(t, s.act, s.speaker, g)
		if t != naming {
			o.when("said before", before > 0)
			o.when("asserted", c.Kind() == solver.Assertion)
			o.when("of a team", s.about.Len() > 1)
			o.dayCues()
		}
	}
}

// hearsay observes an opinion that is nobody's as the same words from each other player, all of
// them together as loud as one.
func (o *observer) hearsay(s statement) {
	t, speakers := opinion, everyone(o.players)&^s.about
	if o.family != avalonFamily {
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
func (o *observer) meaning(c solver.Constraint) (*topic, statement) {
	about, k := seat(c.Target), servant
	switch r := o.board.Role(c.Set); {
	case c.Type == solver.TypeAssertTeamGood || c.Type == solver.TypeHypoTeamGood:
		about = c.Team
	case r >= 0:
		k = o.family.kindOf(o.board.Roles[r])
	case c.Set == solver.Evil:
		k = minion
	}
	evil, own := isEvil.has(k), about == seat(c.Speaker)
	t, act := opinion, either(evil, "accuses", "vouches for")
	switch {
	case o.family != avalonFamily && own:
		t, act = day, either(evil, "claims to be evil", "claims to be good")
	case o.family != avalonFamily:
		t = day
	case own || k == merlin || k == percival:
		role := [...]string{servant: "good", merlin: "Merlin", percival: "Percival", minion: "evil"}[min(k, minion)]
		t, act = naming, either(own, "claims to be ", "calls another ")+role
	}
	if !own {
		about &^= seat(c.Speaker)
	}
	return t, statement{c.Speaker, act, about}
}
