package learned

import (
	"math/big"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Posterior is what a view believes after one round.
type Posterior struct {
	solver.Belief
	// Feasible counts the feasible worlds, which are those of the setting strict, and Ties the best ones.
	Feasible, Ties *big.Int
	// MAP holds each seat's role in the first of the best worlds, in the order of [solver.Posterior.MAP].
	MAP []string
}

// Infer returns the posterior of a view after each round, or the prior alone if there are no rounds.
// Its errors are those of [solver.Infer].
func (m *Model) Infer(record *datasets.Record, view solver.View) ([]Posterior, error) {
	g, err := m.open(record)
	if err != nil {
		return nil, err
	}
	var rounds []Posterior
	err = g.solve(view, func(s *slate, uniform *solver.Posterior) {
		belief, best := s.believe()
		p := Posterior{Belief: belief, Feasible: uniform.Feasible(), Ties: big.NewInt(int64(len(best)))}
		p.Ties.Mul(p.Ties, p.Feasible).Div(p.Ties, big.NewInt(int64(len(s.scores))))
		var earliest []int
		for _, w := range best {
			if roles := s.firstRoles(g.board, w); earliest == nil || slices.Compare(roles, earliest) < 0 {
				earliest = roles
			}
		}
		for _, r := range earliest {
			p.MAP = append(p.MAP, g.board.Roles[r].Name)
		}
		rounds = append(rounds, p)
	})
	if err != nil {
		return nil, err
	}
	return rounds, nil
}
