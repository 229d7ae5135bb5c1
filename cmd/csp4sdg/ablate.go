package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/ablations"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/narrate"
)

// longTable is the number of lines past which a table is left to its files.
const longTable = 150

func ablateCommand(a *app) *cobra.Command {
	var list strings.Builder
	for _, s := range ablations.Studies() {
		fmt.Fprintf(&list, "\n  %-18s%s", s.Name, s.About)
	}
	cmd := &cobra.Command{
		Use:   "ablate NAME",
		Short: "Run one study: print its tables, and write them with its figures",
		Long: `Run one study: print its tables, and write them with its figures in every format.
A format for programs (csv, json) prints only the first table, unless --table names another.

Studies:` + list.String(),
		Example: `  csp4sdg ablate lambda --corpus avalon-nlu --values 0.1,1,10
  csp4sdg ablate grid --corpus avalonlogs --strong 0.3,0.5 --mid 0.1,0.2 --low 0.05,0.1
  csp4sdg ablate significance --setting hyp-ig,assert --format latex`,
		ValidArgs: studyNames(),
		Args:      cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) error { return checkStudy(args[0]) }),
	}
	var p ablations.Params
	flags := cmd.Flags()
	out := flags.String("out", "", "`folder` to write to; simulated results go to simulated/ in it (default results/ablate/NAME)")
	only := flags.String("table", "", "print only the table of this `name`")
	flags.StringSliceVar(&p.Corpora, "corpus", nil, "corpora, or folders or archives of games")
	complete(cmd, "corpus", corpus.AllNames()...)
	flags.StringSliceVar(&p.Views, "view", nil, "views: objective, roles, or all")
	flags.StringSliceVar(&p.Settings, "setting", nil, "settings")
	complete(cmd, "setting", methods.Names()...)
	choiceFlag(cmd, &p.Metric, "metric", "what to draw, test or choose by", analysis.Marginal, analysis.MAP, analysis.LogLoss, analysis.Brier)
	flags.Float64SliceVar(&p.Values, "values", nil, "`numbers` that the study's parameter takes")
	flags.Float64SliceVar(&p.Strong, "strong", nil, "grid: `weights` of the strong tier")
	flags.Float64SliceVar(&p.Mid, "mid", nil, "grid: `weights` of the mid tier")
	flags.Float64SliceVar(&p.Low, "low", nil, "grid: `weights` of the low tier")
	flags.Uint64Var(&p.Seed, "seed", 0, "seed of all that is random")
	flags.BoolVar(&p.SampleQuest, "sample-quest", false, "score one quest of each AvalonLogs game, as the paper does")
	departures := flags.String("departures", "", "for the audit: the `names` of the released code's departures to switch on (default all)")
	published := flags.Bool("published", false, "put the paper's published rows in LaTeX too; --published=false leaves them out of text and Markdown")
	format := formatFlag(cmd)
	beliefs := beliefsFlag(cmd)
	backbones := addBackboneFlags(a.library, cmd)
	named := addMethodFlags(cmd).withPredictions().withBackbones(&backbones.Set)
	subset := addSubsetFlags(a.library, cmd).withSelection().withSplit().withExtractor(&backbones.Set)

	cmd.RunE = backbones.around(func(cmd *cobra.Command, args []string) error {
		*out = cmp.Or(*out, filepath.Join("results", "ablate", args[0]))
		p.Library = a.library
		p.Progress = cmd.ErrOrStderr()
		p.Options = map[string]string{"departures": *departures}
		if *published {
			p.Published = table.Everyone
		} else if flags.Changed("published") {
			p.Published = table.Nobody
		}
		if args[0] == "significance" && len(named.Backbones) > 0 && len(named.Ask) == 0 {
			named.Ask = []string{string(llm.GlobalChat)} // Table 5 is of the model alone.
		}
		if err := setMethods(&p, named); err != nil {
			return err
		}
		samples := func(s ablations.Study) bool { return s.Name == args[0] && s.SamplesQuests() }
		if len(named.Backbones) > 0 && slices.ContainsFunc(ablations.Studies(), samples) {
			p.SampleQuest = true // as in eval
		}
		if err := setSubset(&p, subset); err != nil {
			return err
		}
		if backbones.dry() {
			_, err := ablations.Run(cmd.Context(), args[0], p)
			return err
		}
		if err := atomicfile.Writable(*out); err != nil {
			return err
		}
		var report *ablations.Report
		err := withBeliefs(*beliefs, func(observe observer) (err error) {
			p.Observe = observe
			report, err = ablations.Run(cmd.Context(), args[0], p)
			return err
		})
		if err != nil {
			return err
		}
		// If saving fails the tables are still printed, so that the work is not lost.
		dir, saveErr := report.Save(cmd.Context(), *out)
		if err := errors.Join(printTables(cmd, report, *only, *format), saveErr); err != nil {
			return err
		}
		if stale := report.Stale(dir); len(stale) > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s still has %s from an earlier run, since this one has no rows for that\n", dir, narrate.List(stale))
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote the tables and figures to", dir)
		return nil
	})
	return cmd
}

func setMethods(p *ablations.Params, f *methodFlags) error {
	r, err := f.resolver()
	if err != nil {
		return err
	}
	p.Settings = r.BuiltIn(r.Typed(p.Settings...))
	p.Methods = r.Own
	p.Learned = r.Learned
	p.Workers = r.Workers
	return nil
}

func setSubset(p *ablations.Params, f *subsetFlags) error {
	f.seed = p.Seed
	subset, err := f.read()
	if err != nil {
		return err
	}
	p.Players, p.Part = subset.Players, subset.Part
	p.Split = subset.Split
	p.Constraints = f.ownDir
	p.Edit = subset.Edit
	p.Omissions = &f.omissions
	p.Options["games"] = f.games
	if f.reader != nil {
		p.Options["extractor"] = f.reader.Name()
	}
	return nil
}

func printTables(cmd *cobra.Command, report *ablations.Report, only string, format table.Format) error {
	w := cmd.OutOrStdout()
	only = strings.ReplaceAll(term(only), " ", "-")
	if t := report.Table(only); t != nil {
		return t.Write(w, format)
	}
	var names []string
	for i, t := range report.Tables {
		names = append(names, t.Name)
		switch {
		case only != "":
		case format == table.CSV || format == table.JSON:
			return t.Write(w, format)
		case i > 0 && len(t.Rows) > longTable:
			fmt.Fprintf(cmd.ErrOrStderr(), "The table %q has %d lines: see its files, or pass --table %[1]s\n", t.Name, len(t.Rows))
		default:
			if err := t.Write(w, format); err != nil {
				return err
			}
			fmt.Fprintln(w)
		}
	}
	if only != "" {
		return misuse.Errorf("%s has no table %q: choose from %s", report.Name, only, strings.Join(names, ", "))
	}
	return nil
}
