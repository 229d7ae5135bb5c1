// Package ablations holds the studies, one a file: the paper's own tables and figures, and the
// ablations of its method. A study takes [Params] and gives a [Report].
//
// [Run] runs one by name, [Compare] makes one of any methods, and a [Reproduction] writes them all to a folder.
package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Study is a question that has a table and a figure for an answer.
type Study struct {
	Name string
	// About says in a line what it measures.
	About string

	order int // in lists and in the index
	run   func(context.Context, Params) (*Report, error)
}

var studies []Study

// register adds a study. Each study's file calls it as the program starts.
func register(order int, name, about string, run func(context.Context, Params) (*Report, error)) {
	studies = append(studies, Study{name, about, order, run})
	slices.SortFunc(studies, func(a, b Study) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Name, b.Name)) })
}

// Studies lists the studies, the paper's results first.
func Studies() []Study { return slices.Clone(studies) }

// Run runs the named study. What p leaves out takes that study's default.
func Run(ctx context.Context, name string, p Params) (*Report, error) {
	var names []string
	for _, s := range studies {
		if names = append(names, s.Name); s.Name != name {
			continue
		}
		if err := p.validate(); err != nil {
			return nil, err
		}
		report, err := s.run(ctx, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		report.Name = name
		return report.stamp(), nil
	}
	return nil, fmt.Errorf("unknown study %q: choose from %s", name, strings.Join(names, ", "))
}
