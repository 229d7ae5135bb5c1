package analysis

import (
	"errors"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// TrueWorld returns the world of a game's recorded roles, in which [solver.Constraint.Holds] says what was true.
func TrueWorld(g *datasets.Game) (solver.World, error) {
	if !g.HasTruth() {
		return solver.World{}, errors.New("the game does not record every player's role")
	}
	deal := g.RecordedRoles()
	// After the first round, a fact also tells its role apart from the others.
	posteriors, err := solver.Infer(g.Board, [][]solver.Constraint{deal, deal}, solver.View{}, solver.Paper(solver.Strict))
	if err != nil {
		return solver.World{}, err
	}
	var world solver.World
	for world = range posteriors[1].Worlds() {
		break
	}
	return world, nil
}
