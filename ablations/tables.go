package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

func paperTables(ctx context.Context, p Params) (*Report, error) {
	methods, err := p.methods(append(settingNames(), randomName)...)
	if err != nil {
		return nil, err
	}
	rows, err := p.rows(ctx, p.sources(ctx, corpus.Names()...), analysis.ByGame, nil, methods...)
	if err != nil {
		return nil, err
	}
	r, sized := tabulate(rows), "AvalonLogs"
	if slices.ContainsFunc(r.groups, func(g analysis.Group) bool { return g.Players > 0 && !strings.HasSuffix(g.Corpus, datasets.AvalonLogs) }) {
		sized = "Games"
	}
	table2 := r.dialogue("table-2", "Table 2. Dialogue corpora, truthful good players", analysis.Truth)
	table3 := r.bySizeAcross("table-3", "Table 3. "+sized+" at six and nine players", 6, 9)
	if p.recorded != nil {
		if publishedTable2.addTo(table2); r.sized() == datasets.AvalonLogs {
			publishedTable3.addTo(table3)
		}
	}
	report := &Report{Rows: rows}
	for _, t := range []*table.Table{
		table2, table3,
		r.dialogue("table-6", "Table 6. Dialogue corpora, truthful good players (T)", analysis.Truth),
		r.dialogue("table-7", "Table 7. Dialogue corpora, lying good players (L)", analysis.Lie),
		r.bySizeDown("table-8", "Table 8. "+sized+" by number of players"),
		r.everyMean("means", "Accuracy and log-loss by corpus, view and setting"),
	} {
		if t != nil {
			t.Notes = append(t.Notes, notesOf(slices.Concat(methods, shownIn(t, p.recorded))...)...)
			if p.SampleQuest {
				t.Notes = append(t.Notes, fmt.Sprintf("AvalonLogs is scored on one quest a game, picked by seed %d.", p.Seed))
			}
			report.Tables = append(report.Tables, t)
		}
	}
	return report, nil
}

// shownIn returns those methods that t has a line for.
func shownIn(t *table.Table, methods []analysis.Method) []analysis.Method {
	setting := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == "setting" })
	return slices.DeleteFunc(slices.Clone(methods), func(m analysis.Method) bool {
		return !slices.ContainsFunc(t.Rows, func(row []table.Cell) bool { return row[setting].String() == m.Variants()[0].String() })
	})
}

// results holds rows by game, sorted into the cells of the paper's tables.
type results struct {
	groups    []analysis.Group
	variants  []analysis.Variant
	views     []string
	cells     map[cellKey][]analysis.Row
	simulated bool
	failures  bool
}

type cellKey struct {
	analysis.Group
	analysis.Variant
	view string
}

func tabulate(rows []analysis.Row) *results {
	r := &results{simulated: simulated(rows), failures: slices.ContainsFunc(rows, func(r analysis.Row) bool { return r.Failed > 0 })}
	var keys []cellKey
	keys, r.cells = analysis.GroupBy(rows, func(row analysis.Row) cellKey { return cellKey{row.Group(), row.Variant, row.View} })
	for _, k := range keys {
		r.groups, r.variants, r.views = include(r.groups, k.Group), include(r.variants, k.Variant), include(r.views, k.view)
	}
	slices.SortFunc(r.groups, analysis.Group.Compare)
	slices.SortFunc(r.views, analysis.CompareViews)
	return r
}

func include[T comparable](set []T, v T) []T {
	if slices.Contains(set, v) {
		return set
	}
	return append(set, v)
}

// A column is one view of one group.
type column struct {
	analysis.Group
	view string
}

// columns returns the views that were scored in each of the groups that keep is true of.
func (r *results) columns(keep func(analysis.Group) bool) []column {
	var columns []column
	for _, g := range r.groups {
		for _, view := range r.views {
			if keep(g) && len(r.rows(column{g, view}, r.variants[0])) > 0 {
				columns = append(columns, column{g, view})
			}
		}
	}
	return columns
}

func (r *results) rows(c column, v analysis.Variant) []analysis.Row {
	return r.cells[cellKey{c.Group, v, c.view}]
}

func mean(rows []analysis.Row, m analysis.Metric) float64 { return stat.Mean(m.Values(rows), nil) }

func marginalCell(rows []analysis.Row) any { return mean(rows, analysis.Marginal) }

func pairCell(rows []analysis.Row) any {
	return table.Pair(mean(rows, analysis.Marginal), mean(rows, analysis.MAP))
}

// addLines adds a line for each variant: the leading cells, its name, and a cell for each column.
func (r *results) addLines(t *table.Table, columns []column, cell func([]analysis.Row) any, leading ...any) {
	for _, v := range r.variants {
		cells, failed := append(slices.Clone(leading), v.String()), []float64(nil)
		for _, c := range columns {
			rows := r.rows(c, v)
			if failed = append(failed, analysis.Failed.Values(rows)...); len(rows) == 0 {
				cells = append(cells, nil)
			} else {
				cells = append(cells, cell(rows))
			}
		}
		if len(failed) == 0 { // It was scored on other games only.
			continue
		}
		if r.failures {
			cells = append(cells, stat.Mean(failed, nil))
		}
		t.Add(cells...)
	}
}

func (r *results) finish(t *table.Table, note string) *table.Table {
	t.Simulated, t.Notes, t.Asides = r.simulated, []string{note}, []string{`The table "means" has each mean's SD and interval.`}
	if r.failures {
		t.Columns = append(t.Columns, table.Column{Name: string(analysis.Failed)})
		t.Notes = append(t.Notes, "failed: the share of replies that stayed invalid, and were scored as the view's prior.")
	}
	return t
}

// dialogue has a line for each variant and a column for each corpus and view, as Tables 2, 6 and 7.
func (r *results) dialogue(name, title, split string) *table.Table {
	columns := r.columns(func(g analysis.Group) bool { return g.Split == split })
	if len(columns) == 0 {
		return nil
	}
	t := table.New(name, title, "setting")
	for _, c := range columns {
		t.Columns = append(t.Columns, table.Column{Name: c.Corpus + "_" + c.view, Label: c.view, Decimals: 2, Best: table.Highest,
			Group: fmt.Sprintf("%s (n = %d)", c.Corpus, r.games(c.Group))})
	}
	r.addLines(t, columns, pairCell)
	return r.finish(t, "Marginal / MAP accuracy, as means over games. The shipped chat constraints are model-labelled. random is the view's prior.")
}

func (r *results) games(g analysis.Group) int {
	most := 0
	for _, view := range r.views {
		most = max(most, len(r.rows(column{g, view}, r.variants[0])))
	}
	return most
}

// paperViews holds the views that the paper's Table 3 has room for.
var paperViews = []string{analysis.Objective, "merlin", "percival", "servant", "morgana", "minion"}

// bySizeAcross has a line for each variant and a column for each size and view, as Table 3.
func (r *results) bySizeAcross(name, title string, sizes ...int) *table.Table {
	columns := r.columns(func(g analysis.Group) bool { return slices.Contains(sizes, g.Players) })
	columns = slices.DeleteFunc(columns, func(c column) bool { return !slices.Contains(paperViews, c.view) || c.Corpus != r.sized() })
	if len(columns) == 0 {
		return nil
	}
	t := table.New(name, title, "setting")
	for _, c := range columns {
		t.Columns = append(t.Columns, table.Column{Name: fmt.Sprintf("players_%d_%s", c.Players, c.view), Label: c.view, Best: table.Highest,
			Group: fmt.Sprintf("%s, %d players (n = %d)", c.Corpus, c.Players, r.games(c.Group))})
	}
	r.addLines(t, columns, marginalCell)
	return r.finish(t, "Marginal accuracy, as means over games.")
}

// sized returns the first corpus that is reported by size, or "".
func (r *results) sized() string {
	if i := slices.IndexFunc(r.groups, func(g analysis.Group) bool { return g.Players > 0 }); i >= 0 {
		return r.groups[i].Corpus
	}
	return ""
}

// bySizeDown has a line for each size and variant and a column for each view, as Table 8.
func (r *results) bySizeDown(name, title string) *table.Table {
	var views []string
	for _, c := range r.columns(func(g analysis.Group) bool { return g.Players > 0 }) {
		views = include(views, c.view)
	}
	if len(views) == 0 {
		return nil
	}
	slices.SortFunc(views, analysis.CompareViews)
	t := table.New(name, title, "corpus", "players", "games", "setting")
	t.GroupBy = 3
	for _, view := range views {
		t.Columns = append(t.Columns, table.Column{Name: view, Decimals: 4, Best: table.Highest})
	}
	for _, g := range r.groups {
		if g.Players == 0 {
			continue
		}
		var columns []column
		for _, view := range views {
			columns = append(columns, column{g, view})
		}
		r.addLines(t, columns, marginalCell, g.Corpus, g.Players, r.games(g))
	}
	return r.finish(t, "Marginal accuracy, as means over the games that have the role.")
}

func (r *results) everyMean(name, title string) *table.Table {
	t := table.New(name, title, "corpus", "split", "players", "view", "games", "setting")
	t.GroupBy, t.Simulated, t.Notes = 5, r.simulated, []string{intervalNote + " SDs are over games too."}
	for _, m := range headline {
		t.Columns = append(t.Columns, table.Column{Name: string(m), Label: "mean", Group: m.Label(), Best: best(m)},
			table.Column{Name: cmp.Or(sdNames[m], string(m)+"_sd"), Label: "SD", Group: m.Label()})
	}
	for _, c := range r.columns(func(analysis.Group) bool { return true }) {
		for _, v := range r.variants {
			rows := r.rows(c, v)
			if len(rows) == 0 {
				continue
			}
			cells := []any{c.Corpus, c.Split, c.Size(), c.view, len(rows), v.String()}
			for _, m := range headline {
				values := m.Values(rows)
				cells = append(cells, interval(stats.Mean(values)), stat.StdDev(values, nil))
			}
			t.Add(cells...)
		}
	}
	return t
}

// sdNames holds the names that "csp4sdg eval" gives its SDs.
var sdNames = map[analysis.Metric]string{analysis.Marginal: "marginal_sd", analysis.MAP: "map_sd"}
