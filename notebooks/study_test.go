package notebooks

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"csp4sdg/ablations"
)

func TestAStudyIsSavedOnlyForARun(t *testing.T) {
	dir, p := t.TempDir(), ablations.Params{Corpora: []string{"simulated-mafia"}}
	t.Chdir(dir)
	t.Setenv("CSP4SDG_STAGING", "")
	if Study("corpora", p).Table("corpora") == nil || len(Must(os.ReadDir(dir))) > 0 {
		t.Fatal("a study in a cell should give its tables, and write nothing")
	}
	t.Setenv("CSP4SDG_STAGING", dir)
	Study("corpora", p)
	if _, err := os.Stat(filepath.Join(dir, "corpora", "simulated", "corpora.tex")); err != nil {
		t.Error(err)
	}
}

func TestCellsDoNotLinkStudiesUnasked(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || strings.Contains(string(deps), "openai") {
		t.Errorf("this package imports the client for language models, which slows every cell (%v)", err)
	}
}
