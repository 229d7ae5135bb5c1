package ablations

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/realdata"
)

func offlineReproduction(t *testing.T) Reproduction {
	return Reproduction{Studies: []string{"significance"}, Library: &corpus.Library{Offline: true, Cache: t.TempDir()}}
}

func TestReproductionIsWholeAndCheckNamesWhatMoved(t *testing.T) {
	out := t.TempDir()
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if dir, err := offlineReproduction(t).Write(t.Context(), out); err != nil || dir != filepath.Join(out, "simulated") {
				t.Errorf("wrote to %s: %v", dir, err)
			}
		})
	}
	both.Wait()
	dir := filepath.Join(out, "simulated")
	m, err := manifest.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	index, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	for name, digest := range m.Outputs {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || manifest.Digest(data) != digest || name != "index.html" && !bytes.Contains(index, []byte(`"`+name+`"`)) {
			t.Errorf("%s is missing from the folder or the index, or has another digest (%v)", name, err)
		}
	}
	if moved, err := offlineReproduction(t).Check(t.Context(), out); err != nil || len(moved) > 0 {
		t.Fatalf("a fresh run moved: %v, %v", moved, err)
	}

	csv := filepath.Join(dir, "table-5.csv")
	data, _ := os.ReadFile(csv)
	first := regexp.MustCompile(`-?0\.\d+`).Find(data)
	if err := errors.Join(os.WriteFile(csv, bytes.Replace(data, first, []byte("0.5"), 1), 0o666), os.Remove(filepath.Join(dir, "table-5.pdf"))); err != nil {
		t.Fatal(err)
	}
	moved, err := offlineReproduction(t).Check(t.Context(), dir)
	if err != nil || len(moved) != 2 || !strings.Contains(moved[1], "table-5.pdf") ||
		!strings.Contains(moved[0], `line 2 (simulated-avalon-nlu, truth, objective, 18, Marginal accuracy): difference was "0.5", and is now "`+string(first)) {
		t.Errorf("got %q, %v", moved, err)
	}
}

func TestAnInterruptedReproductionWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	out := t.TempDir()
	if _, err := offlineReproduction(t).Write(ctx, out); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir(out); len(entries) > 0 {
		t.Errorf("it left %v", entries)
	}
	if _, err := offlineReproduction(t).Check(t.Context(), out); err == nil || !strings.Contains(err.Error(), "no finished run") {
		t.Errorf("got %v", err)
	}
}

func TestARunOfOneStudyKeepsTheOthersInTheManifest(t *testing.T) {
	out, first, second := t.TempDir(), offlineReproduction(t), offlineReproduction(t)
	first.Studies, first.Seed = []string{"grid"}, 7
	_, firstErr := first.Write(t.Context(), out)
	dir, err := second.Write(t.Context(), out)
	if err := errors.Join(firstErr, err); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "table-9.md"), []byte("garbage"), 0o666); err != nil {
		t.Fatal(err)
	}
	// Only that file differs: the grid is rerun with its own seed.
	if moved, err := second.Check(t.Context(), out); err != nil || len(moved) != 1 || !strings.HasPrefix(moved[0], "table-9.md") {
		t.Errorf("got %q, %v", moved, err)
	}
}

func TestAnUnusableFolderIsFoundBeforeTheWork(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	r := offlineReproduction(t)
	r.Progress = &log
	if _, err := r.Write(t.Context(), filepath.Join(file, "results")); err == nil || !strings.Contains(err.Error(), "cannot write in") || log.Len() > 0 {
		t.Errorf("got %v, after %q", err, &log)
	}
}

func TestAStagedStudyIsTakenUnlessAllMustBeSimulated(t *testing.T) {
	for _, simulated := range []bool{true, false} {
		r := offlineReproduction(t)
		r.Staged = t.TempDir()
		mine := table.New("mine", "Mine", "a")
		mine.Simulated = simulated
		report := &Report{Name: "significance", Tables: []*table.Table{mine}}
		if err := report.Stage(t.Context(), r.Staged); err != nil {
			t.Fatal(err)
		}
		if err := report.Stage(t.Context(), r.Staged); !errors.Is(err, fs.ErrExist) {
			t.Errorf("staging it again gave %v", err)
		}
		_, files, err := r.run(t.Context(), nil)
		if taken, rerun := files["mine.csv"] != nil, files["table-5.csv"] != nil; err != nil || taken != simulated || rerun == simulated {
			t.Errorf("simulated: %v, taken: %v, run again: %v (%v)", simulated, taken, rerun, err)
		}
	}
}

func TestAStudyNamedTwiceRunsOnce(t *testing.T) {
	var log strings.Builder
	r := offlineReproduction(t)
	r.Studies = []string{"corpora", "corpora"}
	r.Progress = &log
	if _, _, err := r.run(t.Context(), nil); err != nil || log.String() != "[1/1] corpora\n" {
		t.Errorf("got %v, after %q", err, &log)
	}
}

func TestFullTheManifestHasEveryCorpusThatWasRead(t *testing.T) {
	r := Reproduction{Studies: []string{"transfer"}, Library: realdata.Library(t), Staged: t.TempDir(), Progress: io.Discard}
	p := firstGames(2)
	p.Library = r.Library
	if err := runStudy(t, "transfer", p).Stage(t.Context(), r.Staged); err != nil {
		t.Fatal(err)
	}
	m, _, err := r.run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range corpus.AllNames() {
		if m.Data[name].Digest == "" {
			t.Errorf("%s has no digest in %v", name, m.Data)
		}
	}
}
