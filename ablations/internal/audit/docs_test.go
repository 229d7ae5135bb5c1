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

var update = flag.Bool("update", false, "rewrite the summary in docs/results.md")

func realAudit(t testing.TB) Audit {
	a := Audit{Games: map[string][]*datasets.Game{}, Skipped: map[string][]string{}}
	for _, name := range corpora {
		c := realdata.Corpus(t, name)
		a.Games[name] = c.Games
		for _, skip := range c.Skipped {
			a.Skipped[name] = append(a.Skipped[name], skip.Game)
		}
	}
	return a
}

func TestFullThePageIsCurrent(t *testing.T) {
	const path = "../../../docs/results.md"
	tables, _, err := realAudit(t).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	read := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))(t)), "\r\n", "\n") }
	page := read(path)
	for _, d := range departures {
		if !strings.Contains(read("../../../docs/reproduction.md"), "| `"+d.name+"` | "+d.what+" |") {
			t.Errorf("the page does not describe %s as the code does", d.name)
		}
	}
	const start, end = "<!-- audit-summary -->\n", "<!-- end -->"
	before, rest, found := strings.Cut(page, start)
	old, after, ended := strings.Cut(rest, end)
	if !found || !ended {
		t.Fatal("the page has no place for the summary")
	}
	summary := tables[0]
	summary.Title, summary.Notes = "", nil // The page has its own.
	var fresh strings.Builder
	if err := summary.Write(&fresh, table.Markdown); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := atomicfile.Write(path, []byte(before+start+"\n"+fresh.String()+"\n"+end+after)); err != nil {
			t.Fatal(err)
		}
		return
	}
	if strings.TrimSpace(old) != strings.TrimSpace(fresh.String()) {
		t.Errorf("run this test with -update, and check the text around the summary, which should be\n%s", &fresh)
	}
}

func BenchmarkAudit(b *testing.B) {
	a := realAudit(b)
	for b.Loop() {
		if _, _, err := a.Run(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
