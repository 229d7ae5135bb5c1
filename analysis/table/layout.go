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
	name, title string
	notes       []string
	headings    []heading // nil if no column has a group
	columns     []column
	rows        []row
}

type heading struct {
	text       string
	first, end int // the columns that it spans
}

type column struct {
	label, group string
	numeric      bool
}

type row struct {
	cells [][]span
	ruled bool // it starts a group other than the first
}

func (t *Table) layOut() layout {
	l := layout{name: t.Name, title: oneLine(t.Title)}
	if t.Simulated {
		l.title = strings.TrimSpace(l.title + " (simulated)")
	}
	for _, note := range t.Notes {
		l.notes = append(l.notes, oneLine(note))
	}
	for j, c := range t.Columns {
		numeric := slices.ContainsFunc(t.Rows, func(r []Cell) bool { return r[j].kind >= integer })
		l.columns = append(l.columns, column{oneLine(cmp.Or(c.Label, c.Name)), oneLine(c.Group), numeric})
		if j > 0 && c.Group == t.Columns[j-1].Group {
			l.headings[len(l.headings)-1].end++
		} else {
			l.headings = append(l.headings, heading{oneLine(c.Group), j, j + 1})
		}
	}
	if !slices.ContainsFunc(l.headings, func(h heading) bool { return h.text != "" }) {
		l.headings = nil
	}

	keys := min(max(t.GroupBy, 0), len(t.Columns))
	sameKey := func(a, b []span) bool { return plain(a) == plain(b) }
	for i, cells := range t.Rows {
		var r row
		for j, c := range cells {
			c.text = oneLine(c.text)
			r.cells = append(r.cells, c.spans(t.Columns[j].Decimals))
		}
		r.ruled = i > 0 && !slices.EqualFunc(r.cells[:keys], l.rows[i-1].cells[:keys], sameKey)
		l.rows = append(l.rows, r)
	}
	for _, group := range groups(l.rows) {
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
			all, first = append(all, rows[first:i]), i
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
