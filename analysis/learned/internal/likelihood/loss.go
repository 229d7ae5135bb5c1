package likelihood

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// An Example is a game to fit to.
type Example struct {
	lattice  *lattice
	events   [][]features.Observation
	feasible [][]bool // by round, then as [lattice.expect] takes it
	truth    []int32  // the cells that count in the true world
}

// NewExample prepares a game for the fit. reader turns its record into events.
func NewExample(g *datasets.Game, reader func(*datasets.Record) (*features.Game, error)) (*Example, error) {
	if !g.HasTruth() || len(g.Rounds) == 0 || g.Rounds[0].Assassination {
		return nil, errors.New("to be fitted to, a game needs a round and every player's recorded role")
	}
	// The assassination tells roles apart, and adds no event.
	record := g.WithoutOwn()
	if t := slices.IndexFunc(g.Rounds, func(r datasets.Round) bool { return r.Assassination }); t >= 0 {
		record = record.Until(t)
	}
	constraints := analysis.Constraints(record)
	strict, err := solver.NewModel(g.Board, constraints, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(g.Truth, func(role string) bool { return g.Board.Role(role) < 0 }) {
		return nil, errors.New("a recorded role is not on the board")
	}
	read, err := reader(record)
	if err != nil {
		return nil, err
	}
	truth := read.Family.DealOf(g.Board, g.Truth)
	for k, seats := range truth {
		if seats.Len() != read.Counts[k] {
			return nil, errors.New("the recorded roles are not those of the board")
		}
	}
	x := &Example{lattice: latticeOf(read.BoardKey), events: read.Events}
	if x.lattice == nil {
		return nil, fmt.Errorf("%w: a fit sums over every world, and takes boards of up to %d", solver.ErrTooLarge, features.FewWorlds)
	}
	for i := range x.lattice.features {
		x.truth = x.lattice.features[i].appendCells(x.truth, &truth)
	}
	trueWorld := features.Rank(truth.Seats(features.IsEvil))
	if read.Family == features.AvalonFamily {
		x.feasible = x.lattice.feasibleTeams(g.Board, constraints)
	} else {
		trueWorld = x.lattice.leaves[truth]
		x.feasible, err = x.lattice.feasibleLeaves(strict, read.Dealer())
	}
	if err == nil && !x.feasible[len(x.feasible)-1][trueWorld] {
		err = errors.New("the recorded roles contradict a hard constraint")
	}
	return x, err
}

// feasibleLeaves asks the solver which worlds of a tree are feasible after each round.
func (t *lattice) feasibleLeaves(strict *solver.Model, d features.Dealer) (rounds [][]bool, err error) {
	toldApart := strict.Times(solver.Factor{Roles: d.Roles, Log: func(int, solver.World) float64 { return 0 }})
	err = toldApart.Solve(solver.View{}, func(_, _ int, p *solver.Posterior) {
		feasible := make([]bool, len(t.leaves))
		for w := range p.Worlds() {
			feasible[t.leaves[d.Deal(w)]] = true
		}
		rounds = append(rounds, feasible)
	})
	return rounds, err
}

// feasibleTeams says which evil teams are feasible after each round.
func (t *lattice) feasibleTeams(b *solver.Board, constraints [][]solver.Constraint) (rounds [][]bool) {
	teams := t.stages[0].chosen
	feasible := slices.Repeat([]bool{true}, len(teams))
	for _, round := range constraints {
		feasible = slices.Clone(feasible)
		prune(feasible, teams, b, round)
		rounds = append(rounds, feasible)
	}
	return rounds
}

// prune strikes out the evil teams that fail cards or reveals rule out. Avalon has no other
// public hard constraints before the assassination.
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

// Loss returns the mean over rounds of -ln Pr(the true world), and adds its gradient to grad.
func (x *Example) Loss(weights, grad []float64, s *Scratch) (loss float64) {
	t, share := x.lattice, 1/float64(len(x.events))
	cells := zeroed(&s.cells, t.cells)
	factors := zeroed(&s.factors, t.cells)
	pairs := zeroed(&s.pairs, t.pairs)
	partials := slices.Collect(slices.Chunk(zeroed(&s.partials, t.cells*len(x.events)), max(1, t.cells)))
	for round, partial := range partials {
		t.addEvents(cells, pairs, x.events[round], weights)
		for i, cell := range cells {
			factors[i] = math.Exp(cell)
		}
		loss += math.Log(t.expect(factors, x.feasible[round], partial, s))
		for _, i := range x.truth {
			loss -= cells[i]
			partial[i]--
		}
		floats.Scale(share, partial)
	}
	// An event counts in its own round and in every later one.
	for round := len(partials) - 1; round >= 0; round-- {
		if round+1 < len(partials) {
			floats.Add(partials[round], partials[round+1])
		}
		t.gradient(partials[round], pairs, x.events[round], weights, grad)
	}
	return loss * share
}
