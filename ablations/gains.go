package ablations

import (
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// gains reports each variant's scores and its gain on the first, for all games and, if bySize, for each size.
func gains(name, title string, rows []analysis.Row, bySize bool, notes []string) (*Report, error) {
	metrics := []analysis.Metric{analysis.LogLoss, analysis.MAP}
	t := table.New(name, title, "corpus", "view", "players", "games", "setting")
	t.GroupBy, t.Simulated = 4, simulated(rows)
	for _, m := range metrics {
		t.Columns = append(t.Columns, table.Column{Name: string(m), Label: "mean", Group: m.Label(), Best: best(m)},
			table.Column{Name: string(m) + "_change", Label: "change", Group: m.Label()})
	}
	t.Columns = append(t.Columns, table.Column{Name: string(analysis.Marginal), Label: analysis.Marginal.Label(), Best: table.Highest})
	t.Notes = append([]string{intervalNote + " Changes are from the first setting, paired by game."}, notes...)
	f := figures.New(name, title)
	f.Simulated, f.Columns, f.Notes = t.Simulated, len(metrics), append([]string{intervalNote}, notes...)
	for _, whole := range blocks(rows, false) {
		var panels []*figures.Bars
		for _, m := range metrics {
			panel := &figures.Bars{Title: whole.title(), Y: figures.Axis{Label: m.Label()}, Points: true, Horizontal: !bySize}
			if bySize {
				panel.X = "Players"
			}
			panels, f.Panels = append(panels, panel), append(f.Panels, panel)
		}
		for _, size := range append(whole.sizes(bySize), 0) {
			b, players := whole.ofSize(size), analysis.Group{Players: size}.Size()
			for _, v := range b.variants {
				cells, category := []any{b.corpus, b.view, players, b.games(), ours(v)}, ours(v)
				if bySize {
					category = players
				}
				for i, m := range metrics {
					mean, change := b.mean(v, m), any(nil)
					if v != b.variants[0] {
						c, err := b.compare(v, b.variants[0], m)
						if err != nil {
							return nil, err
						}
						change = interval(c.Difference)
					}
					cells = append(cells, interval(mean), change)
					panels[i].Add(ours(v), category, mean)
				}
				t.Add(append(cells, mean(b.rows[v], analysis.Marginal))...)
			}
		}
	}
	return &Report{Tables: []*table.Table{t}, Figures: []*figures.Figure{f}, Rows: rows}, nil
}
