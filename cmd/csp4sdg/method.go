package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"csp4sdg/solver"
)

// The values of --method.
const (
	auto  = "auto"
	exact = "exact"
	mcmc  = "mcmc"
)

// A methodChoice says whether to enumerate or to sample, and how.
type methodChoice struct {
	name    string
	sampler solver.Sampler
}

// methodFlags adds --method and the sampler's flags.
func methodFlags(cmd *cobra.Command) *methodChoice {
	m, flags := &methodChoice{name: auto}, cmd.Flags()
	choiceFlag(cmd, &m.name, "method", "enumerate the worlds, or sample them", auto, exact, mcmc)
	flags.Uint64Var(&m.sampler.Seed, "seed", 0, "mcmc: seed of the chains")
	flags.IntVar(&m.sampler.Chains, "chains", solver.DefaultChains, "mcmc: number of independent chains")
	flags.Float64Var(&m.sampler.Tolerance, "tolerance", solver.DefaultTolerance, "mcmc: standard error at which to stop")
	flags.IntVar(&m.sampler.Moves, "moves", solver.DefaultMoves, "mcmc: moves to spend on a round in reaching the tolerance")
	return m
}

func (m *methodChoice) validate() error {
	if m.sampler.Chains == 0 || m.sampler.Tolerance == 0 || m.sampler.Moves == 0 { // the library's "default"
		return usagef("--chains, --tolerance and --moves must be over 0")
	}
	if err := m.sampler.Validate(); err != nil {
		return usageError{err}
	}
	return nil
}

// solve is model.Solve by the chosen method.
func (m *methodChoice) solve(ctx context.Context, model *solver.Model, view solver.View, visit func(round, config int, p *solver.Posterior)) error {
	if m.name != mcmc {
		err := model.Solve(view, visit) // It refuses before the first round, or not at all.
		if !errors.Is(err, solver.ErrTooLarge) {
			return err
		}
		if m.name == exact {
			return fmt.Errorf("%w; --method mcmc samples them", err)
		}
	}
	return m.sampler.Solve(ctx, model, view, visit)
}
