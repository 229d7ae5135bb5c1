package simulate

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func (t *table) mafia(players int) {
	mafiosi := max(1, (players+1)/4)
	t.deal(append(slices.Repeat([]string{"mafia"}, mafiosi), slices.Repeat([]string{"bystander"}, players-mafiosi)...))
	for seat := range t.evil.All() {
		t.suspicion[seat] = 0.15 // a tell
	}
	alive := t.Board.Everyone()
	going := func() bool { return alive&t.evil != 0 && (alive&t.evil).Len() < (alive&^t.evil).Len() }
	for going() {
		victim := t.anyOf(alive &^ t.evil)
		t.round.Victims, t.round.Reveals = 1<<victim, []datasets.Reveal{{Seat: victim, Role: "bystander"}}
		if alive &^= 1 << victim; going() {
			t.day(alive)
			alive &^= t.round.Lynched
		}
		t.endRound()
	}
}

func (t *table) day(alive solver.Seats) {
	if t.fibber && len(t.Rounds) == 0 {
		t.claim(t.anyOf(alive&^t.evil), "mafia")
	}
	if t.chance(0.4) {
		t.claim(t.anyOf(alive), "bystander")
	}
	t.gossip(alive, "bystander", "mafia", solver.Mid)
	tally := make([]float64, len(t.Truth))
	for voter := range alive.All() {
		ranked := t.ranked(voter, alive)
		target := ranked[len(ranked)-1]
		t.round.Votes = append(t.round.Votes, datasets.Vote{Voter: voter, Target: target})
		tally[target] += 1 + t.Float64()/100 // so that a tie is not settled by seat
	}
	t.round.Lynched = 1 << slices.Index(tally, slices.Max(tally))
}
