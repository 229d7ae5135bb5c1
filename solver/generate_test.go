package solver_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"csp4sdg/solver"
)

// TestMain fixes rapid's seed. Flags on the command line still win: try -rapid.checks=20000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "2511", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func players(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("p", i)
	}
	return names
}

func pick[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

func sets(b *solver.Board) []string {
	names := []string{solver.Good, solver.Evil}
	for _, r := range b.Roles {
		names = append(names, r.Name)
	}
	return names
}

// drawBoard draws up to six players, with standard and invented roles, some of them not dealt.
func drawBoard(t *rapid.T) *solver.Board {
	var pool []solver.Role
	for _, card := range solver.Cards() {
		pool = append(pool, solver.Role{Name: card.Name, Evil: card.Evil})
	}
	pool = append(pool, solver.Role{Name: "oracle"}, solver.Role{Name: "wolf", Evil: true})
	b := &solver.Board{Players: players(pick(t, "players", 5, 6, 4, 5, 6, 3, 2, 1))}
	b.Roles = rapid.Permutation(pool).Draw(t, "roles")[:pick(t, "kinds", 4, 5, 3, 6, 2, 1)]
	for seat := range b.Players {
		b.Roles[(seat+pick(t, "card", 0, 0, 1, 2, 3))%len(b.Roles)].Count++
	}
	for r := range b.Roles {
		if pick(t, "own sight", false, false, true) {
			b.Roles[r].Sees = append([]string{}, rapid.SliceOfN(rapid.SampledFrom(sets(b)), 0, 2).Draw(t, "sees")...)
		}
	}
	return b
}

func drawClue(t *rapid.T, b *solver.Board) clue {
	seat := rapid.IntRange(0, len(b.Players)-1)
	speaker, target := seat.Draw(t, "speaker"), seat.Draw(t, "target")
	team := solver.SeatsOf(rapid.SliceOfN(seat, 0, 4).Draw(t, "team")...)
	role, set := pick(t, "role", sets(b)[2:]...), pick(t, "set", sets(b)...)
	tier := pick(t, "tier", solver.Mid, solver.Strong, solver.Low)
	kind := pick(t, "kind", solver.Hypothesis, solver.Assertion, solver.Phenomenon, solver.Evidence)
	count := solver.Count{Team: team, Sets: pick(t, "sets", []string{set}, []string{set, role}), Least: pick(t, "least", 1, 0, 2, 5)}
	count.Most, count.Unless = count.Least+pick(t, "more", 0, 1, 1000), pick(t, "unless", 0, solver.SeatsOf(speaker))
	c := pick(t, "type",
		clue{Constraint: solver.HypoRoleIn(speaker, target, set, tier)},
		clue{Constraint: solver.EvilAtLeast(team, pick(t, "min", 1, 1, 2, 0, 1000))},
		clue{Constraint: solver.AssertRoleIs(speaker, role)},
		clue{Constraint: solver.HypoTeamGood(speaker, team, tier)},
		clue{Constraint: solver.RoleNot(target, set)},
		clue{Constraint: solver.AssertTeamGood(speaker, team)},
		clue{Constraint: solver.AssertRoleIn(speaker, target, set)},
		clue{Constraint: solver.RoleIs(target, set)},
		clue{solver.Counted(kind, "a count", count), func(d deal) bool {
			n := 0
			for seat := range team.All() {
				if slices.ContainsFunc(count.Sets, func(set string) bool { return isIn(d[seat], set) }) {
					n++
				}
			}
			return count.Least <= n && n <= count.Most || d.evilAmong(count.Unless) > 0
		}},
		clue{
			solver.Custom(kind, "exactly one is evil", func(w solver.World) bool { return (w.Evil() & team).Len() == 1 }),
			func(d deal) bool { return d.evilAmong(team) == 1 },
		},
		clue{
			solver.Custom(kind, "one holds the role", func(w solver.World) bool { return w.Holding(role)&solver.SeatsOf(speaker, target) != 0 }, role),
			func(d deal) bool { return d[speaker].Name == role || d[target].Name == role },
		})
	if c.Type == solver.TypeCustom {
		c.Speaker = pick(t, "custom speaker", solver.Nobody, speaker)
	}
	if pick(t, "own weight", false, false, true) {
		c.Weight = new(pick(t, "weight", 0.3, 0, 2.5))
	}
	return c
}

// drawGame draws a game. If honest, one world meets its view and all of its hard constraints.
func drawGame(t *rapid.T, honest bool) game {
	g := game{board: drawBoard(t)}
	deals := allDeals(g.board)
	truth := deals[rapid.IntRange(0, len(deals)-1).Draw(t, "truth")]
	if pick(t, "seated", false, true) {
		g.view = truth.viewFrom(rapid.IntRange(0, len(truth)-1).Draw(t, "view"))
	}
	var said []clue
	for range pick(t, "rounds", 2, 3, 1, 4) {
		var round []clue
		for range pick(t, "clues", 4, 2, 8, 0) {
			c := drawClue(t, g.board)
			if len(said) > 0 && pick(t, "repeat", false, false, false, true) {
				c = pick(t, "again", said...)
			}
			if !honest || !c.Kind().Hard() || truth.isTrue(&c) {
				round, said = append(round, c), append(said, c)
			}
		}
		g.rounds = append(g.rounds, round)
	}
	return g
}

func fading(h solver.Constraint, p float64, age int) float64 {
	return (1 - p + float64(h.Tier) + float64(h.Speaker+1)/8) / float64(1+age)
}

func drawConfig(t *rapid.T) solver.Config {
	settings := solver.Settings()
	slices.Reverse(settings) // rapid favours the first, and the last are the richest
	c := solver.Paper(pick(t, "setting", settings...))
	c.Reading = pick(t, "reading", solver.Literal, solver.Sincere)
	c.IG = pick(t, "ig", solver.EntropyDrop, solver.Binary)
	c.AssertionWeight = pick(t, "wA", 1e4, 3, 1, math.Inf(1))
	c.Lambda, c.Beta = pick(t, "lambda", 1.0, 7, 0), pick(t, "beta", 1, 0.25)
	c.Weights = pick(t, "weights", c.Weights, solver.Weights{Strong: 0.125, Mid: 3, Low: 0})
	c.Scheme = pick[solver.Scheme](t, "scheme", nil, nil, fading)
	return c
}
