package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A layout is a table as people see it, in any format: rounded, ranked and grouped.
type layout struct {
	name, title   string
	simulated     bool
	notes, asides []string
	columns       []column
	rows          []row
	groupBy       int  // as in Table
	stacked       bool // intervals and SDs stand under their means
}

type column struct {
	label, group string
	numeric      bool
	result       bool    // it holds rounded numbers, as opposed to names, counts and parameters
	width        float64 // in points, once fitted to a page
}

type row struct {
	cells   [][]span
	ruled   bool   // it starts a group other than the first
	heading string // what its group is, if no column says so
}

// A heading stands over adjacent columns of one group.
type heading struct {
	text       string
	first, end int
}

// headings returns nil if no column has a group.
func (l layout) headings() []heading {
	if !slices.ContainsFunc(l.columns, func(c column) bool { return c.group != "" }) {
		return nil
	}
	var all []heading
	for j, c := range l.columns {
		if j > 0 && c.group == l.columns[j-1].group {
			all[len(all)-1].end++
		} else {
			all = append(all, heading{c.group, j, j + 1})
		}
	}
	return all
}

func (l layout) allNotes() []string { return slices.Concat(l.notes, l.asides) }

func (t *Table) layOut() layout {
	keys := min(max(t.GroupBy, 0), len(t.Columns))
	l := layout{name: t.Name, title: oneLine(t.Title), simulated: t.Simulated, groupBy: keys}
	if t.Simulated {
		l.title = strings.TrimSpace(l.title + " (simulated)")
	}
	for _, note := range t.Notes {
		l.notes = append(l.notes, oneLine(note))
	}
	for _, note := range t.Asides {
		l.asides = append(l.asides, oneLine(note))
	}
	for j, c := range t.Columns {
		l.columns = append(l.columns, column{
			label: oneLine(cmp.Or(c.Label, c.Name)), group: oneLine(c.Group),
			numeric: slices.ContainsFunc(t.Rows, func(r []Cell) bool { return r[j].kind >= integer }),
			result:  c.Decimals >= 0 && slices.ContainsFunc(t.Rows, func(r []Cell) bool { return r[j].kind > integer }),
		})
	}

	measured := len(t.Rows) - min(max(t.Quoted, 0), len(t.Rows))
	sameKey := func(a, b []span) bool { return plain(a) == plain(b) }
	for i, cells := range t.Rows {
		var r row
		for j, c := range cells {
			c.text = oneLine(c.text)
			r.cells = append(r.cells, c.spans(t.Columns[j].Decimals))
		}
		r.ruled = i > 0 && (i == measured || !slices.EqualFunc(r.cells[:keys], l.rows[i-1].cells[:keys], sameKey))
		l.rows = append(l.rows, r)
	}
	for _, group := range groups(l.rows[:measured]) {
		for j, c := range t.Columns {
			if c.Best != 0 {
				boldBest(group, j, 0, c.Best)
				boldBest(group, j, 2, c.Best) // the second half of a pair
			}
		}
	}
	return l
}

func groups(rows []row) [][]row {
	var all [][]row
	first := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].ruled {
			all = append(all, rows[first:i])
			first = i
		}
	}
	return all
}

// boldBest ranks numbers as they are printed, so that two which look the same are treated the same.
func boldBest(rows []row, j, position int, order Best) {
	best, rivals := math.Inf(-1), 0
	var winners []*span
	for _, r := range rows {
		if position >= len(r.cells[j]) || !r.cells[j][position].ranked {
			continue
		}
		s := &r.cells[j][position]
		x, err := strconv.ParseFloat(strings.Replace(s.text, "∞", "Inf", 1), 64)
		if err != nil {
			continue // missing
		}
		if order == Lowest {
			x = -x
		}
		if x > best {
			best, winners = x, nil
		}
		if x == best {
			winners = append(winners, s)
		}
		rivals++
	}
	for _, s := range winners {
		s.bold = rivals > 1
	}
}

// oneLine keeps line breaks and terminal codes in a name from breaking the table.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// markUp escapes a cell's spans, and puts the bold ones between two tags.
func markUp(spans []span, escape func(string) string, before, after string) string {
	var b strings.Builder
	for _, s := range spans {
		if s.bold && strings.TrimSpace(s.text) != "" {
			b.WriteString(before + escape(strings.TrimSpace(s.text)) + after)
		} else {
			b.WriteString(escape(s.text))
		}
	}
	return b.String()
}
