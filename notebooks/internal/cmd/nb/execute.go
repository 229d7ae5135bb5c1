package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"csp4sdg/notebooks/internal/ipynb"
	"csp4sdg/notebooks/internal/jupyter"
)

// limit is for one notebook, whose first cell may have to compile every package.
const limit = 15 * time.Minute

// execute runs the notebooks under paths side by side, and hands each that succeeds to save, unless that is nil.
func execute(ctx context.Context, checkout jupyter.Checkout, paths []string, save func(string, ipynb.Notebook) error, env ...string) error {
	notebooks, err := find(paths)
	if err != nil {
		return err
	}
	var warned sync.Map // every notebook that loads a corpus has the same to say of it
	var group errgroup.Group
	group.SetLimit(min(runtime.NumCPU(), 4))
	for _, path := range notebooks {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			start := time.Now()
			ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("not finished after %v", limit))
			defer cancel()
			nb, warnings, err := checkout.Execute(ctx, path, env...)
			if err == nil && save != nil {
				err = save(path, nb)
			}
			if err != nil {
				fmt.Fprintf(os.Stderr, "FAIL %s: %v\n", path, err)
				return fmt.Errorf("%s failed", path)
			}
			warnings = slices.DeleteFunc(warnings, func(w string) bool {
				_, before := warned.LoadOrStore(w, true)
				return before
			})
			line := fmt.Sprintf("ok   %-44s %5.1fs", path, time.Since(start).Seconds())
			fmt.Fprintln(os.Stderr, strings.Join(append([]string{line}, warnings...), "\n     "))
			return nil
		})
	}
	return group.Wait()
}

// find lists the notebooks at or under paths, but for Jupyter's hidden checkpoints.
func find(paths []string) ([]string, error) {
	var notebooks []string
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.Name() == ".ipynb_checkpoints" {
				return fs.SkipDir
			}
			if filepath.Ext(path) == ".ipynb" {
				notebooks = append(notebooks, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(notebooks) == 0 {
		return nil, fmt.Errorf("no notebook in %q", paths)
	}
	return notebooks, nil
}
