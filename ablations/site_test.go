package ablations

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"csp4sdg/ablations/internal/site"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/browser"
	"csp4sdg/internal/typeset"
)

// smallReports holds every study's report on a few simulated games. Tests only read them.
var smallReports struct {
	sync.Once
	byStudy map[string]*Report
}

func everyReport(t *testing.T) map[string]*Report {
	t.Helper()
	smallReports.Do(func() {
		p, reports := firstGames(4), map[string]*Report{}
		for _, s := range studies {
			if p.Options = nil; s.Name == "win-rate" {
				p.Options = map[string]string{"games": "2"}
			}
			reports[s.Name] = runStudy(t, s.Name, p)
		}
		smallReports.byStudy = reports
	})
	if smallReports.byStudy == nil {
		t.Fatal("a study failed")
	}
	return smallReports.byStudy
}

// notForPapers finds words that are false or point nowhere in someone else's paper.
var notForPapers = regexp.MustCompile(`(?i)\bour (method|learned)|\btable "|(^|[^s] )(Table|Figure)s? \d`)

func TestNoStudysTableBringsOurWordsIntoAPaper(t *testing.T) {
	for _, s := range studies {
		for _, tab := range everyReport(t)[s.Name].Tables {
			for _, text := range append([]string{regexp.MustCompile(`^Table \d\. `).ReplaceAllString(tab.Title, "")}, tab.Notes...) {
				if found := notForPapers.FindString(strings.ReplaceAll(text, "CSP4SDG's Table", "")); found != "" {
					t.Errorf("%s would bring %q into a user's paper: reword it, or make it one of the Asides\n%s", tab.Name, found, text)
				}
			}
		}
	}
}

func TestFullEveryStudysTablesFitAPaper(t *testing.T) {
	var body strings.Builder
	for _, s := range studies {
		for _, tab := range everyReport(t)[s.Name].Tables {
			short := *tab
			short.Rows = tab.Rows[:min(len(tab.Rows), 100)]
			if err := short.Write(&body, table.LaTeX); err != nil {
				t.Fatal(err)
			}
			body.WriteString("\\clearpage\n")
		}
	}
	if size := typeset.Smallest(t, typeset.Classes[0], body.String()); size < 7 {
		t.Errorf("the smallest type has %.2f points", size)
	}
}

// writeSite writes the site in two runs, as when a user adds a study to a folder.
func writeSite(t *testing.T, more ...string) (dir string) {
	r, out := offlineReproduction(t), t.TempDir()
	r.Staged = t.TempDir()
	for _, r.Studies = range [][]string{{"tables", "quest-trend", "audit"}, append(more, "lambda")} {
		for _, study := range r.Studies {
			if err := everyReport(t)[study].Stage(t.Context(), r.Staged); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := r.Write(t.Context(), out); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(out, "simulated")
}

func TestTheSiteListsTheWholeFolder(t *testing.T) {
	dir := writeSite(t)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Error(err)
		}
		return string(data)
	}
	mean := func(setting string) float64 {
		return studytest.LookUp(t, everyReport(t)["tables"].Table("means"), "marginal_accuracy", "simulated-avalon-nlu", "truth", "objective", setting)
	}
	gain := fmt.Sprintf("%.1f on simulated Avalon-NLU", 100*math.Abs(mean("hyp-ig")-mean("strict")))
	for _, want := range []string{"Table 2.", "Figure 2.", studies[studyIndex("lambda")].About, "Does λ matter?", ", in simulated games.</b>",
		"come back? This run doesn't give", "--study merlin", gain, "arxiv.org/abs/2511.06175"} {
		if !strings.Contains(read("index.html"), want) {
			t.Errorf("the index lacks %q", want)
		}
	}
	link := regexp.MustCompile(`(?:href|src|srcset)="([^":#]*)(?:#([^"]+))?"`)
	for _, page := range []string{"index.html", "paper-table-2.html", "paper-figure-2.html", "study-audit.html", "study-lambda.html"} {
		for _, match := range link.FindAllStringSubmatch(read(page), -1) {
			if match[1] == "" {
				match[1] = page
			}
			if target := read(match[1]); match[2] != "" && !strings.Contains(target, `id="`+match[2]+`"`) {
				t.Errorf("%s leads nowhere with %s", page, match[0])
			}
		}
	}
}

// unread matches what is not for reading: styles, and names that are there to be typed.
var unread = regexp.MustCompile(`(?s)<style>.*?</style>|<code>.*?</code>`)

func TestTheSiteHasThePapersNames(t *testing.T) {
	dir := writeSite(t, "perspectives", "significance", "grid", "backbones", "assertion-weight", "pooled", "learned", "learned-tables", "merlin")
	pages, _ := filepath.Glob(filepath.Join(dir, "*"))
	pages = slices.DeleteFunc(pages, func(page string) bool { return !site.IsPage(filepath.Base(page)) })
	if len(pages) < 20 {
		t.Fatalf("there are only these pages and pictures: %v", pages)
	}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		wantNamesForPeople(t, filepath.Base(page), unread.ReplaceAllString(string(text), " "))
	}
	for _, s := range studies {
		wantNamesForPeople(t, "the description of "+s.Name, s.About)
	}
}

// phoneFaults unfolds the page, scrolls each table to its far corner, and lists what a reader could then not see.
const phoneFaults = `[
	...document.documentElement.scrollWidth > innerWidth ? ["the page is wider than the screen"] : [],
	...document.documentElement.scrollHeight > 15000 ? ["the page is too long"] : [],
	...[...document.images].filter(image => image.width < 1.15 * image.naturalWidth).map(image => image.alt + " has type under 10 pixels"),
	...[...document.querySelectorAll("details")].flatMap(fold => (fold.open = true, [])),
	...document.documentElement.scrollWidth > innerWidth ? ["the unfolded page is wider than the screen"] : [],
	...[...document.querySelectorAll("#table-8, #audit-claims, #audit-leads, [id^=audit-table-]")].filter(section => {
		const box = section.querySelector(".csp4sdg-table > div");
		return box.scrollWidth > box.clientWidth;
	}).map(section => section.id + " does not fit"),
	...[...document.querySelectorAll(".csp4sdg-table > div")].flatMap(box => {
		box.scrollTo(1e5, 1e5);
		const edge = box.getBoundingClientRect(), title = box.closest("section, article").id;
		const label = [...box.querySelectorAll("[scope=row]")].at(-1).getBoundingClientRect(), header = box.querySelector("thead").getBoundingClientRect();
		return [...label.left < edge.left - 1 || label.width > 0.5 * innerWidth ? [title + ": row labels"] : [], ...header.top < edge.top - 1 ? [title + ": headers"] : []];
	}),
]`

func TestFullTheSiteReadsOnAPhone(t *testing.T) {
	b, dir := browser.New(t), writeSite(t)
	for _, page := range []string{"index", "paper-table-2", "paper-table-8", "paper-figure-2", "study-audit"} {
		b.Open(filepath.Join(dir, page+".html"), 390)
		b.Faults(phoneFaults)
		b.Photograph(page)
	}
}
