package table

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
)

func written(t *testing.T, table *Table, f Format) string {
	t.Helper()
	var b strings.Builder
	if err := table.Write(&b, f); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func awkward() *Table {
	t := New("a_b #1", "λ ± 0.5, Zoë & 100%", "=name", "score")
	t.Notes = []string{"# $1 or $2"}
	for _, name := range []string{"=1+1", "a_b & 50%", "a|b", `a\|b`, "</script><b>x", "[x](y)", "*", "two\nlines\x1b", `{\^~#`, "李 --x"} {
		t.Add(name, Interval(-0.5, -1, math.Inf(1)))
	}
	return t
}

func TestTextStaysText(t *testing.T) {
	for f, wants := range map[Format][]string{
		CSV:       {"'=name,score,score_low,score_high\n", "\n'=1+1,-0.500000000,-1.000000000,+Inf\n", "\na_b & 50%,", "\"two\nlines"},
		Markdown:  {`| a\_b \& 50% `, `| a\|b `, `| a\\\|b `, `\</script\>\<b\>x`, `[x\]\(y)`, "two lines ", `\# \$1 or \$2`},
		LaTeX:     {`a\_b \& 50\%`, `a\textbar{}b`, `$\lambda$ $\pm$ 0.5, Zo\"{e}`, `\label{tab:a-b-1}`, "$-$0.500"},
		HTML:      {"&lt;/script&gt;&lt;b&gt;x", "a_b &amp; 50%"},
		Scrolling: {"&lt;/script&gt;&lt;b&gt;x", "a_b &amp; 50%"},
		Text:      {"=1+1", "two lines "},
	} {
		wantAll(t, written(t, awkward(), f), wants...)
	}
	var rows []map[string]any
	if err := json.Unmarshal([]byte(written(t, awkward(), JSON)), &rows); err != nil {
		t.Fatal(err)
	}
	if rows[0]["=name"] != "=1+1" || rows[4]["=name"] != "</script><b>x" || rows[0]["score_high"] != nil {
		t.Errorf("JSON changed the text: %v", rows)
	}
}

func grouped() *Table {
	t := New("grouped", "", "split", "method", "accuracy", "loss")
	t.GroupBy = 1
	t.Columns[2] = Column{Name: "accuracy", Label: "acc.", Group: "a rather wide heading", Decimals: 2, Best: Highest}
	t.Columns[3] = Column{Name: "loss", Group: "a rather wide heading", Decimals: 1, Best: Lowest}
	t.Add("truth", "a", 0.501, PlusMinus(2, 0.1))
	t.Add("truth", "李", 0.499, PlusMinus(1, math.NaN()))
	t.Add("truth", "c", math.NaN(), math.Inf(1))
	t.Add("lie", "a", -0.0001, nil)
	t.Add("lie", "b", 0.2, 3)
	return t
}

func TestText(t *testing.T) {
	want := `               a rather wide heading
split  method        acc.       loss
-----  ------  ----------  ---------
Truth  a             0.50  2.0 ± 0.1
Truth  李            0.50        1.0
Truth  c                –          ∞

Lie    a             0.00
Lie    b             0.20          3
`
	if got := grouped().String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBestCellsByGroupWithTies(t *testing.T) {
	var bold []string
	for _, r := range grouped().layOut(true).rows {
		for _, spans := range r.cells {
			if spans[0].bold {
				bold = append(bold, spans[0].text)
			}
		}
	}
	if got, want := strings.Join(bold, " "), "0.50 0.50 1.0 0.20"; got != want {
		t.Errorf("bold cells are %q, want %q", got, want)
	}
	wantAll(t, written(t, grouped(), LaTeX), `\textbf{0.20}`, `\cmidrule(l){3-4}`)
	wantAll(t, written(t, grouped(), HTML), "<b>0.20</b>", `colspan="2"`)
	wantAll(t, written(t, grouped(), CSV), "split,method,accuracy,loss,loss_sd\n", "truth,c,,+Inf,\n", "lie,b,0.200000000,3,\n")
}

func TestQuotedRowsAreRuledOffAndNeverBold(t *testing.T) {
	table := New("t", "", "method", "accuracy")
	table.Columns[1].Best, table.Quoted = Highest, 2
	for i, name := range []string{"a", "b", "c (published)", "d (published)"} {
		table.Add(name, float64(i))
	}
	wantAll(t, written(t, table, LaTeX), "\\textbf{1.000} \\\\\n\\midrule\nc (published) & 2.000", "& 3.000")
}

func TestSimulatedIsStampedInEveryFormat(t *testing.T) {
	table := New("t", "", "corpus")
	table.Simulated = true
	table.Add("mine")
	for f := range extensions {
		wantAll(t, written(t, table, f), "simulated")
	}
	table.Rows[0][0] = cellOf("simulated-avalon")
	if got := written(t, table, CSV); got != "corpus\nsimulated-avalon\n" {
		t.Errorf("stamped twice: %q", got)
	}
}

func TestCells(t *testing.T) {
	type setting string
	table := New("t", "", "p", "seed", "setting", "flag", "lambda", "both")
	table.Columns[4].Decimals = -1
	table.Add(P(3.8147e-16), uint64(math.MaxUint64), setting("strict"), true, 0.25, Pair(1, math.NaN()))
	wantAll(t, table.String(), "3.8e-16  18446744073709551615  Strict   true  0.25  1.000 / –")
	wantAll(t, written(t, table, JSON), `{"p": 3.814700e-16, "seed": 18446744073709551615, "setting": "strict", "flag": true, "lambda": 0.250000000, "both_marginal": 1.000000000, "both_map": null}`)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestErrors(t *testing.T) {
	short, twins, mixed := New("t", "", "a", "b"), New("t", "", "a", "a"), New("t", "", "a")
	short.Add(1)
	mixed.Add(Pair(1, 2))
	mixed.Add(PlusMinus(1, 2))
	for want, err := range map[string]error{
		"row 1 has 1 cells for 2 columns": short.Write(io.Discard, Text),
		`two columns are named "a"`:       twins.Write(io.Discard, JSON),
		`column "a" mixes`:                mixed.Write(io.Discard, CSV),
		"no such table":                   (*Table)(nil).Write(io.Discard, LaTeX),
		"no columns":                      New("t", "").Write(io.Discard, LaTeX),
		`unknown format "xls"`:            mixed.Write(io.Discard, "xls"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for f := range extensions {
		if grouped().Write(fullDisk{}, f) == nil {
			t.Errorf("%s: a failed write went unreported", f)
		}
	}
}

func BenchmarkStream(b *testing.B) {
	for _, f := range []Format{CSV, JSON} {
		b.Run(string(f), func(b *testing.B) {
			s, err := NewStream(io.Discard, f, "corpus", "game", "round", "view", "marginal", "map")
			for err == nil && b.Loop() {
				err = s.Add("corpus", "game", 3, "servant", 0.123456789, 0.6)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
