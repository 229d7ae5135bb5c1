package features

import (
	"math"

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

// Stated is the part of the likelihood that is not fitted.
type Stated struct {
	game    *Game
	claims  []claim
	reports []report
	// The board's roles of these sorts. With no investigator, any good player may get a result, as from the Lady of the Lake.
	good, evil, accomplices, investigators solver.RoleSet
	// seers holds the investigators who check the living, as a medium does not.
	seers solver.RoleSet
}

// Stated returns the claims to a power and the reports that were made in the game.
func (g *Game) Stated() *Stated {
	s := &Stated{game: g, good: g.RolesOf(IsGood), evil: g.RolesOf(IsEvil)}
	s.accomplices = g.rolesWhere(func(r solver.Role) bool { return werewolfFamily.KindOf(r) == Accomplice })
	s.investigators = g.rolesWhere(func(r solver.Role) bool {
		return g.Family != AvalonFamily && r.Count > 0 && !r.Evil && (r.Power() == solver.Seer || r.Power() == solver.Investigator)
	})
	s.seers = s.investigators & g.rolesWhere(func(r solver.Role) bool { return solver.CardOf(r.Name).Checks })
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
	for _, c := range s.firstClaims() {
		// Until the vote, a rival may yet speak up.
		closed := c.round
		if !s.game.Record.Rounds[c.round].DayPlayed() {
			closed++
		}
		if closed < len(rounds) {
			add(closed, math.MaxInt, s.silenceTerms(c))
		}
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

// firstClaims returns the first claim to each role.
func (s *Stated) firstClaims() (first []claim) {
	var claimed solver.RoleSet
	for _, c := range s.claims {
		if c.roles.Len() == 1 && c.roles&claimed == 0 {
			claimed |= c.roles
			first = append(first, c)
		}
	}
	return first
}

// silenceTerms returns the likelihood that the living let the day of the first claim to a role go by with none of
// their own. They had the same chances as those who spoke, so a claim gains by having no rival.
func (s *Stated) silenceTerms(first claim) (terms []solver.Term) {
	var rivals, claimants solver.Seats
	for _, c := range s.claims {
		if c.round > first.round {
			break
		}
		claimants |= Seat(c.speaker)
		if c.roles&first.roles != 0 {
			rivals |= Seat(c.speaker)
		}
	}
	for seat := range (s.livingOn(first.round) &^ rivals).All() {
		terms = append(terms, ifHolds(seat, first.roles, 1-claimByHolder))
		if first.roles&s.seers != 0 && !claimants.Has(seat) {
			terms = append(terms, ifHolds(seat, s.accomplices, 1-claimByAccomplice))
		}
	}
	return terms
}

// livingOn returns who is alive as a round's day begins.
func (s *Stated) livingOn(round int) solver.Seats {
	record := s.game.Record
	return record.Until(round).Alive() &^ record.Rounds[round].Victims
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
