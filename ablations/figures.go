package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
)

// figureRows scores the methods of a figure: by default, on the truthful games, as the paper does.
func (p *Params) figureRows(ctx context.Context, by analysis.Grain, sources ...string) ([]analysis.Row, []string, error) {
	p.Split = cmp.Or(p.Split, analysis.Truth)
	all, err := p.methods(append(settingNames(), randomName)...)
	if err != nil {
		return nil, nil, err
	}
	rows, err := p.rows(ctx, p.sources(ctx, sources...), by, nil, all...)
	return rows, append(notesOf(all...), recordedNotes(p.recorded, rows)...), err
}

func questTrend(ctx context.Context, p Params) (*Report, error) {
	rows, notes, err := p.figureRows(ctx, analysis.ByRound, datasets.AvalonNLU)
	if err != nil {
		return nil, err
	}
	shown := or(p.Views, "servant", "bystander")
	if slices.Contains(shown, analysis.All) {
		shown, _ = analysis.GroupBy(rows, func(r analysis.Row) string { return r.View })
	}
	isShown := func(r analysis.Row) bool {
		return slices.ContainsFunc(shown, func(view string) bool { return strings.EqualFold(view, r.View) })
	}
	if len(p.Views) > 0 && !slices.ContainsFunc(rows, isShown) {
		return nil, fmt.Errorf("no game could be scored in the views %v", p.Views)
	}
	rows = or(analysis.Where(rows, isShown), analysis.Where(rows, func(r analysis.Row) bool { return r.View == rows[0].View })...)
	shown, _ = analysis.GroupBy(rows, func(r analysis.Row) string { return r.View })
	f, err := figures.QuestTrend(rows, shown...)
	if err != nil {
		return nil, err
	}
	f.Name, f.Notes = "figure-2", append(f.Notes, notes...)
	t := table.New("figure-2-points", "Accuracy and log-loss, quest by quest", "corpus", "split", "view", "quest", "games", "setting")
	t.GroupBy, t.Simulated = 5, simulated(rows)
	addMetrics(t)
	quests, byQuest := analysis.GroupBy(rows, analysis.Row.Quest)
	slices.Sort(quests)
	for _, quest := range quests {
		for _, b := range blocks(byQuest[quest], p.bySplit()) {
			for _, v := range b.variants {
				t.Add(append([]any{b.corpus, b.split, b.view, quest, b.games(), v.String()}, b.means(v)...)...)
			}
		}
	}
	return &Report{Tables: []*table.Table{t}, Figures: []*figures.Figure{f}}, nil
}

func perspectives(ctx context.Context, p Params) (*Report, error) {
	rows, notes, err := p.figureRows(ctx, analysis.ByGame, dialogueCorpora...)
	if err != nil {
		return nil, err
	}
	f, err := figures.Perspectives(rows, cmp.Or(p.Metric, analysis.Marginal))
	if err != nil {
		return nil, err
	}
	f.Name, f.Notes = "figure-3", append(f.Notes, notes...)
	t := blockTable("figure-3-means", "Accuracy and log-loss in each view", simulated(rows), "setting")
	addMetrics(t)
	for _, b := range blocks(rows, p.bySplit()) {
		for _, v := range b.variants {
			t.Add(append(b.cells(v.String()), b.means(v)...)...)
		}
	}
	return &Report{Tables: []*table.Table{t}, Figures: []*figures.Figure{f}}, nil
}
