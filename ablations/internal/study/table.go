package study

import (
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
)

// A Table says how to make a table with a row for each line.
type Table struct {
	Name, Title string
	Notes       []string
	// Groups are the leading columns, which name a group of rows.
	Groups  []Column
	Columns []Column
}

// Of returns the table of some lines.
func (t Table) Of(lines Lines) *table.Table {
	made := &table.Table{Name: t.Name, Title: t.Title, Notes: t.Notes, GroupBy: len(t.Groups)}
	rows := make([][]any, len(lines))
	for _, c := range slices.Concat(t.Groups, t.Columns) {
		made.Columns = append(made.Columns, c.head)
		for i, cell := range c.cells(lines) {
			rows[i] = append(rows[i], cell)
		}
	}
	for _, row := range rows {
		made.Add(row...)
	}
	return made
}

// AddTo adds the table of some lines to a run's report.
func (t Table) AddTo(r Run, lines Lines) { r.AddTable(t.Of(lines), lines) }

// A Column is a heading, and a cell for each line.
type Column struct {
	head  table.Column
	cells func(Lines) []any
}

// Headed returns the column that has cell's value for each line.
func Headed(head table.Column, cell func(Line) any) Column {
	return Column{head, func(lines Lines) []any {
		cells := make([]any, len(lines))
		for i, l := range lines {
			cells[i] = cell(l)
		}
		return cells
	}}
}

// Named is [Headed] for a column whose heading is its name.
func Named(name string, cell func(Line) any) Column { return Headed(table.Column{Name: name}, cell) }

// Tagged returns the column of the lines' tags.
func Tagged(name string) Column { return Named(name, func(l Line) any { return l.Tag }) }

// As returns the column under another heading.
func (c Column) As(head table.Column) Column { return Column{head, c.cells} }

// First returns the columns with the named ones first. Both kinds keep their order.
func First(columns []Column, names ...string) []Column {
	named := func(c Column) bool { return slices.Contains(names, c.head.Name) }
	return append(Where(columns, named), slices.DeleteFunc(slices.Clone(columns), named)...)
}

// The columns that say what a line is of.
var (
	Corpus  = Named("corpus", func(l Line) any { return l.Corpus })
	Split   = Named("split", func(l Line) any { return l.Split })
	Players = Named("players", func(l Line) any { return l.Size() })
	View    = Named("view", func(l Line) any { return l.View })
	Games   = Named("games", func(l Line) any { return len(l.Rows) })
	Setting = Named("setting", func(l Line) any { return l.Variant })
	Method  = Named("method", func(l Line) any { return l.Method })
	Metric  = Named("metric", func(l Line) any { return l.Metric.Label() })

	// Block groups a table's rows by block.
	Block = []Column{Corpus, Split, View, Games}
)

// Headline holds the metrics that most tables give.
var Headline = []analysis.Metric{analysis.Marginal, analysis.MAP, analysis.LogLoss}

// Best says which end of a metric is good.
func Best(m analysis.Metric) table.Best {
	if m.HigherIsBetter() {
		return table.Highest
	}
	return table.Lowest
}

// Head returns the heading of a metric's column, whose best cells are bold.
func Head(m analysis.Metric) table.Column {
	return table.Column{Name: string(m), Label: m.Label(), Best: Best(m)}
}

// Interval returns the cell of an estimate.
func Interval(e stats.Estimate) table.Cell { return table.Interval(e.Value, e.Low, e.High) }

// Mean returns the column of a metric's means, with their intervals.
func Mean(m analysis.Metric) Column {
	return Headed(Head(m), func(l Line) any { return Interval(l.Estimate(m)) })
}

// Means returns the leading columns, and then [Mean] of each headline metric.
func Means(leading ...Column) []Column {
	for _, m := range Headline {
		leading = append(slices.Clip(leading), Mean(m))
	}
	return leading
}

// MeanBeside returns [Mean] and more columns, under the metric's name.
func MeanBeside(m analysis.Metric, more ...Column) []Column {
	mean := Mean(m)
	mean.head.Label = "mean"
	columns := append([]Column{mean}, more...)
	for i := range columns {
		columns[i].head.Group = m.Label()
	}
	return columns
}

// Spread lays lines out as the paper's tables do. It returns the first line of each row, which is the
// lines that share a key, and a column for each heading that head gives.
func Spread[K comparable](lines Lines, key func(Line) K, head func(Line) table.Column, cell func(Line) any) (rows Lines, columns []Column) {
	for _, row := range Partition(lines, key) {
		rows = append(rows, row[0])
	}
	byView := slices.Clone(lines)
	slices.SortStableFunc(byView, func(a, b Line) int {
		if head(a).Group != head(b).Group {
			return a.Compare(b.Group)
		}
		return analysis.CompareViews(a.View, b.View)
	})
	for _, column := range Partition(byView, head) {
		columns = append(columns, Headed(head(column[0]), func(row Line) any {
			i := slices.IndexFunc(column, func(l Line) bool { return key(l) == key(row) })
			if i < 0 {
				return nil
			}
			return cell(column[i])
		}))
	}
	return rows, columns
}

// Accuracies returns the cell of a line's marginal and MAP accuracy.
func Accuracies(l Line) any { return table.Pair(l.Mean(analysis.Marginal), l.Mean(analysis.MAP)) }
