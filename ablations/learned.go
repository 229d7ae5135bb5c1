package ablations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

func init() {
	register(80, "learned", "Our learned likelihood against the paper's settings, on AvalonLogs' test games", learnedStudy)
	register(81, "learned-tables", "The paper's tables and figures with our learned likelihood, and its gain in every view", learnedTables)
}

func (p Params) learnedModel() *learned.Model {
	if p.Learned != nil {
		return p.Learned
	}
	return learned.Default()
}

// methodsOrLearned is like methods, with learned among the defaults.
func (p Params) methodsOrLearned(defaults ...string) ([]analysis.Method, error) {
	if len(p.Settings) > 0 {
		return p.methods()
	}
	return p.methodsAndLearned(defaults...)
}

// methodsAndLearned is like methods, but the last one is learned if no other is.
func (p Params) methodsAndLearned(defaults ...string) ([]analysis.Method, error) {
	methods, err := p.methods(defaults...)
	if err != nil || slices.Contains(analysis.Variants(methods...), analysis.Variant{Method: learnedName}) {
		return methods, err
	}
	return append(methods, p.learnedModel().Method()), nil
}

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
	rows, err := p.rows(ctx, or(p.Corpora, datasets.AvalonLogs), analysis.ByGame, []string{analysis.Objective}, methods...)
	if err != nil {
		return nil, err
	}
	return gains(learnedName, "The learned likelihood by number of players", rows, true, Notes(methods...))
}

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

// sizes returns the numbers of players in the block's games, if they are wanted and differ.
func (b block) sizes(wanted bool) []int {
	sizes, _ := analysis.GroupBy(b.rows[b.variants[0]], func(r analysis.Row) int { return r.Players })
	if slices.Sort(sizes); !wanted || len(sizes) == 1 {
		return nil
	}
	return sizes
}

// ofSize returns the block's games of that many players, or all of them for 0.
func (b block) ofSize(players int) block {
	part := block{b.blockKey, b.variants, map[analysis.Variant][]analysis.Row{}}
	for v, rows := range b.rows {
		part.rows[v] = analysis.Where(rows, func(r analysis.Row) bool { return players == 0 || r.Players == players })
	}
	return part
}

// learnedTables reruns the paper's results with learned. They stand apart from the paper's own,
// which are of all AvalonLogs games and not only of the test games.
func learnedTables(ctx context.Context, p Params) (*Report, error) {
	model := p.learnedModel()
	// Each part gets a method of its own, whose note is of that part's games.
	p.Settings = slices.DeleteFunc(slices.Clone(p.Settings), func(name string) bool { return name == learnedName })
	others := slices.DeleteFunc(slices.Clone(p.Methods), func(m analysis.Method) bool { _, ok := m.(*learned.Method); return ok })
	p.Methods = append(slices.Clip(others), model.Method())
	report, err := paperTables(ctx, p)
	if err != nil {
		return nil, err
	}
	views, err := viewGains(report.Rows)
	if err != nil {
		return nil, err
	}
	views.Notes = append(views.Notes, Notes(p.Methods...)...)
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
		t.Name, t.Title = "learned-"+t.Name, t.Title+", with our learned likelihood"
		for i, note := range t.Notes {
			t.Notes[i] = strings.ReplaceAll(note, `"means"`, `"learned-means"`)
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
	t := table.New("learned-views", "What our learned likelihood changes in each view", "corpus", "view", "games")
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

// FitLearned fits the learned likelihood to the three corpora, less AvalonLogs' test games.
func FitLearned(ctx context.Context, p Params) (*learned.Model, error) {
	logs, logsErr := p.Games(ctx, datasets.AvalonLogs)
	dialogue, dialogueErr := p.Games(ctx, datasets.AvalonNLU)
	mafia, mafiaErr := p.Games(ctx, datasets.Mafia)
	if err := cmp.Or(logsErr, dialogueErr, mafiaErr); err != nil {
		return nil, err
	}
	training, _ := learned.Split(logs)
	return learned.Fit(ctx, learned.Training{Avalon: training, Dialogue: dialogue, Mafia: mafia, Progress: p.Progress})
}

// ValidateLearned fits the learned likelihood to the first four fifths of AvalonLogs' training games,
// and scores it on the rest of them. It is how to judge a change to the model: no test game is used.
func ValidateLearned(ctx context.Context, p Params) (*Report, error) {
	logs, err := p.Games(ctx, datasets.AvalonLogs)
	if err != nil {
		return nil, err
	}
	training, _ := learned.Split(logs)
	cut := len(training) - len(training)/5
	validation := training[cut:]
	if len(validation) == 0 {
		return nil, errors.New("there are too few training games to set some aside")
	}
	model, err := learned.Fit(ctx, learned.Training{Avalon: training[:cut], Progress: p.Progress})
	if err != nil {
		return nil, err
	}
	methods := []analysis.Method{analysis.Paper(solver.Strict), model.Method()}
	rows, err := analysis.Rows(ctx, validation, p.options(validation, analysis.ByGame, analysis.Objective), methods...)
	if err != nil {
		return nil, err
	}
	report, err := gains("validation", "The learned likelihood on the validation games", rows, true, nil)
	if err != nil {
		return nil, err
	}
	shots, _, err := shotsAtMerlin(ctx, p, model, validation)
	if err != nil {
		return nil, err
	}
	report.Name, report.Tables = "validation", append(report.Tables, shots)
	return report.stamp(), nil
}
