package ablations

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/version"
	"csp4sdg/solver"
)

// A Reproduction is a run of studies with their defaults. The zero value runs them all.
type Reproduction struct {
	// Studies holds the names of those to run, if not all.
	Studies []string
	Seed    uint64
	// Library and Progress are as in [Params].
	Library  *corpus.Library
	Progress io.Writer
	// Staged, if set, is a folder that [Report.Stage] wrote to. Write takes its studies in place of a new run.
	Staged string
}

// Write runs the studies and writes every table and figure, the rows of single games, index.html and
// manifest.json. It returns their folder: dir, or dir/simulated if any corpus could not be had, in
// which case simulated games stand in for all three. A run of only some studies adds to what the
// folder holds, and a run of all replaces it.
func (r Reproduction) Write(ctx context.Context, dir string) (string, error) {
	for _, dir := range []string{dir, folder(dir, true)} {
		err := cmp.Or(
			atomicfile.Check(filepath.Join(dir, manifest.Name), atomicfile.Starting(`\{\s*"version": \d+,\s*"(release|commit)"`)),
			atomicfile.Check(filepath.Join(dir, "index.html"), atomicfile.Starting(`(?s).{0,1000}<title>[^<]*CSP4SDG`)))
		if err != nil {
			return "", err
		}
	}
	m, files, err := r.run(ctx, nil)
	if err != nil {
		return "", err
	}
	dir = folder(dir, m.Simulated)
	if err := atomicfile.Claim(dir, manifest.Name, slices.Sorted(maps.Keys(files))); err != nil {
		return "", err
	}
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	old, err := manifest.Read(dir)
	adding := len(r.Studies) > 0 && !errors.Is(err, fs.ErrNotExist)
	if adding && err != nil {
		return "", fmt.Errorf("the folder's other results would be lost from its manifest: %w", err)
	} else if adding {
		m.Merge(old)
		slices.SortStableFunc(m.Studies, func(a, b string) int { return cmp.Compare(studyIndex(a), studyIndex(b)) })
	}
	if err := addSite(m, files, dir); err != nil {
		return "", err
	}
	// Nothing is touched until all is rendered. A folder that is replaced has no manifest until all is written.
	if !adding {
		if err := os.Remove(filepath.Join(dir, manifest.Name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if err := writeFiles(ctx, dir, files); err != nil {
		return "", err
	}
	if old != nil {
		for name := range old.Outputs {
			if m.Outputs[name] == "" {
				os.Remove(filepath.Join(dir, name))
			}
		}
	}
	data, err := m.Marshal()
	if err != nil {
		return "", err
	}
	return dir, atomicfile.Write(filepath.Join(dir, manifest.Name), data)
}

// Check reruns what the manifest in dir (or else in dir/simulated) records, and returns a line for
// each number that moved and each other file that differs. It writes nothing.
func (r Reproduction) Check(ctx context.Context, dir string) ([]string, error) {
	old, err := manifest.Read(dir)
	if errors.Is(err, fs.ErrNotExist) {
		if old, err = manifest.Read(folder(dir, true)); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s has no %s, so it holds no finished run of reproduce", dir, manifest.Name)
		}
		dir = folder(dir, true)
	}
	if err != nil {
		return nil, err
	}
	r.Studies = old.Studies
	r.Seed = old.Seeds["studies"]
	r.Staged = ""
	m, files, err := r.run(ctx, old)
	if err == nil {
		err = addSite(m, files, dir)
	}
	if err != nil {
		return nil, err
	}
	if m.Simulated && !old.Simulated {
		return nil, fmt.Errorf("%s comes from the real corpora, which cannot be had here", dir)
	}
	var moved []string
	for _, name := range slices.Sorted(maps.Keys(old.Data)) {
		was := old.Data[name]
		now := m.Data[name]
		if was != now {
			moved = append(moved, fmt.Sprintf("%s: the corpus had %d games (%.12s), and now has %d (%.12s)", name, was.Games, was.Digest, now.Games, now.Digest))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old.Outputs)) {
		stored, err := os.ReadFile(filepath.Join(dir, name))
		now := files[name]
		switch {
		case err != nil:
			moved = append(moved, err.Error())
		case now == nil:
			moved = append(moved, name+": it is no longer written")
		case bytes.Equal(stored, now):
		case filepath.Ext(name) == ".csv":
			moved = append(moved, study.Or(manifest.Moved(name, stored, now), name+": its bytes differ, but no cell does")...)
		case manifest.Digest(stored) != old.Outputs[name]:
			moved = append(moved, name+": it was changed after it was written")
		case filepath.Ext(name) != ".html": // Pages differ by the commit they name and the ECharts they hold.
			moved = append(moved, name+": it differs")
		}
	}
	return moved, nil
}

// run returns the manifest and the contents of the studies' files. If it repeats an old run, it does so with that run's games and seeds.
func (r Reproduction) run(ctx context.Context, old *manifest.Manifest) (*manifest.Manifest, map[string][]byte, error) {
	m, err := r.describe(ctx, old != nil && old.Simulated)
	if err != nil {
		return nil, nil, err
	}
	files := map[string][]byte{}
	for i, name := range m.Studies {
		fmt.Fprintf(cmp.Or(r.Progress, io.Discard), "[%d/%d] %s\n", i+1, len(m.Studies), name)
		part, err := r.filesOf(ctx, name, cmp.Or(old, m).RunOf(name).Seed, m.Simulated)
		if err != nil {
			return nil, nil, err
		}
		m.AddData(part.Data)
		for file, data := range part.Files {
			if files[file] != nil {
				return nil, nil, fmt.Errorf("two studies both write %s", file)
			}
			files[file] = data
			m.Outputs[file] = manifest.Digest(data)
		}
	}
	return m, files, nil
}

// describe returns the manifest of a run that has yet to write anything. It is of simulated games if
// that is asked for, or if any of the paper's corpora cannot be had.
func (r Reproduction) describe(ctx context.Context, simulate bool) (*manifest.Manifest, error) {
	run := Params{Library: r.Library}.start()
	run.Simulate = simulate
	var corpora []*corpus.Corpus
	for _, name := range corpus.Names() {
		c, err := run.Corpus(ctx, name)
		if err != nil {
			return nil, err
		}
		if c.Simulated() && !simulate {
			return r.describe(ctx, true)
		}
		corpora = append(corpora, c)
	}
	c := solver.Paper(solver.HypIG)
	m := &manifest.Manifest{Version: manifest.Version, Release: version.Release, Commit: version.Commit(), Simulated: simulate,
		Data: dataOf(corpora), Studies: study.Include(nil, r.Studies...), Outputs: map[string]string{},
		Seeds: map[string]uint64{"studies": r.Seed, "bootstrap": 0, "simulator": 0},
		Parameters: manifest.Parameters{Reading: string(c.Reading), IG: string(c.IG), AssertionWeight: c.AssertionWeight,
			Lambda: c.Lambda, Beta: c.Beta, Weights: [3]float64{c.Weights.Strong, c.Weights.Mid, c.Weights.Low}}}
	if len(m.Studies) == 0 {
		for _, s := range studies {
			m.Studies = append(m.Studies, s.Name)
		}
	}
	return m, nil
}

// dataOf says which games each corpus had. Simulated games go by the name of the corpus that they stand in for.
func dataOf(corpora []*corpus.Corpus) map[string]manifest.Data {
	data := map[string]manifest.Data{}
	for _, c := range corpora {
		data[strings.TrimPrefix(c.Name, datasets.SimulatedPrefix)] = manifest.Data{Games: len(c.Games), Digest: c.Digest}
	}
	return data
}
