package pooled

import (
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/solver"
)

// guessFactor returns, for each round, the distribution of most entropy over a view's feasible worlds that has
// the guess's marginals. It is a product of one term for each seat and role. The marginals themselves would not do
// as those terms: they already allow for the rules, which would then count twice. A failed guess scores all worlds alike.
func guessFactor(b *solver.Board, strict *solver.Model, view solver.View, guesses []analysis.Answer) (solver.Factor, error) {
	logTerms := make([][]float64, len(guesses)) // by round, then cell
	f := solver.Factor{Log: func(round int, w solver.World) (sum float64) {
		if logTerms[round] != nil {
			for r, role := range b.Roles {
				for seat := range w.Holding(role.Name).All() {
					sum += logTerms[round][seat*len(b.Roles)+r]
				}
			}
		}
		return sum
	}}
	for _, role := range b.Roles {
		f.Roles = append(f.Roles, role.Name)
	}
	uniform := solver.Factor{Roles: f.Roles, Log: func(int, solver.World) float64 { return 0 }}
	return f, strict.Times(uniform).Solve(view, func(t, _ int, p *solver.Posterior) {
		if guesses[t].Failed || guesses[t].Marginals == nil {
			return
		}
		var worlds []uint16
		for w := range p.Worlds() {
			for r, role := range b.Roles {
				for seat := range w.Holding(role.Name).All() {
					worlds = append(worlds, uint16(seat*len(b.Roles)+r))
				}
			}
		}
		logTerms[t] = scale(worlds, len(b.Players), slices.Concat(guesses[t].Marginals...))
	})
}

// leastGuess is half of the whole percent in which a model answers, so that its 0 rules out no world.
const leastGuess = 0.005

// scale finds the logarithms of the terms by iterative scaling. A cell is a seat and a role, and worlds holds each
// world's cells in turn. Marginals that no distribution has, as when a role's do not add up, are met as nearly as may be.
// Every cell moves at once, by part of its error, so that seat order plays no part.
func scale(worlds []uint16, seats int, marginals []float64) []float64 {
	const steps, damping = 40, 0.4
	logTerms := make([]float64, len(marginals))
	terms := make([]float64, len(marginals))
	mass := make([]float64, len(marginals))
	for range steps {
		for cell, log := range logTerms {
			terms[cell] = math.Exp(log)
			mass[cell] = 0
		}
		z := 0.0
		for world := range slices.Chunk(worlds, seats) {
			score := 1.0
			for _, cell := range world {
				score *= terms[cell]
			}
			z += score
			for _, cell := range world {
				mass[cell] += score
			}
		}
		for cell, m := range mass {
			if m > 0 {
				logTerms[cell] += damping * math.Log(max(marginals[cell], leastGuess)*z/m)
			}
		}
	}
	return logTerms
}
