package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

func fitTaggerCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tagger [SOURCE...]",
		Short: "Fit the built-in reader of chat",
		Long: `Fit the tagger, the built-in reader of chat, to labelled chat: by default that of Avalon-NLU and Mafia.
A SOURCE is a corpus, or a folder or archive of games whose messages have labels.

It takes seconds. Give the file to --extractor, or write it over analysis/llm/tagger.json.gz and rebuild.`,
		Example: `  csp4sdg fit tagger avalon-nlu mafia my-games --out mine.json.gz
  csp4sdg fit tagger --check`,
		ValidArgsFunction: cobra.FixedCompletions(corpus.Names(), cobra.ShellCompDirectiveDefault),
	}
	out := cmd.Flags().String("out", filepath.Join("results", "tagger.json.gz"), "`file` to write, whose name ends in .gz")
	check := cmd.Flags().Bool("check", false, "write nothing, and fail unless the fit gives the embedded weights")
	cmd.MarkFlagsMutuallyExclusive("out", "check")
	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		if !llm.IsTaggerFile(*out) {
			return misuse.Errorf("--out %s: the name must end in .gz, by which --extractor tells it from a backbone", *out)
		}
		if err := atomicfile.Check(*out, llm.TaggerFile); err != nil && !*check {
			return err
		}
		if len(sources) == 0 {
			sources = []string{datasets.AvalonNLU, datasets.Mafia}
		}
		var games []*datasets.Game
		for _, source := range sources {
			c, err := a.library.Load(cmd.Context(), source)
			if err != nil {
				return err
			}
			if c.Simulated() {
				return fmt.Errorf("the tagger learns from real chat, and the games of %s here are simulated", source)
			}
			games = append(games, c.Games...)
		}
		tagger, err := llm.FitTagger(cmd.Context(), games)
		switch {
		case err != nil:
			return err
		case *check && !tagger.Equal(llm.DefaultTagger()):
			return errors.New("the fit differs from the embedded weights")
		case *check:
			fmt.Fprintln(cmd.OutOrStdout(), "The fit gives the embedded weights.")
			return nil
		}
		if err := atomicfile.Stream(*out, tagger.Write); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote the tagger to", *out)
		return nil
	}
	return cmd
}
