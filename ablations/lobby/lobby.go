// Package lobby measures the exact solver and the sampler on invented games of growing size.
//
// Times differ from run to run, so this is no registered study: [Saved] returns a measurement kept as
// data, with its hardware, and [Measure] makes a new one. All else in it is the same on every run.
package lobby

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

// A Measurement is a set of trials made on one machine.
type Measurement struct {
	Version  int     `json:"version"`
	Hardware string  `json:"hardware"`
	Trials   []Trial `json:"trials"`
}

// A Trial is one [Game] solved both ways: every round, objectively, under the paper's hyp-ig.
type Trial struct {
	Board   string `json:"board"` // less its size
	Players int    `json:"players"`
	Seed    uint64 `json:"seed"`
	// Refused says that the game was too large to enumerate, so that it has no Error.
	Refused bool `json:"refused"`
	// Times are in seconds of processor time, summed over the cores.
	ExactSeconds float64 `json:"exact_seconds"`
	MCMCSeconds  float64 `json:"mcmc_seconds"`
	// The rest are the worst over all rounds and marginals. Error is the sampler's, against exact.
	Error  float64 `json:"error"`
	StdErr float64 `json:"std_err"`
	RHat   float64 `json:"r_hat"`
	ESS    float64 `json:"ess"`
}

//go:embed measured.json
var saved []byte

// Saved returns the measurement that docs/results.md reports.
func Saved() (*Measurement, error) {
	m := new(Measurement)
	return m, json.Unmarshal(saved, m)
}

// Measure solves the given number of games on each board. A board is a [datasets.StandardBoard], such
// as "avalon-8" or "werewolf", or "distinct-N" for [Distinct]. Nothing else may run in the program meanwhile.
func Measure(ctx context.Context, games int, boards ...string) (*Measurement, error) {
	if games < 1 || len(boards) == 0 {
		return nil, errors.New("a measurement needs at least one game and one board")
	}
	m := &Measurement{Version: 1, Hardware: fmt.Sprintf("%s/%s, %d cores, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())}
	trials := progress.Count(nil, "games", games*len(boards))
	defer trials.Close()
	for _, name := range boards {
		board, err := boardOf(name)
		if err != nil {
			return nil, err
		}
		for seed := range uint64(games) {
			t := Trial{Players: len(board.Players), Seed: seed, ESS: math.MaxFloat64}
			t.Board, _, _ = strings.Cut(name, "-")
			if err := t.run(ctx, Game(board, seed)); err != nil {
				return nil, fmt.Errorf("%s, game %d: %w", name, seed, err)
			}
			m.Trials = append(m.Trials, t)
			trials.Step()
		}
	}
	return m, nil
}

func boardOf(name string) (*solver.Board, error) {
	size, distinct := strings.CutPrefix(name, "distinct-")
	if !distinct {
		return datasets.StandardBoard(name)
	}
	n, err := strconv.Atoi(size)
	if err != nil || n < 2 || n > solver.MaxPlayers {
		return nil, fmt.Errorf("the board %s needs a size from 2 to %d", name, solver.MaxPlayers)
	}
	return Distinct(n), nil
}

func (t *Trial) run(ctx context.Context, g *datasets.Game) error {
	model, err := solver.NewModel(g.Board, analysis.Constraints(&g.Record), solver.Paper(solver.HypIG))
	if err != nil {
		return err
	}
	var exact [][]float64 // by round
	t.ExactSeconds = timed(func() {
		err = model.Solve(solver.View{}, func(_, _ int, p *solver.Posterior) { exact = append(exact, slices.Concat(p.Marginals...)) })
	})
	t.Refused = errors.Is(err, solver.ErrTooLarge)
	if err != nil && !t.Refused {
		return err
	}
	t.MCMCSeconds = timed(func() {
		err = solver.Sampler{Seed: t.Seed}.Solve(ctx, model, solver.View{}, func(round, _ int, p *solver.Posterior) {
			d := p.Diagnostics
			t.StdErr = max(t.StdErr, d.StdErr)
			t.RHat = max(t.RHat, min(d.RHat, math.MaxFloat64))
			t.ESS = min(t.ESS, d.ESS)
			if !t.Refused {
				for i, got := range slices.Concat(p.Marginals...) {
					t.Error = max(t.Error, math.Abs(got-exact[round][i]))
				}
			}
		})
	})
	return err
}

// timed returns the processor time of f. Unlike the time on the clock, it hardly depends on the number
// of cores, or on what else they are doing.
func timed(f func()) float64 {
	runtime.GC()
	start := ProcessorTime()
	f()
	return (ProcessorTime() - start).Seconds()
}
