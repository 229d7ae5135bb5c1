package paper

import (
	"cmp"
	"context"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/figures"
)

// QuestTrend gives Figure 2: by default of the truthful games, from the view of a good player who knows nothing.
func QuestTrend(ctx context.Context, r study.Run) error {
	methods, err := r.AllMethods(study.PaperMethods()...)
	if err != nil {
		return err
	}
	r.Split = cmp.Or(r.Split, analysis.Truth)
	r.By = analysis.ByRound
	rows, err := r.Gather(ctx, []string{datasets.AvalonNLU}, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		r := r
		r.Views = study.Or(r.Views, plainView(games))
		return r.ScoreGames(ctx, games, methods...)
	})
	if err != nil {
		return err
	}
	views, _ := analysis.GroupBy(rows, func(row analysis.Row) string { return row.View })
	f, err := figures.QuestTrend(rows, views...)
	if err != nil {
		return err
	}
	f.Name = "figure-2"
	var lines study.Lines
	quests, byQuest := analysis.GroupBy(rows, analysis.Row.Quest)
	for _, quest := range slices.Sorted(slices.Values(quests)) {
		lines = append(lines, study.LinesOf(byQuest[quest], r.Grouping()).Tag(quest)...)
	}
	study.Table{Name: "figure-2-points", Title: "Accuracy and log-loss, quest by quest", Notes: []string{study.IntervalNote},
		Groups:  []study.Column{study.Corpus, study.Split, study.View, study.Tagged("quest"), study.Games},
		Columns: study.Means(study.Setting),
	}.AddTo(r, lines)
	r.AddFigure(f, lines)
	return nil
}

func plainView(games []*datasets.Game) string {
	for _, view := range []string{"servant", "bystander"} {
		if slices.Contains(analysis.ViewNames(games), view) {
			return view
		}
	}
	return analysis.Objective
}
