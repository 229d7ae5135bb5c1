package site

import (
	"html/template"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
)

// auditTables names the audit's table that has the published numbers of each of the paper's.
var auditTables = map[string]string{
	"table-2": "audit-table-6", "table-3": "audit-table-8", "table-6": "audit-table-6",
	"table-7": "audit-table-7", "table-8": "audit-table-8", "table-9": "audit-table-9",
}

// besidePublished lays the audit's numbers out as the paper's table: each of its rows as published,
// as ours, and as ours with the departures on. It returns nothing if the folder has no audit.
func besidePublished(item string, folder Folder) (template.HTML, error) {
	numbers := folder.records(auditTables[item])
	if item == "table-3" {
		numbers = append(where(numbers, "players=6"), where(numbers, "players=9")...)
	}
	if len(numbers) == 0 {
		return "", nil
	}
	t := table.New("published", "Ours beside the published numbers", "row", "source")
	t.GroupBy, t.Columns[0].Label = 1, "row of the paper"
	t.Notes = []string{"Marginal / MAP accuracy, or marginal accuracy alone. Published numbers are cited from the paper. " +
		"The departures are the ways in which the authors' released code differs from the paper's text, and some let recorded roles into the guess."}
	decimals := 2
	if item == "table-3" || item == "table-8" || item == "table-9" {
		decimals = 4
	}
	var rows []string
	cells := map[[3]string]record{} // by row, column and metric
	for _, n := range numbers {
		row := rowName(n)
		column := table.Column{Name: n["corpus"] + n["view"], Label: n["view"], Group: n["corpus"], Decimals: decimals}
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
		if !slices.Contains(t.Columns, column) {
			t.Columns = append(t.Columns, column)
		}
		cells[[3]string{row, column.Name, n["metric"]}] = n
	}
	for _, row := range rows {
		for _, source := range [][2]string{{"published", "published"}, {"ours", "ours"}, {"with_departures", "with departures"}} {
			line := []any{row, source[1]}
			for _, c := range t.Columns[2:] {
				marginal := cells[[3]string{row, c.Name, "marginal"}].number(source[0])
				best := cells[[3]string{row, c.Name, "map"}].number(source[0])
				if math.IsNaN(best) {
					line = append(line, marginal)
				} else {
					line = append(line, table.Pair(marginal, best))
				}
			}
			t.Add(line...)
		}
	}
	var html strings.Builder
	err := t.Write(&html, table.Scrolling)
	return template.HTML(html.String()), err // The table has escaped its text.
}

func rowName(n record) string {
	short := func(column string) string { return strings.TrimRight(n[column], "0") }
	switch {
	case n["w_strong"] != "":
		return "w_strong " + short("w_strong") + ", w_weak " + short("w_weak")
	case n["players"] != "":
		return n["players"] + " players, " + n["method"]
	}
	return "setting " + n["method"]
}
