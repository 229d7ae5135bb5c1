package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"csp4sdg/ablations"
	"csp4sdg/notebooks/internal/ipynb"
)

func (s *suite) try(ctx context.Context) error {
	var fresh []ipynb.Result
	if err := s.run(ctx, s.jobs, "", s.keep(&fresh)); err != nil {
		return err
	}
	return s.edit(ctx, fresh)
}

const stale = `its stored outputs are stale, so run make refresh. If they stay so, write %main for one %%, which leaves it to the kernel.
     What is stored, against what the kernel shows`

// test runs the notebooks once, in the kernel. The stored outputs come from a run without it, so one comparison
// finds both a stale output and a disagreement. It then checks the saved studies, and tries every edit.
func (s *suite) test(ctx context.Context) error {
	stage, err := os.MkdirTemp("", "csp4sdg-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	var fresh []ipynb.Result
	if err := sideBySide(ctx, inKernel, s.jobs, stage, s.keep(&fresh)); err != nil {
		return err
	}
	for i, j := range s.jobs {
		lines := j.Differences(fresh[i].Notebook)
		if s.lacksData(j) {
			s.warn("SKIP " + j.path + ": with no real corpus, its stored outputs and what its edits change go unchecked. Set CSP4SDG_DATA.")
		} else if fresh[i].Err == nil && len(lines) > 0 {
			s.report(j.path, listed(stale, lines), 0)
		}
	}
	if studies := staged(stage); len(studies) > 0 {
		start := time.Now()
		err := checkDefaults(ctx, ablations.Reproduction{Studies: studies, Staged: stage, Library: s.library})
		s.report("the saved studies, against csp4sdg reproduce", err, time.Since(start))
	}
	return s.edit(ctx, fresh)
}

// keep returns a function that reports an outcome, and adds its result to a list.
func (s *suite) keep(results *[]ipynb.Result) func(outcome) {
	return func(o outcome) {
		*results = append(*results, o.Result)
		s.report(s.jobs[o.job].path, o.Err, o.took)
		s.warn(o.Warnings...)
	}
}

// checkDefaults fails unless the staged studies are those that csp4sdg reproduce would write.
func checkDefaults(ctx context.Context, r ablations.Reproduction) error {
	dir, err := r.Write(ctx, filepath.Join(r.Staged, "results"))
	if err != nil {
		return err
	}
	moved, err := r.Check(ctx, dir)
	if len(moved) > 0 {
		return listed("a cell gives nb.Study other parameters than the defaults", moved)
	}
	return err
}

func listed(meaning string, lines []string) error {
	const most, indent = 10, "\n     "
	return errors.New(meaning + ":" + indent + strings.Join(lines[:min(most, len(lines))], indent))
}

// edit runs each edit of each notebook that ran unedited, and reports on a notebook after its last.
func (s *suite) edit(ctx context.Context, fresh []ipynb.Result) error {
	var jobs []job
	var edits []ipynb.Edit
	var owners []int
	for i, j := range s.jobs {
		if fresh[i].Err != nil {
			continue
		}
		all, err := j.Edits()
		if err != nil {
			s.report(j.path, err, 0)
		}
		for _, e := range all {
			jobs = append(jobs, job{j.path, e.Notebook})
			edits = append(edits, e)
			owners = append(owners, i)
		}
	}
	var verdicts []error
	var took time.Duration
	return s.run(ctx, jobs, "", func(o outcome) {
		owner := owners[o.job]
		verdict := edits[o.job].Judge(fresh[owner].Notebook, o.Result)
		if s.lacksData(s.jobs[owner]) && !ipynb.Crashed(o.Err) {
			verdict = nil // what a value does depends on the games
		}
		verdicts = append(verdicts, verdict)
		took += o.took
		if next := o.job + 1; next == len(jobs) || owners[next] != owner {
			s.report(fmt.Sprintf("%s under %d edits", jobs[o.job].path, len(verdicts)), errors.Join(verdicts...), took)
			verdicts, took = nil, 0
		}
	})
}
