package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/exchange"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

// exportCorpusFlags adds export's flags for a whole corpus. The function that it returns exports one,
// unless the arguments are of a single game.
func exportCorpusFlags(a *app, cmd *cobra.Command) func(args []string) (done bool, err error) {
	flags := cmd.Flags()
	out := flags.String("out", "", "write the whole corpus to this `folder`, as tidy CSV")
	selection := selectionFlags(cmd)
	return func(args []string) (bool, error) {
		switch whole := len(args) == 1; {
		case whole && *out == "":
			return true, misuse.Errorf("name a GAME, or give --out DIR for the whole corpus")
		case whole && flags.Changed("events"):
			return true, misuse.Errorf("--events goes with one GAME: a whole corpus always has events.csv")
		case !whole && (flags.Changed("out") || flags.Changed("players") || flags.Changed("part")):
			return true, misuse.Errorf("--out, --players and --part are for a whole corpus, and go with no GAME")
		case !whole:
			return false, nil
		}
		anonymous, _ := flags.GetBool("anonymous")
		return true, exportCorpus(cmd, a, args[0], *out, *selection, anonymous)
	}
}

func exportCorpus(cmd *cobra.Command, a *app, source, dir string, selection datasets.Selection, anonymous bool) error {
	if err := atomicfile.Writable(dir); err != nil {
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
		games[i], parts[plain] = plain, parts[games[i]]
	}
	if err := exchange.WriteCorpus(cmd.Context(), dir, games, parts); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d games of %s to %s\n", len(games), c.Name, dir)
	return nil
}
