// Package study holds what the studies share. A study is a function of a [Run]: it scores methods on
// games, groups the rows into [Lines], and adds tables and figures of those to the run's [Report].
//
// A [Table] is built from columns, a [Contrast] sets methods against a baseline, and a [Sweep] follows
// a parameter. Notes about methods, corpora and labels are added by the report, and never by a study.
package study

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

// Params has the fields of ablations.Params, which documents them and converts to it.
type Params struct {
	Corpora          []string
	Views            []string
	Split            string
	Constraints      string
	Players          []int
	Part             datasets.Part
	Settings         []string
	Methods          []analysis.Method
	Learned          *learned.Model
	Values           []float64
	Strong, Mid, Low []float64
	Metric           analysis.Metric
	Seed             uint64
	SampleQuest      bool
	Published        table.Audience
	Options          map[string]string
	Library          *corpus.Library
	Edit             func(context.Context, []*datasets.Game) ([]*datasets.Game, error)
	Workers          int
	Progress         io.Writer
	Omissions        *analysis.Omissions
	Observe          func(analysis.Observation) error
}

// A Func is a study.
type Func func(context.Context, Run) error

// A Run is one run of a study. It is passed by value, so that a study may fill in its own defaults.
// All copies add to the same report.
type Run struct {
	Params
	*Report
	// Simulate makes simulated games stand in for the paper's corpora, and leaves out the other public ones.
	Simulate bool
	// By is the grain of the rows.
	By analysis.Grain
	// SampleDialogue extends SampleQuest to the dialogue corpora.
	SampleDialogue bool
	// Unasked holds recorded methods that the study adds by itself. Each is scored only in the views
	// of which it answers every question, so it never changes what the others are scored on.
	Unasked []analysis.Method
}

// New returns a run with an empty report.
func New(p Params) Run {
	if p.Library == nil {
		p.Library = defaultLibrary()
	}
	if p.Omissions == nil {
		p.Omissions = &analysis.Omissions{Log: p.warnings()}
	}
	return Run{Params: p, Report: newReport()}
}

func (p Params) warnings() io.Writer { return cmp.Or[io.Writer](p.Progress, os.Stderr) }

// Warnf prints a warning.
func (p Params) Warnf(format string, args ...any) {
	fmt.Fprintf(p.warnings(), "warning: "+format+"\n", args...)
}

// Shown returns the metric that is drawn and tested: marginal accuracy, unless another is asked for.
func (p Params) Shown() analysis.Metric { return cmp.Or(p.Metric, analysis.Marginal) }

// Or returns values, or the defaults if there are none.
func Or[T any](values []T, defaults ...T) []T {
	if len(values) == 0 {
		return defaults
	}
	return values
}

// Include appends to set each value that it lacks.
func Include[T comparable](set []T, values ...T) []T {
	set = slices.Clip(set)
	for _, v := range values {
		if !slices.Contains(set, v) {
			set = append(set, v)
		}
	}
	return set
}

// Where returns the items that keep is true of, in a new slice.
func Where[S ~[]T, T any](items S, keep func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
