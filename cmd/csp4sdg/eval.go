package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/ablations"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/solver"
)

func evalCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval SOURCE",
		Short: "Score settings against the recorded roles of many games",
		Long: `Score settings against the recorded roles of many games.

SOURCE is avalonlogs, avalon-nlu, mafia, or a folder or archive of games. A corpus that cannot be
had is replaced by simulated games, whose rows say so.`,
		Example: `  csp4sdg eval avalon-nlu
  csp4sdg eval avalonlogs --setting strict,hyp-ig --view objective --format latex
  csp4sdg eval mafia --by game --format csv
  csp4sdg eval avalonlogs --part test --view objective --setting learned --predictions mine=mine.csv`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(corpus.AllNames(), cobra.ShellCompDirectiveDefault),
	}
	var p ablations.Params
	flags := cmd.Flags()
	flags.StringSliceVar(&p.Settings, "setting", words(solver.Settings()), "settings to score: "+strings.Join(methods.Names(), ", "))
	complete(cmd, "setting", methods.Names()...)
	flags.StringSliceVar(&p.Views, "view", nil, "views to score: objective and roles (default all)")
	by := ""
	choiceFlag(cmd, &by, "by", "give finer rows, for each", "game", "round", "seat")
	seed := flags.Uint64("sample-quest", 0, "score one round of each game, picked by `SEED`, as the paper does on AvalonLogs")
	lynched := flags.Bool("lynch-reveals", false, "show the role of each lynched player to all")
	format, config, beliefs, apply := formatFlag(cmd), configFlags(cmd), beliefsFlag(cmd), a.paramsFlags(cmd, extensions...)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var err error
		if a.config, err = config(solver.Strict); err != nil {
			return err
		}
		if err := apply(&p); err != nil {
			return err
		}
		all, err := p.AllMethods(a.config)
		if err != nil {
			return usageError{err}
		}
		if len(all) == 0 {
			return usagef("--setting names no setting")
		}
		games, err := p.Games(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if *lynched {
			for i, g := range games {
				games[i] = g.RevealLynched()
			}
		}
		e := evaluation{games: games, methods: all, log: cmd.ErrOrStderr(), alwaysCount: flags.Changed("predictions"),
			options: analysis.Options{Views: p.Views, Workers: p.Workers, Progress: p.Progress}}
		if flags.Changed("sample-quest") {
			e.options.SampleQuest = seed
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		err = beliefs(&p, func() error {
			if e.options.Observe = p.Observe; by == "" {
				return e.summarise(cmd.Context(), out, *format)
			}
			e.options.By = map[string]analysis.Grain{"game": analysis.ByGame, "round": analysis.ByRound, "seat": analysis.BySeat}[by]
			return e.list(cmd.Context(), out, *format)
		})
		if err != nil {
			return err
		}
		return out.Flush()
	}
	return cmd
}

type evaluation struct {
	games   []*datasets.Game
	methods []analysis.Method
	options analysis.Options
	log     io.Writer
	// alwaysCount has the number of questions said even if none was left out.
	alwaysCount bool
}

func (e evaluation) summarise(ctx context.Context, w io.Writer, format table.Format) error {
	var summary analysis.Summary
	if err := e.run(ctx, func(r analysis.Row) error { summary.Add(r); return nil }); err != nil {
		return err
	}
	return summary.Table().Write(w, format)
}

func (e evaluation) list(ctx context.Context, w io.Writer, format table.Format) error {
	rows, err := analysis.NewRowWriter(w, format, e.options.By)
	if err != nil {
		return err
	}
	if err := e.run(ctx, rows.Write); err != nil {
		return err
	}
	return rows.Close()
}

// run scores the games, and says what was left out.
func (e evaluation) run(ctx context.Context, emit func(analysis.Row) error) error {
	e.options.Omissions = &analysis.Omissions{Log: e.log}
	if err := analysis.Evaluate(ctx, e.games, e.options, e.methods, emit); err != nil {
		return err
	}
	for _, note := range methods.Notes(e.methods...) {
		fmt.Fprintln(e.log, note)
	}
	return nil
}
