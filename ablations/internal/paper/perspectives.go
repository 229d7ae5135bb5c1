package paper

import (
	"cmp"
	"context"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/figures"
)

// Perspectives gives Figure 3: by default of the truthful games, from every view.
func Perspectives(ctx context.Context, r study.Run) error {
	methods, err := r.AllMethods(study.PaperMethods()...)
	if err != nil {
		return err
	}
	r.Split = cmp.Or(r.Split, analysis.Truth)
	r.Views = study.Or(r.Views, analysis.All)
	rows, err := r.Score(ctx, study.DialogueCorpora, methods...)
	if err != nil {
		return err
	}
	f, err := figures.Perspectives(rows, r.Shown())
	if err != nil {
		return err
	}
	f.Name = "figure-3"
	lines := study.LinesOf(rows, r.Grouping())
	study.Table{Name: "figure-3-means", Title: "Accuracy and log-loss in each view", Notes: []string{study.IntervalNote},
		Groups: study.Block, Columns: study.Means(study.Setting),
	}.AddTo(r, lines)
	r.AddFigure(f, lines)
	return nil
}
