package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/slider"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

var paper = solver.Paper(solver.HypIG)

// slidersUpTo is the most worlds with which a game is solved for every stop of the sliders.
const slidersUpTo = 20_000

// Data is all that the explorer shows. explorer.js reads it.
type Data struct {
	Methods []string      `json:"methods"`
	Lambda  slider.Slider `json:"lambda"`
	WA      slider.Slider `json:"wA"`
	Games   []*Game       `json:"games"`
}

// A Game is what happened, and what each view makes of it.
type Game struct {
	Name      string   `json:"name"`
	Simulated bool     `json:"simulated"`
	Players   []string `json:"players"`
	Roles     []string `json:"roles"`
	Truth     []string `json:"truth"`
	Rounds    []Round  `json:"rounds"`
	Views     []View   `json:"views"`
	// Round, View and Method are where those controls start.
	Round  int    `json:"round"`
	View   int    `json:"view"`
	Method int    `json:"method"`
	Note   string `json:"note"`
	// Beliefs holds each distinct belief once: for each seat, the chance of each role and then of
	// evil, in thousandths, or -1 for exactly none.
	Beliefs [][]int `json:"beliefs"`

	index map[string]int // of Beliefs
	slip  error          // the first in a method of the user's, which only the cell can place
}

// A View has an answer for each method.
type View struct {
	Name    string   `json:"name"`
	Seat    int      `json:"seat"`
	Answers []Answer `json:"answers"`

	Knowledge analysis.Knowledge `json:"-"`
}

// An Answer is what one method believes in one view, or why it has no belief.
type Answer struct {
	Error string `json:"error,omitempty"`
	// Lambda and WA say whether those sliders apply.
	Lambda bool `json:"lambda"`
	WA     bool `json:"wA"`
	// Beliefs holds indexes of the game's beliefs: by stop, λ's before wA's, and by round from the prior on.
	Beliefs [][]int `json:"beliefs"`
	// Worlds says of each round how many worlds are feasible, or how good its sample is.
	Worlds []string `json:"worlds"`
}

// New solves games under the given methods, of which the first is shown at the start, and under
// the five settings and learned.
func New(ctx context.Context, games []*datasets.Game, own []analysis.Inferrer) (*Data, error) {
	if len(games) == 0 {
		return nil, errors.New("there are no games to explore")
	}
	d := &Data{Lambda: slider.Lambda, WA: slider.WA}
	learned, err := methods.Inferrer(methods.Options{}, methods.Learned)
	if err != nil {
		return nil, err
	}
	others := append(slices.Clone(own), learned)
	for _, v := range analysis.Paper().Variants() {
		d.Methods = append(d.Methods, v.Label())
	}
	for _, m := range others {
		variants := m.Variants()
		if len(variants) != 1 {
			return nil, fmt.Errorf("the explorer takes methods one by one, not %v together", variants)
		}
		d.Methods = append(d.Methods, variants[0].Label())
	}
	solved := progress.Count(nil, "games", len(games))
	defer solved.Close()
	d.Games, err = parallel.Map(ctx, len(games), 0, func(ctx context.Context, i int) (*Game, error) {
		g := solve(ctx, games[i], others)
		if g.slip != nil {
			return nil, slip.InGame(games[i].ID, g.slip)
		}
		solved.Step()
		g.Name = cmp.Or(games[i].ID, fmt.Sprint("Game ", i+1))
		g.Method = slices.Index(d.Methods, label.Method(methods.Default(games[i])))
		if len(own) > 0 {
			g.Method = len(solver.Settings())
		} else if g.Method < 0 {
			g.Method = slices.Index(solver.Settings(), solver.HypIG)
		}
		g.Round = g.tellingRound(d)
		return g, ctx.Err()
	})
	return d, err
}

// visible is the least change of a chance, in thousandths, that catches the eye.
const visible = 50

// tellingRound returns the last round in which sliding λ to 0 visibly changes what the game opens on, or
// else the last of all. At the end of a game the evidence often leaves nothing for λ to move.
func (g *Game) tellingRound(d *Data) int {
	a := g.Views[g.View].Answers[g.Method]
	if !a.Lambda || a.Error != "" {
		return len(g.Rounds)
	}
	without := a.Beliefs[d.WA.Start]
	with := a.Beliefs[d.Lambda.Start*len(d.WA.Stops)+d.WA.Start]
	for round := len(g.Rounds); round > 0; round-- {
		for i, chance := range g.Beliefs[with[round]] {
			if change := chance - g.Beliefs[without[round]][i]; max(change, -change) >= visible {
				return round
			}
		}
	}
	return len(g.Rounds)
}

func solve(ctx context.Context, game *datasets.Game, others []analysis.Inferrer) *Game {
	b := game.Board
	g := &Game{Simulated: game.Simulated(), Players: b.Players, Truth: game.Truth, Rounds: rounds(game), index: map[string]int{},
		Views: []View{{Name: analysis.Objective, Seat: solver.Nobody}}}
	for _, role := range b.Roles {
		g.Roles = append(g.Roles, role.Name)
	}
	small := isSmall(ctx, &game.Record)
	if !small {
		g.Note = "This game has many worlds, so it is solved only at the paper's λ and wA, and in no view but the objective and its writer's."
	}
	for seat, player := range b.Players {
		mine := !game.Me.Objective() && game.Me.Seat == seat
		if k, err := analysis.KnowledgeOf(game, seat); err == nil && (small || mine) {
			if mine {
				g.View = len(g.Views)
			}
			g.Views = append(g.Views, View{Name: fmt.Sprintf("%s (%s)", player, k.View.Role), Seat: seat, Knowledge: k})
		}
	}
	for i := range g.Views {
		v := &g.Views[i]
		for _, s := range solver.Settings() {
			lambda := small && s.Counts(solver.Hypothesis)
			wA := small && s.Counts(solver.Assertion)
			a := g.answer(ctx, sweep(s, lambda, wA), &game.Record, v.Knowledge)
			a.Lambda, a.WA = lambda, wA
			v.Answers = append(v.Answers, a)
		}
		for _, m := range others {
			v.Answers = append(v.Answers, g.answer(ctx, m, &game.Record, v.Knowledge))
		}
	}
	return g
}

func isSmall(ctx context.Context, game *datasets.Record) bool {
	model, err := analysis.NewModel(game, analysis.Knowledge{}, paper)
	most := 0
	if err == nil {
		err = solver.Engine{Algorithm: solver.Exact}.Solve(ctx, model, solver.View{}, func(_, _ int, p *solver.Posterior) {
			worlds := 0
			for range p.Worlds() {
				worlds++
			}
			most = max(most, worlds)
		})
	}
	return most <= slidersUpTo && !errors.Is(err, solver.ErrTooLarge)
}

// sweep returns a setting with a variant for each stop of the sliders that apply.
func sweep(s solver.Setting, lambda, wA bool) (m analysis.CSP) {
	for _, l := range slider.Lambda.Values {
		for _, w := range slider.WA.Values {
			if c := solver.Paper(s); (lambda || l == c.Lambda) && (wA || w == c.AssertionWeight) {
				c.Lambda, c.AssertionWeight = l, w
				m.Configs = append(m.Configs, c)
			}
		}
	}
	return m
}

func (g *Game) answer(ctx context.Context, m analysis.Inferrer, game *datasets.Record, k analysis.Knowledge) Answer {
	a := Answer{Beliefs: make([][]int, len(m.Variants()))}
	stages := []*datasets.Record{game.Until(0), game}
	for _, record := range stages[:min(2, 1+len(game.Rounds))] {
		model, err := m.Model(ctx, record, k)
		if err == nil {
			err = solver.Engine{}.Solve(ctx, model, k.View, func(_, variant int, p *solver.Posterior) {
				a.Beliefs[variant] = append(a.Beliefs[variant], g.store(p))
				if variant == 0 {
					a.Worlds = append(a.Worlds, worlds(p))
				}
			})
		}
		if slip.Is(err) && g.slip == nil {
			g.slip = err
		}
		if err != nil {
			return Answer{Error: err.Error()}
		}
	}
	return a
}

func worlds(p *solver.Posterior) string {
	if d := p.Diagnostics; d != nil {
		return fmt.Sprintf("sampled, with a standard error of %.3f. %s", d.StdErr, d.Warning())
	}
	return fmt.Sprint("feasible worlds: ", p.Feasible())
}

// store returns the index of p among the game's beliefs.
func (g *Game) store(p *solver.Posterior) int {
	var belief []int
	var key []byte
	add := func(chance float64) {
		n := int(math.Round(chance*1000 + 1e-7)) // so that a half rounds up on every processor
		if chance == 0 {
			n = -1
		}
		belief = append(belief, n)
		key = append(key, byte(n), byte(n>>8))
	}
	for seat, player := range p.Board.Players {
		for _, chance := range p.Marginals[seat] {
			add(chance)
		}
		add(p.Of(player, solver.Evil))
	}
	at, known := g.index[string(key)]
	if !known {
		at = len(g.Beliefs)
		g.Beliefs = append(g.Beliefs, belief)
		g.index[string(key)] = at
	}
	return at
}
