package learned

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func simulated(like string, games, players int) []*datasets.Game {
	return must(simulate.Games(simulate.Options{Like: like, Games: games, Players: players, Seed: 7}))
}

// oddGame has roles that the model has never heard of, two Merlins, and constraints that tell
// roles of one kind apart.
func oddGame() *datasets.Game {
	board := &solver.Board{Roles: []solver.Role{{Name: "merlin", Count: 2}, {Name: "seer", Count: 1}, {Name: "mason", Count: 2, Sees: []string{"mason"}},
		{Name: "assassin", Count: 1, Evil: true}, {Name: "minion", Count: 1, Evil: true}}}
	truth := []string{"seer", "merlin", "assassin", "mason", "merlin", "minion", "mason"}
	for i := range truth {
		board.Players = append(board.Players, string(rune('A'+i)))
	}
	b := datasets.PlayOn(board).Deal(truth...)
	b.Claim("A", "seer").Accuse("B", "C").Give(solver.RoleNot(5, "assassin"), solver.HypoRoleIn(solver.Nobody, 2, solver.Evil, solver.Mid))
	b.Propose("", "A", "C").Approve("A", "C").Reject("B").Quest(1)
	b.Trust("D", "D", "G").Propose("D", "D", "G", "B").Quest(0)
	b.Reveal("C", "assassin").Propose("E", "E", "F")
	return must(b.Game())
}

// killers has two roles of one kind on each side, with only a quest for a hard constraint. Its seer
// sees one of those, which no kind can tell.
func killers() *datasets.Game {
	board := &solver.Board{Players: strings.Split("ABCDEFG", ""), Roles: []solver.Role{{Name: "merlin", Count: 1}, {Name: "servant", Count: 2},
		{Name: "seer", Count: 1, Sees: []string{"assassin"}}, {Name: "assassin", Count: 1, Evil: true}, {Name: "minion", Count: 2, Evil: true}}}
	b := datasets.PlayOn(board).Deal("minion", "servant", "assassin", "merlin", "seer", "minion", "servant")
	return must(b.Propose("A", "A", "B").Reject("D").Quest(1).Propose("B", "B", "D", "E").Reject().Quest(0).Game())
}

// wolves is a game of Werewolf, in which the possessed is lynched.
func wolves() *datasets.Game {
	board := &solver.Board{Players: strings.Split("ABCDEFG", ""), Roles: []solver.Role{{Name: "seer", Count: 1}, {Name: "medium", Count: 1},
		{Name: "villager", Count: 2}, {Name: "possessed", Count: 1, Evil: true, Sees: []string{}},
		{Name: "werewolf", Count: 2, Evil: true, Sees: []string{"werewolf"}}}}
	g := &datasets.Game{Record: datasets.Record{ID: "wolves", Board: board}}
	g.Truth = []string{"werewolf", "seer", "possessed", "villager", "werewolf", "medium", "villager"}
	votes := func(targets ...int) (votes []datasets.Vote) {
		for voter, target := range targets {
			if target != solver.Nobody {
				votes = append(votes, datasets.Vote{Voter: voter, Target: target})
			}
		}
		return votes
	}
	g.Rounds = []datasets.Round{{Votes: votes(2, 0, 1, 2, 2, 4, 2), Lynched: features.Seat(2)},
		{Victims: features.Seat(1), Given: []solver.Constraint{solver.RoleNot(1, "werewolf")}, Votes: votes(3, -1, -1, 0, 3, 0, 0), Lynched: features.Seat(0)}}
	return g
}

func assortedGames() []*datasets.Game {
	return slices.Concat(simulated(datasets.AvalonLogs, 6, 5), simulated(datasets.AvalonLogs, 4, 7), simulated(datasets.AvalonNLU, 3, 0),
		simulated(datasets.Mafia, 3, 0), []*datasets.Game{oddGame(), everyKind(), killers(), wolves()})
}

func views(g *datasets.Game) []solver.View {
	all := []solver.View{{}}
	for player := range g.Truth {
		all = append(all, must(g.View(player)))
	}
	return all
}

func distance(a, b [][]float64) (most float64) {
	for i := range a {
		for j := range a[i] {
			most = max(most, math.Abs(a[i][j]-b[i][j]))
		}
	}
	return most
}

func grid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// logScore is the formula in the package's doc, as it stands.
func logScore(events []features.Observation, weights []float64, d features.Deal) (score float64) {
	for _, e := range events {
		w, _ := e.Weigh(weights)
		for j, f := range e.Topic.Facts {
			if f.Holds(&e, &d) {
				score += w[j]
			}
		}
	}
	return score
}

type plainPosterior struct {
	solver.Belief
	Feasible, Ties *big.Int
	MAP            []string
}

// plainly scores each world on its own, with no classes and no cells.
func plainly(m *Model, g *datasets.Game, view solver.View) (posteriors []plainPosterior) {
	b, rounds := g.Board, analysis.Constraints(&g.Record)
	read := must(m.open(&g.Record))
	events := read.Events
	var names []string
	for _, r := range b.Roles {
		names = append(names, r.Name)
	}
	rounds[0] = append(rounds[0], solver.Custom(solver.Evidence, "", func(solver.World) bool { return true }, names...))
	for t, strict := range must(solver.Infer(b, rounds, view, solver.Paper(solver.Strict))) {
		var worlds [][]int
		var scores []float64
		known, sofar := map[features.Deal]float64{}, slices.Concat(events[:t+1]...)
		for w := range strict.Worlds() {
			roles, d := make([]int, len(b.Players)), features.Deal{}
			for r, role := range b.Roles {
				d[read.Family.KindOf(role)] |= w.Holding(role.Name)
				for player := range w.Holding(role.Name).All() {
					roles[player] = r
				}
			}
			if known[d] == 0 {
				known[d] = math.Exp(logScore(sofar, m.weights, d))
			}
			worlds, scores = append(worlds, roles), append(scores, known[d])
		}
		p := plainPosterior{Belief: solver.Belief{Marginals: grid(len(b.Players), len(b.Roles)), Best: grid(len(b.Players), len(b.Roles))},
			Feasible: strict.Feasible(), Ties: strict.Ties()}
		var best [][]int
		total, top := 0.0, slices.Max(scores)
		for w, score := range scores {
			if total += score; score >= top*(1-1e-9) {
				best = append(best, worlds[w])
			}
		}
		for w, roles := range worlds {
			for player, r := range roles {
				p.Marginals[player][r] += scores[w] / total
			}
		}
		for _, roles := range best {
			for player, r := range roles {
				p.Best[player][r] += 1 / float64(len(best))
			}
		}
		for _, r := range slices.MinFunc(best, slices.Compare) {
			p.MAP = append(p.MAP, names[r])
		}
		p.Ties.SetInt64(int64(len(best)))
		posteriors = append(posteriors, p)
	}
	return posteriors
}

func TestInferAndTheMethodAreExact(t *testing.T) {
	m := Default()
	quick := 0
	for _, g := range assortedGames() {
		guess := must(m.Method().Open(&g.Record))
		for _, view := range views(g) {
			if likelihood.NewForwardBackward(must(m.open(&g.Record)), m.weightsFor(&g.Record)).Beliefs(analysis.Question{Knowledge: analysis.Knowledge{View: view}, Rounds: []int{1}}) != nil {
				quick++
			}
			want := plainly(m, g, view)
			for round, got := range must(infer(m, &g.Record, view)) {
				w := want[round]
				if distance(got.Marginals, w.Marginals) > 1e-9 || distance(got.Best, w.Best) > 1e-9 ||
					got.Feasible().Cmp(w.Feasible) != 0 || got.Ties().Cmp(w.Ties) != 0 || !slices.Equal(got.MAP(), w.MAP) {
					t.Fatalf("%s, view %v, round %d:\n got %v\nwant %v", g.ID, view, round+1, got, w)
				}
			}
			reports := 0
			err := guess(t.Context(), analysis.Question{Knowledge: analysis.Knowledge{View: view}, Rounds: []int{1, len(want)}}, func(_, round int, a analysis.Answer) {
				if round == 1 || round == len(want) {
					reports++
				}
				if distance(a.Marginals, want[round-1].Marginals) > 1e-9 || distance(a.Best, want[round-1].Best) > 1e-9 {
					t.Errorf("%s, view %v, round %d: the method differs", g.ID, view, round)
				}
			})
			if err != nil || reports != min(2, len(want)) {
				t.Fatalf("%s: %d reports, %v", g.ID, reports, err)
			}
		}
	}
	if quick < 80 {
		t.Errorf("only %d views took the forwardBackward", quick)
	}
}

// reseat returns g with the player of seat i in seat to[i], under another name.
func reseat(g *datasets.Game, to []int) *datasets.Record {
	one := func(i int) int {
		if i == solver.Nobody {
			return i
		}
		return to[i]
	}
	many := func(s solver.Seats) (moved solver.Seats) {
		for i := range s.All() {
			moved |= features.Seat(to[i])
		}
		return moved
	}
	constraints := func(cs []solver.Constraint) (moved []solver.Constraint) {
		for _, c := range cs {
			c.Speaker, c.Target, c.Team = one(c.Speaker), one(c.Target), many(c.Team)
			moved = append(moved, c)
		}
		return moved
	}
	moved := &datasets.Record{Rules: g.Ruleset(), Board: &solver.Board{Roles: g.Board.Roles}}
	for i := range to {
		moved.Board.Players = append(moved.Board.Players, fmt.Sprint("other", i))
	}
	for _, r := range g.Rounds {
		m := datasets.Round{Victims: many(r.Victims), Killed: many(r.Killed), Lynched: many(r.Lynched), Labels: constraints(r.Labels), Given: constraints(r.Given)}
		for _, p := range r.Proposals {
			m.Proposals = append(m.Proposals, datasets.Proposal{Leader: one(p.Leader), Team: many(p.Team), Approved: many(p.Approved), Rejected: many(p.Rejected)})
		}
		if r.Quest != nil {
			q := *r.Quest
			q.Team, m.Quest = many(q.Team), &q
		}
		for _, v := range r.Votes {
			m.Votes = append(m.Votes, datasets.Vote{Voter: one(v.Voter), Target: one(v.Target)})
		}
		for _, v := range r.Reveals {
			m.Reveals = append(m.Reveals, datasets.Reveal{Seat: one(v.Seat), Role: v.Role})
		}
		for _, c := range r.Chat {
			m.Chat = append(m.Chat, datasets.Message{Speaker: one(c.Speaker)})
		}
		moved.Rounds = append(moved.Rounds, m)
	}
	return moved
}

func TestSeatOrderAndNamesDoNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range assortedGames() {
		to := random.Perm(len(g.Truth))
		moved := must(infer(Default(), reseat(g, to), solver.View{}))
		for round, p := range must(infer(Default(), &g.Record, solver.View{})) {
			var marginals, best [][]float64
			for _, i := range to {
				marginals, best = append(marginals, moved[round].Marginals[i]), append(best, moved[round].Best[i])
			}
			if distance(p.Marginals, marginals) > 1e-9 || distance(p.Best, best) > 1e-9 {
				t.Errorf("%s, round %d: the belief moved with the seats", g.ID, round+1)
			}
		}
	}
}

func TestLaterRoundsDoNotMatter(t *testing.T) {
	for _, g := range assortedGames() {
		for round, p := range must(infer(Default(), &g.Record, solver.View{})) {
			if then := must(infer(Default(), g.Until(round+1), solver.View{}))[round]; distance(p.Marginals, then.Marginals) > 1e-12 {
				t.Errorf("%s: the belief after round %d depends on later ones", g.ID, round+1)
			}
		}
	}
}

func TestAnExportedGameGivesTheSameBeliefs(t *testing.T) {
	for i, g := range slices.Concat(simulated(datasets.AvalonLogs, 10, 5), simulated(datasets.AvalonLogs, 10, 7)) {
		stated := analysis.AsConstraints(g)
		if i%2 == 0 { // as the paper's authors write them, with no sources
			for _, r := range stated.Rounds {
				for j := range r.Given {
					r.Given[j].Source, r.Given[j].Ref = solver.Given, 0
				}
			}
		}
		exported := must(infer(Default(), &stated.Record, solver.View{}))
		for round, p := range must(infer(Default(), &g.Record, solver.View{})) {
			if distance(p.Marginals, exported[round].Marginals) > 1e-12 {
				t.Errorf("%s, round %d: the beliefs differ", g.ID, round+1)
			}
		}
	}
}

func TestOnlyWholeBallotsAreRestored(t *testing.T) {
	b := datasets.Play("avalon", "A", "B", "C", "D", "E").Propose("", "A", "B").Approve("A", "C").Reject("D")
	b.Give(solver.HypoTeamGood(0, solver.SeatsOf(0, 1), solver.Strong), solver.HypoRoleIn(2, 1, solver.Good, solver.Low))
	g := must(b.Game())
	got := features.Restore(&analysis.AsConstraints(g).Record).Rounds[0]
	if !slices.Equal(got.Proposals, g.Rounds[0].Proposals) || !slices.Equal(got.Given, g.Rounds[0].Given) {
		t.Errorf("got %+v", got)
	}
}

func TestNoFeasibleWorldIsRuledOut(t *testing.T) {
	b := datasets.Play("avalon", "A", "B", "C", "D", "E")
	for range 3000 {
		b.Propose("A", "A", "B").Approve("A", "B")
	}
	p := must(infer(Default(), &must(b.Game()).Record, solver.View{}))[0]
	least := slices.Min(slices.Concat(p.Marginals...))
	if !(least > 0) || least > 1e-100 {
		t.Errorf("the least probability is %v, want one that is tiny but not 0", least)
	}
}

func TestAGameWithNoRoundsGivesThePrior(t *testing.T) {
	for _, name := range []string{"avalon-7", "mafia-9", "werewolf", "clocktower"} {
		board := must(datasets.StandardBoard(name))
		got := must(infer(Default(), &datasets.Record{Board: board}, solver.View{}))
		want := must(solver.Infer(board, nil, solver.View{}, solver.Paper(solver.Strict)))[0]
		if len(got) != 1 || distance(got[0].Marginals, want.Marginals) > 1e-9 || got[0].Ties().Cmp(want.Ties()) != 0 || !slices.Equal(got[0].MAP(), want.MAP()) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestPrivateKnowledgeCounts(t *testing.T) {
	g := simulated(datasets.AvalonLogs, 1, 5)[0]
	merlin, role := slices.Index(g.Truth, "merlin"), g.Board.Role("merlin")
	q := analysis.Question{Rounds: []int{1}}
	q.Private = []solver.Stated{{Constraint: solver.RoleIs(merlin, "merlin"), Round: 1}}
	got := 0.0
	must(0, must(Default().Method().Open(&g.Record))(t.Context(), q, func(_, _ int, a analysis.Answer) { got = a.Marginals[merlin][role] }))
	if math.Abs(got-1) > 1e-9 {
		t.Errorf("a seat known to be Merlin is Merlin with %v", got)
	}
}

func TestAnImpossibleViewIsAConflict(t *testing.T) {
	g := must(datasets.Play("avalon", "A", "B", "C", "D", "E").Propose("A", "A", "B").Reject().Quest(1).Game())
	guess := must(Default().Method().Open(&g.Record))
	err := guess(context.Background(), analysis.Question{Knowledge: analysis.Knowledge{View: solver.View{Role: "merlin", Shown: solver.SeatsOf(2, 3)}}, Rounds: []int{1}},
		func(int, int, analysis.Answer) { t.Error("an impossible view was answered") })
	if _, ok := errors.AsType[*solver.ConflictError](err); !ok {
		t.Errorf("an impossible view: %v", err)
	}
}

// BenchmarkEveryView sets the fast path beside the solver's, and beside the paper's five settings.
func BenchmarkEveryView(b *testing.B) {
	games := simulated(datasets.AvalonLogs, 60, 0)
	for i, method := range []analysis.Method{analysis.Paper(), Default().Method(), plainMethod{Default().Method()}} {
		b.Run([]string{"five-settings", "learned", "learned-by-the-solver"}[i], func(b *testing.B) {
			for b.Loop() {
				must(analysis.Rows(b.Context(), games, analysis.Options{Workers: 1}, method))
			}
		})
	}
}

type plainMethod struct{ *Method }

func (m plainMethod) Open(g *datasets.Record) (analysis.Guesser, error) {
	return analysis.Open(m.Method, g), nil
}

// BenchmarkOneMove is what an agent pays for a posterior at five players.
func BenchmarkOneMove(b *testing.B) {
	games := simulated(datasets.AvalonLogs, 20, 5)
	for _, method := range []analysis.Inferrer{analysis.Paper(solver.HypIG), Default().Method()} {
		b.Run(method.Variants()[0].Method, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				g := games[i%len(games)]
				model := must(method.Model(b.Context(), g.Until(3), analysis.Knowledge{}))
				must(solver.Engine{}.Last(b.Context(), model, must(g.View(0))))
			}
		})
	}
}

func TestFullTheFastPathOnEveryRealBoard(t *testing.T) {
	games := realdata.Corpus(t, datasets.AvalonLogs).Games
	boards := map[string]bool{}
	for _, g := range games {
		board := fmt.Sprint(g.Board.Roles)
		if boards[board] {
			continue
		}
		boards[board] = true
		view := must(g.View(len(boards) % len(g.Truth)))
		got := likelihood.NewForwardBackward(must(Default().open(&g.Record)), Default().weightsFor(&g.Record)).Beliefs(analysis.Question{Knowledge: analysis.Knowledge{View: view}, Rounds: []int{1}})
		want := must(infer(Default(), g.Until(1), view))[0]
		if got == nil || distance(got[0].Marginals, want.Marginals) > 1e-9 || distance(got[0].Best, want.Best) > 1e-9 {
			t.Errorf("%s: got %v, want %v", g.ID, got, want.Belief)
		}
	}
	if len(boards) < 100 {
		t.Errorf("only %d boards", len(boards))
	}
}

func infer(m *Model, record *datasets.Record, view solver.View) ([]*solver.Posterior, error) {
	return analysis.Infer(context.Background(), m.Method(), record, analysis.Knowledge{View: view})
}
