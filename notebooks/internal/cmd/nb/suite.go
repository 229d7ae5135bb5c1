package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"csp4sdg/datasets/corpus"
	"csp4sdg/notebooks/internal/ipynb"
)

// A job is a notebook to run in the folder of its path.
type job struct {
	path string
	ipynb.Notebook
}

// A suite is the notebooks that a command was given.
type suite struct {
	jobs      []job
	library   *corpus.Library
	whole     bool     // whether those are all of the project's
	simulated bool     // whether simulated games stand in for a corpus
	missing   []string // the other corpora that could not be had

	mu       sync.Mutex
	warned   []string // every notebook that loads a corpus has the same to say of it
	failures int
}

// open reads the notebooks at or under paths, but for Jupyter's hidden checkpoints.
func open(ctx context.Context, paths []string) (*suite, error) {
	s := &suite{library: corpus.FromEnv()}
	for _, root := range paths {
		s.whole = s.whole || filepath.Clean(root) == "notebooks"
		err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.Name() == ".ipynb_checkpoints" {
				return fs.SkipDir
			}
			if err != nil || filepath.Ext(path) != ".ipynb" {
				return err
			}
			nb, err := ipynb.Read(path)
			s.jobs = append(s.jobs, job{path, nb})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(s.jobs) == 0 {
		return nil, fmt.Errorf("no notebook in %q", paths)
	}
	if !slices.ContainsFunc(s.jobs, func(j job) bool { return j.ReadsCorpora() }) {
		return s, nil
	}
	// Any download happens here, once, where its progress can be seen.
	for _, name := range corpus.AllNames() {
		if !slices.Contains(corpus.Names(), name) && !slices.ContainsFunc(s.jobs, func(j job) bool { return j.Mentions(name) }) {
			continue
		}
		c, err := s.library.Load(ctx, name)
		switch {
		case errors.Is(err, corpus.ErrUnavailable):
			s.warn(err.Error())
			s.missing = append(s.missing, name)
		case err != nil:
			return nil, err
		default:
			s.simulated = s.simulated || c.Simulated()
		}
	}
	return s, nil
}

// lacksData reports whether a notebook may have to do without a corpus that it names.
func (s *suite) lacksData(j job) bool {
	return j.ReadsCorpora() && (s.simulated || slices.ContainsFunc(s.missing, j.Mentions))
}

// report prints how something went, and counts it if it failed.
func (s *suite) report(what string, err error, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.failures++
		fmt.Fprintf(os.Stderr, "FAIL %s: %v\n", what, err)
		return
	}
	fmt.Fprintf(os.Stderr, "ok   %-56s %5.1fs\n", what, took.Seconds())
}

// warn prints each line that has not been printed before.
func (s *suite) warn(lines ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range lines {
		if !slices.Contains(s.warned, line) {
			s.warned = append(s.warned, line)
			fmt.Fprintln(os.Stderr, "    ", line)
		}
	}
}
