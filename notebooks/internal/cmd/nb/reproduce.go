package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/ablations"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/notebooks/internal/jupyter"
)

const results = "results"

// reproduce runs notebooks and gathers what their studies found. Only real corpora refresh a notebook.
func reproduce(ctx context.Context, checkout jupyter.Checkout, paths []string) error {
	// Any download happens here, once, where its progress can be seen.
	library, save, folder := corpus.FromEnv(), jupyter.Write, results
	for _, name := range corpus.Names() {
		c, err := library.Load(ctx, name)
		if err != nil {
			return err
		}
		if c.Simulated() {
			save, folder = nil, filepath.Join(results, "simulated")
		}
	}
	if save == nil {
		fmt.Fprintln(os.Stderr, "Running copies of the notebooks, since some games are simulated.")
	}
	staging, err := os.MkdirTemp("", "csp4sdg-results-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := execute(ctx, checkout, paths, save, "CSP4SDG_STAGING="+staging, "CSP4SDG_OFFLINE=1"); err != nil {
		return err
	}
	unlock, err := atomicfile.Lock(ctx, folder)
	if err != nil {
		return err
	}
	defer unlock()
	for _, study := range ablations.Studies() {
		found := filepath.Join(staging, study.Name)
		if _, err := os.Stat(found); err != nil {
			if !slices.Contains(paths, "notebooks") {
				continue
			}
			// No notebook saved this one, and the results of a whole run must be whole.
			report, err := ablations.Run(ctx, study.Name, ablations.Params{Library: library, Progress: os.Stderr})
			if err != nil {
				return err
			}
			if _, err := report.Save(ctx, found); err != nil {
				return err
			}
		}
		if err := publish(os.DirFS(found), folder); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "Tables and figures are in %s%c\n", folder, filepath.Separator)
	return nil
}

// publish copies files into dir, each whole or not at all. It flattens folders, so that a simulated
// run puts nothing among real results, not even a study that needs no corpus. Hidden files stay
// behind: to replace the lock of dir would let a second writer in.
func publish(files fs.FS, dir string) error {
	return fs.WalkDir(files, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || strings.HasPrefix(d.Name(), ".") {
			return err
		}
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		return atomicfile.Write(filepath.Join(dir, d.Name()), data)
	})
}
