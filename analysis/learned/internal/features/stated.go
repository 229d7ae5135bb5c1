package features

import (
	"cmp"
	"math"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// No corpus labels enough claims to a power, or reported results, to fit their weights. So their
// likelihoods are stated here, as the chance of the act given the speaker's role.
const (
	claimByHolder     = 0.8  // the seer says so
	claimByAccomplice = 0.4  // the possessed or a traitor poses as the seer
	claimByEvil       = 0.15 // any other evil player does
	claimByGood       = 0.02 // a slip, a bluff or a misread message

	honestReport = 0.98 // a good player who got a result reports it truly
	otherReport  = 0.5  // anyone else is as likely to say either
)

// A claim is a player's word that they have one of some roles with a power. It counts from its round
// on and, if it is only implied by a report, until they name a role.
type claim struct {
	round, until int
	speaker      int
	roles        solver.RoleSet
}

// A report is a player's word that a result showed target to have one of some roles. It counts from its
// round on, until they narrow it.
type report struct {
	round, until    int
	speaker, target int
	roles           solver.RoleSet
}

// Stated is the part of the likelihood that is not fitted.
type Stated struct {
	game    *Game
	claims  []claim
	reports []report
	// The board's roles of these sorts. With no investigator, any good player may get a result, as from the Lady of the Lake.
	good, evil, accomplices, investigators solver.RoleSet
}

// Stated returns the claims to a power and the reports that were made in the game.
func (g *Game) Stated() *Stated {
	s := &Stated{game: g, good: g.RolesOf(IsGood), evil: g.RolesOf(IsEvil)}
	s.accomplices = g.rolesWhere(func(r solver.Role) bool { return werewolfFamily.KindOf(r) == Accomplice })
	s.investigators = g.rolesWhere(func(r solver.Role) bool {
		return g.Family != AvalonFamily && r.Count > 0 && !r.Evil && (r.Power() == solver.Seer || r.Power() == solver.Investigator)
	})
	for t, said := range g.said {
		for _, c := range said {
			if g.claimsPower(c) {
				s.addClaim(t, c.Speaker, s.rolesIn(c.Set))
			}
		}
		for _, result := range g.Record.Rounds[t].Reports {
			s.addReport(t, result.Result)
		}
	}
	return s
}

// claimsPower reports whether c is its speaker's claim to a good role that few players have, in a
// game of nights. Avalon's claims are fitted.
func (g *Game) claimsPower(c solver.Constraint) bool {
	if g.Family == AvalonFamily || c.Speaker == solver.Nobody || c.Target != c.Speaker || solver.CardOf(c.Set).Power == solver.NoPower {
		return false
	}
	r := g.Board.Role(c.Set)
	return r >= 0 && !g.Board.Roles[r].Evil && 2*g.Board.Roles[r].Count < g.Counts.Count(IsGood)
}

// addClaim adds a claim, unless it repeats an earlier one.
func (s *Stated) addClaim(round, speaker int, role solver.RoleSet) {
	for i := range s.claims {
		c := &s.claims[i]
		switch {
		case c.speaker != speaker || c.until <= round:
		case c.roles.Len() > 1:
			c.until = round
		case c.roles == role:
			return
		}
	}
	s.claims = append(s.claims, claim{round, math.MaxInt, speaker, role})
}

// addReport adds a report, unless the speaker has said as much before. To report is to claim a role that gets results.
func (s *Stated) addReport(round int, result datasets.Result) {
	roles := s.rolesIn(result.Set)
	if result.Not {
		roles = (s.good | s.evil) &^ roles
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
	s.reports = append(s.reports, report{round, math.MaxInt, result.Player, result.Target, roles})
	if s.investigators != 0 && !slices.ContainsFunc(s.claims, func(c claim) bool { return c.speaker == result.Player }) {
		s.claims = append(s.claims, claim{round, math.MaxInt, result.Player, s.investigators})
	}
}

func (s *Stated) Empty() bool { return len(s.claims)+len(s.reports) == 0 }

// Terms returns the likelihood of what was claimed and reported, as the terms that each round adds.
func (s *Stated) Terms() [][]solver.Term {
	rounds := make([][]solver.Term, len(s.game.said))
	add := func(round, until int, terms []solver.Term) {
		rounds[round] = append(rounds[round], terms...)
		if until >= len(rounds) {
			return
		}
		for _, t := range terms {
			t.Log = -t.Log
			rounds[until] = append(rounds[until], t)
		}
	}
	for _, c := range s.claims {
		add(c.round, c.until, s.claimTerms(c))
	}
	for _, r := range s.reports {
		add(r.round, r.until, s.reportTerms(r))
	}
	return rounds
}

func (s *Stated) claimTerms(c claim) []solver.Term {
	return []solver.Term{
		ifHolds(c.speaker, c.roles, claimByHolder),
		ifHolds(c.speaker, s.accomplices, claimByAccomplice),
		ifHolds(c.speaker, s.evil&^s.accomplices, claimByEvil),
		ifHolds(c.speaker, s.good&^c.roles, claimByGood),
	}
}

func (s *Stated) reportTerms(r report) []solver.Term {
	all := s.good | s.evil
	informed := cmp.Or(s.investigators, s.good)
	terms := []solver.Term{ifHolds(r.speaker, all&^informed, otherReport)}
	if informed == 0 {
		return terms
	}
	for _, t := range []solver.Term{ifHolds(r.target, r.roles, honestReport), ifHolds(r.target, all&^r.roles, 1-honestReport)} {
		t.Actor = r.speaker
		t.ActorRoles = informed
		terms = append(terms, t)
	}
	return terms
}

// ifHolds returns the term that multiplies a score by chance, if seat has one of roles.
func ifHolds(seat int, roles solver.RoleSet, chance float64) solver.Term {
	return solver.Term{Team: Seat(seat), Roles: roles, Least: 1, Log: math.Log(chance)}
}

// rolesIn returns the roles that a side or a role stands for.
func (s *Stated) rolesIn(set string) solver.RoleSet {
	switch set {
	case solver.Evil:
		return s.evil
	case solver.Good:
		return s.good
	}
	return s.game.rolesWhere(func(r solver.Role) bool { return r.Name == set })
}
