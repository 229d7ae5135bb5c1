package learned

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// An example is a game to fit to.
type example struct {
	lattice  *lattice
	events   [][]event
	feasible [][]bool // by round, then by the rank of the evil team
	truth    []int32  // the cells that count in the true world
}

func newExample(words *vocabulary, g *datasets.Game) (*example, error) {
	if !g.HasTruth() || len(g.Rounds) == 0 || g.Rounds[0].Assassination {
		return nil, errors.New("to be fitted to, a game needs a round and every player's recorded role")
	}
	// The assassination tells roles apart, and adds no event.
	record := restore(&g.Record)
	if t := slices.IndexFunc(g.Rounds, func(r datasets.Round) bool { return r.Assassination }); t >= 0 {
		record = record.Until(t)
	}
	constraints := analysis.Constraints(record)
	if _, err := solver.NewModel(g.Board, constraints, solver.Paper(solver.Strict)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(g.Truth, func(role string) bool { return g.Board.Role(role) < 0 }) {
		return nil, errors.New("a recorded role is not on the board")
	}
	c, truth := castOf(g.Board), dealOf(g.Board, g.Truth)
	for k, seats := range truth {
		if seats.Len() != c[k] {
			return nil, errors.New("the recorded roles are not those of the board")
		}
	}
	x := &example{lattice: latticeOf(c, isAvalon(record))}
	if x.lattice == nil {
		return nil, errTooLarge
	}
	x.events = observe(words, record, constraints)
	for i := range x.lattice.relations {
		x.truth = x.lattice.relations[i].appendCells(x.truth, &truth)
	}
	teams := x.lattice.levels[0].chosen
	feasible := slices.Repeat([]bool{true}, len(teams))
	for _, round := range constraints {
		feasible = slices.Clone(feasible)
		prune(feasible, teams, g.Board, round)
		x.feasible = append(x.feasible, feasible)
	}
	if !feasible[rank(truth.seats(isEvil))] {
		return nil, errors.New("the recorded roles contradict a hard constraint")
	}
	return x, nil
}

// prune strikes out the evil teams that fail cards or reveals rule out. The corpora have no other
// hard constraints before the assassination.
func prune(feasible []bool, teams []solver.Seats, b *solver.Board, constraints []solver.Constraint) {
	for _, c := range constraints {
		if c.Type != solver.TypeEvilAtLeast && c.Type != solver.TypeRoleIs {
			continue
		}
		r := b.Role(c.Set)
		shownEvil := r >= 0 && b.Roles[r].Evil || r < 0 && c.Set == solver.Evil
		for i, evil := range teams {
			if c.Type == solver.TypeRoleIs && evil.Has(c.Target) != shownEvil || (evil&c.Team).Len() < c.Min {
				feasible[i] = false
			}
		}
	}
}

// loss returns the mean over rounds of -ln Pr(the true world), and adds its gradient to grad.
func (x *example) loss(weights, grad []float64, s *scratch) (loss float64) {
	t, share := x.lattice, 1/float64(len(x.events))
	cells, factors, pairs := zeroed(&s.cells, t.cells), zeroed(&s.factors, t.cells), zeroed(&s.pairs, t.pairs)
	slopes := slices.Collect(slices.Chunk(zeroed(&s.slopes, t.cells*len(x.events)), max(1, t.cells)))
	for round, slope := range slopes {
		t.tally(cells, pairs, x.events[round], weights)
		for i, cell := range cells {
			factors[i] = math.Exp(cell)
		}
		loss += math.Log(t.expect(factors, x.feasible[round], slope, s))
		for _, i := range x.truth {
			loss -= cells[i]
			slope[i]--
		}
		floats.Scale(share, slope)
	}
	// An event counts in its own round and in every later one.
	for round := len(slopes) - 1; round >= 0; round-- {
		if round+1 < len(slopes) {
			floats.Add(slopes[round], slopes[round+1])
		}
		t.blame(slopes[round], pairs, x.events[round], weights, grad)
	}
	return loss * share
}
