package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/own"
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

SOURCE is avalonlogs, avalon-nlu, mafia, aiwolf, llmafia, or a folder or archive of games. If one of
the first three cannot be had, it is replaced by simulated games, whose rows say so.`,
		Example: `  csp4sdg eval avalon-nlu
  csp4sdg eval avalonlogs --setting strict,hyp-ig --view objective --format latex
  csp4sdg eval mafia --by game --format csv
  csp4sdg eval avalon-nlu --constraints mine --split none
  csp4sdg eval avalonlogs --part test --view objective --setting learned --predictions mine=mine.csv`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(corpus.AllNames(), cobra.ShellCompDirectiveDefault),
	}
	e := &evaluation{backbones: addBackboneFlags(a.library, cmd)}
	flags := cmd.Flags()
	flags.StringSliceVar(&e.settings, "setting", words(solver.Settings()), "settings to score: "+strings.Join(methods.Names(), ", "))
	complete(cmd, "setting", methods.Names()...)
	flags.StringSliceVar(&e.views, "view", nil, "views to score: objective and roles (default all)")
	choiceFlag(cmd, &e.by, "by", "give finer rows, for each", "game", "round", "seat")
	flags.Uint64Var(&e.seed, "sample-quest", 0, "score one round of each game, picked by `SEED`, as the paper does on AvalonLogs")
	flags.BoolVar(&e.lynchReveals, "lynch-reveals", false, "show the role of each lynched player to all")
	e.format = formatFlag(cmd)
	e.beliefs = beliefsFlag(cmd)
	e.methods = addMethodFlags(cmd).withEq1().withPredictions().withBackbones(&e.backbones.Set)
	e.subset = addSubsetFlags(a.library, cmd).withSelection().withSplit().withExtractor(&e.backbones.Set)
	cmd.RunE = e.backbones.around(e.run)
	return cmd
}

// An evaluation holds the flags of eval.
type evaluation struct {
	settings, views []string
	by              string
	seed            uint64
	lynchReveals    bool
	format          *table.Format
	beliefs         *string
	backbones       *backboneFlags
	methods         *methodFlags
	subset          *subsetFlags
	// scored holds the methods that have rows.
	scored []analysis.Method
}

var grains = map[string]analysis.Grain{"game": analysis.ByGame, "round": analysis.ByRound, "seat": analysis.BySeat}

func (e *evaluation) run(cmd *cobra.Command, args []string) error {
	r, err := e.methods.resolver()
	if err != nil {
		return err
	}
	all, err := r.All(r.Typed(e.settings...)...)
	if err != nil {
		return err
	}
	games, err := e.subset.load(args[0])
	if err != nil {
		return err
	}
	log := cmd.ErrOrStderr()
	if e.lynchReveals {
		revealLynched(log, games)
	}
	o := analysis.Options{By: grains[e.by], Views: analysis.TypedViews(e.views), Workers: r.Workers, Progress: log, Omissions: &e.subset.omissions}
	o.NoSplit = e.subset.split == analysis.NoSplit
	if fixed := own.FixedWeights(games); fixed != "" && cmd.Flags().Changed("weights") {
		fmt.Fprintln(log, "warning:", fixed)
	}
	if cmd.Flags().Changed("sample-quest") {
		o.SampleQuest = &e.seed
	} else if len(e.methods.Backbones) > 0 && strings.HasSuffix(games[0].Corpus, datasets.AvalonLogs) {
		// Every round would take hundreds of thousands of calls a method, so the paper takes one quest a game.
		fmt.Fprintln(log, "Every method is scored on one quest a game, as with --sample-quest 0.")
		o.SampleQuest = &e.seed
	}
	if e.backbones.dry() {
		*e.beliefs = ""
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	err = withBeliefs(*e.beliefs, func(observe observer) error {
		o.Observe = observe
		if e.by == "" {
			return e.summarise(cmd.Context(), out, games, o, all)
		}
		return e.list(cmd.Context(), out, games, o, all)
	})
	if err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	printNotes(cmd, games, e.scored...)
	return nil
}

func revealLynched(log io.Writer, games []*datasets.Game) {
	lynched := false
	for i, g := range games {
		games[i] = g.RevealLynched()
		lynched = lynched || slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return r.Lynched != 0 })
	}
	if !lynched {
		fmt.Fprintln(log, "warning: --lynch-reveals is not used, since nobody is lynched in these games")
	}
}

// evaluate is [analysis.Evaluate], and fills in e.scored.
func (e *evaluation) evaluate(ctx context.Context, games []*datasets.Game, o analysis.Options, all []analysis.Method, emit func(analysis.Row) error) error {
	var variants []analysis.Variant
	err := analysis.Evaluate(ctx, games, o, all, func(r analysis.Row) error {
		if !slices.Contains(variants, r.Variant) {
			variants = append(variants, r.Variant)
		}
		return emit(r)
	})
	e.scored = analysis.Having(variants, all...)
	return err
}

func (e *evaluation) summarise(ctx context.Context, w io.Writer, games []*datasets.Game, o analysis.Options, all []analysis.Method) error {
	var summary analysis.Summary
	err := e.evaluate(ctx, games, o, all, func(r analysis.Row) error {
		summary.Add(r)
		return nil
	})
	if err != nil {
		return err
	}
	t := summary.Table()
	t.Notes = append(e.subset.ownNote(games...), o.Omissions.Notes()...)
	t.Simulated = t.Simulated || analysis.Simulated(e.scored...)
	return t.Write(w, *e.format)
}

func (e *evaluation) list(ctx context.Context, w io.Writer, games []*datasets.Game, o analysis.Options, all []analysis.Method) error {
	rows, err := analysis.NewRowWriter(w, *e.format, o.By)
	if err != nil {
		return err
	}
	if err := e.evaluate(ctx, games, o, all, rows.Write); err != nil {
		return err
	}
	rows.Notes = append(e.subset.ownNote(games...), o.Omissions.Notes()...)
	rows.Simulated = rows.Simulated || analysis.Simulated(e.scored...)
	return rows.Close()
}

// printNotes says what the methods of a finished run have to say of themselves.
func printNotes(cmd *cobra.Command, games []*datasets.Game, all ...analysis.Method) {
	for _, note := range methods.NotesOn(datasets.Corpora(games), all...) {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
}
