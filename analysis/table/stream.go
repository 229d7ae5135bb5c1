package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Stream writes rows as CSV or JSON as they come, and holds none. It stamps nothing: rows of
// simulated games should say so in a column.
type Stream struct {
	out    *bufio.Writer
	csv    *csv.Writer // nil for JSON
	keys   []string    // for JSON, each with its quotes and colon
	rows   int
	cells  []Cell
	fields []string
}

// NewStream starts a table with the named columns. The format is CSV or JSON.
func NewStream(w io.Writer, f Format, columns ...string) (*Stream, error) {
	s := &Stream{out: bufio.NewWriterSize(w, 1<<16), fields: make([]string, len(columns))}
	for i, name := range columns {
		if slices.Index(columns, name) < i {
			return nil, fmt.Errorf("two columns are named %q", name)
		}
		s.keys = append(s.keys, quote(name)+": ")
		s.fields[i] = inert(name)
	}
	switch f {
	case CSV:
		s.csv = csv.NewWriter(s.out)
		return s, s.csv.Write(s.fields)
	case JSON:
		return s, s.out.WriteByte('[')
	}
	return nil, fmt.Errorf("rows stream as csv or json, not as %q", f)
}

// Add writes a row of cells as Table.Add takes them. A compound cell fills a column for each of its numbers.
func (s *Stream) Add(cells ...any) error {
	s.cells = s.cells[:0]
	for _, value := range cells {
		c := cellOf(value)
		for i := range max(1, len(suffixes[c.kind])) {
			s.cells = append(s.cells, c.part(i))
		}
	}
	return s.write(s.cells)
}

func (s *Stream) write(row []Cell) error {
	s.rows++
	if len(row) != len(s.keys) {
		return fmt.Errorf("row %d has %d cells for %d columns", s.rows, len(row), len(s.keys))
	}
	if s.csv != nil {
		for i, c := range row {
			s.fields[i] = c.csv()
		}
		return s.csv.Write(s.fields)
	}
	line := s.out.AvailableBuffer()
	if s.rows > 1 {
		line = append(line, ',')
	}
	line = append(line, "\n  {"...)
	for i, c := range row {
		if i > 0 {
			line = append(line, ", "...)
		}
		line = append(append(line, s.keys[i]...), c.json()...)
	}
	_, err := s.out.Write(append(line, '}'))
	return err
}

// Close ends the table and flushes it. It does not close the underlying writer.
func (s *Stream) Close() error {
	if s.csv != nil {
		s.csv.Flush()
		return s.csv.Error()
	}
	if _, err := s.out.WriteString("\n]\n"); err != nil {
		return err
	}
	return s.out.Flush()
}

func (c Cell) csv() string {
	x := c.numbers[0]
	switch {
	case c.kind == words:
		return inert(c.text)
	case c.kind <= integer:
		return c.text
	case math.IsNaN(x):
		return ""
	default:
		return digits(x)
	}
}

func (c Cell) json() string {
	x := c.numbers[0]
	switch {
	case c.kind == empty || math.IsNaN(x) || math.IsInf(x, 0):
		return "null"
	case c.kind == words:
		return quote(c.text)
	case c.kind <= integer:
		return c.text
	default:
		return digits(x)
	}
}

// digits keeps nine decimals, and at least six significant digits of a small number.
func digits(x float64) string {
	switch {
	case x == 0:
		x = 0 // not -0
	case math.Abs(x) < 1e-4:
		return strconv.FormatFloat(x, 'e', 6, 64)
	}
	return strconv.FormatFloat(x, 'f', 9, 64)
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0 {
		return "'" + text
	}
	return text
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
