package methods_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/pooled"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// This file is the contract of every method that gives a posterior. A new one in the list of methods is held to it.

// inferrers returns the named methods, a rule of one's own and a pool. A model's recorded answers are
// of no random game, so a function stands in for them.
func inferrers(t *testing.T) (all []analysis.Inferrer) {
	for _, name := range methods.Names() {
		if m, err := methods.Inferrer(methods.Options{}, name); err == nil && name != pooled.Name {
			all = append(all, m)
		}
	}
	if len(all) < 8 {
		t.Fatalf("only %d methods give a posterior", len(all))
	}
	deadAreGood := analysis.Rule{Name: "rule", Base: analysis.Paper(solver.HypM), Log: func(game *analysis.SoFar, w solver.World) float64 {
		return float64((game.Alive() & w.Evil()).Len())
	}}
	guess := analysis.MethodFunc("guess", func(game *datasets.Record, view solver.View) (solver.Belief, error) {
		posteriors, err := analysis.Infer(t.Context(), analysis.Paper(solver.HypM), game, analysis.Knowledge{View: view})
		if err != nil {
			return solver.Belief{}, err
		}
		return posteriors[len(posteriors)-1].Belief, nil
	})
	pool, err := pooled.New(guess, learned.Default(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return append(all, deadAreGood, pool)
}

func TestEveryMethodKeepsTheContract(t *testing.T) {
	for _, name := range datasets.StandardBoards() {
		for seed, players := range []int{5, 6, 7, 8} {
			board, err := datasets.StandardBoard(fmt.Sprint(name, "-", players))
			if err != nil {
				t.Fatal(err)
			}
			g := legalGame(t, name, board, uint64(seed))
			for _, m := range inferrers(t) {
				t.Run(fmt.Sprint(name, "-", players, "/", m.Variants()[0]), func(t *testing.T) {
					t.Parallel()
					c := contract{t, m, g, rand.New(rand.NewPCG(uint64(seed), 0))}
					c.objectiveViewIgnoresSecrets()
					c.whatIsLearnedOrAssumedHolds()
					c.scoresAreOfThePosterior()
					c.spellingAndSeatsChangeNothing()
				})
			}
		}
	}
}

// No method can tell two games apart if their records are equal, so this reaches the largest boards too.
func TestTheRecordOfEveryBoardIgnoresSecrets(t *testing.T) {
	for name, board := range everyBoard(t) {
		g := legalGame(t, name, board, 0)
		public := read(t, marshal(t, &datasets.Game{Record: g.Record}))
		for _, secret := range withOtherSecrets(t, g) {
			if !reflect.DeepEqual(secret.Record, public.Record) {
				t.Errorf("%s: got %+v, want %+v", name, secret.Record, public.Record)
			}
		}
	}
}

// withOtherSecrets returns g's events as two files tell them, each with a writer and roles. In the
// second the evil are whoever died first, which makes much of the play illegal.
func withOtherSecrets(t *testing.T, g *datasets.Game) (games []*datasets.Game) {
	var seats []int
	for _, r := range g.Rounds {
		seats = slices.AppendSeq(seats, r.Dead().All())
	}
	seats = slices.AppendSeq(seats, g.Alive().All())
	wrong := make([]string, len(seats))
	for _, role := range slices.Backward(g.Board.Roles) {
		for _, seat := range seats[:role.Count] {
			wrong[seat] = role.Name
		}
		seats = seats[role.Count:]
	}
	for _, truth := range [][]string{g.Truth, wrong} {
		secret := &datasets.Game{Record: g.Record, Truth: truth, Findings: g.Findings}
		var err error
		if secret.Me, err = secret.View(secret.Evil().First()); err != nil {
			t.Fatal(err)
		}
		games = append(games, read(t, marshal(t, secret)))
	}
	return games
}

type contract struct {
	*testing.T
	method analysis.Inferrer
	game   *datasets.Game
	random *rand.Rand
}

func (c contract) knowledge(g *datasets.Game, seat int) analysis.Knowledge {
	k, err := analysis.KnowledgeOf(g, seat)
	if err != nil {
		c.Fatal(err)
	}
	return k
}

func (c contract) infer(g *datasets.Game, seat int) []*solver.Posterior {
	posteriors, err := analysis.Infer(c.Context(), c.method, &g.Record, c.knowledge(g, seat))
	if err != nil {
		c.Fatal(err)
	}
	return posteriors
}

// observe returns the marginals that are scored in the objective view and in a seat's, by seat and then by round.
func (c contract) observe(g *datasets.Game, views ...string) map[int][][][]float64 {
	scored := map[int][][][]float64{}
	_, err := analysis.Rows(c.Context(), []*datasets.Game{g}, analysis.Options{Views: views, Observe: func(o analysis.Observation) error {
		seat := o.View.Seat
		if o.View.Objective() {
			seat = solver.Nobody
		}
		scored[seat] = append(scored[seat], o.Marginals)
		return nil
	}}, c.method)
	if err != nil {
		c.Fatal(err)
	}
	return scored
}

// same fails unless there is a table for each posterior, with its marginals.
func (c contract) same(what string, got [][][]float64, want []*solver.Posterior) {
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	if !slices.EqualFunc(got, want, func(table [][]float64, p *solver.Posterior) bool {
		return slices.EqualFunc(slices.Concat(table...), slices.Concat(p.Marginals...), near)
	}) {
		c.Errorf("%s: the beliefs differ in\n%s", what, marshal(c.T, c.game))
	}
}

func (c contract) objectiveViewIgnoresSecrets() {
	want := c.infer(read(c.T, marshal(c.T, &datasets.Game{Record: c.game.Record})), solver.Nobody)
	for _, secret := range withOtherSecrets(c.T, c.game) {
		c.same("with secrets", c.observe(secret, analysis.Objective)[solver.Nobody], want)
	}
}

func (c contract) whatIsLearnedOrAssumedHolds() {
	g, players := c.game, c.game.Board.Players
	for _, f := range g.Findings {
		posteriors := c.infer(g, f.Player)
		got := posteriors[min(f.Round, len(posteriors))-1].Of(players[f.Target], f.Set)
		if f.Not {
			got = 1 - got
		}
		if math.Abs(got-1) > 1e-9 {
			c.Errorf("%s learned that %s is %s, and believes it with %v", players[f.Player], players[f.Target], f.Words(), got)
		}
	}
	seat := c.random.IntN(len(players))
	position, err := advice.Adviser{Method: c.method}.At(c.Context(), &g.Record, analysis.Knowledge{})
	if err == nil {
		position, err = position.Assume(c.Context(), players[seat], g.Truth[seat])
	}
	if err != nil {
		c.Fatal(err)
	}
	if got := position.Posterior().Of(players[seat], g.Truth[seat]); math.Abs(got-1) > 1e-9 {
		c.Errorf("%s is assumed to be %s, and is so with %v", players[seat], g.Truth[seat], got)
	}
}

func (c contract) scoresAreOfThePosterior() {
	scored := c.observe(c.game)
	for seat := solver.Nobody; seat < len(c.game.Truth); seat++ {
		c.same(fmt.Sprint("scored from seat ", seat), scored[seat], c.infer(c.game, seat))
	}
}

func (c contract) spellingAndSeatsChangeNothing() {
	g := c.game
	var file map[string]any
	if err := json.Unmarshal([]byte(marshal(c.T, g)), &file); err != nil {
		c.Fatal(err)
	}
	players, _ := file["players"].([]any)
	c.random.Shuffle(len(players), reflect.Swapper(players))
	text, err := json.Marshal(file)
	if err != nil {
		c.Fatal(err)
	}
	var pairs []string
	newName := map[string]string{}
	for seat, name := range g.Board.Players {
		newName[name] = fmt.Sprintf("%c. Ñ", 'z'-seat)
		pairs = append(pairs, name, newName[name])
	}
	for _, role := range g.Board.Roles {
		pairs = append(pairs, `"`+role.Name+`"`, `"`+strings.ToUpper(role.Name)+`"`)
	}
	other := read(c.T, strings.NewReplacer(pairs...).Replace(string(text)))
	moved := func(seat int) int { return other.Board.Seat(newName[g.Board.Players[seat]]) }

	viewer := c.random.IntN(len(g.Truth))
	for seat, otherSeat := range map[int]int{solver.Nobody: solver.Nobody, viewer: moved(viewer)} {
		var got [][][]float64
		for _, p := range c.infer(other, otherSeat) {
			var table [][]float64
			for seat := range g.Truth {
				table = append(table, p.Marginals[moved(seat)])
			}
			got = append(got, table)
		}
		c.same(fmt.Sprint("respelt and reseated, from seat ", seat), got, c.infer(g, seat))
	}
}
