package ablations

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/realdata"
	"csp4sdg/internal/typeset"
)

// forPrograms finds a name that is not for people. Those of the released code's files end in a full stop and more.
var forPrograms = regexp.MustCompile(`hyp-ig|hyp-m\b|turn-ig|llm[-+]|model=|avalon-nlu|avalonlogs|simulated-|\bstrict\b|\b[a-z]+_[a-z_]+(\s|$)`)

var tags = regexp.MustCompile(`<[^>]*>`)

func wantNamesForPeople(t *testing.T, name, markup string) {
	t.Helper()
	if found := forPrograms.FindString(html.UnescapeString(tags.ReplaceAllString(markup, " "))); found != "" {
		t.Errorf("%s shows %q", name, found)
	}
}

func wantThePapersNames(t *testing.T, r *Report) {
	t.Helper()
	check := func(name string, write func(io.Writer) error) {
		var page strings.Builder
		if err := write(&page); err != nil {
			t.Fatal(err)
		}
		wantNamesForPeople(t, name, page.String())
	}
	for _, tab := range r.Tables {
		check(tab.Name, func(w io.Writer) error { return tab.Write(w, table.HTML) })
	}
	for _, f := range r.Figures {
		check("the figure "+f.Name, func(w io.Writer) error { return f.Write(w, figures.SVG) })
	}
}

func TestPeopleReadThePapersNames(t *testing.T) {
	for _, r := range everyReport(t) {
		wantThePapersNames(t, r)
	}
}

func latexOf(t *testing.T, tab *table.Table) string {
	t.Helper()
	var b strings.Builder
	if err := tab.Write(&b, table.LaTeX); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// papersTables holds the last line of each table's header, and how many rows are measured and published.
var papersTables = map[string]struct {
	header              string
	measured, published int
}{
	"table-2": {"Family & Setting & Cond. & Obj & MRL & PCV & ASN & MRG & LSV & Obj & BYS & MAF", 8, 13},
	"table-3": {"Family & Setting & Obj & MRL & PCV & MRG & LSV & EVM & Obj & MRL & PCV & MRG & LSV & EVM", 2, 4},
	"table-4": {"Model & Obj & ASN & PCV & MRG & LSV & Obj & ASN & PCV & MRG & LSV", 1, 5},
	"table-5": {`Cond. & Role / View & $p_W$ & $p_t$ & $p_W$ & $p_t$ & Sig.\dag{} & Holm`, 14, 12},
	"table-6": {"Family & Setting & Cond. & Obj & MRL & PCV & ASN & MRG & LSV & Obj & BYS & MAF", 8, 13},
	"table-7": {"Family & Setting & Cond. & Obj & MRL & PCV & ASN & MRG & LSV & Obj & BYS & MAF", 8, 13},
	"table-8": {"Players & Setting & Obj & MRL & PCV & MRG & LSV & EVM", 12, 24},
	"table-9": {`$w_{\mathrm{strong}}$ & $w_{\mathrm{weak}}$ & Obj & ASN & PCV & MRG & LSV & MRL`, 12, 12},
}

func TestFullTables2To9AreThePapers(t *testing.T) {
	var body strings.Builder
	found := 0
	for _, study := range []string{"tables", "backbones", "significance", "grid"} {
		r := runStudy(t, study, Params{Library: realdata.Library(t), Progress: io.Discard})
		wantThePapersNames(t, r)
		for _, tab := range r.Tables {
			want, ok := papersTables[tab.Name]
			if !ok {
				continue
			}
			found++
			for audience, rows := range map[table.Audience]int{table.Readers: want.measured, table.Everyone: want.measured + want.published} {
				tab.Published = audience
				source := latexOf(t, tab)
				_, after, headed := strings.Cut(source, "\n"+want.header+` \\`)
				got := len(regexp.MustCompile(`(?m) & .*\\\\$`).FindAllString(after, -1))
				if !headed || got != rows || strings.Count(source, `\begin{tabular}`) != 1 || strings.Count(source, `\begin{table`) != 1 {
					t.Errorf("want one float and one tabular of %d rows, not %d:\n%s", rows, got, source)
				}
				body.WriteString(source + "\\clearpage\n")
			}
		}
	}
	if found != len(papersTables) {
		t.Errorf("%d tables were made", found)
	}
	for _, class := range append(slices.Clone(typeset.Classes), "[twocolumn,a4paper]{article}") {
		if size := typeset.Smallest(t, class, body.String()); size < 7 {
			t.Errorf("%s: the smallest type has %.2f points", class, size)
		}
	}
}

func TestTable8PrintsWhatIsAskedForByName(t *testing.T) {
	p := firstGames(60)
	p.Corpora = []string{datasets.AvalonLogs}
	if source := latexOf(t, runStudy(t, "tables", p).Table("table-8")); strings.Contains(source, "HypM") || strings.Contains(source, "Mordred") {
		t.Errorf("the paper has neither +HypM nor Mordred:\n%s", source)
	}
	p.Settings = []string{"+HypM"}
	p.Views = []string{"Mordred"}
	if source := latexOf(t, runStudy(t, "tables", p).Table("table-8")); !strings.Contains(source, "CSP--+HypM & 0.") || !strings.Contains(source, "Setting & Mordred") {
		t.Errorf("both were asked for:\n%s", source)
	}
}

func TestTable9CountsTheGamesThatHaveItsViews(t *testing.T) {
	p := Params{Corpora: []string{"simulated-avalonlogs"}, Views: []string{"oberon"}, Progress: io.Discard}
	all := gamesOf(t, p, p.Corpora[0])
	with := len(study.Where(all, func(g *datasets.Game) bool { return slices.Contains(g.Truth, "oberon") }))
	tab := runStudy(t, "grid", p).Table("table-9")
	notes := strings.Join(tab.Notes, " ")
	if !strings.Contains(tab.Title, fmt.Sprintf("n = %d)", with)) || strings.Count(notes, "Left out") != 1 ||
		!strings.Contains(notes, fmt.Sprintf("%d of the %d games", len(all)-with, len(all))) {
		t.Errorf("%d of %d games have the view, but got %s: %s", with, len(all), tab.Title, notes)
	}
}
