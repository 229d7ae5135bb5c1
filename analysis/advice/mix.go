package advice

import (
	"math/rand/v2"

	"csp4sdg/solver"
)

// A Move is something that a player is asked to do.
type Move string

// The moves.
const (
	Propose Move = "propose" // pick the next team
	Vote    Move = "vote"    // approve or reject the record's last proposal; with nights, name a player to lynch
	Quest   Move = "quest"   // as a member of that team, play a fail card or not
	Shoot   Move = "shoot"   // name Merlin
	Check   Move = "check"   // as a seer or a cop, name a player by night
	Protect Move = "protect" // as a doctor or a bodyguard, name a player by night
	Kill    Move = "kill"    // as a killer, name the night's victim
)

// A Choice is one way to make a move.
type Choice struct {
	Move Move
	// Seats is the team that is picked, voted on or sent, or the player who is named.
	Seats solver.Seats
	// Yes is whether to approve the team, or to play a fail card.
	Yes bool
	// Chance is how often the policy makes this choice.
	Chance float64
	// Safe is the probability, to the chooser, that the team has too few evil players to fail the quest.
	Safe float64
	// Reason says why the likeliest choice is that, and GivesAway what a choice tells someone who knows
	// the policy. Only [Position.Advice] sets these three.
	Reason, GivesAway string
}

// A Mix is the choices that the policy may make for one move. Their chances add up to 1.
type Mix []Choice

// Draw returns one of the choices, each with its chance.
func (m Mix) Draw(random *rand.Rand) Choice {
	left := random.Float64()
	for _, c := range m {
		if left -= c.Chance; left < 0 {
			return c
		}
	}
	return m[len(m)-1]
}

// Chance returns the chance of a choice, which is 0 if it is not in the mix.
func (m Mix) Chance(seats solver.Seats, yes bool) float64 {
	for _, c := range m {
		if c.Seats == seats && c.Yes == yes {
			return c.Chance
		}
	}
	return 0
}
