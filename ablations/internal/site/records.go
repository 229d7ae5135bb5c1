package site

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
)

// A record is a row of a table's CSV, by column.
type record map[string]string

// records returns the rows of a table, or none if the folder lacks it or it is damaged.
func (f Folder) records(table string) []record { return f.recordsOf(table) }

// recordsOf keeps only the rows of some settings, if it is given any, since a file of single games is large.
func (f Folder) recordsOf(table string, settings ...string) []record {
	data, err := f(table + ".csv")
	if err != nil {
		return nil
	}
	reader := csv.NewReader(bytes.NewReader(data))
	header, err := reader.Read()
	setting := slices.Index(header, "setting")
	if err != nil || settings != nil && setting < 0 {
		return nil
	}
	var all []record
	for {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			return nil
		}
		if settings != nil && !slices.Contains(settings, line[setting]) {
			continue
		}
		r := make(record, len(header))
		for j, column := range header {
			r[column] = line[j]
		}
		all = append(all, r)
	}
}

// count is 0 if the column has no whole number.
func (r record) count(column string) int {
	n, _ := strconv.Atoi(r[column])
	return n
}

// estimate reads a number with its interval and its games.
func (r record) estimate(column string) stats.Estimate {
	return stats.Estimate{Value: r.number(column), Low: r.number(column + "_low"), High: r.number(column + "_high"), N: r.count("games")}
}

// first returns the first row that meets the conditions, or one with no columns.
func first(rows []record, conditions ...string) record {
	return append(where(rows, conditions...), nil)[0]
}

// number is NaN if the column is missing or empty.
func (r record) number(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// where keeps the rows that meet every "column=value". A value stands for its simulated corpus too,
// and for a method with anything after its name.
func where(rows []record, conditions ...string) []record {
	return slices.DeleteFunc(slices.Clone(rows), func(r record) bool {
		return slices.ContainsFunc(conditions, func(condition string) bool {
			column, value, _ := strings.Cut(condition, "=")
			first, _, _ := strings.Cut(strings.TrimPrefix(r[column], datasets.SimulatedPrefix), " ")
			return first != value
		})
	})
}
