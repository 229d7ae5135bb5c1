package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/exchange"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/misuse"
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
	out := cmd.Flags().String("out", "", "write the whole corpus to this `folder`, as tidy CSV")
	selection := selectionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		whole := len(args) == 1
		given := cmd.Flags().Changed
		switch {
		case whole && *out == "":
			return misuse.Errorf("name a GAME, or give --out DIR for the whole corpus")
		case whole && given("events"):
			return misuse.Errorf("--events goes with one GAME: a whole corpus always has events.csv")
		case whole:
			return exportCorpus(cmd, a, args[0], *out, *selection, *anonymous)
		case given("out") || given("players") || given("part"):
			return misuse.Errorf("--out, --players and --part are for a whole corpus, and go with no GAME")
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

func exportCorpus(cmd *cobra.Command, a *app, source, dir string, selection datasets.Selection, anonymous bool) error {
	if err := exchange.CheckCorpus(dir); err != nil {
		return err
	}
	c, err := a.library.Load(cmd.Context(), source)
	if err != nil {
		return err
	}
	games, err := selection.Of(c.Games)
	if err != nil {
		return err
	}
	parts := datasets.Parts(c.Games)
	for i := 0; anonymous && i < len(games); i++ {
		plain := games[i].Anonymous()
		parts[plain] = parts[games[i]]
		games[i] = plain
	}
	if err := exchange.WriteCorpus(cmd.Context(), dir, games, parts); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d games of %s to %s\n", len(games), c.Name, dir)
	return nil
}
