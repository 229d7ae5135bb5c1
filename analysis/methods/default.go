package methods

import (
	"csp4sdg/analysis"
	"csp4sdg/datasets"
)

// Default returns the name of the method for one game, when none is asked for: see [analysis.MethodFor].
func Default(g *datasets.Game) string { return Typed(analysis.MethodFor(g)) }
