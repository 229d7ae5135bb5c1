package solver_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"csp4sdg/solver"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// distance returns the largest difference between two tables, or NaN.
func distance(a, b [][]float64) float64 {
	worst := 0.0
	for seat := range a {
		for r := range a[seat] {
			worst = max(worst, math.Abs(a[seat][r]-b[seat][r]))
		}
	}
	return worst
}

func differs(got *solver.Posterior, want *answer) string {
	switch {
	case !(distance(got.Marginals, want.Marginals) < 1e-12):
		return fmt.Sprintf("Marginals = %v, want %v", got.Marginals, want.Marginals)
	case !(distance(got.Best, want.Best) < 1e-12):
		return fmt.Sprintf("Best = %v, want %v", got.Best, want.Best)
	case got.Feasible().Int64() != int64(want.feasible):
		return fmt.Sprintf("Feasible = %v, want %v", got.Feasible(), want.feasible)
	case got.Ties().Int64() != int64(want.ties):
		return fmt.Sprintf("Ties = %v, want %v", got.Ties(), want.ties)
	case !slices.Equal(got.MAP(), want.first):
		return fmt.Sprintf("MAP = %v, want %v", got.MAP(), want.first)
	case !(distance(fromWorlds(got), want.Marginals) < 1e-12):
		return fmt.Sprintf("Worlds sum to %v, want %v", fromWorlds(got), want.Marginals)
	}
	return ""
}

// fromWorlds sums the marginals again from Posterior.Worlds.
func fromWorlds(p *solver.Posterior) [][]float64 {
	table := make([][]float64, len(p.Board.Players))
	for seat := range table {
		table[seat] = make([]float64, len(p.Board.Roles))
		for w, pr := range p.Worlds() {
			for r := range table[seat] {
				table[seat][r] += pr * w.Share(seat, r)
			}
		}
	}
	return table
}

func TestSolveAgreesWithPlainEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, true)
		g.bonuses = drawBonuses(t, g.board)
		configs := rapid.SliceOfN(rapid.Custom(drawConfig), 1, 4).Draw(t, "configs")
		kept := map[[2]int]*solver.Posterior{}
		err := g.model(configs...).Solve(g.view, func(round, config int, p *solver.Posterior) {
			kept[[2]int{round, config}] = p.Clone()
		})
		if err != nil {
			t.Fatal(err)
		}
		for round := range g.rounds {
			for c, config := range configs {
				if diff := differs(kept[[2]int{round, c}], plainSolve(g, round+1, config)); diff != "" {
					t.Fatalf("round %d, config %d: %s", round+1, c, diff)
				}
			}
		}
	})
}

func TestBeliefsAreThoseOfSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, pick(t, "honest", true, true, false))
		configs := rapid.SliceOfN(rapid.Custom(drawConfig), 1, 4).Draw(t, "configs")
		want, got := map[[2]int]string{}, map[[2]int]string{}
		wantErr := g.model(configs...).Solve(g.view, func(round, config int, p *solver.Posterior) { want[[2]int{round, config}] = fmt.Sprint(p.Belief) })
		last := ""
		err := g.model(configs...).Beliefs(g.view, func(round, config int, b *solver.Belief, repeats bool) {
			if repeats && fmt.Sprint(*b) != last {
				t.Fatalf("round %d, config %d: %v is no repeat of %s", round+1, config, *b, last)
			}
			last = fmt.Sprint(*b)
			got[[2]int{round, config}] = last
		})
		if !maps.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("got %v and %v, want %v and %v", got, err, want, wantErr)
		}
	})
}

func TestPresumptionsAreTenableUntilOneCannotHold(t *testing.T) {
	evil := func(seat int) solver.Constraint { return solver.RoleIs(seat, solver.Evil) }
	presumed := []solver.Constraint{evil(0), evil(1), evil(2), evil(0)}
	for want, c := range map[int]struct {
		view    solver.View
		certain []solver.Constraint
	}{
		0: {view: solver.View{Seat: 0, Role: "servant"}},
		1: {certain: []solver.Constraint{evil(4), solver.AssertRoleIs(0, "merlin")}},
		2: {},
		4: {certain: []solver.Constraint{evil(2), evil(3), evil(4)}},
	} {
		if got := five().Tenable(c.view, c.certain, presumed); got != want {
			t.Errorf("%v: got %d, want %d", c, got, want)
		}
	}
}

func TestViewAgreesWithPlainSight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBoard(t)
		truth := pick(t, "truth", allDeals(b)...)
		var roles []string
		for _, role := range truth {
			roles = append(roles, role.Name)
		}
		for seat := range truth {
			if got := must(b.View(seat, roles)); got != truth.viewFrom(seat) {
				t.Fatalf("View = %v, want %v", got, truth.viewFrom(seat))
			}
		}
	})
}

// checkConflict fails unless err is a minimal conflict of g, or nil for a game that has worlds.
func checkConflict(t *rapid.T, g game, err error) bool {
	all := slices.Concat(g.rounds...)
	if len(feasibleDeals(g.board, g.view, all)) > 0 {
		if err != nil {
			t.Fatalf("a feasible game gave %v", err)
		}
		return false
	}
	conflict, ok := errors.AsType[*solver.ConflictError](err)
	if !ok {
		t.Fatalf("an infeasible game gave %v", err)
	}
	var core []clue
	for _, s := range conflict.Conflict {
		round := g.rounds[s.Round-1]
		core = append(core, round[slices.IndexFunc(round, func(c clue) bool { return c.Constraint == s.Constraint })])
	}
	if len(feasibleDeals(g.board, conflict.View, core)) > 0 {
		t.Fatalf("this is no conflict: %v", err)
	}
	for i := range core {
		if len(feasibleDeals(g.board, conflict.View, slices.Delete(slices.Clone(core), i, i+1))) == 0 {
			t.Fatalf("constraint %d is not needed: %v", i, err)
		}
	}
	if !conflict.View.Objective() && len(feasibleDeals(g.board, solver.View{}, core)) == 0 {
		t.Fatalf("the view is not needed: %v", err)
	}
	return true
}

func TestConflictIsMinimal(t *testing.T) {
	conflicts := 0
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, false)
		g.view.Shown ^= pick[solver.Seats](t, "misremembered", 0, 0, 0, 1) &^ (1 << g.view.Seat)
		if _, err := solver.Infer(g.board, g.constraints(), g.view, drawConfig(t)); checkConflict(t, g, err) {
			conflicts++
		}
	})
	if conflicts < 50 {
		t.Errorf("only %d of the games were infeasible", conflicts)
	}
}

func five() *solver.Board {
	return must(solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Ed"}, "merlin", "servant", "servant", "assassin", "minion"))
}

// distinct returns a board of n different roles, r0 and on, of which the first evil are evil.
func distinct(n, evil int) *solver.Board {
	b := &solver.Board{Players: players(n)}
	for r := range n {
		b.Roles = append(b.Roles, solver.Role{Name: fmt.Sprint("r", r), Count: 1, Evil: r < evil})
	}
	return b
}

// ownClaims has each of the first n seats claim the role of its own number.
func ownClaims(b *solver.Board, n int) []solver.Constraint {
	claims := make([]solver.Constraint, n)
	for seat := range claims {
		claims[seat] = solver.AssertRoleIs(seat, b.Roles[seat].Name)
	}
	return claims
}

func TestHundredsOfAssertions(t *testing.T) {
	// Ann's claim is made once more than Bo's, so her worlds score wA times his.
	claims := slices.Repeat([]solver.Constraint{solver.AssertRoleIs(0, "merlin"), solver.AssertRoleIs(1, "merlin")}, 450)
	claims = append(claims, solver.AssertRoleIs(0, "merlin"))
	for wA, want := range map[float64]float64{1e4: 1e4 / (1e4 + 1), 1e300: 1, math.Inf(1): 1, 1: 0.2} {
		config := solver.Paper(solver.Assert)
		config.AssertionWeight = wA
		p := must(solver.Infer(five(), [][]solver.Constraint{claims}, solver.View{}, config))[0]
		if got := p.Of("Ann", "merlin"); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("wA = %v: Ann is merlin with %v, want %v", wA, got, want)
		}
	}
}

func TestSixtyFourPlayers(t *testing.T) {
	b := distinct(64, 2)
	rounds := [][]solver.Constraint{{solver.EvilAtLeast(solver.SeatsOf(62, 63), 1)}, {solver.RoleIs(63, "r63")}}
	after := must(solver.Infer(b, rounds, solver.View{}, solver.Paper(solver.HypIG)))
	// Of the pairs of evil seats, 1 + 2*62 touch the last two, and 63 hold the last.
	want := new(big.Int).MulRange(1, 62)
	if want.Mul(want, big.NewInt(2*125)); after[0].Feasible().Cmp(want) != 0 {
		t.Errorf("Feasible = %v, want %v", after[0].Feasible(), want)
	}
	if got := after[0].Of("p63", solver.Evil); math.Abs(got-63.0/125) > 1e-12 {
		t.Errorf("p63 is evil with %v, want 63/125", got)
	}
	if got := after[1].MAP(); got[62] != "r1" || got[63] != "r63" {
		t.Errorf("MAP = %v, want it to end in r1 and r63", got)
	}
}

func tooLarge() error {
	b := distinct(20, 5)
	_, err := solver.Infer(b, [][]solver.Constraint{ownClaims(b, 20)}, solver.View{}, solver.Paper(solver.Assert))
	return err
}

// BenchmarkRefusal times the same.
func TestTooLargeIsRefusedInLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := tooLarge()
	runtime.ReadMemStats(&after)
	if !errors.Is(err, solver.ErrTooLarge) || !strings.Contains(err.Error(), "1 GiB") {
		t.Errorf("got %v, want ErrTooLarge, naming the limit", err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("the refusal took %d bytes", used)
	}
}

func TestPosteriorsAllocateNothing(t *testing.T) {
	// Under the race detector sync.Pool drops runs at random, so take the least of several tries.
	allocations := func(rounds int) float64 {
		g := avalonGame(1, 7, rounds, 1)
		m, least := must(solver.NewModel(g.board, g.constraints(), paperConfigs()...)), math.Inf(1)
		for range 20 {
			least = min(least, testing.AllocsPerRun(1, func() {
				if err := m.Solve(g.view, func(int, int, *solver.Posterior) {}); err != nil {
					t.Fatal(err)
				}
			}))
		}
		return least
	}
	if few, many := allocations(1), allocations(20); many > few {
		t.Errorf("5 posteriors take %v allocations, but 100 take %v", few, many)
	}
}

func TestModelIsSafeForConcurrentUse(t *testing.T) {
	g := avalonGame(2, 6, 3, 1)
	config := solver.Paper(solver.HypIG)
	m, want := must(solver.NewModel(g.board, g.constraints(), config)), plainSolve(g, 3, config)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			err := m.Solve(g.view, func(round, _ int, p *solver.Posterior) {
				if diff := differs(p, want); round == 2 && diff != "" {
					t.Error(diff)
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestBadInputIsNamed(t *testing.T) {
	infer := func(view solver.View, edit func(*solver.Config), cs ...solver.Constraint) error {
		config := solver.Paper(solver.HypM)
		if edit != nil {
			edit(&config)
		}
		_, err := solver.Infer(five(), [][]solver.Constraint{nil, cs}, view, config)
		return err
	}
	constraints := func(cs ...solver.Constraint) error { return infer(solver.View{}, nil, cs...) }
	hunch := solver.HypoRoleIn(0, 1, solver.Evil, solver.Mid)
	config := func(edit func(*solver.Config)) error { return infer(solver.View{}, edit, hunch) }
	board := func(players []string, cards ...string) error {
		_, err := solver.NewBoard(players, cards...)
		return err
	}
	weighed := func(w float64) solver.Constraint {
		c := hunch
		c.Weight = &w
		return c
	}
	for want, err := range map[string]error{
		"round 2, constraint 1 (role_is): there is no seat 5": constraints(solver.RoleIs(5, "merlin")),
		"no seat -3":                  constraints(solver.AssertRoleIs(-3, "merlin")),
		"no seat 9":                   constraints(solver.EvilAtLeast(solver.SeatsOf(9), 1)),
		"cannot be negative":          constraints(solver.EvilAtLeast(1, -1)),
		`unknown role "seer"`:         constraints(solver.RoleNot(0, "seer")),
		"unknown type":                constraints(solver.Constraint{}),
		"make it with Custom":         constraints(solver.Custom(solver.Evidence, "x", nil)),
		"a count needs a set":         constraints(solver.Counted(solver.Evidence, "x", solver.Count{Team: 3})),
		"no seat 7":                   constraints(solver.Counted(solver.Evidence, "x", solver.Count{Sets: []string{"merlin"}, Unless: 1 << 7})),
		"the weight NaN":              constraints(weighed(math.NaN())),
		"overflows":                   constraints(weighed(1e308), weighed(1e308)),
		"limit of 100000 constraints": constraints(slices.Repeat([]solver.Constraint{hunch}, solver.MaxConstraints+1)...),
		"unknown setting":             config(func(c *solver.Config) { c.Setting = "hyp" }),
		"unknown reading":             config(func(c *solver.Config) { c.Reading = "" }),
		"unknown form of IG":          config(func(c *solver.Config) { c.IG = "" }),
		"must be at least 1":          config(func(c *solver.Config) { c.AssertionWeight = 0.5 }),
		"lambda is -1":                config(func(c *solver.Config) { c.Lambda = -1 }),
		"the scheme gave":             config(func(c *solver.Config) { c.Scheme = func(solver.Constraint, float64, int) float64 { return -1 } }),
		`view: unknown role "wolf"`:   infer(solver.View{Role: "wolf"}, nil),
		"must be different seats":     infer(solver.View{Role: "merlin", Shown: 3}, nil),
		"no players":                  board(nil),
		"limit of 64 players":         board(players(65), slices.Repeat([]string{"servant"}, 65)...),
		`two players are named "Bo"`:  board([]string{"Bo", "Bo"}, "merlin", "minion"),
		"add up to 1":                 board(players(2), "merlin"),
		"the standard roles are":      board(players(1), "wolf"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
