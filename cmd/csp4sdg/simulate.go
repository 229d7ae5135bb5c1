package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/progress"
)

func simulateCommand(*app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Invent games and write them as game files",
		Long: `Invent games and write them as game files, one a game, with their true roles.

The players follow a few noisy habits, so the games say nothing of how people play. Every result
that comes from them is marked as simulated. The same flags always give the same files.
A file in the folder that you have edited is never replaced.`,
		Example: `  csp4sdg simulate --games 50 --players 7 --out sevens && csp4sdg eval sevens
  csp4sdg simulate --like mafia --players 20 --out - > lobby.json`,
		Args: cobra.NoArgs,
	}
	o := simulate.Options{Like: datasets.AvalonLogs}
	flags := cmd.Flags()
	choiceFlag(cmd, &o.Like, "like", "corpus to take after", datasets.AvalonLogs, datasets.AvalonNLU, datasets.Mafia)
	flags.IntVar(&o.Games, "games", 20, "number of games")
	flags.IntVar(&o.Players, "players", 0, "players in each: 5 to 10, or 4 to 64 like mafia (default: as in the corpus)")
	flags.Uint64Var(&o.Seed, "seed", 0, "seed of the random numbers")
	out := flags.String("out", "simulated-games", "`folder` to write to, or - to print one game")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *out == "-" && !flags.Changed("games") {
			o.Games = 1
		}
		switch {
		case o.Games < 1:
			return misuse.Errorf("--games is %d, but must be at least 1", o.Games)
		case *out == "-" && o.Games > 1:
			return misuse.Errorf("--out - prints one game, not %d", o.Games)
		}
		games, err := simulate.Each(o)
		if err != nil {
			return misuse.Mark(err)
		}
		if *out == "-" {
			data, err := gamefile.Marshal(slices.Collect(games)[0])
			if err == nil {
				_, err = cmd.OutOrStdout().Write(data)
			}
			return err
		}
		return corpus.WriteInvented(*out, o.Games, cmd.ErrOrStderr(), func(save func(*datasets.Game) error) error {
			bar := progress.Count(cmd.ErrOrStderr(), "games", o.Games)
			defer bar.Close()
			for game := range games {
				if err := cmp.Or(save(game), cmd.Context().Err()); err != nil {
					return err
				}
				bar.Step()
			}
			return nil
		})
	}
	return cmd
}
