package table

import "slices"

// Printed is the shape of a table that must look as it does in a paper. No format drops, moves or
// renames its columns, and LaTeX keeps it in one tabular.
type Printed struct {
	Columns []Column
	// GroupBy is as in [Table], but only the first row of a group has its name.
	GroupBy int
	// BestOverall ranks all rows together, and not each group by itself.
	BestOverall bool
	Sections    []Section
}

// A Section is some rows, ruled off from the others, under a heading if it has one.
type Section struct {
	Heading string
	// Published says that the rows are cited from the paper. They are never ranked.
	Published bool
	Rows      [][]Cell
}

// Add appends a row, as [Table.Add] does.
func (s *Section) Add(cells ...any) { s.Rows = append(s.Rows, rowOf(cells)) }

// An Audience says which formats have a table's published rows.
type Audience int

// The audiences. LaTeX goes into an author's own paper, which has no use for them.
const (
	Readers  Audience = iota // all formats for people but LaTeX
	Everyone                 // LaTeX too
	Nobody
)

func (a Audience) includes(f Format) bool {
	return a == Everyone || a == Readers && f != LaTeX && f != Tabular
}

// blankRepeats leaves the name of each group in its first row alone.
func (l layout) blankRepeats() {
	for _, group := range groups(l.rows) {
		for _, r := range group[1:] {
			for j := range l.groupBy {
				r.cells[j] = []span{{}}
			}
		}
	}
}

// Lengths in points.
const (
	twoColumnLine = 452.0 // the line of a two-column article on A4 paper, the narrowest of common styles
	leastScale    = 0.88  // of 8-point type to 7
)

// whole returns the layout as one tabular that fits two columns at 7 points or more, if there is such.
// On a narrower line it is set sideways, so a wide one must not be tall too.
func (l layout) whole() (layout, bool) {
	least, most := l.widthRange()
	for _, try := range []struct {
		widths    []float64
		gap, room float64
	}{
		{most, padding, twoColumnLine},
		{most, 8, twoColumnLine},
		{most, 6, twoColumnLine / leastScale},
		{most, 4, twoColumnLine / leastScale},
		{least, 4, twoColumnLine / leastScale},
		{least, 3, twoColumnLine / leastScale},
	} {
		l.gap = try.gap
		l.columns = slices.Clone(l.columns)
		for j := range l.columns {
			l.columns[j].width = try.widths[j]
		}
		if l.width() <= try.room {
			return l, l.width() <= widest || l.height(l.rows) <= lineWidth/leastScale
		}
	}
	return l, false
}
