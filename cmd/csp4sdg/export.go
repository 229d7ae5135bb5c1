package main

import (
	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
)

func exportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export CORPUS {GAME | --out DIR}",
		Short: "Print one game of a corpus as a game file, or write all as CSV",
		Long: `Print one game of a corpus as a game file, to trace a number to its constraints.
"csp4sdg eval CORPUS --by game" lists the games.

The paper's settings give the same numbers on the file as on the corpus. With --events the file holds
the game's events and chat in place of its constraints, and learned gives the same numbers too.

With --out and no GAME, write the whole corpus as tidy CSV.`,
		Example: `  csp4sdg export avalon-nlu 1aKReQ > game.json
  csp4sdg export simulated-mafia game-000001 --events
  csp4sdg export avalonlogs --part train --out csv`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: cobra.FixedCompletions(corpus.AllNames(), cobra.ShellCompDirectiveDefault),
	}
	anonymous := cmd.Flags().Bool("anonymous", false, "name players by seat")
	events := cmd.Flags().Bool("events", false, "keep the game's events and chat (with --anonymous, only who spoke when)")
	whole := exportCorpusFlags(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if done, err := whole(args); done {
			return err
		}
		game, err := a.corpusGame(cmd, args[0], args[1])
		if err != nil {
			return err
		}
		if *anonymous {
			game = game.Wordless()
		}
		if !*events {
			game = analysis.AsConstraints(game)
		}
		data, err := gamefile.Marshal(game)
		if err != nil {
			return err
		}
		_, err = cmd.OutOrStdout().Write(data)
		return err
	}
	return cmd
}
