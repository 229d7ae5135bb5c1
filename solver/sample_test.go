package solver_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"csp4sdg/solver"
)

var sampledGames = flag.Int("sampled-games", 18, "the number of random games that the sampler is tested on")

// quick gives standard errors of about 0.005.
var quick = solver.Sampler{Moves: 1}

func sampleOne(t *testing.T, s solver.Sampler, b *solver.Board, config solver.Config, cs ...solver.Constraint) *solver.Posterior {
	t.Helper()
	after, err := s.Infer(t.Context(), b, [][]solver.Constraint{cs}, solver.View{}, config)
	if err != nil {
		t.Fatal(err)
	}
	return after[0]
}

// near fails unless the chains converged, and within four standard errors and a little of want.
func near(t *testing.T, p *solver.Posterior, player, set string, want float64) {
	t.Helper()
	if got, d := p.Of(player, set), p.Diagnostics; !(math.Abs(got-want) <= 4*d.StdErr+0.002) || d.Warning() != "" {
		t.Errorf("%s is %s with %.4f, want %.4f (standard error %.4f) %s", player, set, got, want, d.StdErr, d.Warning())
	}
}

func TestSamplerAgreesWithPlainEnumeration(t *testing.T) {
	type trial struct {
		game
		config solver.Config
	}
	trials := rapid.Custom(func(t *rapid.T) trial { return trial{drawGame(t, true), drawConfig(t)} })
	for i := range *sampledGames {
		g, s := trials.Example(i), quick
		if s.Seed = uint64(i); i%3 == 0 {
			s = s.Estimating()
		}
		for round, got := range must(s.Infer(t.Context(), g.board, g.constraints(), g.view, g.config)) {
			want, d := plainSolve(g.game, round+1, g.config), got.Diagnostics
			if off := distance(got.Marginals, want.Marginals); !(off <= 4*d.StdErr+0.003) || off > 0.03 || d.Warning() != "" {
				t.Errorf("game %d, round %d: off by %.4f, with a standard error of %.4f. %s", i, round+1, off, d.StdErr, d.Warning())
			}
			if off := distance(fromWorlds(got.Clone()), want.Marginals); !(off < 0.03) {
				t.Errorf("game %d, round %d: Worlds are off by %.4f", i, round+1, off)
			}
			if i%3 == 0 {
				continue // an estimate of p breaks ties
			}
			if off := distance(got.Best, want.Best); !(off < 0.1) {
				t.Errorf("game %d, round %d: Best is off by %.4f", i, round+1, off)
			}
			for seat, role := range got.Clone().MAP() {
				if want.Best[seat][g.board.Role(role)] == 0 {
					t.Errorf("game %d, round %d: %v is not a best world", i, round+1, got.MAP())
				}
			}
		}
	}
}

func TestSamplerNamesMinimalConflicts(t *testing.T) {
	games := rapid.Custom(func(t *rapid.T) game { return drawGame(t, false) })
	conflicts := 0
	for i := range *sampledGames {
		g, config := games.Example(i), solver.Paper(solver.Strict)
		_, want := solver.Infer(g.board, g.constraints(), g.view, config)
		if want == nil {
			continue
		}
		conflicts++
		_, err := quick.Infer(t.Context(), g.board, g.constraints(), g.view, config)
		if _, ok := errors.AsType[*solver.ConflictError](err); !ok || err.Error() != want.Error() {
			t.Errorf("game %d: got %v, want %v", i, err, want)
		}
	}
	if conflicts < 5 {
		t.Errorf("only %d of the games were infeasible", conflicts)
	}
}

// With claims alone a score is a product over seats, so sums over subsets of the roles give the
// exact marginals of a board that is far too large to enumerate.
func TestSamplerAgreesWithSubsetSums(t *testing.T) {
	const n, wA = 16, 30
	b, rng := distinct(n, 4), rand.New(rand.NewPCG(1, 2))
	var claims []solver.Constraint
	var factor [n][n]float64
	for seat := range n {
		copy(factor[seat][:], slices.Repeat([]float64{1}, n))
		for _, r := range []int{seat, rng.IntN(n), rng.IntN(n)} {
			claims, factor[seat][r] = append(claims, solver.AssertRoleIs(seat, b.Roles[r].Name)), factor[seat][r]*wA
		}
	}
	// head[set] sums the deals of set to the first seats, and tail[set] those of the rest to the others.
	const all = 1<<n - 1
	head, tail := make([]float64, all+1), make([]float64, all+1)
	head[0], tail[all] = 1, 1
	for set := range solver.Seats(all) {
		rest := all - 1 - set
		for r := range (all &^ set).All() {
			head[set|1<<r] += head[set] * factor[set.Len()][r]
		}
		for r := range (all &^ rest).All() {
			tail[rest] += tail[rest|1<<r] * factor[rest.Len()][r]
		}
	}
	var want [n][n]float64
	for set := range solver.Seats(all) {
		for r := range (all &^ set).All() {
			want[set.Len()][r] += head[set] * factor[set.Len()][r] * tail[set|1<<r] / head[all]
		}
	}
	config := solver.Paper(solver.Assert)
	config.AssertionWeight = wA
	p := sampleOne(t, solver.Sampler{Tolerance: 0.01}, b, config, claims...)
	for seat, player := range b.Players {
		for r, role := range b.Roles {
			near(t, p, player, role.Name, want[seat][r])
		}
	}
}

// Over many seeds, errors should be as large as the standard errors say.
func TestStandardErrorsAreCalibrated(t *testing.T) {
	b, config := distinct(6, 2), solver.Paper(solver.Assert)
	claims := append(ownClaims(b, 3), solver.AssertRoleIs(3, "r0"), solver.AssertRoleIs(4, "r1"))
	want := must(solver.Infer(b, [][]solver.Constraint{claims}, solver.View{}, config))[0]
	var errs, claimed float64
	for seed := range uint64(10) {
		p := sampleOne(t, solver.Sampler{Seed: seed, Moves: 1}, b, config, claims...)
		for seat, row := range p.Marginals {
			for r, got := range row {
				off, stdErr := got-want.Marginals[seat][r], p.Diagnostics.StdErrs[seat][r]
				errs, claimed = errs+off*off, claimed+stdErr*stdErr
			}
		}
	}
	if ratio := math.Sqrt(errs / claimed); !(ratio > 0.7 && ratio < 1.4) {
		t.Errorf("errors are %.2f times the standard errors", ratio)
	}
}

// Either the first four seats are evil or the next four, and no swap or rotation leads between.
func TestSamplerCrossesIslands(t *testing.T) {
	b := distinct(12, 4)
	var hard, asserted []solver.Constraint
	for i := range 4 {
		for j := 4; j < 8; j++ {
			pair := solver.SeatsOf(i, j)
			hard = append(hard, solver.EvilAtLeast(pair, 1))
			asserted = append(asserted, solver.Custom(solver.Assertion, "one is evil", func(w solver.World) bool { return w.Evil()&pair != 0 }))
		}
	}
	// Claims to the good roles by seats 8 to 11 change no odds, but make each island many worlds.
	rest := []solver.Constraint{solver.HypoRoleIn(solver.Nobody, 0, solver.Evil, solver.Strong)}
	for seat := 8; seat < 12; seat++ {
		rest = append(rest, solver.AssertRoleIs(seat, "r4"), solver.AssertRoleIs(seat, b.Roles[seat].Name))
	}
	for name, walls := range map[string][]solver.Constraint{"hard": hard, "asserted": asserted} {
		t.Run(name, func(t *testing.T) {
			near(t, sampleOne(t, solver.Sampler{Tolerance: 0.01}, b, solver.Paper(solver.HypM), slices.Concat(walls, rest)...), "p0", solver.Evil, 0.6)
		})
	}
}

func TestSamplerCrossesIslandsOfHeavyHypotheses(t *testing.T) {
	left, right := solver.HypoTeamGood(0, 0x00f, solver.Mid), solver.HypoTeamGood(0, 0x0f0, solver.Mid)
	left.Weight, right.Weight = new(3e9), new(1e9)
	near(t, sampleOne(t, solver.Sampler{Tolerance: 0.01}, distinct(8, 4), solver.Paper(solver.HypM), left, right), "p0", solver.Evil, 0.25)
}

// Each assertion is met by one evil team in 1.2 million, and no swap shows the way to it.
func TestSamplerFindsLargeTeamsThatAreSaidToBeGood(t *testing.T) {
	const low, high = 1<<21 - 1, (1<<21 - 1) << 7
	left, right, weighty := solver.AssertTeamGood(0, low), solver.AssertTeamGood(27, high), solver.HypoTeamGood(0, high, solver.Mid)
	weighty.Weight = new(1e6)
	const teams = 1184040 // of 7 evil seats among 28, of which a quarter have p0
	for name, c := range map[string]struct {
		clues       []solver.Constraint
		left, right float64 // the scores of the two teams
	}{
		"twice each": {[]solver.Constraint{left, right, left, right}, 1e8, 1e8},
		"once":       {[]solver.Constraint{right}, 1, 1e4},
		"weighty":    {[]solver.Constraint{left, weighty}, 1e4, 1 + 1e6},
	} {
		t.Run(name, func(t *testing.T) {
			p := sampleOne(t, solver.Sampler{Tolerance: 0.01}, distinct(28, 7), solver.Paper(solver.HypM), c.clues...)
			near(t, p, "p0", solver.Evil, (teams/4-1+c.right)/(teams-2+c.left+c.right))
		})
	}
}

// The claims favour a few of the evil teams, and among those the one that spares the large team.
// Neither a swap nor a redeal finds it.
func TestSamplerWarnsOfAWorldThatItNeverDrew(t *testing.T) {
	clues := slices.Repeat([]solver.Constraint{solver.AssertTeamGood(0, 1<<48-1)}, 2)
	for seat := range 20 {
		clues = append(clues, solver.AssertRoleIn(0, seat, solver.Good))
	}
	if d := sampleOne(t, quick, distinct(64, 16), solver.Paper(solver.Assert), clues...).Diagnostics; d.Warning() == "" {
		t.Errorf("no warning, with R-hat %v", d.RHat)
	}
}

// At most one of the first 60 seats may be a killer, and at least four of the first 62 must be.
func TestCountsOnALargeBoard(t *testing.T) {
	b := &solver.Board{Players: players(64), Roles: []solver.Role{{Name: "villager", Count: 55}, {Name: "traitor", Count: 4, Evil: true}, {Name: "wolf", Count: 5, Evil: true}}}
	wolves := func(team solver.Seats, least, most int) solver.Constraint {
		return solver.Counted(solver.Phenomenon, fmt.Sprint(least, " to ", most), solver.Count{Team: team, Sets: []string{"wolf"}, Least: least, Most: most})
	}
	few := wolves(1<<60-1, 0, 1)
	near(t, sampleOne(t, quick, b, solver.Paper(solver.Strict), few), "p63", "wolf", 1)
	_, err := quick.Infer(t.Context(), b, [][]solver.Constraint{{few, wolves(0xff, 0, 3), wolves(1<<62-1, 4, 5)}}, solver.View{}, solver.Paper(solver.Strict))
	if conflict, ok := errors.AsType[*solver.ConflictError](err); !ok || len(conflict.Conflict) != 2 {
		t.Errorf("got %v, want a conflict of two counts", err)
	}
}

// One evil team in 10^11 is feasible.
func TestSamplerFindsAFeasibleStart(t *testing.T) {
	p := sampleOne(t, quick, distinct(64, 10), solver.Paper(solver.Strict), solver.EvilAtLeast(0x1f<<59, 5), solver.EvilAtLeast(0x3f, 5))
	near(t, p, "p63", solver.Evil, 1)
	near(t, p, "p0", solver.Evil, 5.0/6)
}

func TestSamplerWithNoWorldOnALargeBoard(t *testing.T) {
	infer := func(cs ...solver.Constraint) error {
		_, err := solver.Sampler{Chains: 2, Moves: 1}.Infer(t.Context(), distinct(36, 12), [][]solver.Constraint{cs}, solver.View{}, solver.Paper(solver.Strict))
		return err
	}
	err := infer(solver.EvilAtLeast(0xff, 7), solver.EvilAtLeast(0xf0f, 1), solver.EvilAtLeast(0xff<<28, 7))
	if conflict, ok := errors.AsType[*solver.ConflictError](err); !ok || len(conflict.Conflict) != 2 {
		t.Errorf("got %v, want a conflict of the two large teams", err)
	}
	if err := infer(solver.Custom(solver.Evidence, "one team in a billion", func(w solver.World) bool { return w.Evil() == 0xfff })); !errors.Is(err, solver.ErrNoStart) {
		t.Errorf("got %v, want ErrNoStart", err)
	}
}

// The hypothesis is met in 1 of 184,756 feasible worlds, and the assertions make it likely.
func TestEstimateFindsARareHypothesis(t *testing.T) {
	cs := []solver.Constraint{solver.HypoTeamGood(0, 0x3ff, solver.Mid)}
	for seat := range 9 {
		cs = append(cs, solver.AssertRoleIn(0, seat, solver.Good))
	}
	config, seen := solver.Paper(solver.HypIG), 0.0
	config.Scheme = func(_ solver.Constraint, p float64, _ int) float64 {
		seen = p
		return solver.EntropyDrop.Gain(p)
	}
	p := sampleOne(t, solver.Sampler{Moves: 4_000_000, Tolerance: 0.01}.Estimating(), distinct(20, 10), config, cs...)
	if bits := math.Log2(seen * 184756); !(math.Abs(bits) < 0.25) {
		t.Errorf("p = %g, which is off by %.2f bits", seen, bits)
	}
	near(t, p, "p9", solver.Good, must(solver.Infer(p.Board, [][]solver.Constraint{cs}, solver.View{}, config))[0].Of("p9", solver.Good))
}

// Two evil teams of 12,870 are feasible, and nothing shows the way from one to the other.
func TestSamplerWarnsWhenChainsDisagree(t *testing.T) {
	needles := solver.Custom(solver.Evidence, "a half", func(w solver.World) bool { return w.Evil() == 0xff || w.Evil() == 0xff00 })
	d := sampleOne(t, solver.Sampler{Chains: 12, Moves: 1}, distinct(16, 8), solver.Paper(solver.Strict), needles).Diagnostics
	if !strings.Contains(d.Warning(), "the chains disagree") || d.StdErr < 0.02 || d.ESS > 400 {
		t.Errorf("warning %q, standard error %v, ESS %v", d.Warning(), d.StdErr, d.ESS)
	}
}

func TestSampleDependsOnSeedAndNotOnCores(t *testing.T) {
	g := avalonGame(3, 8, 1, 2)
	sample := func(cores int, seed uint64) []any {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p := sampleOne(t, solver.Sampler{Seed: seed, Moves: 1}.Estimating(), g.board, solver.Paper(solver.HypIG), g.constraints()[0]...)
		return []any{p.Belief, p.Diagnostics, p.MAP(), fromWorlds(p)}
	}
	if one := sample(1, 7); !reflect.DeepEqual(one, sample(8, 7)) || reflect.DeepEqual(one, sample(1, 8)) {
		t.Error("a sample must change with its seed, and with nothing else")
	}
}

func TestSamplerRefuses(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for want, s := range map[string]solver.Sampler{"chains": {Chains: 1}, "tolerance": {Tolerance: math.NaN()}, "moves": {Moves: -1}, "canceled": {}} {
		if _, err := s.Infer(stopped, five(), nil, solver.View{}, solver.Paper(solver.Strict)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Twenty players each claim a different role, and the last claims the first one's too.
func ExampleSampler() {
	board := distinct(20, 5)
	rounds := [][]solver.Constraint{append(ownClaims(board, 19), solver.AssertRoleIs(19, "r0"))}
	_, err := solver.Infer(board, rounds, solver.View{}, solver.Paper(solver.Assert))
	fmt.Println(err)

	sampler := solver.Sampler{Seed: 1, Tolerance: 0.01}
	p := must(sampler.Infer(context.Background(), board, rounds, solver.View{}, solver.Paper(solver.Assert)))[0]
	fmt.Printf("p0 is r0 with %.1f, R-hat %.2f, warning %q\n", p.Of("p0", "r0"), p.Diagnostics.RHat, p.Diagnostics.Warning())
	// Output:
	// too many worlds: exact enumeration would pass its limit of 1 GiB
	// p0 is r0 with 0.5, R-hat 1.00, warning ""
}
