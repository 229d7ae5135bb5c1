// Package table holds finished results and writes them for people (text, Markdown, LaTeX, HTML)
// and for programs (CSV, JSON).
//
// People get a title, notes, rounded numbers, group headings and the best cells in bold. Programs get
// a header and rows alone, with one number a column. In a column named setting, method, corpus or view, and
// a few others, people get the paper's name for what a cell holds: +HypIG for hyp-ig. Text is always written as text: no name can
// become markup or a spreadsheet formula.
package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Table is rows of cells under headed columns.
type Table struct {
	Name      string // short and fit for a file name or a LaTeX label
	Title     string
	Notes     []string
	Simulated bool // the numbers come from simulated games, and every format says so
	Columns   []Column
	Rows      [][]Cell

	// GroupBy is the number of leading columns that name a group of rows. Groups are ruled off
	// from each other, and each has its own best cells. Rows of one group must be adjacent.
	GroupBy int

	// Quoted is the number of last rows that are cited from elsewhere. They are ruled off, and never bold.
	Quoted int

	// Asides are notes that make sense only among our own results, such as a pointer to another
	// table. They follow the Notes, but not into LaTeX, which goes into someone else's paper.
	Asides []string

	// Printed, if not nil, is what people get in place of the Columns and Rows.
	Printed *Printed
	// Published says who gets its published rows.
	Published Audience
}

// A Column says how its cells are headed and shown.
type Column struct {
	Name     string // the key in CSV and JSON
	Label    string // the heading for people; Name if empty
	Group    string // a heading over adjacent columns that share it, for people only
	Decimals int    // for people: 0 means three, and a negative number means as few as needed
	Best     Best
}

// Best says which numbers of a column are bold. Numbers that look equal once rounded are all bold.
type Best int

// The zero Best bolds nothing.
const (
	Highest Best = iota + 1
	Lowest
)

// New returns a table with the named columns and no rows.
func New(name, title string, columns ...string) *Table {
	t := &Table{Name: name, Title: title, Columns: make([]Column, len(columns))}
	for i, c := range columns {
		t.Columns[i].Name = c
	}
	return t
}

// Add appends a row. A cell is a string, an integer, a float, a bool, nil (empty) or a Cell; anything
// else is printed as by fmt.Sprint. A row of the wrong length is reported by Write.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, rowOf(cells)) }

func rowOf(cells []any) []Cell {
	row := make([]Cell, len(cells))
	for i, c := range cells {
		row[i] = cellOf(c)
	}
	return row
}

// A Format is a way of writing a table.
type Format string

// The formats.
const (
	Text     Format = "text"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	JSON     Format = "json"

	// LaTeX is floats that fit a page of one column or two, and need booktabs and graphicx.
	LaTeX Format = "latex"
	// Tabular is one bare tabular for a float of your own, with the title and notes as comments.
	Tabular Format = "tabular"

	// HTML is a fragment: one <table> element.
	HTML Format = "html"
	// Scrolling is HTML in a box that scrolls, where the headers and the row labels stay in view.
	Scrolling Format = "scrolling"
)

var extensions = map[Format]string{
	Text: ".txt", CSV: ".csv", Markdown: ".md", JSON: ".json", LaTeX: ".tex", Tabular: "-tabular.tex", HTML: ".html", Scrolling: "-scrolling.html",
}

// Ext returns what follows a table's name in the name of its file: the extension, dot included.
func (f Format) Ext() string { return extensions[f] }

// Write writes the table in a format. The zero Format is Text.
func (t *Table) Write(w io.Writer, f Format) error {
	if t == nil {
		return errors.New("there is no such table")
	}
	if err := t.check(); err != nil {
		return fmt.Errorf("table %s: %w", t.Name, err)
	}
	if f == CSV || f == JSON {
		return t.writeData(w, f)
	}
	if len(t.Columns) == 0 {
		return fmt.Errorf("table %s has no columns", t.Name)
	}
	var b strings.Builder
	l := t.layOut(t.Published.includes(f))
	switch f {
	case Text, "":
		l.text(&b)
	case Markdown:
		l.markdown(&b)
	case LaTeX:
		l.latex(&b)
	case Tabular:
		l.bareTabular(&b)
	case HTML:
		l.html(&b)
	case Scrolling:
		l.scrolling(&b)
	default:
		return fmt.Errorf("unknown format %q: choose text, csv, markdown, json, latex, tabular, html or scrolling", f)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (t *Table) check() error {
	fits := func(rows [][]Cell, columns []Column) error {
		for i, row := range rows {
			if len(row) != len(columns) {
				return fmt.Errorf("row %d has %d cells for %d columns", i+1, len(row), len(columns))
			}
		}
		return nil
	}
	err := fits(t.Rows, t.Columns)
	if t.Printed != nil {
		for _, s := range t.Printed.Sections {
			err = errors.Join(err, fits(s.Rows, t.Printed.Columns))
		}
	}
	return err
}

// String returns the table as aligned text.
func (t *Table) String() string {
	var b strings.Builder
	if err := t.Write(&b, Text); err != nil {
		return err.Error()
	}
	return b.String()
}

// writeData gives each number of a compound cell a column of its own.
func (t *Table) writeData(w io.Writer, f Format) error {
	var header []string
	widths := make([]int, len(t.Columns))
	for j := range t.Columns {
		keys, err := t.keys(j)
		if err != nil {
			return err
		}
		header = append(header, keys...)
		widths[j] = len(keys)
	}
	stamp := t.Simulated && !slices.Contains(header, "simulated") && !t.corpusSaysSimulated()
	if stamp {
		header = append(header, "simulated")
	}
	s, err := NewStream(w, f, header...)
	if err != nil {
		return fmt.Errorf("table %s: %w", t.Name, err)
	}
	var flat []Cell
	for _, row := range t.Rows {
		flat = flat[:0]
		for j, c := range row {
			for part := range widths[j] {
				flat = append(flat, c.part(part))
			}
		}
		if stamp {
			flat = append(flat, cellOf(true))
		}
		if err := s.write(flat); err != nil {
			return err
		}
	}
	return s.Close()
}

// keys names the CSV and JSON columns that column j becomes.
func (t *Table) keys(j int) ([]string, error) {
	column, compound := t.Columns[j], empty
	for _, row := range t.Rows {
		if k := row[j].kind; suffixes[k] != nil {
			if compound != empty && compound != k {
				return nil, fmt.Errorf("table %s: column %q mixes pairs, intervals or SDs", t.Name, column.Name)
			}
			compound = k
		}
	}
	keys := []string{column.Name}
	if compound != empty {
		keys = nil
		for _, suffix := range suffixes[compound] {
			keys = append(keys, column.Name+suffix)
		}
	}
	return keys, nil
}

func (t *Table) corpusSaysSimulated() bool {
	j := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == "corpus" })
	return j >= 0 && !slices.ContainsFunc(t.Rows, func(row []Cell) bool {
		return !strings.HasPrefix(row[j].text, "simulated")
	})
}
