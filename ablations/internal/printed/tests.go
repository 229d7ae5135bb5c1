package printed

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
)

// Tests gives t the shape of Table 5, with one more column for Holm's criterion. The lines are each
// set against a baseline, once for each metric.
func Tests(t *table.Table, lines study.Lines) error {
	metrics, _ := analysis.GroupBy(lines, func(l study.Line) analysis.Metric { return l.Metric })
	t.Printed = &table.Printed{GroupBy: 1, Columns: []table.Column{{Label: "Cond."}, {Label: "Role / View"}}}
	for _, m := range metrics {
		over := cmp.Or(map[analysis.Metric]string{analysis.Marginal: "Marginal Acc.", analysis.MAP: "MAP Acc."}[m], m.Label())
		t.Printed.Columns = append(t.Printed.Columns, table.Column{Label: "p_W", Group: over, Decimals: 4}, table.Column{Label: "p_t", Group: over, Decimals: 4})
	}
	t.Printed.Columns = append(t.Printed.Columns, table.Column{Label: "Sig.†"}, table.Column{Label: "Holm"})

	lines = slices.Clone(lines)
	for i, passes := range lines.PassHolm() {
		lines[i].Tag = passes
	}
	corpora := study.Partition(lines, ofCorpus)
	for _, corpus := range corpora {
		section := testSection(corpus)
		if len(corpora) > 1 {
			section.Heading = label.Corpus(corpus[0].Corpus)
		}
		t.Printed.Sections = append(t.Printed.Sections, section)
	}

	ofSplit := func(l study.Line) string { return "of " + l.CorpusAndSplit() }
	var untested string
	if slices.ContainsFunc(lines, func(l study.Line) bool { return len(l.Rows) == 1 }) {
		untested = "No test is run on a single game."
	}
	note(t, "Two-sided Wilcoxon (p_W) and t tests (p_t), paired by game.",
		fmt.Sprintf("† Every p of the row is under 0.05. Holm: they still are, once each kind of test is corrected for its number. "+
			"✓ alone means that %s is better; “worse” that it is worse, and “mixed” that the metrics disagree.", lines[0].Label()),
		counts(lines, ofSplit), untested, failures(lines))

	asInPaper := func(l study.Line) bool {
		return l.Corpus == datasets.AvalonNLU && l.Variant == study.HypIG && l.Baseline.Method == study.Alone
	}
	if !slices.ContainsFunc(lines, asInPaper) || !slices.Equal(metrics, []analysis.Metric{analysis.Marginal, analysis.MAP}) {
		return nil
	}
	published, err := publishedTests()
	t.Printed.Sections = append(t.Printed.Sections, published)
	return err
}

// testSection returns the rows of one corpus. A line's tag says whether it passes Holm's criterion.
func testSection(lines study.Lines) table.Section {
	lines = slices.Clone(lines)
	slices.SortStableFunc(lines, func(a, b study.Line) int { return cmp.Or(byGroup(a, b), cmp.Compare(a.View, b.View)) })
	var section table.Section
	for _, row := range study.Partition(lines, study.Line.Title) {
		split := label.Split(row[0].Split)
		if row[0].Split == analysis.All {
			split = "All"
		}
		cells := []any{split, label.View(row[0].View)}
		for _, l := range row {
			cells = append(cells, table.P(study.Wilcoxon(l).P), table.P(study.StudentT(l).P))
		}
		section.Add(append(cells, verdict(row, study.Line.Passes), verdict(row, func(l study.Line) bool { return l.Tag == true }))...)
	}
	return section
}

// verdict says whether all the lines of a row pass a criterion, and in whose favour, since the tests are two-sided.
func verdict(row study.Lines, passes func(study.Line) bool) string {
	better := study.Where(row, func(l study.Line) bool { return l.Paired(l.Metric).Difference.Value > 0 == l.Metric.HigherIsBetter() })
	switch {
	case math.IsNaN(study.Wilcoxon(row[0]).P):
		return "–"
	case len(study.Where(row, passes)) < len(row):
		return "no"
	case len(better) == 0:
		return "✓ worse"
	case len(better) < len(row):
		return "✓ mixed"
	}
	return "✓"
}

func publishedTests() (table.Section, error) {
	tests, err := audit.PublishedTests()
	section := table.Section{Heading: asPublished + ": " + label.Corpus(datasets.AvalonNLU), Published: true}
	for _, test := range tests {
		section.Add(label.Split(test.Split), label.View(test.View), test.P[0], test.P[1], test.P[2], test.P[3], "✓", "–")
	}
	return section, err
}
