package mafia

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"
)

// A row is a line of node.csv or info.csv.
type row struct {
	file    string
	line    int
	id      int
	created time.Time
	fields  []string
	columns map[string]int
}

func (r *row) get(column string) string { return r.fields[r.columns[column]] }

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
	reader := csv.NewReader(bytes.NewReader(data))
	header, err := reader.Read()
	if err != nil {
		return nil, fmt.Errorf("%s has no header: %w", file, err)
	}
	columns := map[string]int{}
	for _, name := range append(need, "id", "creation_time", "type") {
		if columns[name] = slices.Index(header, name); columns[name] < 0 {
			return nil, fmt.Errorf("%s has no column %q", file, name)
		}
	}
	var rows []*row
	for {
		r := &row{file: file, columns: columns}
		if r.fields, err = reader.Read(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		r.line, _ = reader.FieldPos(0)
		if r.id, err = strconv.Atoi(r.get("id")); err != nil {
			return nil, r.errorf("the id %q is no number", r.get("id"))
		}
		if r.created, err = r.time("creation_time"); err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.id, b.id)) })
	return rows, nil
}
