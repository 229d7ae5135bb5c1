package ablations

import (
	"context"
	"fmt"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// learnedSources scores the learned likelihood as it was refitted without each source of evidence.
func learnedSources(ctx context.Context, p Params) (*Report, error) {
	methods := []analysis.Method{analysis.Paper(solver.Strict), learned.Default().Method()}
	for _, without := range [][]string{{"vote"}, {"proposal"}, {"vote", "proposal"}, {"quest"}} {
		model, ok := learned.Ablated(without...)
		if !ok {
			return nil, fmt.Errorf("there is no stored fit without %v", without)
		}
		methods = append(methods, model.Named("without "+strings.Join(without, "s, ")+"s").Method())
	}
	rows, err := p.rows(ctx, or(p.Corpora, datasets.AvalonLogs), analysis.ByGame, []string{analysis.Objective}, methods...)
	if err != nil {
		return nil, err
	}
	const name, title = "learned-sources", "The learned likelihood, refitted without each source of evidence"
	metrics := []analysis.Metric{analysis.LogLoss, analysis.MAP}
	t, f := table.New(name, title, "corpus", "view", "games", "setting"), figures.New(name, title)
	t.GroupBy, t.Simulated = 3, simulated(rows)
	for _, m := range metrics {
		t.Columns = append(t.Columns, table.Column{Name: string(m), Label: "mean", Group: m.Label(), Best: best(m)},
			table.Column{Name: string(m) + "_change", Label: "from learned", Group: m.Label()},
			table.Column{Name: string(m) + "_share", Label: "gain kept", Group: m.Label(), Decimals: 2})
	}
	t.Notes = append([]string{intervalNote + " Changes are paired by game. Gain kept is the share of learned's gain on strict. " +
		"Each variant was refitted to the same games, with no event of its source and no cue made of one. " +
		"All keep the hard constraints, so a fail card still proves an evil member."}, notesOf(methods[1])...)
	f.Simulated, f.Columns, f.Notes = t.Simulated, len(metrics), []string{intervalNote}
	for _, b := range blocks(rows, false) {
		strict, whole := b.variants[0], b.variants[1]
		lines := make([][]any, len(b.variants))
		for _, m := range metrics {
			panel := &figures.Bars{Title: b.title(), Y: figures.Axis{Label: m.Label()}, Points: true, Horizontal: true}
			base, full := mean(b.rows[strict], m), mean(b.rows[whole], m)
			for i, v := range b.variants {
				change := any(nil)
				if v != whole {
					c, err := b.compare(v, whole, m)
					if err != nil {
						return nil, err
					}
					change = interval(c.Difference)
				}
				e := b.mean(v, m)
				share := any(nil)
				if v != strict && full != base {
					share = (e.Value - base) / (full - base)
				}
				lines[i] = append(lines[i], interval(e), change, share)
				panel.Add(v.Method, v.Method, e)
			}
			f.Panels = append(f.Panels, panel)
		}
		for i, v := range b.variants {
			t.Add(append([]any{b.corpus, b.view, b.games(), v.Method}, lines[i]...)...)
		}
	}
	return &Report{Tables: []*table.Table{t}, Figures: []*figures.Figure{f}, Rows: rows}, nil
}
