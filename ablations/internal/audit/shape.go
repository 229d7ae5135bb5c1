package audit

import (
	"slices"
	"strings"

	"csp4sdg/analysis/table"
)

// People get the audit's tables in a shape of their own, which fits a phone: a verdict or a reason is a
// heading, and under it are few columns. CSV and JSON keep a column for everything.

// forPeople gives a table such a shape. Published numbers keep their digits.
func forPeople(t *table.Table, labels ...string) {
	t.Printed = &table.Printed{}
	for _, label := range labels {
		column := table.Column{Label: label}
		if label == "published" {
			column.Decimals = -1
		}
		t.Printed.Columns = append(t.Printed.Columns, column)
	}
}

// show adds a row for people, after the others that have its heading.
func show(t *table.Table, heading string, cells ...any) {
	i := slices.IndexFunc(t.Printed.Sections, func(s table.Section) bool { return s.Heading == heading })
	if i < 0 {
		i = len(t.Printed.Sections)
		t.Printed.Sections = append(t.Printed.Sections, table.Section{Heading: heading})
	}
	t.Printed.Sections[i].Add(cells...)
}

func sentences(all ...string) string {
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}

// yesOrNo is how people read a bool. Anything else is empty.
func yesOrNo(value any) string { return map[any]string{true: "yes", false: "no"}[value] }

// gain adds columns at the end of a table's CSV, and returns what adds a row: its first cells, and then those of the
// new columns. The stamp of simulated games keeps its place between the two.
func gain(t *table.Table, names ...string) (add func(cells []any, more ...any)) {
	var stamp []any
	if t.Simulated {
		t.Columns = append(t.Columns, table.Column{Name: "simulated"})
		stamp = []any{true}
	}
	for _, name := range names {
		t.Columns = append(t.Columns, table.Column{Name: name})
	}
	return func(cells []any, more ...any) { t.Add(slices.Concat(cells, stamp, more)...) }
}
