// Package printed gives tables the shapes of the paper's Tables 2 to 9: its columns, their order and
// its abbreviations. The published rows follow the measured ones. CSV and JSON keep their own shapes.
package printed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

const asPublished = "As published, not rerun"

// A shape lays lines out in rows and columns.
type shape struct {
	// number is that of the paper's table.
	number int
	// keys head the cells that name a row. The first groupBy of them name its group.
	keys    []string
	groupBy int
	row     func(study.Line) []string
	// rowOrder, if not nil, sorts the rows.
	rowOrder func(a, b study.Line) int
	// over returns the heading that stands over a line's view, and overOrder sorts the headings.
	over      func(study.Line) string
	overOrder func(a, b study.Line) int
	views     []string // in the paper's order; others follow
	decimals  int
	best      table.Best
	cell      func(study.Line) any
}

// of returns the measured lines in this shape, and then the published lines of their corpora.
// If nothing is measured, it has all the published lines.
func (s shape) of(measured study.Lines) (*table.Printed, error) {
	cited, err := Cited(s.number, measured)
	heads := s.heads(study.Or(measured, cited...))
	p := &table.Printed{GroupBy: s.groupBy}
	for _, key := range s.keys {
		p.Columns = append(p.Columns, table.Column{Label: key})
	}
	p.Columns = append(p.Columns, heads...)
	published := s.section(cited, heads)
	published.Heading = asPublished
	published.Published = true
	p.Sections = []table.Section{s.section(measured, heads), published}
	return p, err
}

// Cited returns the lines of one of the paper's tables, in the corpora of the measured ones if there are any.
func Cited(number int, measured study.Lines) (study.Lines, error) {
	rows, err := audit.Published(number)
	var cited study.Lines
	for _, row := range rows {
		if len(measured) == 0 || slices.ContainsFunc(measured, func(l study.Line) bool { return l.Corpus == row.Corpus }) {
			cited = append(cited, study.Line{Group: row.Group(), View: row.View, Variant: row.Variant, Rows: []analysis.Row{row}})
		}
	}
	return cited, err
}

func (s shape) head(l study.Line) table.Column {
	head := table.Column{Label: label.ShortView(l.View), Decimals: s.decimals, Best: s.best}
	if s.over != nil {
		head.Group = s.over(l)
	}
	return head
}

func (s shape) heads(lines study.Lines) []table.Column {
	lines = slices.Clone(lines)
	slices.SortStableFunc(lines, func(a, b study.Line) int {
		if s.head(a).Group != s.head(b).Group {
			return s.overOrder(a, b)
		}
		return cmp.Or(cmp.Compare(rank(s.views, a.View), rank(s.views, b.View)), analysis.CompareViews(a.View, b.View))
	})
	heads, _ := analysis.GroupBy(lines, s.head)
	return heads
}

// rank returns an item's place in a list. One that is not listed comes last.
func rank(list []string, item string) int {
	if i := slices.Index(list, item); i >= 0 {
		return i
	}
	return len(list)
}

func (s shape) section(lines study.Lines, heads []table.Column) table.Section {
	lines = study.Where(lines, func(l study.Line) bool { return slices.Contains(heads, s.head(l)) })
	if s.rowOrder != nil {
		slices.SortStableFunc(lines, s.rowOrder)
	}
	var section table.Section
	for _, row := range study.Partition(lines, func(l study.Line) string { return strings.Join(s.row(l), "\n") }) {
		var cells []any
		for _, key := range s.row(row[0]) {
			cells = append(cells, key)
		}
		for _, head := range heads {
			var cell any = "–"
			if i := slices.IndexFunc(row, func(l study.Line) bool { return s.head(l) == head }); i >= 0 {
				cell = s.cell(row[i])
			}
			cells = append(cells, cell)
		}
		section.Add(cells...)
	}
	return section
}

// legend spells out the abbreviations of the lines' views.
func (s shape) legend(lines study.Lines) string {
	var meanings []string
	for _, head := range s.heads(lines) {
		if full := label.View(label.TypedView(head.Label)); full != head.Label && !strings.EqualFold(full, head.Label) {
			meanings = study.Include(meanings, head.Label+": "+full)
		}
	}
	if meanings == nil {
		return ""
	}
	return strings.Join(meanings, "; ") + "."
}

// counts says how many games there are in each part of the lines, which name gives.
func counts(lines study.Lines, name func(study.Line) string) string {
	var said []string
	for _, part := range study.Partition(lines, name) {
		most := slices.MaxFunc(part, func(a, b study.Line) int { return cmp.Compare(len(a.Rows), len(b.Rows)) })
		said = append(said, fmt.Sprintf("%d %s", len(most.Rows), name(most)))
	}
	return "Games: " + narrate.List(said) + "."
}

func ofCorpus(l study.Line) string { return "of " + label.Corpus(l.Corpus) }

// failures says which share of each method's replies stayed invalid, if any did.
func failures(lines study.Lines) string {
	var shares []string
	for _, own := range study.Partition(lines, func(l study.Line) analysis.Variant { return l.Variant }) {
		if share := own.Merged().Mean(analysis.Failed); share > 0 {
			shares = append(shares, fmt.Sprintf("%.1f%% of those of %s", 100*share, own[0].Label()))
		}
	}
	if shares == nil {
		return ""
	}
	return "Replies that stayed invalid are scored as the view's prior: " + narrate.List(shares) + "."
}

// note gives a table those of the notes that say something, before any that it has.
func note(t *table.Table, notes ...string) {
	t.Notes = append(study.Where(notes, func(note string) bool { return note != "" }), t.Notes...)
}
