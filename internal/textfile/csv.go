package textfile

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Columns names the columns to take from a table in CSV, in lower case. The file may have them in any
// order and case, among others. A file of one needed column may have no header.
type Columns struct{ Needed, Optional []string }

// ReadFile is [Columns.Read] of a file, which is gzipped if its name ends in .gz, and which every error names.
func (c Columns) ReadFile(path string, visit func(line int, cells []string) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var data io.Reader = f
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		data, err = gzip.NewReader(f)
	}
	if err == nil {
		err = c.Read(newReader(data), visit)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Read calls visit with the cells of each row: the needed ones, then the optional ones. It reuses the slice.
// Lines above the header, empty rows and repeats of the header are passed over.
func (c Columns) Read(text io.Reader, visit func(line int, cells []string) error) error {
	rows, header, err := c.open(text)
	if err != nil {
		return err
	}
	wanted := slices.Concat(c.Needed, c.Optional)
	cells := make([]string, len(wanted))
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if blank(row) || slices.EqualFunc(row, header, func(cell, name string) bool { return columnName(cell) == name }) {
			continue
		}
		line, _ := rows.FieldPos(0)
		if len(row) < len(header) || !blank(row[len(header):]) {
			return fmt.Errorf("line %d: there are %d cells for %d columns", line, len(row), len(header))
		}
		for i, name := range wanted {
			if column := slices.Index(header, name); column >= 0 {
				cells[i] = row[column]
			}
		}
		if err := visit(line, cells); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// open returns the names of the columns, and a reader of the rows from the header on.
// The header is the first of the lines near the top that have most of the needed columns.
func (c Columns) open(text io.Reader) (*csv.Reader, []string, error) {
	buffered := bufio.NewReaderSize(text, 1<<16)
	peeked, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	top := string(peeked)
	if strings.Contains(top, "\r") && !strings.Contains(top, "\n") { // as Excel saves "CSV (Macintosh)"
		return c.open(transform.NewReader(buffered, runes.Map(returnToNewline)))
	}
	lines := strings.SplitAfter(top, "\n")
	var header, missing []string
	at := 0
	for i, line := range lines[:min(len(lines), 50)] {
		names, _ := newRows(strings.NewReader(line), line).Read() // A title need not be CSV.
		for i, name := range names {
			names[i] = columnName(name)
		}
		lacks := slices.DeleteFunc(slices.Clone(c.Needed), func(name string) bool { return slices.Contains(names, name) })
		if !blank(names) && (header == nil || len(lacks) < len(missing)) {
			header, missing, at = names, lacks, i
		}
	}
	switch {
	case header == nil:
		return nil, nil, errors.New("the file is empty")
	case len(missing) > 0 && len(c.Needed) == 1:
		header[0] = missing[0]
	case len(missing) > 0:
		return nil, nil, fmt.Errorf("line %d: there is no column %q: the header needs %s", at+1, missing[0], strings.Join(c.Needed, ", "))
	}
	for i, name := range header {
		if slices.Contains(c.Needed, name) && slices.Contains(header[:i], name) {
			return nil, nil, fmt.Errorf("line %d: two columns are named %q", at+1, name)
		}
	}
	// Empty lines stand in for those above the header, so that the rest keep their numbers.
	_, err = buffered.Discard(len(strings.Join(lines[:at], "")))
	return newRows(io.MultiReader(strings.NewReader(strings.Repeat("\n", at)), buffered), lines[at]), header, err
}

// newRows splits text at the separator that its header has most of. Much of Europe uses semicolons.
func newRows(text io.Reader, header string) *csv.Reader {
	rows := csv.NewReader(text)
	rows.ReuseRecord = true
	rows.FieldsPerRecord = -1
	rows.Comma = slices.MaxFunc([]rune(",;\t|"), func(a, b rune) int {
		return cmp.Compare(strings.Count(header, string(a)), strings.Count(header, string(b)))
	})
	return rows
}

func returnToNewline(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func columnName(cell string) string { return strings.ToLower(strings.TrimSpace(cell)) }

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
