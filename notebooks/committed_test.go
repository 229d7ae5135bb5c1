package notebooks

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"csp4sdg/notebooks/internal/ipynb"
)

func eachNotebook(t *testing.T, check func(t *testing.T, path string, nb ipynb.Notebook)) {
	top, _ := filepath.Glob("*.ipynb")
	course, _ := filepath.Glob("course/*.ipynb")
	if len(top) == 0 || len(course) == 0 {
		t.Fatal("the notebooks are missing")
	}
	for _, path := range append(top, course...) {
		t.Run(path, func(t *testing.T) {
			nb, err := ipynb.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			check(t, path, nb)
		})
	}
}

var machinePath = regexp.MustCompile(`(^|[\s"'(=])/(tmp|home|root|Users|work)/`)

func TestNotebooksReadWithoutBeingRun(t *testing.T) {
	eachNotebook(t, func(t *testing.T, _ string, nb ipynb.Notebook) {
		for _, c := range nb.Cells {
			if c.IsCode() && strings.Contains(string(c.Source), "%%") && len(c.Outputs) == 0 {
				t.Errorf("cell [%d] has no output: run make reproduce", c.Count)
			}
			for _, o := range c.Outputs {
				text := string(o.Text + o.Data["text/html"] + o.Data["text/markdown"])
				if o.Type == "error" || strings.Contains(text, "<script") && o.Data["image/png"] == "" || machinePath.MatchString(text) {
					t.Errorf("cell [%d] shows an error, a script with no picture, or a local path: run make reproduce", c.Count)
				}
			}
		}
	})
}

var link = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)

func TestLinksLeadSomewhere(t *testing.T) {
	manual, err := os.ReadFile("../docs/notebooks.md")
	if err != nil {
		t.Fatal(err)
	}
	eachNotebook(t, func(t *testing.T, path string, nb ipynb.Notebook) {
		if !strings.Contains(string(manual), "(../notebooks/"+filepath.ToSlash(path)+")") {
			t.Error("docs/notebooks.md does not list it")
		}
		for _, c := range nb.Cells {
			for _, m := range link.FindAllStringSubmatch(string(c.Source), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), m[1])); err != nil && !c.IsCode() {
					t.Error(err)
				}
			}
		}
	})
}

var (
	solversAnswer = regexp.MustCompile(`answer</summary>([\d.]+)<`)
	workedAnswer  = regexp.MustCompile(`Answer: .*\*\*([\d.]+)\*\*`)
)

func TestWorkedAnswersAgreeWithTheSolver(t *testing.T) {
	eachNotebook(t, func(t *testing.T, _ string, nb ipynb.Notebook) {
		for i, c := range nb.Cells {
			if !strings.HasPrefix(string(c.Source), "%%\nanswer :=") {
				continue
			}
			computed := solversAnswer.FindStringSubmatch(string(c.Outputs[0].Data["text/html"]))
			worked := workedAnswer.FindStringSubmatch(string(nb.Cells[i+1].Source))
			if computed == nil || worked == nil || computed[1] != worked[1] {
				t.Errorf("cell [%d]: the solver gives %q, and the text %q", c.Count, computed, worked)
			}
		}
	})
}
