package table

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"csp4sdg/internal/typeset"
)

func wantNone(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Errorf("%q in\n%s", text, got)
		}
	}
}

func TestLaTeXReadsAsTypeset(t *testing.T) {
	table := New("t", `Table 2. The "best"`, "what")
	table.Add(strings.Repeat("long ", 20))
	wantAll(t, written(t, table, LaTeX), "\\caption{The ``best''}", `\parbox[t]`)
}

func TestOnlyLaTeXDropsColumnsAndAsides(t *testing.T) {
	table := New("t", "Mine", "corpus", "params", "setting", "accuracy")
	table.Notes, table.Asides = []string{"A note."}, []string{"An aside."}
	table.Add("mafia", "", "strict", 0.5)
	table.Add("mafia", nil, "assert", 0.5)
	for _, f := range []Format{LaTeX, Tabular} {
		got := written(t, table, f)
		wantAll(t, got, "\nsetting & accuracy \\\\", "In every row, corpus: Mafia-UCB.", "A note.")
		wantNone(t, got, "params", "An aside.", "table*")
	}
	wantNone(t, written(t, table, Tabular), `\begin{table}`, `\caption`, `\fontsize`)
	for _, f := range []Format{Text, Markdown, HTML, Scrolling} {
		wantAll(t, written(t, table, f), "corpus", "params", "A note.", "An aside.")
	}
}

func TestAWideTableOfFewRowsIsTransposed(t *testing.T) {
	table, a, b := New("t", "", "method"), []any{"strict"}, []any{"hyp-ig"}
	for j := range 12 {
		table.Columns = append(table.Columns, Column{Name: fmt.Sprint("view ", j), Decimals: 1, Best: Highest})
		a, b = append(a, Pair(0.1, 0.2)), append(b, Pair(0.3, float64(j)))
	}
	table.Add(a...)
	table.Add(b...)
	wantAll(t, written(t, table, LaTeX), `{method}`, ` & Strict & +HypIG \\`, `view 0 & 0.1/\textbf{0.2} & \textbf{0.3}/0.0 \\`)
}

// anyTable has labels, groups and results of any size. Each result is a number that no other cell has.
func anyTable(random *rand.Rand) (table *Table, results []string) {
	text := func() string {
		words := []string{"a", "hyp-ig", "Zoë", "marginal_accuracy", "WWW MMM", "of the games", strings.Repeat("unbroken", 12), "李", "-1"}
		var picked []string
		for range 1 + random.IntN(1+random.IntN(6)) {
			picked = append(picked, words[random.IntN(len(words))])
		}
		return strings.Join(picked, " ")
	}
	table = New("any", text())
	table.Notes, table.Simulated = []string{text(), text()}, random.IntN(2) == 0
	labels, group, kinds := 1+random.IntN(5), "", []int{}
	table.GroupBy = random.IntN(labels)
	for j := range labels + 1 + random.IntN(1+random.IntN(20)) {
		if j >= labels && random.IntN(4) == 0 {
			group = text()
		}
		table.Columns, kinds = append(table.Columns, Column{Name: text(), Group: group, Best: Highest}), append(kinds, random.IntN(4))
	}
	row := make([]any, len(table.Columns))
	for i := range 1 + random.IntN(1+random.IntN(90)) {
		for j := range row {
			x := float64(1000+len(results)) / 1000
			switch {
			case j < table.GroupBy && i%7 > 0:
			case j < labels || kinds[j] == 0:
				row[j] = text()
			default:
				row[j], results = []any{x, Pair(x, 0), Interval(x, -0.5, 0)}[kinds[j]-1], append(results, round(x, 3))
			}
		}
		table.Add(row...)
	}
	return table, results
}

func TestFullAnyTableFitsAPaperAtSevenPoints(t *testing.T) {
	var body strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		table, results := anyTable(random)
		source := written(t, table, LaTeX)
		for _, x := range results {
			if strings.Count(source, x) != 1 {
				t.Fatalf("%s is set %d times", x, strings.Count(source, x))
			}
		}
		body.WriteString(source + "\\clearpage\n")
	}
	for _, table := range []*Table{awkward(), grouped(), New("none", "No rows", "a")} {
		body.WriteString(written(t, table, LaTeX))
	}
	body.WriteString("\\clearpage\\noindent" + written(t, grouped(), Tabular))
	for _, class := range typeset.Classes {
		t.Run(class, func(t *testing.T) {
			size := typeset.Smallest(t, class, body.String())
			if t.Log(size); size < 7 {
				t.Errorf("the smallest type has %.2f points", size)
			}
		})
	}
}

func TestFullEverySymbolCompiles(t *testing.T) {
	symbols := New("symbols", "Symbols", "text")
	for r := rune(' '); r < 0x2800; r++ {
		if !strings.Contains(latexRune(r), "U+") {
			symbols.Add(string(r))
		}
	}
	typeset.Smallest(t, typeset.Classes[0], written(t, symbols, LaTeX))
}
