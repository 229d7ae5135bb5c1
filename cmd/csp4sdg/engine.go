package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

// engineFlags adds --method and the sampler's flags.
func engineFlags(cmd *cobra.Command) *solver.Engine {
	e := &solver.Engine{Algorithm: solver.Auto}
	flags := cmd.Flags()
	choiceFlag(cmd, &e.Algorithm, "method", "enumerate the worlds, or sample them", solver.Auto, solver.Exact, solver.MCMC)
	flags.Uint64Var(&e.Sampler.Seed, "seed", 0, "mcmc: seed of the chains")
	flags.IntVar(&e.Sampler.Chains, "chains", solver.DefaultChains, "mcmc: number of independent chains")
	flags.Float64Var(&e.Sampler.Tolerance, "tolerance", solver.DefaultTolerance, "mcmc: standard error at which to stop")
	flags.IntVar(&e.Sampler.Moves, "moves", solver.DefaultMoves, "mcmc: moves to spend on a round in reaching the tolerance")
	return e
}

func checkEngine(e solver.Engine) error {
	if e.Sampler.Chains == 0 || e.Sampler.Tolerance == 0 || e.Sampler.Moves == 0 { // the library's "default"
		return misuse.Errorf("--chains, --tolerance and --moves must be over 0")
	}
	return misuse.Mark(e.Validate())
}

func warnOfUnusedSampler(cmd *cobra.Command, e solver.Engine) {
	for _, flag := range []string{"seed", "chains", "tolerance", "moves"} {
		if e.Algorithm == solver.Exact && cmd.Flags().Changed(flag) {
			fmt.Fprintf(cmd.ErrOrStderr(), "warning: --%s is not used, since --method exact does not sample\n", flag)
		}
	}
}
