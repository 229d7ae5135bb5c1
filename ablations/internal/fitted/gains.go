// Package fitted holds the studies of learned, the likelihood that is fitted to recorded games.
package fitted

import (
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

// ours names a variant in a table, where ours must not be taken for the paper's.
func ours(v analysis.Variant) string {
	if v.Method == study.Learned.Method {
		return v.String() + " (ours)"
	}
	return v.String()
}

// judged holds the metrics that a likelihood is judged by.
var judged = []analysis.Metric{analysis.LogLoss, analysis.MAP}

// meansAndChanges returns the leading columns, and then each judged metric's mean beside its change.
func meansAndChanges(leading ...study.Column) []study.Column {
	for _, m := range judged {
		leading = append(leading, study.MeanBeside(m, study.Change(m, "change"))...)
	}
	return leading
}

// explained is a method with no note of its own, since the study's notes say what it is.
type explained struct{ analysis.Method }

// Gains is a table and a figure of each variant's scores, and of its gain on the first.
type Gains struct {
	Name, Title string
	Notes       []string
	// BySize gives the games of each size too.
	BySize bool
}

// AddTo adds the table and the figure of some rows to a run's report, which keeps the rows.
func (g Gains) AddTo(r study.Run, rows []analysis.Row) {
	r.Rows = rows
	f := &figures.Figure{Name: g.Name, Title: g.Title, Columns: len(judged), Notes: append([]string{study.IntervalNote}, g.Notes...)}
	var all study.Lines
	for _, block := range study.Blocks(rows, study.ByCorpus) {
		lines := g.withSizes(block.Against(block[0].Variant))
		all = append(all, lines...)
		for _, m := range judged {
			f.Panels = append(f.Panels, g.panel(lines, m))
		}
	}
	study.Table{Name: g.Name, Title: g.Title,
		Notes:  append([]string{study.IntervalNote + " Changes are from the first setting, paired by game."}, g.Notes...),
		Groups: []study.Column{study.Corpus, study.View, study.Players, study.Games},
		Columns: append(meansAndChanges(study.Named("setting", func(l study.Line) any { return ours(l.Variant) })),
			study.Headed(study.Head(analysis.Marginal), func(l study.Line) any { return l.Mean(analysis.Marginal) })),
	}.AddTo(r, all)
	r.AddFigure(f, all)
}

func (g Gains) withSizes(block study.Lines) study.Lines {
	if !g.BySize {
		return block
	}
	var sized study.Lines
	for _, l := range block {
		sized = append(sized, l.BySize()...)
	}
	slices.SortStableFunc(sized, func(a, b study.Line) int { return a.Players - b.Players })
	return append(sized, block...)
}

func (g Gains) panel(lines study.Lines, m analysis.Metric) *figures.Bars {
	name := func(l study.Line) string { return label.Method(ours(l.Variant)) }
	if !g.BySize {
		return study.MeanPanel(lines[0].Title(), m, lines, func(l study.Line) (string, string) { return name(l), name(l) })
	}
	panel := study.MeanPanel(lines[0].Title(), m, lines, func(l study.Line) (string, string) { return name(l), l.Size() })
	panel.X = "Players"
	panel.Horizontal = false
	return panel
}
