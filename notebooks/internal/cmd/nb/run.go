package main

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"csp4sdg/internal/parallel"
	"csp4sdg/notebooks/internal/batch"
	"csp4sdg/notebooks/internal/ipynb"
	"csp4sdg/notebooks/internal/jupyter"
)

// An executor runs a notebook in the folder of path, with more variables in its cells' environment.
type executor func(ctx context.Context, path string, nb ipynb.Notebook, env ...string) ipynb.Result

func inKernel(ctx context.Context, path string, nb ipynb.Notebook, env ...string) ipynb.Result {
	checkout, err := jupyter.Open(".")
	if err != nil {
		return ipynb.Result{Err: err}
	}
	return checkout.Execute(ctx, path, nb, env...)
}

// An outcome is the result of a job, and how long it took.
type outcome struct {
	ipynb.Result
	job  int
	took time.Duration
}

// run runs jobs with no kernel, but for any that need one. The cells stage their studies in a folder, if one is named.
func (s *suite) run(ctx context.Context, jobs []job, stage string, done func(outcome)) error {
	var notebooks []ipynb.Notebook
	for _, j := range jobs {
		notebooks = append(notebooks, j.Notebook)
	}
	program, err := batch.Link(ctx, ".", notebooks...)
	if err != nil {
		return err
	}
	defer program.Close()
	execute := func(ctx context.Context, path string, nb ipynb.Notebook, env ...string) ipynb.Result {
		if why := batch.Check(nb); why != nil {
			s.warn(fmt.Sprintf("%s: %v", path, why))
			return inKernel(ctx, path, nb, env...)
		}
		return program.Execute(ctx, path, nb, env...)
	}
	return sideBySide(ctx, execute, jobs, stage, done)
}

// limit is for one notebook, whose first cell in the kernel may have to compile every package.
const limit = 15 * time.Minute

// sideBySide runs a few jobs at a time, and hands over their outcomes in order.
func sideBySide(ctx context.Context, execute executor, jobs []job, stage string, done func(outcome)) error {
	// Any download has happened by the time that cells run.
	env := []string{"CSP4SDG_OFFLINE=1", "CSP4SDG_QUIET=1", "CSP4SDG_STAGE=" + stage}
	return parallel.InOrder(ctx, len(jobs), min(runtime.NumCPU(), 4), func(ctx context.Context, i int) (outcome, error) {
		timed, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("not finished after %v", limit))
		defer cancel()
		start := time.Now()
		r := execute(timed, jobs[i].path, jobs[i].Notebook, env...)
		return outcome{r, i, time.Since(start)}, context.Cause(ctx)
	}, func(o outcome) error {
		done(o)
		return nil
	})
}
