package notebooks

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"csp4sdg/ablations"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

func TestAStudyInACellWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if Study("corpora", ablations.Params{Corpora: []string{"simulated-mafia"}}).Table("corpora") == nil || len(Must(os.ReadDir("."))) > 0 {
		t.Fatal("a study in a cell should give its tables, and write nothing")
	}
}

func TestCellsDoNotLinkStudiesUnasked(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || strings.Contains(string(deps), "csp4sdg/ablations") {
		t.Errorf("this package imports the studies, which slows every cell (%v)", err)
	}
}

func TestAMissingTableOrFigureListsTheOthers(t *testing.T) {
	r := &ablations.Report{Tables: []*table.Table{{Name: "a"}, {Name: "b"}}, Figures: []*figures.Figure{{Name: "c"}}}
	switch os.Getenv("MISSING") { // These end the process.
	case "table":
		Table(r, "x")
	case "figure":
		Figure(r, "x")
	}
	if Table(r, "b") != r.Tables[1] || Figure(r, "c") != r.Figures[0] {
		t.Error("another table or figure was found")
	}
	for kind, want := range map[string]string{"table": `unknown table "x": choose from "a", "b"`, "figure": `unknown figure "x": choose from "c"`} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(cmd.Environ(), "MISSING="+kind)
		if said, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(said), want) {
			t.Errorf("got %q, %v", said, err)
		}
	}
}
