package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/ablations"
	"csp4sdg/analysis/exchange"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

func fitCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit [SOURCE...]",
		Short: "Fit the parameters of the setting learned",
		Long: `Fit the parameters of the setting learned: by default to the public corpora, less AvalonLogs'
test games. A SOURCE is a corpus, or a folder or archive of games.

The same games always give the same file, which records them: the model is never scored on them.
Give it to --parameters, or write it over analysis/learned/parameters.json and rebuild.`,
		Example: `  csp4sdg fit avalonlogs --players 5 --without vote --name no-votes --out no-votes.json
  csp4sdg eval avalonlogs --players 5 --setting learned --parameters no-votes.json
  csp4sdg fit --validate --players 5 --without pick
  csp4sdg fit --check`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.FixedCompletions(corpus.AllNames(), cobra.ShellCompDirectiveDefault),
	}
	var o learned.Options
	flags := cmd.Flags()
	out := flags.String("out", filepath.Join("results", "parameters.json"), "`file` to write; a fit to simulated games goes to simulated/ beside it")
	check := flags.Bool("check", false, "write nothing, and fail unless the fit gives the embedded parameters")
	validate := flags.Bool("validate", false, "write nothing: fit to the train part, and score the validation part")
	only := flags.String("only", "", "fit to the games that this `file` names, one a line or in a CSV column \"game\"")
	flags.StringVar(&o.Name, "name", "", "the model's `name` in tables (default learned)")
	flags.StringSliceVar(&o.Without, "without", nil, "`topics` to leave out: "+strings.Join(learned.Topics(), ", "))
	complete(cmd, "without", learned.Topics()...)
	format := formatFlag(cmd)
	selection := selectionFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("out", "check", "validate")
	cmd.MarkFlagsMutuallyExclusive("only", "part", "validate")
	for _, variant := range []string{"only", "name", "without", "players", "part"} {
		cmd.MarkFlagsMutuallyExclusive("check", variant)
	}
	cmd.AddCommand(fitTaggerCommand(a))
	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		p := ablations.Params{Corpora: sources, Players: selection.Players, Part: selection.Part, Library: a.library, Progress: cmd.ErrOrStderr()}
		o.Without = tidy(o.Without)
		for _, topic := range o.Without {
			if !slices.Contains(learned.Topics(), topic) {
				return misuse.Errorf("--without: unknown topic %q: choose from %s", topic, strings.Join(learned.Topics(), ", "))
			}
		}
		if err := methods.CheckModelName(o.Name); err != nil {
			return err
		}
		switch {
		case *check && len(sources) > 0:
			return misuse.Errorf("--check takes no SOURCE: the embedded parameters come from the public corpora")
		case *check:
			if err := ablations.CheckFit(cmd.Context(), p); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "The fit gives the embedded parameters, byte for byte.")
			return nil
		case *validate:
			report, err := validateFit(cmd.Context(), p, o)
			if err != nil {
				return err
			}
			return printTables(cmd, report, "", *format)
		case *only != "" && len(sources) != 1:
			return misuse.Errorf("--only needs one SOURCE, whose games it names")
		case *only != "":
			p.Part = datasets.Whole
			p.Edit = func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
				return exchange.Only(*only, games)
			}
		}
		return writeFit(cmd, p, o, *out)
	}
	return cmd
}

var parameterFile = atomicfile.Starting(`\{\s*"version":\s*\d+,\s*("name":.*)?"simulated":`)

func writeFit(cmd *cobra.Command, p ablations.Params, o learned.Options, out string) error {
	simulated := filepath.Join(filepath.Dir(out), "simulated", filepath.Base(out))
	if err := cmp.Or(atomicfile.Check(out, parameterFile), atomicfile.Check(simulated, parameterFile)); err != nil {
		return err
	}
	model, err := ablations.FitVariant(cmd.Context(), p, o)
	if err != nil {
		return err
	}
	if model.Simulated() {
		out = simulated
	}
	if err := atomicfile.Stream(out, model.Write); err != nil {
		return err
	}
	for _, set := range model.TrainingSets() {
		fmt.Fprintf(cmd.ErrOrStderr(), "Fitted to %s\n", set)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d weights to %s\n", len(model.Weights()), out)
	return nil
}

// validateFit sets the model against strict or, if it is a variant, against the whole model.
func validateFit(ctx context.Context, p ablations.Params, o learned.Options) (*ablations.Report, error) {
	if len(o.Without) == 0 {
		if o.Name != "" {
			return nil, misuse.Errorf("--validate uses --name only with --without")
		}
		return ablations.ValidateLearned(ctx, p)
	}
	if o.Name == "" {
		o.Name = "without " + strings.Join(o.Without, ", ")
	}
	return ablations.CompareLearned(ctx, p, learned.Options{}, o)
}
