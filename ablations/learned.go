package ablations

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// ours names a variant in a table, where ours must not be taken for the paper's.
func ours(v analysis.Variant) string {
	if v.Method == learnedName {
		return v.String() + " (ours)"
	}
	return v.String()
}

func learnedStudy(ctx context.Context, p Params) (*Report, error) {
	methods, err := p.methodsAndLearned(string(solver.Strict), string(solver.HypIG))
	if err != nil {
		return nil, err
	}
	rows, err := p.rows(ctx, p.sources(ctx, datasets.AvalonLogs), analysis.ByGame, []string{analysis.Objective}, methods...)
	if err != nil {
		return nil, err
	}
	return gains(learnedName, "The learned likelihood by number of players", rows, true, notesOf(methods...))
}

// learnedTables reruns the paper's results with learned. They stand apart from the paper's own,
// which are of all AvalonLogs games and not only of the test games.
func learnedTables(ctx context.Context, p Params) (*Report, error) {
	model := p.learnedModel()
	// Each part gets a method of its own, whose note is of that part's games.
	p.Settings = slices.DeleteFunc(slices.Clone(p.Settings), func(name string) bool { return name == learnedName })
	others := slices.DeleteFunc(slices.Clone(p.Methods), func(m analysis.Method) bool {
		return slices.Contains(m.Variants(), analysis.Variant{Method: learnedName})
	})
	p.Methods = append(slices.Clip(others), model.Method())
	report, err := paperTables(ctx, p)
	if err != nil {
		return nil, err
	}
	views, err := viewGains(report.Rows)
	if err != nil {
		return nil, err
	}
	views.Notes = append(views.Notes, notesOf(p.Methods...)...)
	report.Rows = nil // They would only repeat those of the paper's tables.
	if len(p.Corpora) == 0 {
		for _, study := range []func(context.Context, Params) (*Report, error){questTrend, perspectives} {
			p.Methods = append(slices.Clip(others), model.Method())
			more, err := study(ctx, p)
			if err != nil {
				return nil, err
			}
			report.Tables, report.Figures = append(report.Tables, more.Tables...), append(report.Figures, more.Figures...)
		}
	}
	for _, t := range report.Tables {
		t.Name, t.Title = "learned-"+t.Name, t.Title+", with the learned likelihood"
		for _, notes := range [][]string{t.Notes, t.Asides} {
			for i, note := range notes {
				notes[i] = strings.ReplaceAll(note, `"means"`, `"learned-means"`)
			}
		}
	}
	for _, f := range report.Figures {
		f.Name = "learned-" + f.Name
	}
	report.Tables = slices.Insert(report.Tables, 0, views)
	return report, nil
}

// viewGains sets learned against the first method in each view.
func viewGains(rows []analysis.Row) (*table.Table, error) {
	t := table.New("learned-views", "What the learned likelihood changes in each view", "corpus", "view", "games")
	t.GroupBy, t.Simulated = 1, simulated(rows)
	for _, m := range headline {
		t.Columns = append(t.Columns, table.Column{Name: string(m) + "_change", Label: m.Label()})
	}
	t.Columns = append(t.Columns, table.Column{Name: "worst_players", Label: "players", Group: "Least gain in log-loss"},
		table.Column{Name: "worst_games", Label: "games", Group: "Least gain in log-loss"},
		table.Column{Name: "worst_change", Label: "change", Group: "Least gain in log-loss"})
	t.Notes = []string{fmt.Sprintf("Changes from %s, paired by game, with 95%% bootstrap intervals over games.", rows[0].Variant)}
	v := analysis.Variant{Method: learnedName}
	for _, b := range blocks(rows, false) {
		cells := []any{b.corpus, b.view, b.games()}
		for _, m := range headline {
			c, err := b.compare(v, b.variants[0], m)
			if err != nil {
				return nil, err
			}
			cells = append(cells, interval(c.Difference))
		}
		worst := []any{nil, nil, nil}
		var least stats.Estimate
		for i, size := range b.sizes(b.rows[v][0].Split == analysis.All) {
			c, err := b.ofSize(size).compare(v, b.variants[0], analysis.LogLoss)
			if err != nil {
				return nil, err
			}
			if i == 0 || c.Difference.Value > least.Value {
				least, worst = c.Difference, []any{strconv.Itoa(size), c.Difference.N, interval(c.Difference)}
			}
		}
		t.Add(append(cells, worst...)...)
	}
	return t, nil
}
