package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"csp4sdg/internal/label"
)

// A layout is a table as people see it, in any format: rounded, ranked and grouped.
type layout struct {
	name, title   string
	simulated     bool
	notes, asides []string
	columns       []column
	rows          []row
	groupBy       int     // as in Table
	printed       bool    // its shape is prescribed
	gap           float64 // between columns in LaTeX, in points
	stacked       bool    // intervals and SDs stand under their means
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

// shape returns what people get of the table, with or without the published rows of a printed one.
func (t *Table) shape(published bool) Printed {
	if t.Printed == nil {
		measured := len(t.Rows) - min(max(t.Quoted, 0), len(t.Rows))
		return Printed{Columns: t.Columns, GroupBy: t.GroupBy, Sections: []Section{{Rows: t.Rows[:measured]}, {Rows: t.Rows[measured:], Published: true}}}
	}
	p := *t.Printed
	p.Sections = slices.DeleteFunc(slices.Clone(p.Sections), func(s Section) bool { return s.Published && !published })
	return p
}

func (t *Table) layOut(published bool) layout {
	p := t.shape(published)
	l := layout{name: t.Name, title: oneLine(t.Title), simulated: t.Simulated, printed: t.Printed != nil, gap: padding}
	l.groupBy = min(max(p.GroupBy, 0), len(p.Columns))
	if t.Simulated {
		l.title = strings.TrimSpace(l.title + " (simulated)")
	}
	for _, note := range t.Notes {
		l.notes = append(l.notes, oneLine(note))
	}
	for _, note := range t.Asides {
		l.asides = append(l.asides, oneLine(note))
	}

	var cells [][]Cell
	var measured []row
	for _, s := range p.Sections {
		rows := l.rowsOf(s, p.Columns)
		cells = append(cells, s.Rows...)
		l.rows = append(l.rows, rows...)
		if !s.Published {
			measured = append(measured, rows...)
		}
	}
	for j, c := range p.Columns {
		l.columns = append(l.columns, column{
			label: oneLine(cmp.Or(c.Label, label.Column(c.Name))), group: oneLine(c.Group),
			numeric: slices.ContainsFunc(cells, func(r []Cell) bool { return r[j].kind >= integer }),
			result:  c.Decimals >= 0 && slices.ContainsFunc(cells, func(r []Cell) bool { return r[j].kind > integer }),
		})
	}

	rivals := groups(measured)
	if p.BestOverall {
		rivals = [][]row{measured}
	}
	for _, group := range rivals {
		for j, c := range p.Columns {
			if c.Best != 0 {
				boldBest(group, j, 0, c.Best)
				boldBest(group, j, 2, c.Best) // the second half of a pair
			}
		}
	}
	if l.printed {
		l.blankRepeats()
	}
	return l
}

// rowsOf returns the rows of a section that is to follow the layout's.
func (l layout) rowsOf(s Section, columns []Column) []row {
	sameKey := func(a, b []span) bool { return plain(a) == plain(b) }
	rows := make([]row, len(s.Rows))
	for i, cells := range s.Rows {
		r := &rows[i]
		for j, c := range cells {
			c.text = oneLine(cmp.Or(c.label, label.Cell(columns[j].Name, c.text)))
			spans := c.spans(columns[j].Decimals)
			for k := range spans {
				spans[k].bold = c.bold
			}
			r.cells = append(r.cells, spans)
		}
		if i == 0 {
			r.ruled = len(l.rows) > 0
			r.heading = oneLine(s.Heading)
		} else {
			r.ruled = !slices.EqualFunc(r.cells[:l.groupBy], rows[i-1].cells[:l.groupBy], sameKey)
		}
	}
	return rows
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
		s.bold = s.bold || rivals > 1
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

// symbol matches the paper's symbols that have a subscript, as they are typed.
var symbol = regexp.MustCompile(`\b(?:w_(?:strong|weak|mid|low|A)|p_[Wt])\b`)

// withMaths writes the parts of text that a pattern matches as mathematics, and escapes the rest.
func withMaths(text string, pattern *regexp.Regexp, maths, escape func(string) string) string {
	var b strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		b.WriteString(escape(text[done:at[0]]))
		b.WriteString(maths(text[at[0]:at[1]]))
		done = at[1]
	}
	return b.String() + escape(text[done:])
}

// markUp escapes a cell's spans, and puts the bold ones between two tags.
func markUp(spans []span, escape func(string) string, before, after string) string {
	var b strings.Builder
	for _, s := range spans {
		if s.bold && strings.Trim(s.text, " /") != "" {
			b.WriteString(before + escape(strings.TrimSpace(s.text)) + after)
		} else {
			b.WriteString(escape(s.text))
		}
	}
	return b.String()
}
