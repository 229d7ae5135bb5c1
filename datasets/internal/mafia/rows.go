package mafia

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"csp4sdg/internal/textfile"
)

// A row is a line of node.csv or info.csv.
type row struct {
	file    string
	line    int
	id      int
	created time.Time
	fields  []string
	columns []string
}

func (r *row) get(column string) string { return r.fields[slices.Index(r.columns, column)] }

func (r *row) errorf(format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %w", r.file, r.line, fmt.Errorf(format, args...))
}

func (r *row) time(column string) (time.Time, error) {
	t, err := time.Parse(time.DateTime, r.get(column))
	if err != nil {
		return t, r.errorf("%s is %q, which is no date and time", column, r.get(column))
	}
	return t, nil
}

// readRows returns the rows of a table in time order, which is not the order of its lines.
func readRows(file string, data []byte, need ...string) ([]*row, error) {
	columns := append(need, "id", "creation_time", "type")
	var rows []*row
	err := textfile.Columns{Needed: columns}.Read(bytes.NewReader(data), func(line int, cells []string) error {
		rows = append(rows, &row{file: file, line: line, fields: slices.Clone(cells), columns: columns})
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, r := range rows {
		if r.id, err = strconv.Atoi(r.get("id")); err != nil {
			return nil, r.errorf("the id %q is no number", r.get("id"))
		}
		if r.created, err = r.time("creation_time"); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.id, b.id)) })
	return rows, nil
}
