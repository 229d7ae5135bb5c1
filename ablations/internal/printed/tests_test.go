package printed

import (
	"fmt"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
)

func TestVerdictsOfTable5(t *testing.T) {
	var rows []analysis.Row
	// Six games that one method wins give Wilcoxon's p of 1/32, which Holm corrects to over 0.05.
	add := func(view string, games int, marginal, best float64) {
		for game := range games {
			row := analysis.Row{Corpus: "club", Split: analysis.Truth, View: view, Game: fmt.Sprint(game), Variant: study.Strict}
			rows = append(rows, row)
			margin := 1 + float64(game)/100
			row.Variant = study.HypIG
			row.Scores = analysis.Scores{Marginal: marginal * margin, MAP: best * margin}
			rows = append(rows, row)
		}
	}
	add("a", 12, 0.1, 0.1)
	add("b", 6, 0.1, 0.1)
	add("c", 12, -0.1, -0.1)
	add("d", 12, 0.1, -0.1)
	add("e", 12, 0.1, 0)
	add("f", 1, 0.1, 0.1)
	var tab table.Table
	lines := study.Pairs(study.Blocks(rows, study.BySplit), study.HypIG, study.Strict)
	if err := Tests(&tab, lines.ForEach(analysis.Marginal, analysis.MAP)); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range tab.Printed.Sections[0].Rows {
		got = append(got, fmt.Sprintf("%s: %s, %s", row[1], row[6], row[7]))
	}
	const want = "a: ✓, ✓; b: ✓, no; c: ✓ worse, ✓ worse; d: ✓ mixed, ✓ mixed; e: no, no; f: –, –"
	if strings.Join(got, "; ") != want || len(tab.Printed.Sections) != 1 {
		t.Errorf("got %q in %d sections", got, len(tab.Printed.Sections))
	}
}
