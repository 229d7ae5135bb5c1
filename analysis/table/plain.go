package table

import "strings"

// Plain is a table as people see it, in strings with no markup, for a program that draws it.
type Plain struct {
	Title    string     `json:"title"`
	Headings []string   `json:"headings"`
	Numeric  []bool     `json:"numeric"` // by column
	Rows     [][]string `json:"rows"`
	Notes    []string   `json:"notes"`
}

// Plain returns the table's text. A column's heading starts with that of its group.
func (t *Table) Plain() Plain {
	l := t.layOut(false)
	p := Plain{Title: l.title, Rows: [][]string{}, Notes: append([]string{}, l.allNotes()...)}
	for _, c := range l.columns {
		p.Headings = append(p.Headings, strings.TrimSpace(c.group+" "+c.label))
		p.Numeric = append(p.Numeric, c.numeric)
	}
	for _, r := range l.rows {
		var cells []string
		for _, spans := range r.cells {
			cells = append(cells, plain(spans))
		}
		p.Rows = append(p.Rows, cells)
	}
	return p
}
