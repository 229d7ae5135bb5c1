package ablations

import (
	"cmp"
	"context"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/pooled"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// pooledStudy scores the large model, learned and the two pooled, beside hyp-ig or the settings that p names.
// In a corpus that the model was not asked about, only the others are scored.
func pooledStudy(ctx context.Context, p Params) (*Report, error) {
	p.Settings = slices.Concat(or(p.Settings, string(solver.HypIG)), []string{methods.Learned, llm.LargeModel, llm.LargeModel + "+hyp-ig", pooled.Name})
	all, err := p.methods()
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(all), func(m analysis.Method) bool { return modelOf(m.Variants()[0]) == llm.LargeModel })
	var rows []analysis.Row
	for _, source := range p.sources(ctx, dialogueCorpora...) {
		c, err := p.corpus(ctx, source)
		if err != nil {
			return nil, err
		}
		scored, views := others, []string{analysis.Objective}
		if slices.Contains(dialogueCorpora, c.Name) {
			scored = all
		}
		if c.Name == datasets.AvalonNLU {
			views = nil
		}
		more, err := p.rows(ctx, []string{source}, analysis.ByGame, views, scored...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}

	scores := blockTable("pooled", "A large language model, the learned likelihood, and the two pooled", simulated(rows), "setting")
	addMetrics(scores)
	scores.Notes = append(scores.Notes, "The model has answers only for avalon-nlu, in every view, and for mafia, in the objective view.")
	for _, b := range blocks(rows, p.bySplit()) {
		for _, v := range b.variants {
			scores.Add(append(b.cells(v.String()), b.means(v)...)...)
		}
	}
	answered := whereScored(rows, largeAlone)
	if len(answered) == 0 {
		scores.Notes = append(scores.Notes, notesOf(others...)...)
		return &Report{Tables: []*table.Table{scores}, Rows: rows}, nil
	}
	gains, f, err := pooledGains(blocks(answered, p.bySplit()), analysis.Variant{Method: p.learnedModel().Name()}, cmp.Or(p.Metric, analysis.LogLoss))
	if err != nil {
		return nil, err
	}
	caveats := recordedNotes(all, analysis.Where(rows, func(r analysis.Row) bool { return r.Variant == largeAlone }))
	scores.Notes, gains.Notes, f.Notes = append(scores.Notes, notesOf(all...)...), append(gains.Notes, caveats...), append(f.Notes, caveats...)
	return &Report{Tables: []*table.Table{scores, gains}, Figures: []*figures.Figure{f}, Rows: rows}, nil
}

// pooledGains gives the paired differences that the study is about, and draws those in one metric.
func pooledGains(views []block, learned analysis.Variant, drawn analysis.Metric) (*table.Table, *figures.Figure, error) {
	t := blockTable("pooled-gains", "What the model, the solver's advice and pooling each gain", false, "method", "against")
	for _, m := range headline {
		t.Columns = append(t.Columns, table.Column{Name: string(m) + "_change", Label: m.Label()})
	}
	t.Notes = []string{"Differences, paired by game, with 95% bootstrap intervals over games."}
	f := figures.New("pooled", t.Title)
	f.Columns, f.Notes = 2, slices.Clone(t.Notes)

	variants := views[0].variants
	both := variants[slices.IndexFunc(variants, func(v analysis.Variant) bool { return v.Method == pooled.Name })]
	pairs := [][2]analysis.Variant{{largeAlone, variants[0]}, {largeAlone, learned}, {largeAdvised, largeAlone}, {both, learned}, {both, largeAlone}}
	for _, b := range views {
		panel := &figures.Bars{Title: b.title(), Y: figures.Axis{Label: drawn.Label() + ", difference"}, Points: true, Horizontal: true, References: []figures.Reference{{}}}
		for _, pair := range pairs {
			cells := b.cells(pair[0].Method, pair[1].Method)
			differences := map[analysis.Metric]stats.Estimate{}
			for _, m := range include(slices.Clone(headline), drawn) {
				c, err := b.compare(pair[0], pair[1], m)
				if err != nil {
					return nil, nil, err
				}
				differences[m] = c.Difference
			}
			for _, m := range headline {
				cells = append(cells, interval(differences[m]))
			}
			t.Add(cells...)
			panel.Add(pair[0].Method, pair[0].Method+" − "+pair[1].Method, differences[drawn])
		}
		// The figure has each corpus's first view, which is the objective one unless others are named.
		if first := slices.IndexFunc(views, func(v block) bool { return v.corpus == b.corpus }); views[first].blockKey == b.blockKey {
			f.Panels = append(f.Panels, panel)
		}
	}
	return t, f, nil
}
