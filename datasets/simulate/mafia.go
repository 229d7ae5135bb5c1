package simulate

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// mafia plays nights and days until the mafia are gone, or are half of the living.
func (t *table) mafia(players int) {
	mafiosi := max(1, (players+1)/4)
	t.deal(append(slices.Repeat([]string{"mafia"}, mafiosi), slices.Repeat([]string{"bystander"}, players-mafiosi)...))
	evil, alive := t.Evil(), t.Board.Everyone()
	t.tells = evil
	going := func() bool { return alive&evil != 0 && (alive&evil).Len() < (alive&^evil).Len() }
	for going() {
		victim := t.anyOf(alive &^ evil)
		t.Rounds = append(t.Rounds, datasets.Round{Victims: 1 << victim, Reveals: []datasets.Reveal{{Seat: victim, Role: "bystander"}}})
		alive &^= 1 << victim
		if going() {
			t.discuss(alive)
			alive &^= t.lynch(alive)
		}
	}
}

// discuss is the chat of a day.
func (t *table) discuss(alive solver.Seats) {
	if t.fibber && len(t.Rounds) == 1 {
		t.claim(t.anyOf(alive&^t.Evil()), "mafia")
	}
	if t.chance(0.4) {
		t.claim(t.anyOf(alive), "bystander")
	}
	t.gossip(alive, "bystander", "mafia", solver.Mid)
}

// lynch holds the day's vote, and returns whom it puts out.
func (t *table) lynch(alive solver.Seats) solver.Seats {
	round, tally := &t.Rounds[len(t.Rounds)-1], make([]float64, len(t.Truth))
	for voter := range alive.All() {
		target := t.leastTrusted(t.turn(voter), alive)
		round.Votes = append(round.Votes, datasets.Vote{Voter: voter, Target: target})
		tally[target] += 1 + t.Float64()/100 // so that a tie is not settled by seat
	}
	round.Lynched = 1 << slices.Index(tally, slices.Max(tally))
	return round.Lynched
}
