package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/ablations"
	"csp4sdg/internal/misuse"
)

func reproduceCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce",
		Short: "Write every table and figure, with an index and a manifest",
		Long: `Run every study and write its tables (CSV, Markdown, LaTeX, JSON) and figures (PNG, SVG, PDF,
HTML), the scores of single games, manifest.json, and an index.html that shows it all.

If the corpora cannot be had, simulated games stand in, and all goes to simulated/ in the folder.`,
		Example: `  csp4sdg reproduce
  csp4sdg reproduce --study tables,quest-trend --out paper
  csp4sdg reproduce --check paper`,
		Args: cobra.NoArgs,
	}
	var r ablations.Reproduction
	flags := cmd.Flags()
	out := flags.String("out", "results", "`folder` to write to")
	check := flags.String("check", "", "rerun the results in this `folder`, and name each number that moved")
	flags.StringSliceVar(&r.Studies, "study", nil, "run only these studies")
	complete(cmd, "study", studyNames()...)
	flags.Uint64Var(&r.Seed, "seed", 0, "seed of all that is random in the studies")
	for _, flag := range []string{"out", "study", "seed"} {
		cmd.MarkFlagsMutuallyExclusive("check", flag)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		r.Library = a.library
		r.Progress = cmd.ErrOrStderr()
		for _, name := range r.Studies {
			if err := checkStudy(name); err != nil {
				return err
			}
		}
		if !flags.Changed("check") {
			dir, err := r.Write(cmd.Context(), *out)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "Open", filepath.Join(dir, "index.html"))
			}
			return err
		}
		moved, err := r.Check(cmd.Context(), *check)
		if err != nil {
			return err
		}
		if len(moved) > 0 {
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(moved, "\n"))
			return fmt.Errorf("%s differs from a new run (differences: %d)", *check, len(moved))
		}
		fmt.Fprintln(cmd.OutOrStdout(), "Nothing moved.")
		return nil
	}
	return cmd
}

func studyNames() []string {
	var names []string
	for _, s := range ablations.Studies() {
		names = append(names, s.Name)
	}
	return names
}

func checkStudy(name string) error {
	if !slices.Contains(studyNames(), name) {
		return misuse.Errorf("unknown study %q: choose from %s", name, strings.Join(studyNames(), ", "))
	}
	return nil
}
