package solver_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"csp4sdg/solver"
)

func paperConfigs() []solver.Config {
	var configs []solver.Config
	for _, s := range solver.Settings() {
		configs = append(configs, solver.Paper(s))
	}
	return configs
}

// avalonGame invents a game of 5 to 10 players, with the given number of proposals a quest, each
// voted on by all. The last team of a round goes on the quest, and fails if it can.
func avalonGame(seed uint64, n, rounds, proposals int) game {
	cards := []string{"merlin", "percival", "servant", "morgana", "assassin", "servant", "mordred", "servant", "servant", "oberon"}
	g := game{board: must(solver.NewBoard(players(n), cards[:n]...)), rounds: make([][]clue, rounds)}
	rng := rand.New(rand.NewPCG(seed, 0))
	truth := make(deal, n)
	for seat, card := range rng.Perm(n) {
		truth[seat] = &g.board.Roles[g.board.Role(cards[card])]
	}
	for t := range g.rounds {
		add := func(c solver.Constraint) { g.rounds[t] = append(g.rounds[t], clue{Constraint: c}) }
		var team solver.Seats
		for range proposals {
			team = solver.SeatsOf(rng.Perm(n)[:3]...)
			add(solver.HypoTeamGood(rng.IntN(n), team, solver.Strong))
			for voter := range n {
				set, tier := solver.Good, solver.Low
				if rng.IntN(2) == 0 {
					set, tier = solver.Evil, solver.Mid
				}
				for member := range (team &^ (1 << voter)).All() {
					add(solver.HypoRoleIn(voter, member, set, tier))
				}
			}
		}
		if truth.evilAmong(team) > 0 {
			add(solver.EvilAtLeast(team, 1))
		}
	}
	return g
}

// solveAll compiles a game and solves every round under the five settings.
func solveAll(b *testing.B, board *solver.Board, rounds [][]solver.Constraint) {
	m := must(solver.NewModel(board, rounds, paperConfigs()...))
	if err := m.Solve(solver.View{}, func(int, int, *solver.Posterior) {}); err != nil {
		b.Fatal(err)
	}
}

func perOp(b *testing.B) float64 { return float64(b.Elapsed()) / float64(b.N) }

// BenchmarkSolve reports how many times faster the solver is than the plain enumerator.
func BenchmarkSolve(b *testing.B) {
	for _, n := range []int{5, 7, 10} {
		b.Run(fmt.Sprint(n, "-players"), func(b *testing.B) {
			g := avalonGame(1, n, 5, 2)
			start, runs := time.Now(), 0
			for ; time.Since(start) < time.Second; runs++ {
				for t := range g.rounds {
					for _, config := range paperConfigs() {
						plainSolve(g, t+1, config)
					}
				}
			}
			plain, rounds := float64(time.Since(start))/float64(runs), g.constraints()
			b.ReportAllocs()
			for b.Loop() {
				solveAll(b, g.board, rounds)
			}
			b.ReportMetric(plain/perOp(b), "x-plain")
		})
	}
}

// BenchmarkConstraints reports the cost of ten and a hundred times the constraints.
func BenchmarkConstraints(b *testing.B) {
	var base float64
	for _, times := range []int{1, 10, 100} {
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			g := avalonGame(1, 10, 5, 2*times)
			rounds := g.constraints()
			for b.Loop() {
				solveAll(b, g.board, rounds)
			}
			if times == 1 {
				base = perOp(b)
			}
			b.ReportMetric(perOp(b)/base, "x-1x")
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if err := tooLarge(); !errors.Is(err, solver.ErrTooLarge) {
			b.Fatal(err)
		}
	}
}
