package lobby

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Every game has this many rounds, and this many constraints for each player.
const rounds, perPlayer = 5, 15

// Game invents a game on a valid board that has a good role: five rounds, and 15 constraints for each
// player. About one in 25 is a failed quest and one in six an assertion. Good players claim their own
// roles and evil ones a good role, so claims have rivals, and the first two always are.
func Game(board *solver.Board, seed uint64) *datasets.Game {
	rng, n := rand.New(rand.NewPCG(seed, uint64(len(board.Players)))), len(board.Players)
	g := &datasets.Game{Record: datasets.Record{Corpus: "simulated-lobby", ID: fmt.Sprint(seed), Board: board, Rounds: make([]datasets.Round, rounds)}}
	var good []string
	for _, r := range board.Roles {
		g.Truth = append(g.Truth, slices.Repeat([]string{r.Name}, r.Count)...)
		if !r.Evil {
			good = append(good, r.Name)
		}
	}
	rng.Shuffle(n, func(i, j int) { g.Truth[i], g.Truth[j] = g.Truth[j], g.Truth[i] })
	t := talk{rng, board, g.Evil(), slices.Clone(g.Truth)}
	for seat := range t.evil.All() {
		t.claims[seat] = good[rng.IntN(len(good))]
	}
	var said []solver.Constraint
	if liars := slices.Collect(t.evil.All()); len(liars) > 0 {
		role := t.claims[liars[0]]
		said = append(said, solver.AssertRoleIs(liars[0], role), solver.AssertRoleIs(max(0, slices.Index(g.Truth, role)), role))
	}
	for len(said) < perPlayer*n {
		said = append(said, t.next())
	}
	for i, c := range said {
		round := &g.Rounds[i*rounds/len(said)]
		round.Given = append(round.Given, c)
	}
	return g
}

type talk struct {
	rng    *rand.Rand
	board  *solver.Board
	evil   solver.Seats
	claims []string // by seat
}

func (t talk) next() solver.Constraint {
	rng, n := t.rng, len(t.claims)
	speaker, target := rng.IntN(n), rng.IntN(n)
	team := solver.SeatsOf(rng.Perm(n)[:min(n, 3+rng.IntN(2))]...)
	// Players read a side rightly three times in four, and the evil say the opposite.
	side := solver.Good
	if read := t.evil.Has(target) != (rng.IntN(4) == 0); read != t.evil.Has(speaker) {
		side = solver.Evil
	}
	percent := rng.IntN(100)
	spies := (team & t.evil).Len()
	switch {
	case percent < 5 && spies > 0:
		return solver.EvilAtLeast(team, 1+rng.IntN(spies))
	case percent < 14:
		return solver.AssertRoleIs(speaker, t.claims[speaker])
	case percent < 18:
		return solver.AssertRoleIn(speaker, target, side)
	case percent < 20:
		return solver.AssertTeamGood(speaker, team)
	case percent < 35:
		return solver.HypoTeamGood(speaker, team, solver.Strong)
	case percent < 45:
		return solver.HypoRoleIn(speaker, target, t.board.Roles[rng.IntN(len(t.board.Roles))].Name, solver.Mid)
	}
	return solver.HypoRoleIn(speaker, target, side, solver.Low)
}

// Distinct returns a board of n players with n different roles, a quarter of them evil.
func Distinct(n int) *solver.Board {
	b := &solver.Board{}
	for i := range n {
		b.Players = append(b.Players, fmt.Sprint("P", i+1))
		b.Roles = append(b.Roles, solver.Role{Name: fmt.Sprint("role_", i+1), Count: 1, Evil: i >= n-(n+2)/4})
	}
	return b
}
