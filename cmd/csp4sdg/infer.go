package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

func inferCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "infer {FILE | CORPUS GAME}",
		Short: "Infer everyone's role in one game, round by round",
		Long: `Infer everyone's role in one game, round by round.

FILE is a game file in JSON or YAML, one game as its corpus stores it, or - for standard input.

The answer is exact unless the worlds are too many to enumerate. It is then sampled by MCMC, and
comes with R-hat, the effective sample size and the standard error.`,
		Example: `  csp4sdg infer game.yaml
  csp4sdg infer game.yaml --view Ann --setting hyp-m --format json
  csp4sdg infer game.yaml --method mcmc --seed 7`,
	}
	format := formatFlag(cmd)
	flags := addSubjectFlags(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := flags.read(args)
		if err != nil {
			return err
		}
		watcher := progress.Watch(cmd.ErrOrStderr(), "solving")
		defer watcher.Close()
		rounds, err := s.infer(cmd.Context(), watcher)
		if err != nil {
			return s.fault(err)
		}
		record := &s.game.Record
		warnings, err := advice.Adviser{Method: s.method, Engine: s.engine, Progress: watcher.Report}.Warnings(cmd.Context(), record, s.Knowledge)
		if err != nil {
			return s.fault(err)
		}
		watcher.Close()
		for i, in := range rounds {
			if warning := in.sample.Warning(); warning != "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: round %d: %s; try more --moves\n", s.name, roundNumber(record, i), warning)
			}
		}
		s.warn(cmd, warnings)
		if *format == table.JSON {
			return writeInferences(cmd.OutOrStdout(), s, rounds, warnings)
		}
		t := inferenceTable(s, rounds)
		advice.Note(t, warnings)
		return t.Write(cmd.OutOrStdout(), *format)
	}
	return cmd
}

// infer keeps only what is printed of each round, since a posterior can be large.
func (s *subject) infer(ctx context.Context, watcher *progress.Watcher) (rounds []inference, err error) {
	model, err := s.method.Model(ctx, &s.game.Record, s.Knowledge)
	if err != nil {
		return nil, err
	}
	err = s.engine.Solve(ctx, model, s.View, func(_, _ int, p *solver.Posterior) {
		round := inference{worlds: p.Feasible(), ties: p.Ties(), best: p.MAP(), sample: p.Diagnostics}
		for _, marginals := range p.Marginals {
			round.marginals = append(round.marginals, slices.Clone(marginals))
		}
		rounds = append(rounds, round)
		watcher.Report("rounds", len(rounds), max(1, len(s.game.Rounds)))
	})
	return rounds, err
}
