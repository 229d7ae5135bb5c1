package notebooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"csp4sdg/ablations"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/full"
	"csp4sdg/notebooks/internal/batch"
	"csp4sdg/notebooks/internal/ipynb"
	"csp4sdg/notebooks/internal/jupyter"
)

const offline = "CSP4SDG_OFFLINE=1"

const setupCell = `%noautoget
import (
	"csp4sdg/ablations"
	nb "csp4sdg/notebooks"
	"github.com/janpfeifer/gonb/gonbui"
)
const shared = 7`

// draft returns a notebook of the given cells after a setup cell, and its path in a folder with a space in its name.
func draft(t *testing.T, cells ...ipynb.Text) (path string, nb ipynb.Notebook) {
	for i, source := range append([]ipynb.Text{setupCell}, cells...) {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: "code", ID: fmt.Sprint("c", i), Source: source})
	}
	path = filepath.Join(t.TempDir(), "my notebooks", "draft.ipynb")
	Check(nb.Write(path))
	return path, nb
}

func linked(t *testing.T, notebooks ...ipynb.Notebook) *batch.Program {
	t.Helper()
	full.Program(t, "../.tools/bin/goimports")
	program, err := batch.Link(t.Context(), "..", notebooks...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { program.Close() })
	return program
}

func shownBy(cells ...ipynb.Cell) (text string) {
	for _, c := range cells {
		for _, o := range c.Outputs {
			text += string(o.Text + o.Data["text/markdown"] + o.Data["text/html"] + o.Data["image/png"])
		}
	}
	return text
}

func TestFullANotebookMeansTheSameWithAndWithoutTheKernel(t *testing.T) {
	checkout, err := jupyter.Open("..")
	full.Needs(t, err)
	cells := []struct {
		source ipynb.Text
		shows  string
	}{
		{"%%\ngonbui.DisplayMarkdown(\"**Ann**\")\nfmt.Print(\"λ \")\ngonbui.DisplayPng([]byte(\"dot\"))\ngonbui.Sync()", "λ **Ann**ZG90"},
		{"func half(x float64) float64 { return x / 2 }\ntype rule struct{}\nfunc (rule) Weight() int { return 1 }\nvar count int", ""},
		{"func (rule) Weight() int { return 2 }\nconst shared = 8\n%%\nfmt.Print(half(3), rule{}.Weight(), shared)", "1.5 2 8"},
		{"func Main() bool { return flag.Parsed() }\n%%\nfmt.Print(Main())", "true"},
		{"%%\ncount++\nos.Setenv(\"MY_FLAG\", \"on\")\nos.Chdir(\"..\")\ngonbui.UpdateHTML(\"bar\", \"begun\")\ngonbui.Sync()", "done"},
		{"%%\ndir, _ := os.Getwd()\nfmt.Printf(\"%d %q %s %d\", count, os.Getenv(\"MY_FLAG\"), filepath.Base(dir), len(os.Args))\n" +
			"gonbui.UpdateHTML(\"bar\", \"done\")\ngonbui.Sync()", `0 "" my notebooks 1`},
	}
	var sources []ipynb.Text
	for _, c := range cells {
		sources = append(sources, c.source)
	}
	path, nb := draft(t, sources...)
	with, without := checkout.Execute(t.Context(), path, nb), linked(t, nb).Execute(t.Context(), path, nb)
	if err := errors.Join(with.Err, without.Err); err != nil {
		t.Fatal(err)
	}
	for i, c := range cells {
		if got := shownBy(without.Cells[i+1]); got != c.shows {
			t.Errorf("%s\nshows %q, want %q", c.source, got, c.shows)
		}
	}
	if got, want := Must(without.Encode()), Must(with.Encode()); string(got) != string(want) {
		t.Errorf("without the kernel the file is\n%s\nand with it\n%s", got, want)
	}
}

func TestFullACellFailsAlone(t *testing.T) {
	path, nb := draft(t,
		"%%\nnb.Say(\"%d\", shared+1)",
		"%%\nfmt.Print(shared)\nfmt.Print(unknown)",
		"%%\nnb.Check(errors.New(\"no such view\"))",
		"%%\ngo panic(\"boom\")\nselect {}",
		"%%\nif {",
		"%%\ngonbui.RequestInput(\"Who?\", false)\ntime.Sleep(time.Hour)",
		"import \"csp4sdg/internal/names\"\n%%\nfmt.Print(names.Fold(\"A\"))",
		"import \"example.com/absent\"\n%%\nabsent.Run()",
		"%%\nfmt.Print(\"still here\")",
		"var shared = 9")
	r := linked(t, nb).Execute(t.Context(), path, nb, offline)
	for _, want := range []string{"cell[3]:3: undefined: unknown", "no such view\nerror: exit status 1", "panic: boom", "cell [6] failed",
		"only JupyterLab can answer", "internal package", "example.com/absent", "shared redeclared"} {
		if r.Err == nil || !strings.Contains(r.Err.Error(), want) {
			t.Errorf("got %v, want %q in it", r.Err, want)
		}
	}
	if first, last := shownBy(r.Cells[1]), shownBy(r.Cells[9]); first != "8" || last != "still here" {
		t.Errorf("the sound cells gave %q and %q", first, last)
	}
}

func TestFullAHungCellIsStoppedWithoutTheKernel(t *testing.T) {
	path, nb := draft(t, "%%\ntime.Sleep(time.Hour)")
	program, late := linked(t, nb), errors.New("late")
	ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, late)
	defer cancel()
	if err := program.Execute(ctx, path, nb).Err; !errors.Is(err, late) || !strings.Contains(err.Error(), "cell [2]") {
		t.Errorf("got %v", err)
	}
}

func TestFullTheReportOfACellIsTheOneSaved(t *testing.T) {
	const cell = "%%\nnb.Study(\"corpora\", ablations.Params{Corpora: []string{\"simulated-mafia\"}})"
	path, nb := draft(t, cell, cell)
	r := ablations.Reproduction{Studies: []string{"corpora"}, Staged: t.TempDir(), Library: &corpus.Library{Offline: true, Cache: t.TempDir()}}
	err := linked(t, nb).Execute(t.Context(), path, nb, offline, "CSP4SDG_STAGE="+r.Staged).Err
	if err == nil || strings.Contains(err.Error(), "cell [2]") || !strings.Contains(err.Error(), "the study corpora is saved twice") {
		t.Errorf("got %v, want only the second cell of that study to fail", err)
	}
	dir, err := r.Write(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if saved := string(Must(os.ReadFile(filepath.Join(dir, "corpora.csv")))); !strings.Contains(saved, "mafia") || strings.Contains(saved, "avalon") {
		t.Errorf("the cell asked for Mafia alone, but saved\n%s", saved)
	}
	for _, name := range []string{"index.html", "manifest.json"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
}
