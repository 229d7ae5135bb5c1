package likelihood

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// Splits returns what gives each view's posterior over who is evil, after a game's last round. That
// takes one forward pass, since every state of the lattice knows its evil team. It gives nil if the
// game or the view needs the solver, and is not safe for concurrent use.
func Splits(g *features.Game, weights []float64) func(solver.View) []solver.Split {
	events := slices.Concat(g.Events...)
	constraints := slices.Concat(analysis.Constraints(g.Record)...)
	s := newForwardBackward(g, weights, [][]features.Observation{events}, [][]solver.Constraint{constraints})
	if s == nil {
		return func(solver.View) []solver.Split { return nil }
	}
	var buffer []float64
	return func(view solver.View) (splits []solver.Split) {
		allowed, shares := s.domains(view)
		if shares == nil {
			return nil
		}
		sums := zeroed(&buffer, s.lattice.nodes)
		s.sumPaths(sums, s.exclusions(&allowed))
		ends := sums[s.last:]
		total := floats.Sum(ends)
		for i, score := range ends {
			if score > 0 {
				splits = append(splits, solver.Split{Evil: s.teams[i], Probability: score / total})
			}
		}
		return splits
	}
}

// sumPaths sets sums, which are 0, to the total score of the paths that reach each node. It is
// [ForwardBackward.forward] without the search for the best path, which is most of the work of that.
func (s *ForwardBackward) sumPaths(sums []float64, exclusions [features.NumKinds]exclusion) {
	sums[0] = 1
	for depth := range s.stages {
		st := &s.stages[depth]
		out := exclusions[depth]
		potentials := s.potentials[0][depth]
		for start := 0; start < len(st.from); start += st.fan {
			from := sums[st.from[start]]
			for e := start; from > 0 && e < start+st.fan; e++ {
				if st.chosen[e]&out.chosen|st.rest[e]&out.rest == 0 {
					sums[st.to[e]] += from * potentials[e]
				}
			}
		}
	}
}
