package methods

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Default returns the name of the method for one game, when none is asked for. It is the game's own
// setting. Failing that it is learned, since Eq. 1 all but believes a lie; but a game that is put in
// the paper's terms gets the paper's hyp-ig: one that states constraints, is from a corpus or has the paper's rules.
func Default(g *datasets.Game) string {
	if own := Typed(g.Setting); own != "" {
		return own
	}
	stated := slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Given) > 0 })
	if stated || g.FromCorpus() || g.Ruleset() == datasets.PaperRules {
		return string(solver.HypIG)
	}
	return Learned
}
