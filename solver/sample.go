package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/mcmc"
)

// ErrNoStart is the error of a [Sampler] that found no feasible world, on a board too large to prove
// that there is none.
var ErrNoStart = mcmc.ErrNoStart

// A Sampler estimates posteriors by Markov chain Monte Carlo, for games too large to enumerate.
// It runs several tempered chains of role swaps, and reports in [Posterior.Diagnostics] whether they
// agree. Its results depend on its fields and the game alone, and not on the number of cores.
// The zero Sampler is ready to use.
type Sampler struct {
	Seed uint64
	// Chains is the number of independent chains, from 2 to 64.
	Chains int
	// Tolerance is the standard error at which to stop.
	Tolerance float64
	// Moves is about how many moves all chains together may try for one posterior, in reaching
	// Tolerance. Chains that have not converged by then get four times as many.
	Moves int

	estimateShares bool // for tests: estimate p even where it can be counted
}

// What the zero fields of a [Sampler] stand for.
const (
	DefaultChains    = 4
	DefaultTolerance = 0.002
	DefaultMoves     = 20_000_000
)

// Validate says what is wrong with s, if anything is.
func (s Sampler) Validate() error {
	switch {
	case s.Chains < 0 || s.Chains == 1 || s.Chains > 64:
		return fmt.Errorf("the number of chains is %d, but must be from 2 to 64", s.Chains)
	case !(s.Tolerance >= 0):
		return fmt.Errorf("the tolerance is %v, but must be over 0", s.Tolerance)
	case s.Moves < 0:
		return fmt.Errorf("the number of moves is %d, but must be over 0", s.Moves)
	}
	return nil
}

// Infer is like the function [Infer], but samples. If it finds no feasible world, the error is a
// [*ConflictError] or [ErrNoStart].
func (s Sampler) Infer(ctx context.Context, board *Board, rounds [][]Constraint, view View, config Config) ([]*Posterior, error) {
	m, err := NewModel(board, rounds, config)
	if err != nil {
		return nil, err
	}
	var posteriors []*Posterior
	if err := s.Solve(ctx, m, view, func(_, _ int, p *Posterior) { posteriors = append(posteriors, p) }); err != nil {
		return nil, err
	}
	return posteriors, nil
}

// Solve is like [Model.Solve], but samples each round and config afresh, and p stays valid.
func (s Sampler) Solve(ctx context.Context, m *Model, view View, visit func(round, config int, p *Posterior)) error {
	if err := s.Validate(); err != nil {
		return err
	}
	for round := range m.hard {
		for config := range m.configs {
			one := m.after(round, config)
			one.named = m.named // as in Model.Solve, the worlds of every round tell the same roles apart
			p, err := s.sample(ctx, one, view, nil)
			if err != nil {
				return err
			}
			visit(round, config, p)
		}
	}
	return nil
}

// sample draws the posterior of a model of one round and config. shares, if not nil, holds the p of
// each of its hypotheses.
func (s Sampler) sample(ctx context.Context, m *Model, view View, shares map[deals.Predicate]float64) (_ *Posterior, err error) {
	defer slip.Catch(&err, new(m.skipped+1))
	target, err := m.target(view)
	if err != nil {
		return nil, err
	}
	run, err := mcmc.Start(ctx, target, mcmc.Options{Seed: s.Seed, Stream: uint64(m.skipped),
		Chains: cmp.Or(s.Chains, DefaultChains), Tolerance: cmp.Or(s.Tolerance, DefaultTolerance), Moves: cmp.Or(s.Moves, DefaultMoves)})
	if errors.Is(err, mcmc.ErrInfeasible) {
		return nil, m.conflict(view, 0)
	} else if err != nil {
		return nil, err
	}
	if shares == nil {
		if shares, err = s.shares(ctx, run, m); err != nil {
			return nil, err
		}
	}
	weights, err := m.weights(shares)
	if err != nil {
		return nil, err
	}
	sample, err := run.Sample(ctx, weights)
	if err != nil {
		return nil, err
	}
	p := &Posterior{Board: m.board, Diagnostics: newDiagnostics(&sample.Diagnostics), deals: sample.Deals, scores: sample.Counts,
		total: float64(len(sample.Order)), first: sample.First, draws: sample.Order,
		origin: origin{model: m, view: view, shares: shares}, parts: new(lazyParts)}
	marginals, best := p.tables()
	p.deals.Marginals(marginals, sample.Sums, float64(sample.Draws))
	p.deals.Marginals(best, sample.BestSums, sample.BestVisits)
	return p, nil
}

// target returns the posterior of a model of one round and config, as the sampler takes it.
func (m *Model) target(view View) (mcmc.Target, error) {
	domains, err := view.domains(m.board)
	t := mcmc.Target{Deck: m.deck, Domains: domains, Named: m.named, Hard: predicates(nil, m.hard[0]),
		Assertions: m.assertions(), AssertionWeight: m.configs[0].AssertionWeight, Hypotheses: m.soft[0].hypotheses, Terms: m.termsUntil(0)}
	if len(m.factors) > 0 {
		t.LogFactor = func(d deals.Deal) (float64, error) { return m.logFactor(0, World{d}) }
	}
	return t, err
}

// shares returns the p of each hypothesis of m, or 1 if no weight depends on it.
func (s Sampler) shares(ctx context.Context, run *mcmc.Run, m *Model) (map[deals.Predicate]float64, error) {
	hypotheses, limit := m.soft[0].hypotheses, 250_000.0
	if s.estimateShares {
		limit = -1
	}
	found := ones(nil, len(hypotheses))
	if len(hypotheses) > 0 && m.configs[0].needsShares() {
		var err error
		if found, err = run.Shares(ctx, limit); err != nil {
			return nil, err
		}
	}
	shares := map[deals.Predicate]float64{}
	for h, p := range found {
		shares[hypotheses[h]] = p
	}
	return shares, nil
}
