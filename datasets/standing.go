package datasets

import (
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// A Standing says how a game stands after its last event.
type Standing struct {
	// Over is set once no quest, night or day is left. Why says why, as in "three quests failed".
	Over bool
	Why  string
	// Winner is solver.Good or solver.Evil, or empty if the game goes on or its winner is not known.
	Winner string
	// ShotDue is set when good has won three quests and the assassin has yet to shoot at Merlin.
	ShotDue bool

	// Succeeded and Failed count quests, and Rejections the teams voted down since the last one.
	Succeeded, Failed, Rejections int
	// Quest is the number of the quest to come, from 1, TeamSize how many go on it, and
	// FailsRequired how many cards fail it. The last two are 0 if there is no such quest.
	Quest, TeamSize, FailsRequired int
}

// String says whether the game is over, why, and who has won.
func (s Standing) String() string {
	switch {
	case !s.Over:
		return "the game goes on"
	case s.ShotDue:
		return "the game is over but for the assassin's shot: " + s.Why
	case s.Winner == "":
		return "the game is over: " + s.Why
	}
	return "the game is over: " + s.Why + ", so " + s.Winner + " has won"
}

// Standing returns how the game stands, as far as the whole table can tell.
func (r *Record) Standing() Standing {
	if r.Family() != solver.Avalon {
		return r.nightStanding()
	}
	var score avalon.Score
	for t := range r.Rounds {
		score = r.Rounds[t].after(score, len(r.Board.Players))
	}
	s := Standing{Succeeded: score.Succeeded, Failed: score.Failed, Rejections: score.Rejections}
	s.Winner, s.Why = score.Winner()
	switch {
	case len(r.Rounds) > 0 && r.Rounds[len(r.Rounds)-1].Assassination:
		s.Over = true
		s.Winner, s.Why = "", "the assassin has shot"
	case s.Winner == solver.Good && r.Board.WithPower(solver.Merlin) >= 0:
		s.Over, s.ShotDue = true, true
		s.Winner = ""
	case s.Winner != "":
		s.Over = true
	default:
		s.Quest = r.nextQuest()
		s.TeamSize = avalon.TeamSize(s.Quest, len(r.Board.Players))
		if s.TeamSize > 0 {
			s.FailsRequired = avalon.FailsRequired(s.Quest, len(r.Board.Players))
		}
	}
	return s
}

// Standing is [Record.Standing], but knows of the assassin's shot, and whether it hit if the
// target's role is recorded or was shown.
func (g *Game) Standing() Standing {
	s := g.Record.Standing()
	if g.Shot == nil {
		return s
	}
	s = Standing{Over: true, Why: "the assassin has shot", Succeeded: s.Succeeded, Failed: s.Failed}
	var role string
	if g.Shot.Target < len(g.Truth) {
		role = g.Truth[g.Shot.Target]
	}
	for t := range g.Rounds {
		for _, shown := range g.Rounds[t].Reveals {
			if shown.Seat == g.Shot.Target && g.Board.Role(shown.Role) >= 0 {
				role = shown.Role
			}
		}
	}
	if solver.CardOf(role).Power == solver.Merlin {
		s.Winner, s.Why = solver.Evil, "the assassin shot Merlin"
	} else if role != "" {
		s.Winner, s.Why = solver.Good, "the assassin missed Merlin"
	}
	return s
}

// after returns the score once the round's votes and quest are counted.
func (r *Round) after(score avalon.Score, players int) avalon.Score {
	if r.Quest != nil {
		return score.AfterQuest(r.Quest.Failed)
	}
	score.Rejections = 0
	for _, p := range r.Proposals {
		score = score.AfterVote(avalon.Passes(p.Rejected.Len(), players))
	}
	return score
}

// nextQuest returns the number of the quest to come. A round of events with no quest yet is in progress.
func (r *Record) nextQuest() int {
	n := len(r.Rounds)
	if n > 0 && r.Rounds[n-1].Quest == nil && len(r.Rounds[n-1].Given) == 0 {
		return n
	}
	return n + 1
}
