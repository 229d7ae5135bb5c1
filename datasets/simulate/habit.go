package simulate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Habit returns one of the simulator's players, who follows a few noisy habits and infers nothing.
func Habit(random *rand.Rand) Player { return habit{Rand: random} }

type habit struct {
	*rand.Rand
	// tells holds the seats that look a little worse to everyone.
	tells solver.Seats
	// spared holds seats that it will not shoot, besides those it was shown.
	spared solver.Seats
}

func (h habit) chance(p float64) bool { return h.Float64() < p }

func (h habit) anyOf(seats solver.Seats) int { return slices.Collect(seats.All())[h.IntN(seats.Len())] }

func (t Turn) evil() bool { return t.Record.Board.Roles[t.Record.Board.Role(t.View.Role)].Evil }

// suspicion is how bad seat looks to the table.
func (h habit) suspicion(record *datasets.Record, seat int) (s float64) {
	if h.tells.Has(seat) {
		s = 0.15
	}
	for i := range record.Rounds {
		if q := record.Rounds[i].Quest; q != nil && q.Team.Has(seat) {
			s += (float64(2*q.Fails) - 0.6) / float64(q.Team.Len())
		}
	}
	return s
}

// distrust is how much the player would like to keep other off a team, or out of the game.
func (h habit) distrust(t Turn, other int) float64 {
	d := h.suspicion(t.Record, other) + h.Float64()
	switch {
	case t.View.Seat == other:
		return -10
	case !t.View.Shown.Has(other):
		return d
	case solver.CardOf(t.View.Role).Power == solver.Merlin:
		return d + 0.7
	case t.evil():
		return d - 0.5
	}
	return d
}

// ranked returns the seats in among, from the one that the player trusts most to the one it trusts least.
func (h habit) ranked(t Turn, among solver.Seats) []int {
	seats, distrust := slices.Collect(among.All()), make([]float64, len(t.Record.Board.Players))
	for _, other := range seats {
		distrust[other] = h.distrust(t, other)
	}
	slices.SortStableFunc(seats, func(a, b int) int { return cmp.Compare(distrust[a], distrust[b]) })
	return seats
}

func (h habit) leastTrusted(t Turn, among solver.Seats) int { return h.ranked(t, among)[among.Len()-1] }

func (h habit) Propose(_ context.Context, t Turn, size int) (solver.Seats, error) {
	return solver.SeatsOf(h.ranked(t, t.Record.Board.Everyone())[:size]...), nil
}

// Vote always approves the fifth team, since refusing it loses the game.
func (h habit) Vote(_ context.Context, t Turn, team solver.Seats) (bool, error) {
	b, approval := t.Record.Board, 0.9
	if t.evil() {
		if team&(t.View.Shown|1<<t.View.Seat) == 0 {
			approval = 0.35
		}
	} else if doubts := h.ranked(t, b.Everyone())[len(b.Players)-2:]; team&solver.SeatsOf(doubts...) != 0 {
		approval = 0.35
	}
	proposals := t.Record.Rounds[len(t.Record.Rounds)-1].Proposals
	return len(proposals) == 5 || proposals[len(proposals)-1].Leader == t.View.Seat || h.chance(approval), nil
}

func (h habit) Fail(_ context.Context, t Turn, _ solver.Seats) (bool, error) {
	return h.chance(min(0.9, 0.3+0.2*float64(len(t.Record.Rounds)-1))), nil
}

// Shoot picks whoever most often refused a team with evil on it.
func (h habit) Shoot(_ context.Context, t Turn) (int, error) {
	evil := h.spared | t.View.Shown | 1<<t.View.Seat
	target, most := 0, -1.0
	for seat := range (t.Record.Board.Everyone() &^ evil).All() {
		sharpness := 3 * h.Float64()
		for _, round := range t.Record.Rounds {
			for _, p := range round.Proposals {
				if p.Rejected.Has(seat) && p.Team&evil != 0 {
					sharpness++
				}
			}
		}
		if sharpness > most {
			target, most = seat, sharpness
		}
	}
	return target, nil
}
