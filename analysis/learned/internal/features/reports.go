package features

import (
	"cmp"
	"math"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A report is a player's word that a result showed target to have one of some roles. It counts from its
// round on, until they narrow it.
type report struct {
	round, until    int
	speaker, target int
	roles           solver.RoleSet
	// informed holds the roles that could have got the result.
	informed solver.RoleSet
}

// addReport adds a report, unless it is no news. To report is to claim a role that gets results.
func (s *Stated) addReport(round int, result datasets.Result) {
	informed := s.investigators
	if s.livingOn(round).Has(result.Target) && !s.game.Record.Rounds[round].Lynched.Has(result.Target) {
		informed = cmp.Or(s.seers, informed)
	}
	if informed != 0 && !slices.ContainsFunc(s.claims, func(c claim) bool { return c.speaker == result.Player }) {
		s.claims = append(s.claims, claim{round, math.MaxInt, result.Player, informed})
	}
	roles := s.rolesIn(result.Set)
	if result.Not {
		roles = (s.good | s.evil) &^ roles
	}
	// A liar knows these as well as a seer does.
	if result.Target == result.Player || s.known(round, result.Target)&^roles == 0 {
		return
	}
	for i := range s.reports {
		r := &s.reports[i]
		switch {
		case r.speaker != result.Player || r.target != result.Target || r.until <= round:
		case r.roles&^roles == 0:
			return
		case roles&^r.roles == 0:
			r.until = round
		}
	}
	s.reports = append(s.reports, report{round, math.MaxInt, result.Player, result.Target, roles, cmp.Or(informed, s.good)})
}

// known returns the roles that kills and reveals leave a seat, as a round's day begins.
func (s *Stated) known(round, seat int) solver.RoleSet {
	roles := s.good | s.evil
	for t, r := range s.game.Record.Rounds[:round+1] {
		if r.Killed.Has(seat) {
			for _, killer := range s.game.Board.Killers() {
				roles &^= s.rolesIn(killer)
			}
		}
		for _, shown := range r.Reveals {
			if shown.Seat == seat && (t < round || r.Victims.Has(seat)) {
				roles &= s.rolesIn(shown.Role)
			}
		}
	}
	return roles
}

func (s *Stated) reportTerms(r report) []solver.Term {
	all := s.good | s.evil
	terms := []solver.Term{ifHolds(r.speaker, all&^r.informed, otherReport)}
	if r.informed == 0 {
		return terms
	}
	for _, t := range []solver.Term{ifHolds(r.target, r.roles, honestReport), ifHolds(r.target, all&^r.roles, 1-honestReport)} {
		t.Actor = r.speaker
		t.ActorRoles = r.informed
		terms = append(terms, t)
	}
	return terms
}
