package audit

import (
	"flag"
	"os"
	"strings"
	"testing"

	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/realdata"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/reproduction.md")

func realAudit(t testing.TB, names ...string) Audit {
	a := Audit{Games: map[string][]*datasets.Game{}, Skipped: map[string][]string{}}
	for _, name := range names {
		c := realdata.Corpus(t, name)
		a.Games[name] = c.Games
		for _, skip := range c.Skipped {
			a.Skipped[name] = append(a.Skipped[name], skip.Game)
		}
	}
	return a
}

// Without -update this leaves out AvalonLogs, which takes minutes under the race detector.
func TestThePageIsCurrent(t *testing.T) {
	const path = "../../../docs/reproduction.md"
	a := realAudit(t, nlu, mafia)
	if *update {
		a = realAudit(t, corpora...)
	}
	tables, _, err := a.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(must(os.ReadFile(path))(t)), "\r\n", "\n")
	for _, computed := range tables {
		if !*update && !strings.HasPrefix(computed.Name, "audit-table-") {
			continue
		}
		start, end := "<!-- "+computed.Name+" -->\n", "<!-- end -->"
		before, rest, found := strings.Cut(page, start)
		old, after, ended := strings.Cut(rest, end)
		if !found || !ended {
			t.Fatalf("the page has no place for %s", computed.Name)
		}
		// The page has headings of its own, and gives the rule for verdicts once.
		computed.Title, computed.Notes = "", nil
		var b strings.Builder
		if err := computed.Write(&b, table.Markdown); err != nil {
			t.Fatal(err)
		}
		fresh := "\n" + b.String() + "\n"
		if page = before + start + fresh + end + after; old != fresh && !*update {
			t.Errorf("%s has changed: run this test with -update, and check the text around it", computed.Name)
		}
	}
	if *update {
		if err := atomicfile.Write(path, []byte(page)); err != nil {
			t.Fatal(err)
		}
	}
}

func BenchmarkAudit(b *testing.B) {
	a := realAudit(b, corpora...)
	for b.Loop() {
		if _, _, err := a.Run(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
