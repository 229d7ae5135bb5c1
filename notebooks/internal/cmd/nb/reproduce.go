package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"csp4sdg/ablations"
)

// refresh runs the notebooks, and writes each with its new outputs unless it lacked a corpus.
func (s *suite) refresh(ctx context.Context) error { return s.store(ctx, "") }

func (s *suite) store(ctx context.Context, stage string) error {
	var stored, spared int
	err := s.run(ctx, s.jobs, stage, func(o outcome) {
		j := s.jobs[o.job]
		switch {
		case o.Err != nil:
		case s.lacksData(j):
			spared++
		default:
			if o.Err = o.Write(j.path); o.Err == nil {
				stored++
			}
		}
		s.report(j.path, o.Err, o.took)
		s.warn(o.Warnings...)
	})
	fmt.Fprintf(os.Stderr, "Notebooks refreshed: %d of %d.\n", stored, len(s.jobs))
	if spared > 0 {
		fmt.Fprintf(os.Stderr, "Left as they were, since a corpus that they read is missing: %d.\n", spared)
	}
	return err
}

// reproduce refreshes the notebooks, and saves the reports that their cells made.
func (s *suite) reproduce(ctx context.Context) error {
	stage, err := os.MkdirTemp("", "csp4sdg-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := s.store(ctx, stage); err != nil {
		return err
	}
	if s.failures > 0 {
		return errors.New("no results were saved, since a notebook failed")
	}
	r, what := ablations.Reproduction{Staged: stage, Library: s.library}, "every study"
	if !s.whole {
		r.Studies = staged(stage)
		if len(r.Studies) == 0 {
			fmt.Fprintln(os.Stderr, "No results were saved: these notebooks have no cell that calls nb.Study.")
			return nil
		}
		what = strings.Join(r.Studies, ", ") + ", beside any other study that was there"
	}
	dir, err := r.Write(ctx, "results")
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Saved in %s%c: the tables, figures, site and manifest of %s.\nOpen %s\n",
		dir, filepath.Separator, what, filepath.Join(dir, "index.html"))
	return nil
}

// staged returns the names of the studies that cells left in a folder.
func staged(stage string) (names []string) {
	for _, study := range ablations.Studies() {
		if _, err := os.Stat(filepath.Join(stage, study.Name)); err == nil {
			names = append(names, study.Name)
		}
	}
	return names
}
