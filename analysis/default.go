package analysis

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Learned is the name of the fitted method, which is in package learned.
const Learned = "learned"

// MethodFor names the method for one game, when none is asked for. It is the game's own setting, as that is
// spelt. Failing that it is learned, since Eq. 1 all but believes a lie; but a game that is put in the
// paper's terms gets the paper's hyp-ig: one that states constraints, is from a corpus or has the paper's rules.
func MethodFor(g *datasets.Game) string {
	if g.Setting != "" {
		return g.Setting
	}
	stated := slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Given) > 0 })
	if stated || g.FromCorpus() || g.Ruleset() == datasets.PaperRules {
		return string(solver.HypIG)
	}
	return Learned
}
