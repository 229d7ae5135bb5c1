package notebooks

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// Explore shows a game's beliefs under controls for the game, round, view, setting, λ and wA, and
// redraws as they move. It returns when its Done button is pressed. Where no browser is there to
// work the controls, it shows their default state and returns at once.
func Explore(games ...*datasets.Game) {
	if len(games) == 0 {
		Check(errors.New("there are no games to explore"))
	}
	state := choice{round: len(games[0].Rounds), setting: slices.Index(solver.Settings(), solver.HypIG),
		lambda: slices.Index(lambdas, 1), wA: slices.Index(assertionWeights, solver.Paper(solver.HypIG).AssertionWeight)}
	if watched() && operate(games, state) {
		return
	}
	Show(Must(state.draw(games)))
	Say("This is the explorer's default state. For its controls, run the cell in JupyterLab (`make lab`).")
}

// The stops of the two sliders.
var (
	lambdas          = []float64{0, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100}
	assertionWeights = []float64{1, 2, 5, 10, 100, 1e3, 1e4, 1e6, math.Inf(1)}
)

// A choice is the position of each control. Round 0 is the prior, and view 0 the objective one.
type choice struct{ game, round, view, setting, lambda, wA int }

// views lists the objective view, that of whoever wrote the game down, and each that its roles give.
func views(g *datasets.Game) (all []solver.View, names []string) {
	all, names = []solver.View{{}}, []string{analysis.Objective}
	for seat, player := range g.Board.Players {
		if view, err := g.View(seat); err == nil {
			all, names = append(all, view), append(names, fmt.Sprintf("%s (%s)", player, view.Role))
		}
	}
	return all, names
}

// within returns c with its round and view brought into the range of its game.
func (c choice) within(games []*datasets.Game) choice {
	all, _ := views(games[c.game])
	if c.round = min(c.round, len(games[c.game].Rounds)); c.view >= len(all) {
		c.view = 0
	}
	return c
}

func (c choice) draw(games []*datasets.Game) (*figures.Figure, error) {
	c = c.within(games)
	g := games[c.game]
	all, names := views(g)
	config := solver.Paper(solver.Settings()[c.setting])
	config.Lambda, config.AssertionWeight = lambdas[c.lambda], assertionWeights[c.wA]
	prior, err := solver.Infer(g.Board, nil, all[c.view], config)
	if err != nil {
		return nil, err
	}
	rounds, err := solver.Infer(g.Board, analysis.Constraints(&g.Record), all[c.view], config)
	if err != nil {
		return nil, err
	}
	rounds = append(prior, rounds[:len(g.Rounds)]...)

	heat := figures.Marginals(fmt.Sprintf("Round %d, feasible worlds: %v", c.round, rounds[c.round].Feasible()), rounds[c.round])
	timeline := figures.Timeline("Who looks evil", solver.Evil, 0, rounds)
	timeline.References = []figures.Reference{{Value: float64(c.round), Vertical: true}}
	wA := fmt.Sprintf("wA = %.0f", config.AssertionWeight)
	if math.IsInf(config.AssertionWeight, 1) {
		wA = "hard assertions"
	}
	f := figures.New("explorer", fmt.Sprintf("%s: view %s, %s, λ = %g, %s", gameName(games, c.game), names[c.view], config.Setting, config.Lambda, wA), heat, timeline)
	f.Simulated = g.Simulated()
	if g.HasTruth() {
		f.Notes = []string{"Frames mark the true roles."}
		for seat, role := range g.Truth {
			heat.Outline(role, g.Board.Players[seat])
		}
	}
	return f, nil
}

func gameName(games []*datasets.Game, i int) string {
	if games[i].ID == "" {
		return fmt.Sprint("Game ", i+1)
	}
	return games[i].ID
}
