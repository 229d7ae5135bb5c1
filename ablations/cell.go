package ablations

import (
	"context"

	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// The package notebooks knows studies by these two methods and does not import this one, so that a
// cell that runs no study links in a third of the time.

// Run is [Run] with these parameters.
func (p Params) Run(ctx context.Context, study string) (*Report, error) { return Run(ctx, study, p) }

// Contents returns the report's figures and tables.
func (r *Report) Contents() ([]*figures.Figure, []*table.Table) { return r.Figures, r.Tables }
