package solver_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"csp4sdg/solver"
)

// drawTerms draws some terms for each round of g.
func drawTerms(t *rapid.T, g game) [][]solver.Term {
	seat := rapid.IntRange(0, len(g.board.Players)-1)
	roles := rapid.Custom(func(t *rapid.T) (set solver.RoleSet) {
		name := pick(t, "set", sets(g.board)...)
		for r := range g.board.Roles {
			if isIn(&g.board.Roles[r], name) != pick(t, "exception", false, false, false, false, true) {
				set |= 1 << r
			}
		}
		return set
	})
	term := rapid.Custom(func(t *rapid.T) solver.Term {
		return solver.Term{
			Actor:      seat.Draw(t, "actor"),
			ActorRoles: pick(t, "actor's roles", roles.Draw(t, "some"), 0),
			Team:       solver.SeatsOf(rapid.SliceOfN(seat, 0, 4).Draw(t, "team")...),
			Roles:      roles.Draw(t, "roles"),
			Least:      pick(t, "least", 1, 1, 2, 0, 3),
			Log:        pick(t, "log", 0.7, -1.3, 2.9, -0.01, 0),
		}
	})
	return rapid.SliceOfN(rapid.SliceOfN(term, 0, 12), len(g.rounds), len(g.rounds)).Draw(t, "terms")
}

// plainFactor goes through the terms one by one, with every role told apart.
func plainFactor(b *solver.Board, rounds [][]solver.Term) solver.Factor {
	return solver.Factor{Roles: sets(b), Log: func(round int, w solver.World) (sum float64) {
		holding := func(roles solver.RoleSet) (seats solver.Seats) {
			for r := range roles.All() {
				seats |= w.Holding(b.Roles[r].Name)
			}
			return seats
		}
		for _, t := range slices.Concat(rounds[:round+1]...) {
			acts := t.ActorRoles == 0 || holding(t.ActorRoles).Has(t.Actor)
			if acts && (holding(t.Roles)&t.Team).Len() >= t.Least {
				sum += t.Log
			}
		}
		return sum
	}}
}

func everyRound(t *rapid.T, m *solver.Model, view solver.View) (after []*solver.Posterior) {
	if err := m.Solve(view, func(_, _ int, p *solver.Posterior) { after = append(after, p.Clone()) }); err != nil {
		t.Fatal(err)
	}
	return after
}

func TestTermsAgreeWithAPlainFactor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, true)
		g.bonuses = drawBonuses(t, g.board)
		m, terms := g.model(drawConfig(t)), drawTerms(t, g)
		plain, quick := plainFactor(g.board, terms), must(g.board.Factor(terms))
		want := everyRound(t, m.Times(plain), g.view)
		for _, product := range []*solver.Model{must(m.TimesTerms(terms)), m.Times(quick)} {
			for round, got := range everyRound(t, product, g.view) {
				off := max(distance(got.Marginals, want[round].Marginals), distance(got.Best, want[round].Best))
				if !(off < 1e-12) || got.Ties().Cmp(want[round].Ties()) != 0 || !slices.Equal(got.MAP(), want[round].MAP()) {
					t.Fatalf("round %d: off by %v, with %v best worlds for %v", round+1, off, got.Ties(), want[round].Ties())
				}
			}
		}
		for round, p := range want {
			for w := range p.Worlds() {
				if got, want := quick.Log(round, w), plain.Log(round, w); !(math.Abs(got-want) < 1e-12) {
					t.Fatalf("round %d: the logarithm is %v, want %v", round+1, got, want)
				}
			}
		}
	})
}

func TestAgainWithOtherTerms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, config := drawGame(t, true), pick(t, "config", solver.Paper(solver.Strict), drawConfig(t))
		terms := drawTerms(t, g)
		p := must(solver.Engine{}.Last(t.Context(), must(g.model(config).TimesTerms(terms)), g.view))
		for range 3 {
			g = pick(t, "game", g, g, drawChange(t, g))
			other, round := slices.Clone(terms), rapid.IntRange(0, len(terms)-1).Draw(t, "round")
			other[round] = pick(t, "change", terms[round][len(terms[round])/2:], drawTerms(t, g)[round])
			m := must(g.model(config).TimesTerms(other))
			want := must(solver.Engine{}.Last(t.Context(), g.model(config).Times(plainFactor(g.board, other)), g.view))
			if off := distance(must(solver.Engine{}.Again(t.Context(), p, m, g.view)).Marginals, want.Marginals); !(off < 1e-12) {
				t.Fatalf("Again is off by %v", off)
			}
			player, set := pick(t, "player", g.board.Players...), pick(t, "set", sets(g.board)...)
			if got, _, err := (solver.Engine{}).AgainOf(t.Context(), p, m, g.view, player, set); err != nil || !(math.Abs(got-want.Of(player, set)) < 1e-12) {
				t.Fatalf("AgainOf = %v, %v, want %v", got, err, want.Of(player, set))
			}
		}
	})
}

// A long list is scored in parts. One of 24 is evil with odds of 1 to 3, and a term multiplies those.
func TestTermsOnALongList(t *testing.T) {
	strict := must(solver.NewModel(distinct(24, 6), nil, solver.Paper(solver.Strict)))
	times := func(factor float64) *solver.Model {
		return must(strict.TimesTerms([][]solver.Term{{{Team: 1 << 23, Roles: 0b111111, Least: 1, Log: math.Log(factor)}}}))
	}
	p := must(solver.Engine{}.Last(t.Context(), times(3), solver.View{}))
	again, _, err := solver.Engine{}.AgainOf(t.Context(), p, times(9), solver.View{}, "p23", solver.Evil)
	if first := p.Of("p23", solver.Evil); err != nil || math.Abs(first-0.5) > 1e-11 || math.Abs(again-0.75) > 1e-11 {
		t.Errorf("p23 is evil with %v and then %v (%v), want 1/2 and 3/4", first, again, err)
	}
}

// The score that is left to a hopeless world is no ground for raising it again.
func TestAgainOfWithoutAnOverwhelmingTerm(t *testing.T) {
	strict := must(solver.NewModel(distinct(4, 1), nil, solver.Paper(solver.Strict)))
	p := must(solver.Engine{}.Last(t.Context(), must(strict.TimesTerms([][]solver.Term{{{Team: 1, Roles: 1, Least: 1, Log: -600}}})), solver.View{}))
	got, _, err := solver.Engine{}.AgainOf(t.Context(), p, must(strict.TimesTerms(nil)), solver.View{}, "p0", solver.Evil)
	if err != nil || math.Abs(got-0.25) > 1e-12 {
		t.Errorf("AgainOf = %v, %v, want 1/4", got, err)
	}
}

// Under strict the terms are the whole score, and the chains are guided.
func TestSampledTermsAgreeWithAPlainFactor(t *testing.T) {
	type trial struct {
		game
		config solver.Config
		terms  [][]solver.Term
	}
	trials := rapid.Custom(func(t *rapid.T) trial {
		g := drawGame(t, true)
		return trial{g, drawConfig(t), drawTerms(t, g)}
	})
	for i := range 2 * *sampledGames {
		c := trials.Example(i)
		if i%3 > 0 {
			c.config = solver.Paper(solver.Strict)
		}
		m := c.model(c.config)
		want := must(solver.Engine{}.Last(t.Context(), m.Times(plainFactor(c.board, c.terms)), c.view))
		got := must(solver.Engine{Algorithm: solver.MCMC, Sampler: quick.Estimating()}.Last(t.Context(), must(m.TimesTerms(c.terms)), c.view))
		if off, d := distance(got.Marginals, want.Marginals), got.Diagnostics; !(off <= 4*d.StdErr+0.003) || off > 0.03 || d.Warning() != "" {
			t.Errorf("game %d: off by %.4f, with a standard error of %.4f. %s", i, off, d.StdErr, d.Warning())
		}
	}
}

func TestGuidedSampleDependsOnSeedAndNotOnCores(t *testing.T) {
	m := must(solver.NewModel(distinct(8, 3), nil, solver.Paper(solver.Strict)))
	m = must(m.TimesTerms([][]solver.Term{{{Team: 0b1, Roles: 0b10000, Least: 1, Log: 3}, {ActorRoles: 0b10000, Team: 0b110, Roles: 0b111, Least: 1, Log: -2}}}))
	sample := func(cores int, seed uint64) []any {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p := must(solver.Engine{Algorithm: solver.MCMC, Sampler: solver.Sampler{Seed: seed, Moves: 1}}.Last(t.Context(), m, solver.View{}))
		return []any{p.Belief, p.Diagnostics, p.MAP()}
	}
	if one := sample(1, 7); !reflect.DeepEqual(one, sample(8, 7)) || reflect.DeepEqual(one, sample(1, 8)) {
		t.Error("a sample must change with its seed, and with nothing else")
	}
}

func TestBadTermsAreErrors(t *testing.T) {
	b := distinct(4, 1)
	m := must(solver.NewModel(b, nil, solver.Paper(solver.Strict)))
	for _, c := range []struct {
		term solver.Term
		want string
	}{
		{solver.Term{Log: math.NaN()}, "finite"},
		{solver.Term{Log: math.Inf(-1)}, "finite"},
		{solver.Term{Actor: solver.Nobody, ActorRoles: 1}, "seat"},
		{solver.Term{Team: 1 << 4}, "seat"},
		{solver.Term{Roles: 1 << 4}, "role"},
	} {
		_, asTerms := m.TimesTerms([][]solver.Term{{c.term}})
		_, asFactor := b.Factor([][]solver.Term{{c.term}})
		for _, err := range []error{asTerms, asFactor} {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%+v: the error is %v, want one that says %q", c.term, err, c.want)
			}
		}
	}
}

func ExampleModel_TimesTerms() {
	board := &solver.Board{Players: []string{"Ann", "Bo", "Cy"},
		Roles: []solver.Role{{Name: "seer", Count: 1}, {Name: "villager", Count: 1}, {Name: "werewolf", Count: 1, Evil: true}}}
	seer, werewolf := solver.RoleSet(1)<<board.Role("seer"), solver.RoleSet(1)<<board.Role("werewolf")
	// Ann votes against Bo, which a seer is five times as likely to do to a werewolf.
	vote := solver.Term{Actor: 0, ActorRoles: seer, Team: solver.SeatsOf(1), Roles: werewolf, Least: 1, Log: math.Log(5)}
	model := must(must(solver.NewModel(board, nil, solver.Paper(solver.Strict))).TimesTerms([][]solver.Term{{vote}}))
	must(0, model.Solve(solver.View{}, func(_, _ int, p *solver.Posterior) { fmt.Printf("%.1f\n", p.Of("Bo", solver.Evil)) }))
	// Output: 0.6
}
