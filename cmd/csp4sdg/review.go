package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/review"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

func errorsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "errors CORPUS",
		Short: "List the games and rounds where a method is worst",
		Long: `List the games and rounds where a method is worst, or with --against, where it is furthest
behind another. "csp4sdg show CORPUS GAME" then tells such a game.`,
		Example: `  csp4sdg errors avalon-nlu
  csp4sdg errors avalonlogs --part test --setting hyp-ig --against learned
  csp4sdg errors mafia --predictions mine=mine.csv --against learned`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(corpus.Names(), cobra.ShellCompDirectiveDefault),
	}
	o := review.Options{Metric: analysis.LogLoss}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Views, "view", nil, "views: objective, roles, or all (default objective)")
	top := flags.Int("top", 10, "rows, or 0 for all")
	choiceFlag(cmd, &o.Metric, "metric", "what to rank by", analysis.Marginal, analysis.MAP, analysis.LogLoss, analysis.Brier)
	format := formatFlag(cmd)
	reviewed := addReviewFlags(cmd)
	flags.StringVar(&reviewed.against, "against", "", "rank by the gap to the method of this `name`")
	subset := addSubsetFlags(a.library, cmd).withSelection()
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *top < 0 {
			return misuse.Errorf("--top cannot be negative")
		}
		method, other, err := reviewed.read()
		if err != nil {
			return err
		}
		games, err := subset.load(args[0])
		if err != nil {
			return err
		}
		o.Against = other
		o.Top = cmp.Or(*top, -1)
		o.Views = analysis.TypedViews(o.Views)
		o.Progress = cmd.ErrOrStderr()
		o.Omissions = &subset.omissions
		t, err := review.Errors(cmd.Context(), games, method, o)
		if err != nil {
			return err
		}
		t.Notes = append(t.Notes, subset.ownNote(games...)...)
		printNotes(cmd, games, method, other)
		return t.Write(cmd.OutOrStdout(), *format)
	}
	return cmd
}

func showCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show CORPUS GAME",
		Short: "Tell one game with its true roles, and how belief moved",
		Long: `Tell one game in order: its chat, each label marked true or false, its events, and how a method's
belief in the true roles moved. The first table sums up the rounds, with their false assertions.`,
		Example: `  csp4sdg show avalon-nlu vbmOeY --round 3
  csp4sdg show mafia f0ac69d0 --setting learned --view 2`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: cobra.FixedCompletions(corpus.Names(), cobra.ShellCompDirectiveDefault),
	}
	rounds := cmd.Flags().IntSlice("round", nil, "tell only these `rounds`")
	viewer := cmd.Flags().String("view", analysis.Objective, "whose belief: a `PLAYER`, a seat from 0, or objective")
	format := table.Text
	choiceFlag(cmd, &format, "format", "output", table.Text, table.Markdown, table.JSON, table.HTML)
	reviewed := addReviewFlags(cmd)
	subset := addSubsetFlags(a.library, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		method, _, err := reviewed.read()
		if err != nil {
			return err
		}
		game, err := a.corpusGame(cmd, args[0], args[1])
		if err != nil {
			return err
		}
		labelled, err := subset.one(game)
		if err != nil {
			return err
		}
		seat, err := findSeat(game.Board, *viewer)
		if err != nil {
			number, notNumber := strconv.Atoi(*viewer) // as errors names seats
			if notNumber != nil || number < 0 || number >= len(game.Truth) {
				return err
			}
			seat = number
		}
		tables, err := review.Show(cmd.Context(), labelled, method, seat, *rounds...)
		if err != nil {
			return err
		}
		tables[0].Notes = append(tables[0].Notes, subset.ownNote(game)...)
		simulated := game.Simulated() || analysis.Simulated(method)
		return printAll(cmd.OutOrStdout(), format, simulated, map[string]any{"game": game.ID}, tables...)
	}
	return cmd
}

// reviewFlags holds the flags that name one method, and perhaps another to set it against.
type reviewFlags struct {
	setting, against string
	methods          *methodFlags
}

func addReviewFlags(cmd *cobra.Command) *reviewFlags {
	f := &reviewFlags{methods: addMethodFlags(cmd).withEq1().withPredictions()}
	cmd.Flags().StringVar(&f.setting, "setting", "", "the method: "+strings.Join(methods.Names(), ", ")+" (default hyp-ig, or the predictions)")
	complete(cmd, "setting", methods.Names()...)
	return f
}

// read returns the methods. other is nil if none is named.
func (f *reviewFlags) read() (method, other analysis.Method, err error) {
	r, err := f.methods.resolver()
	if err != nil {
		return nil, nil, err
	}
	typed := r.Typed(f.setting, f.against)
	against := typed[1]
	names := []string{cmp.Or(typed[0], r.Spare(against), string(solver.HypIG))}
	if against != "" {
		names = append(names, against)
	}
	o, err := r.Only(names...)
	if err != nil {
		return nil, nil, err
	}
	method, err = methods.One(o, names[0])
	if err == nil && against != "" {
		other, err = methods.One(o, against)
	}
	return method, other, misuse.Mark(err)
}
