package features

import (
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
	roles        []string
}

type report struct {
	datasets.Result
	round int
}

// Stated is the part of the likelihood that is not fitted.
type Stated struct {
	claims  []claim
	reports []report
	// The board's roles of these sorts. With no investigator, any good player may get a result, as from the Lady of the Lake.
	accomplices, investigators []string
}

// Stated returns the claims to a power and the reports that were made in the game.
func (g *Game) Stated() *Stated {
	s := &Stated{}
	for _, r := range g.Board.Roles {
		if werewolfFamily.KindOf(r) == Accomplice {
			s.accomplices = append(s.accomplices, r.Name)
		} else if g.Family != AvalonFamily && r.Count > 0 && !r.Evil && (r.Power() == solver.Seer || r.Power() == solver.Investigator) {
			s.investigators = append(s.investigators, r.Name)
		}
	}
	for t, said := range g.said {
		for _, c := range said {
			if g.claimsPower(c) {
				s.addClaim(t, c.Speaker, c.Set)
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
func (s *Stated) addClaim(round, speaker int, role string) {
	for i := range s.claims {
		c := &s.claims[i]
		switch {
		case c.speaker != speaker || c.until <= round:
		case len(c.roles) > 1:
			c.until = round
		case c.roles[0] == role:
			return
		}
	}
	s.claims = append(s.claims, claim{round, math.MaxInt, speaker, []string{role}})
}

// addReport adds a report, unless it repeats an earlier one. To report is to claim a role that gets results.
func (s *Stated) addReport(round int, result datasets.Result) {
	if slices.ContainsFunc(s.reports, func(r report) bool { return r.Result == result }) {
		return
	}
	s.reports = append(s.reports, report{result, round})
	if len(s.investigators) > 0 && !slices.ContainsFunc(s.claims, func(c claim) bool { return c.speaker == result.Player }) {
		s.claims = append(s.claims, claim{round, math.MaxInt, result.Player, s.investigators})
	}
}

func (s *Stated) Empty() bool { return len(s.claims)+len(s.reports) == 0 }

// Roles returns those that log tells apart.
func (s *Stated) Roles() (roles []string) {
	for _, c := range s.claims {
		roles = slices.Concat(roles, c.roles, s.accomplices)
	}
	for _, r := range s.reports {
		roles = append(slices.Concat(roles, s.investigators), r.Set)
	}
	slices.Sort(roles)
	return slices.Compact(roles)
}

// Log returns the logarithm of the likelihood of what was claimed and reported up to a round.
func (s *Stated) Log(round int, w solver.World) (sum float64) {
	for _, c := range s.claims {
		switch {
		case round < c.round || round >= c.until:
		case holding(w, c.roles...).Has(c.speaker):
			sum += math.Log(claimByHolder)
		case holding(w, s.accomplices...).Has(c.speaker):
			sum += math.Log(claimByAccomplice)
		case w.Evil().Has(c.speaker):
			sum += math.Log(claimByEvil)
		default:
			sum += math.Log(claimByGood)
		}
	}
	for _, r := range s.reports {
		switch {
		case round < r.round:
		case w.Evil().Has(r.Player) || len(s.investigators) > 0 && !holding(w, s.investigators...).Has(r.Player):
			sum += math.Log(otherReport)
		case holding(w, r.Set).Has(r.Target) != r.Not:
			sum += math.Log(honestReport)
		default:
			sum += math.Log(1 - honestReport)
		}
	}
	return sum
}

// holding returns the seats that are in any of the sets, each a role or a side.
func holding(w solver.World, sets ...string) (seats solver.Seats) {
	for _, set := range sets {
		switch set {
		case solver.Evil:
			seats |= w.Evil()
		case solver.Good:
			seats |= ^w.Evil()
		default:
			seats |= w.Holding(set)
		}
	}
	return seats
}
