package rules

import (
	"fmt"

	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// CheckTeam says why a team cannot be proposed for a quest, counted from 1, or else returns "".
func CheckTeam(score avalon.Score, quest int, team solver.Seats, players int) string {
	if _, how := score.Winner(); how != "" {
		return fmt.Sprintf("the game was over, since %s, yet play goes on", how)
	}
	if size := avalon.TeamSize(quest, players); size > 0 && team.Len() != size {
		return fmt.Sprintf("quest %d of %d players takes a team of %d, but this one has %d: is a name missing, or a quest?", quest, players, size, team.Len())
	}
	return ""
}

// CheckShot says why the assassin cannot shoot the target, or else returns "".
func CheckShot(b *solver.Board, score avalon.Score, assassin, target int) string {
	side, _ := score.Winner()
	switch {
	case b.WithPower(solver.Merlin) < 0:
		return "the board has no merlin to shoot at"
	case side != solver.Good:
		return "the assassin shoots, though good has not won three quests"
	case assassin == target:
		return b.Players[assassin] + " is the assassin, and must shoot another player"
	}
	return ""
}

// A Lady follows the Lady of the Lake. She is used once after each quest from the second on, and
// passes to whom she examines, who must not have held her.
type Lady struct {
	holder int
	held   solver.Seats
	usedAt int // the number of quests that had been played
}

// Pass notes that holder examines target after so many quests. It says why that cannot be, or else returns "".
func (l *Lady) Pass(b *solver.Board, holder, target, quests int) string {
	before := *l
	*l = Lady{holder: target, held: l.held | solver.SeatsOf(holder, target), usedAt: quests}
	switch {
	case quests < 2:
		return "the Lady of the Lake is first used after quest 2"
	case before.held != 0 && holder != before.holder:
		return fmt.Sprintf("%s has the Lady of the Lake, not %s", b.Players[before.holder], b.Players[holder])
	case before.held.Has(target) || target == holder:
		return b.Players[target] + " has held the Lady of the Lake, and cannot be examined"
	case before.usedAt == quests:
		return fmt.Sprintf("the Lady of the Lake has been used already since quest %d", quests)
	}
	return ""
}
