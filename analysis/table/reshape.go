package table

import (
	"slices"
	"strings"
)

// The shapes that a layout can take to fit a page or a screen. Each says all that the layout said.

// pick returns the layout with only the given columns, which are in order.
func (l layout) pick(columns []int) layout {
	picked := l
	picked.columns = nil
	picked.rows = slices.Clone(l.rows)
	picked.groupBy = 0
	for _, j := range columns {
		picked.columns = append(picked.columns, l.columns[j])
		if j < l.groupBy {
			picked.groupBy++
		}
	}
	for i, r := range l.rows {
		picked.rows[i].cells = nil
		for _, j := range columns {
			picked.rows[i].cells = append(picked.rows[i].cells, r.cells[j])
		}
	}
	return picked
}

func between(first, end int) []int {
	var all []int
	for j := first; j < end; j++ {
		all = append(all, j)
	}
	return all
}

// keys returns how many leading columns label the rows: as many as tell them apart, but no result.
func (l layout) keys() int {
	labels := make([]string, len(l.rows))
	for j, c := range l.columns {
		if j >= max(l.groupBy, 1) && (c.result || len(slices.Compact(slices.Sorted(slices.Values(labels)))) == len(labels)) {
			return j
		}
		var heading string
		for i, r := range l.rows {
			// Only a section's first row has its heading. Within groups, it does not tell the others apart.
			if r.heading != "" || l.groupBy > 0 {
				heading = r.heading
			}
			if j == 0 {
				labels[i] = heading
			}
			labels[i] += "\n" + plain(r.cells[j])
		}
	}
	return max(l.groupBy, 1)
}

func (c column) fullLabel() string { return strings.TrimSpace(c.group + " " + c.label) }

// describe reads a row's cells out with their columns' labels, as "view: merlin, games: 19".
func (l layout) describe(r row, columns []int) string {
	var parts []string
	for _, j := range columns {
		if text := plain(r.cells[j]); text != "" {
			parts = append(parts, l.columns[j].fullLabel()+": "+text)
		}
	}
	return strings.Join(parts, ", ")
}

// withoutConstants drops the empty columns, and moves those that are the same in every row to a note.
// Results stay if only two rows share them, since that is a tie and not a property of the table.
func (l layout) withoutConstants() layout {
	if len(l.rows) == 0 || l.printed {
		return l
	}
	var kept, dropped []int
	for j, c := range l.columns {
		first := plain(l.rows[0].cells[j])
		varies := slices.ContainsFunc(l.rows, func(r row) bool { return plain(r.cells[j]) != first })
		if varies || first != "" && (len(l.rows) == 1 || len(l.rows) == 2 && c.result) {
			kept = append(kept, j)
		} else {
			dropped = append(dropped, j)
		}
	}
	if len(kept) < 2 {
		return l
	}
	short := l.pick(kept)
	if said := l.describe(l.rows[0], dropped); said != "" {
		short.notes = append([]string{"In every row, " + said + "."}, l.notes...)
	}
	return short
}

// headed moves the columns that name a group of rows to a heading over the group, if groups have
// two rows or more on average.
func (l layout) headed() layout {
	if l.printed || l.groupBy == 0 || l.groupBy >= len(l.columns)-1 || 2*len(groups(l.rows)) > len(l.rows) {
		return l
	}
	headed := l.pick(between(l.groupBy, len(l.columns)))
	for i, r := range l.rows {
		headed.rows[i].heading = l.describe(r, between(0, l.groupBy))
		if l.groupBy == 1 && strings.Contains(plain(r.cells[0]), " ") {
			headed.rows[i].heading = plain(r.cells[0]) // a phrase needs no label
		}
	}
	return headed
}

// transposed turns rows into columns, headed by their labels.
func (l layout) transposed() layout {
	l = l.headed()
	keys := l.keys()
	if keys == len(l.columns) || len(l.rows) == 0 {
		return l
	}
	turned := l
	turned.groupBy = 0
	turned.rows = nil
	turned.columns = []column{{}}
	for _, r := range l.rows {
		c := column{label: plain(r.cells[0]), group: l.columns[0].fullLabel(), numeric: true, result: true}
		if keys > 1 || r.heading != "" {
			c.label, c.group = l.describe(r, between(0, keys)), r.heading
		}
		turned.columns = append(turned.columns, c)
	}
	for j := keys; j < len(l.columns); j++ {
		c := l.columns[j]
		line := row{cells: [][]span{{{text: c.label}}}, heading: c.group, ruled: j > keys && c.group != l.columns[j-1].group}
		for _, r := range l.rows {
			line.cells = append(line.cells, r.cells[j])
		}
		turned.rows = append(turned.rows, line)
	}
	return turned
}
