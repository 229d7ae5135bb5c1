package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

// methodFlags binds a command's flags to [methods.Flags].
type methodFlags struct {
	methods.Flags
	cmd     *cobra.Command
	weights []float64
}

// addMethodFlags adds --parameters. A command adds the other groups that it takes.
func addMethodFlags(cmd *cobra.Command) *methodFlags {
	f := &methodFlags{cmd: cmd}
	f.Config = solver.Paper(solver.HypIG)
	f.weights = []float64{f.Config.Weights.Strong, f.Config.Weights.Mid, f.Config.Weights.Low}
	cmd.Flags().StringArrayVar(&f.Parameters, "parameters", nil,
		"`[NAME=]FILE` from csp4sdg fit: a model with a name is one more method, and one with none stands in for learned; repeatable")
	return f
}

var eq1Flags = []string{"reading", "ig", "lambda", "beta", "assertion-weight", "weights"}

func (f *methodFlags) withEq1() *methodFlags {
	c := &f.Config
	flags := f.cmd.Flags()
	choiceFlag(f.cmd, &c.Reading, "reading", "when a statement is met", solver.Literal, solver.Sincere)
	choiceFlag(f.cmd, &c.IG, "ig", "form of information gain", solver.EntropyDrop, solver.Binary)
	flags.Float64Var(&c.Lambda, "lambda", c.Lambda, "factor on every hypothesis weight")
	flags.Float64Var(&c.Beta, "beta", c.Beta, "factor on information gain")
	flags.Float64Var(&c.AssertionWeight, "assertion-weight", c.AssertionWeight, "wA, at least 1; inf makes assertions hard")
	flags.Float64SliceVar(&f.weights, "weights", f.weights, "manual weights `STRONG,MID,LOW`")
	flags.Lookup("weights").DefValue = fmt.Sprintf("%g,%g,%g", c.Weights.Strong, c.Weights.Mid, c.Weights.Low)
	return f
}

func (f *methodFlags) withPredictions() *methodFlags {
	f.cmd.Flags().StringArrayVar(&f.Predictions, "predictions", nil, "score a CSV file of beliefs as a method: `NAME=FILE`; may be repeated")
	return f
}

func (f *methodFlags) withBackbones(backbones *llm.Set) *methodFlags {
	f.Set = backbones
	flags := f.cmd.Flags()
	flags.StringSliceVar(&f.Backbones, "backbone", nil, "language models to score too, by their `names` in the backbone list")
	flags.StringSliceVar(&f.Ask, "ask", nil,
		"how to ask them: alone with global or turn chat, with a setting's advice, all of those, or pooled (default global,hyp-ig)")
	return f
}

func (f *methodFlags) resolver() (*methods.Resolver, error) {
	if len(f.weights) != 3 {
		return nil, misuse.Errorf("--weights takes three numbers, STRONG,MID,LOW, not %d", len(f.weights))
	}
	f.Config.Weights = solver.Weights{Strong: f.weights[0], Mid: f.weights[1], Low: f.weights[2]}
	f.Tuned = slices.DeleteFunc(slices.Clone(eq1Flags), func(name string) bool { return !f.cmd.Flags().Changed(name) })
	f.Log = f.cmd.ErrOrStderr()
	return f.Resolver()
}
