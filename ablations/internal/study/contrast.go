package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

// Change returns the column of paired differences from the baseline in a metric. A line with no baseline has none.
func Change(m analysis.Metric, label string) Column {
	return Headed(table.Column{Name: string(m) + "_change", Label: label}, func(l Line) any {
		if l.Baseline == nil {
			return nil
		}
		return Interval(l.Paired(m).Difference)
	})
}

// Changes returns the leading columns, and then [Change] of each headline metric.
func Changes(leading ...Column) []Column {
	for _, m := range Headline {
		leading = append(slices.Clip(leading), Change(m, m.Label()))
	}
	return leading
}

// Difference returns the column of paired differences in each line's own metric.
func Difference(head table.Column) Column {
	return Headed(head, func(l Line) any { return Interval(l.Paired(l.Metric).Difference) })
}

// A Test is a paired test of a line against its baseline, in the line's own metric.
type Test func(Line) stats.Test

// The two tests.
var (
	Wilcoxon Test = func(l Line) stats.Test { return l.Paired(l.Metric).Wilcoxon }
	StudentT Test = func(l Line) stats.Test { return l.Paired(l.Metric).T }
)

// P returns the column of the test's p-values.
func (test Test) P(head table.Column) Column {
	return Headed(head, func(l Line) any { return table.P(test(l).P) })
}

// Holm returns the column of the test's p-values, corrected for all the tests in it.
func (test Test) Holm(head table.Column) Column {
	return Column{head, func(lines Lines) []any {
		cells := make([]any, len(lines))
		for i, p := range test.corrected(lines) {
			if lines[i].Baseline != nil {
				cells[i] = table.P(p)
			}
		}
		return cells
	}}
}

// corrected returns each line's p-value, which is NaN if it has no baseline.
func (test Test) corrected(lines Lines) []float64 {
	ps := slices.Repeat([]float64{math.NaN()}, len(lines))
	for i, l := range lines {
		if l.Baseline != nil {
			ps[i] = test(l).P
		}
	}
	return stats.Holm(ps)
}

// level is the p-value under which a test is passed.
const level = 0.05

// Passes reports whether the line meets the paper's criterion: both tests' p-values are under 0.05.
func (l Line) Passes() bool { return Wilcoxon(l).P < level && StudentT(l).P < level }

// PassHolm reports of each line whether it [Line.Passes] once the p-values are corrected for all the lines.
func (lines Lines) PassHolm() []bool {
	student := StudentT.corrected(lines)
	passes := make([]bool, len(lines))
	for i, p := range Wilcoxon.corrected(lines) {
		passes[i] = p < level && student[i] < level
	}
	return passes
}

// Significant is the column of [Lines.PassHolm].
var Significant = Column{table.Column{Name: "significant"}, func(lines Lines) []any {
	var cells []any
	for _, passes := range lines.PassHolm() {
		cells = append(cells, passes)
	}
	return cells
}}

// A Place names a line's series and category in a panel.
type Place func(Line) (series, category string)

// MeanPanel draws the mean of each line.
func MeanPanel(title string, m analysis.Metric, lines Lines, place Place) *figures.Bars {
	panel := &figures.Bars{Title: title, Y: figures.Axis{Label: m.Label()}, Points: true, Horizontal: true}
	for _, l := range lines {
		series, category := place(l)
		panel.Add(series, category, l.Estimate(m))
	}
	return panel
}

// ChangePanel draws each line's paired difference in its own metric. A line with no baseline is at 0.
func ChangePanel(title, axis string, lines Lines, place Place) *figures.Bars {
	panel := &figures.Bars{Title: title, Y: figures.Axis{Label: axis}, Points: true, Horizontal: true, References: []figures.Reference{{}}}
	for _, l := range lines {
		var difference stats.Estimate
		if l.Baseline != nil {
			difference = l.Paired(l.Metric).Difference
		}
		series, category := place(l)
		panel.Add(series, category, difference)
	}
	return panel
}

// A Contrast is a table and a figure of each variant's scores, and of its paired difference from the first.
type Contrast struct {
	Name, Title string
	Notes       []string
	// BySetting sets each variant against the first of its own setting.
	BySetting bool
}

// AddTo adds the table and the figure of some rows to a run's report.
func (c Contrast) AddTo(r Run, rows []analysis.Row) {
	blocks := c.AddTableTo(r, rows)
	place := func(l Line) (string, string) {
		if c.BySetting {
			return label.Method(l.Method), cmp.Or(label.Params(l.Params), l.Label())
		}
		return label.Method(l.Method), l.Label()
	}
	f := &figures.Figure{Name: c.Name, Title: c.Title, Columns: 2, Notes: []string{IntervalNote + " Changes are paired by game."}}
	for _, b := range blocks {
		f.Panels = append(f.Panels, MeanPanel(b[0].Title(), r.Shown(), b, place), ChangePanel("against its baseline", "Change", b, place))
	}
	r.AddFigure(f, slices.Concat(blocks...))
}

// AddTableTo adds only the table, and returns its blocks.
func (c Contrast) AddTableTo(r Run, rows []analysis.Row) []Lines {
	var blocks []Lines
	for _, b := range Blocks(rows, r.Grouping()) {
		blocks = append(blocks, c.pair(b).ForEach(r.Shown()))
	}
	how := fmt.Sprintf("Change: in %s, paired by game, from the line above that has none. p is Wilcoxon's, corrected for all tests in the table.", r.Shown().InWords())
	Table{
		Name: c.Name, Title: c.Title, Notes: append([]string{IntervalNote, how}, c.Notes...), Groups: Block,
		Columns: append(Means(Method.As(Setting.head), Named("params", func(l Line) any { return l.Params })),
			Change(r.Shown(), "").As(table.Column{Name: "change", Label: "Change", Decimals: 4}),
			Wilcoxon.Holm(table.Column{Name: "p_holm", Label: "p (Holm)"})),
	}.AddTo(r, slices.Concat(blocks...))
	return blocks
}

func (c Contrast) pair(block Lines) Lines {
	if !c.BySetting {
		return block.Against(block[0].Variant)
	}
	var paired Lines
	for _, setting := range Partition(block, func(l Line) string { return l.Method }) {
		paired = append(paired, setting.Against(setting[0].Variant)...)
	}
	slices.SortStableFunc(paired, func(a, b Line) int { return cmp.Compare(a.Method, b.Method) })
	return paired
}
