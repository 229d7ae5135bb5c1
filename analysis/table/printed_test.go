package table

import (
	"strings"
	"testing"
)

func printedTable() *Table {
	t := New("t", "", "setting", "accuracy")
	t.Add("hyp-ig", 0.5)
	measured, published := Section{}, Section{Heading: "As published", Published: true}
	measured.Add("CSP", "a", "T", 0.1)
	measured.Add("CSP", "b", "T", 0.2)
	measured.Add("LLM", "c", "T", 0.3)
	published.Add("CSP", "a", "T", 0.9)
	t.Printed = &Printed{GroupBy: 1, BestOverall: true, Sections: []Section{measured, published},
		Columns: []Column{{Label: "Family"}, {Label: "w_strong"}, {Label: "Cond."}, {Label: "Obj", Decimals: 1, Best: Highest}}}
	return t
}

func TestAPrintedTableKeepsItsShape(t *testing.T) {
	wantAll(t, written(t, printedTable(), LaTeX), `Family & $w_{\mathrm{strong}}$ & Cond. & Obj \\
\midrule
CSP & a & T & 0.1 \\
 & b & T & 0.2 \\
\midrule
LLM & c & T & \textbf{0.3} \\
\bottomrule`)
	wantAll(t, written(t, printedTable(), HTML), "<i>w</i><sub>strong</sub>", "<b>0.3</b>", ">0.9<")
	if got := written(t, printedTable(), CSV); got != "setting,accuracy\nhyp-ig,0.500000000\n" {
		t.Errorf("programs get %q", got)
	}
}

func TestWhoGetsThePublishedRows(t *testing.T) {
	for audience, want := range map[Audience]string{
		Readers:  "text markdown html scrolling",
		Everyone: "text markdown html scrolling latex tabular",
		Nobody:   "",
	} {
		table := printedTable()
		table.Published = audience
		var got []string
		for _, f := range []Format{Text, Markdown, HTML, Scrolling, LaTeX, Tabular} {
			if _, rows, _ := strings.Cut(written(t, table, f), "As published"); strings.Contains(rows, "0.9") {
				got = append(got, string(f))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("audience %d: %v", audience, got)
		}
	}
}

func TestOnlyThePapersSymbolsBecomeMathematics(t *testing.T) {
	table := New("t", "", "player", "p")
	table.Add("new_strong w_strong_2 strict", P(1.1e-16))
	wantAll(t, written(t, table, LaTeX), `new\_strong w\_strong\_2 strict & $1.1{\times}10^{-16}$`)
}
