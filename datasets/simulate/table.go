package simulate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

var names = []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"}

// A table is a game being played.
type table struct {
	*datasets.Game
	*rand.Rand
	round     datasets.Round
	evil      solver.Seats
	shown     []solver.Seats // by seat
	suspicion []float64      // by seat: how bad the table thinks they look
	messages  int
	fibber    bool // whether a good player will claim a false role
}

func (t *table) deal(cards []string) {
	t.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	players := make([]string, len(cards))
	for seat := range players {
		players[seat] = names[seat%len(names)]
		if lap := seat / len(names); lap > 0 {
			players[seat] += fmt.Sprint(lap + 1)
		}
	}
	// Neither call can fail: the cards are standard, and there is one a player.
	t.Board, _ = solver.NewBoard(players, cards...)
	t.Truth = cards
	t.evil, t.suspicion = t.Evil(), make([]float64, len(cards))
	for seat := range cards {
		view, _ := t.Board.View(seat, cards)
		t.shown = append(t.shown, view.Shown)
	}
}

func (t *table) chance(p float64) bool { return t.Float64() < p }

func (t *table) endRound() {
	t.Rounds, t.round = append(t.Rounds, t.round), datasets.Round{}
}

// distrust is how much seat would like to keep other off a team, or out of the game.
func (t *table) distrust(seat, other int) float64 {
	d := t.suspicion[other] + t.Float64()
	switch {
	case seat == other:
		return -10
	case !t.shown[seat].Has(other):
		return d
	case t.Truth[seat] == "merlin":
		return d + 0.7
	case t.evil.Has(seat):
		return d - 0.5
	}
	return d
}

// ranked returns the seats in among, from the one that seat trusts most to the one it trusts least.
func (t *table) ranked(seat int, among solver.Seats) []int {
	seats, distrust := slices.Collect(among.All()), make([]float64, len(t.Truth))
	for _, other := range seats {
		distrust[other] = t.distrust(seat, other)
	}
	slices.SortStableFunc(seats, func(a, b int) int { return cmp.Compare(distrust[a], distrust[b]) })
	return seats
}

func (t *table) anyOf(seats solver.Seats) int {
	return slices.Collect(seats.All())[t.IntN(seats.Len())]
}

// say adds a message with its label.
func (t *table) say(c solver.Constraint, format string, args ...any) {
	t.messages++
	c.Source, c.Ref = solver.FromChat, t.messages
	t.round.Chat = append(t.round.Chat, datasets.Message{ID: t.messages, Speaker: c.Speaker, Text: fmt.Sprintf(format, args...)})
	t.round.Labels = append(t.round.Labels, c)
}

func (t *table) claim(seat int, role string) {
	t.say(solver.AssertRoleIs(seat, role), "I am %s.", role)
}

// gossip lets each speaker accuse, suspect or trust another, with the given words for the two sides.
func (t *table) gossip(speakers solver.Seats, good, evil string, trust solver.Tier) {
	for seat := range speakers.All() {
		ranked := t.ranked(seat, speakers&^(1<<seat))
		best, worst := ranked[0], ranked[len(ranked)-1]
		switch mood := t.Float64(); {
		case mood < 0.03:
			t.say(solver.AssertRoleIn(seat, worst, evil), "%s is %s.", t.Board.Players[worst], evil)
		case mood < 0.5:
			t.say(solver.HypoRoleIn(seat, worst, evil, solver.Mid), "I think %s is %s.", t.Board.Players[worst], evil)
		case mood < 0.7:
			t.say(solver.HypoRoleIn(seat, best, good, trust), "I trust %s.", t.Board.Players[best])
		}
	}
}
