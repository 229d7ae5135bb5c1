package language

import (
	"cmp"
	"context"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/pooled"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// Pooled scores the large model, learned and the two pooled, beside hyp-ig or the settings that are named.
// Where the large model has not answered every question, only the others are scored.
func Pooled(ctx context.Context, r study.Run) error {
	asked, err := r.WithLearned().AllMethods(solver.HypIG)
	if err != nil {
		return err
	}
	if r.Unasked, err = study.LargeModel(); err != nil {
		return err
	}
	both, err := pooled.Large(r.Likelihood())
	if err != nil {
		return err
	}
	r.Unasked = append(r.Unasked, both)
	r.Rows, err = r.Gather(ctx, study.DialogueCorpora, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		r := r
		if games[0].Corpus == datasets.AvalonNLU {
			r.Views = study.Or(r.Views, analysis.All)
		}
		return r.ScoreGames(ctx, games, asked...)
	})
	if err != nil {
		return err
	}
	blocks := study.Blocks(r.Rows, r.Grouping())
	study.Table{Name: "pooled", Title: "A large language model, the learned likelihood, and the two pooled",
		Notes:  []string{study.IntervalNote, "A language model has lines only where its recorded answers cover every game."},
		Groups: study.Block, Columns: study.Means(study.Setting),
	}.AddTo(r, slices.Concat(blocks...))
	addPooledGains(r, blocks, both.Variants()[0])
	return nil
}

// addPooledGains gives the paired differences that the study is about, and draws those in one metric.
func addPooledGains(r study.Run, blocks []study.Lines, both analysis.Variant) {
	drawn := cmp.Or(r.Metric, analysis.LogLoss)
	var lines study.Lines
	for _, block := range blocks {
		for _, pair := range [][2]analysis.Variant{
			{study.LargeAlone, block[0].Variant}, {study.LargeAlone, study.Learned}, {study.LargeAdvised, study.LargeAlone},
			{both, study.Learned}, {both, study.LargeAlone},
		} {
			lines = append(lines, block.Pair(pair[0], pair[1]).ForEach(drawn)...)
		}
	}
	t := study.Table{Name: "pooled-gains", Title: "What the model, the solver's advice and pooling each gain",
		Notes:  []string{"Differences, paired by game, with 95% bootstrap intervals over games."},
		Groups: study.Block, Columns: study.Changes(study.Method, study.Named("against", func(l study.Line) any { return l.Baseline.Method }))}
	t.AddTo(r, lines)

	// The figure has each corpus's first view, which is the objective one unless others are named.
	f := &figures.Figure{Name: "pooled", Title: t.Title, Notes: t.Notes, Columns: 2}
	for _, corpus := range study.Partition(lines, func(l study.Line) string { return l.Corpus }) {
		first := study.Partition(corpus, study.Line.Title)[0]
		f.Panels = append(f.Panels, study.ChangePanel(first[0].Title(), drawn.Label()+", difference", first, func(l study.Line) (string, string) {
			return label.Method(l.Method), label.Method(l.Method) + " − " + label.Method(l.Baseline.Method)
		}))
	}
	r.AddFigure(f, lines)
}
