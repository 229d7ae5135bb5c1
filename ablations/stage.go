package ablations

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"csp4sdg/ablations/internal/manifest"
)

// rendered is a study's part of a reproduction.
type rendered struct {
	Simulated bool
	Files     map[string][]byte
	Data      map[string]manifest.Data
}

func (r *Report) rendered(ctx context.Context) (rendered, error) {
	files, err := render(ctx, append(r.files(), r.contentsFile()))
	return rendered{r.Simulated(), files, r.data}, err
}

// Stage leaves a study's report in a scratch folder, as a file of the study's name, for a [Reproduction] in
// another process. The error wraps [fs.ErrExist] if the folder has that study already.
func (r *Report) Stage(ctx context.Context, dir string) error {
	study, err := r.rendered(ctx)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(filepath.Join(dir, r.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(gob.NewEncoder(f).Encode(study), f.Close())
}

// staged returns what [Report.Stage] left of a study, if anything.
func (r Reproduction) staged(name string) (study rendered, err error) {
	if r.Staged == "" {
		return study, nil
	}
	f, err := os.Open(filepath.Join(r.Staged, name))
	if errors.Is(err, fs.ErrNotExist) {
		return study, nil
	}
	if err != nil {
		return study, err
	}
	defer f.Close()
	err = gob.NewDecoder(f).Decode(&study)
	return study, err
}

// filesOf runs a study unless it is staged. One of real games is run again if all must be simulated.
func (r Reproduction) filesOf(ctx context.Context, name string, seed uint64, simulate bool) (rendered, error) {
	study, err := r.staged(name)
	if err != nil {
		return study, err
	}
	if study.Files != nil && (study.Simulated || !simulate) {
		return study, nil
	}
	s, err := studyNamed(name)
	if err != nil {
		return study, err
	}
	s.reads |= readsSeed // The seed is that of all studies.
	run := Params{Seed: seed, Library: r.Library, Progress: r.Progress}.start()
	run.Simulate = simulate
	report, err := s.report(ctx, run)
	if err != nil {
		return study, err
	}
	return report.rendered(ctx)
}
