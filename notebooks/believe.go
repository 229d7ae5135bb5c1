package notebooks

import (
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// Believe returns the posterior after everything played so far, from the view of the named player
// or from the "objective" one. A player's view needs the roles to have been dealt.
func Believe(game *datasets.Builder, view string, config solver.Config) *solver.Posterior {
	g := Must(game.Game())
	var known solver.View
	if view != analysis.Objective {
		known = Must(g.View(Must(names.Players(g.Board.Players).Find(view))))
	}
	rounds := Must(solver.Infer(g.Board, analysis.Constraints(&g.Record), known, config))
	return rounds[len(rounds)-1]
}
