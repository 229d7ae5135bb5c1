package notebooks

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"csp4sdg/notebooks/internal/batch"
	"csp4sdg/notebooks/internal/explorer"
	"csp4sdg/notebooks/internal/ipynb"
)

// committed holds the project's notebooks by path. Tests only read them.
var committed = sync.OnceValue(func() map[string]ipynb.Notebook {
	all := map[string]ipynb.Notebook{}
	for _, path := range append(Must(filepath.Glob("*.ipynb")), Must(filepath.Glob("course/*.ipynb"))...) {
		all[path] = Must(ipynb.Read(path))
	}
	return all
})

func eachNotebook(t *testing.T, check func(t *testing.T, path string, nb ipynb.Notebook)) {
	if committed()["tables.ipynb"].Cells == nil || committed()[filepath.Join("course", "1-worlds.ipynb")].Cells == nil {
		t.Fatal("the notebooks are missing")
	}
	for _, path := range slices.Sorted(maps.Keys(committed())) {
		t.Run(path, func(t *testing.T) { check(t, path, committed()[path]) })
	}
}

var machinePath = regexp.MustCompile(`(^|[\s"'(=])/(tmp|home|root|Users|work)/`)

func TestNotebooksReadWithoutBeingRun(t *testing.T) {
	eachNotebook(t, func(t *testing.T, _ string, nb ipynb.Notebook) {
		for _, c := range nb.Cells {
			if c.IsCode() && strings.Contains(string(c.Source), "%%") && len(c.Outputs) == 0 {
				t.Errorf("cell [%d] has no output: run make refresh", c.Count)
			}
			for _, o := range c.Outputs {
				text := string(o.Text + o.Data["text/html"] + o.Data["text/markdown"])
				if o.Type == "error" || strings.Contains(text, "<script") && o.Data["image/png"] == "" || machinePath.MatchString(text) {
					t.Errorf("cell [%d] shows an error, a script with no picture, or a local path: run make refresh", c.Count)
				}
			}
		}
	})
}

var studyCall = regexp.MustCompile(`nb\.Study\("([^"]+)"`)

func TestNotebooksKeepTheConventions(t *testing.T) {
	saves := map[string]string{}
	eachNotebook(t, func(t *testing.T, path string, nb ipynb.Notebook) {
		if !strings.Contains(string(nb.Cells[0].Source), "Run the first cell") {
			t.Error(`it does not begin by saying "Run the first cell"`)
		}
		if edits, err := nb.Edits(); err != nil || len(edits) == 0 {
			t.Errorf("it invites %d edits (%v)", len(edits), err)
		}
		if !strings.Contains(string(nb.Code()[0].Source), "%noautoget") {
			t.Error("its first code cell lacks %noautoget, so GoNB would go to the network for every cell")
		}
		if err := batch.Check(nb); err != nil {
			t.Error(err)
		}
		if strings.HasPrefix(path, "course") && !nb.Mentions("**try it.**") {
			t.Error("the lesson does not say what to change")
		}
		for _, c := range nb.Code() {
			for _, m := range studyCall.FindAllStringSubmatch(string(c.Source), -1) {
				if other := saves[m[1]]; other != "" {
					t.Errorf("%s saves the study %s already: call nb.Run", other, m[1])
				}
				saves[m[1]] = path
			}
		}
	})
}

var storedGames = regexp.MustCompile(`data-games="([^"]*)"`)

func TestNoStoredExplorerHoldsACorpus(t *testing.T) {
	eachNotebook(t, func(t *testing.T, _ string, nb ipynb.Notebook) {
		for _, c := range nb.Code() {
			for _, o := range c.Outputs {
				for _, m := range storedGames.FindAllStringSubmatch(string(o.Data["text/html"]), -1) {
					var data explorer.Data
					Check(json.NewDecoder(Must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(m[1]))))).Decode(&data))
					for _, g := range data.Games {
						if !g.Simulated && !strings.Contains(string(c.Source), "nb.Game(") {
							t.Errorf("cell [%d] holds the game %s, which is neither simulated nor typed", c.Count, g.Name)
						}
					}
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
	start := string(Must(os.ReadFile("README.md")))
	for _, m := range link.FindAllStringSubmatch(start, -1) {
		if _, err := os.Stat(m[1]); err != nil {
			t.Error(err)
		}
	}
	eachNotebook(t, func(t *testing.T, path string, nb ipynb.Notebook) {
		if !strings.Contains(start, "("+filepath.ToSlash(path)+")") {
			t.Error("the start page, README.md, does not link to it")
		}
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
