// Package paper holds the studies that give the paper's own tables and figures, and the audit of its numbers.
package paper

import (
	"context"

	"csp4sdg/ablations/internal/study"
)

// WithLargeModel makes a study score the large model's recorded answers too, unless settings are named.
func WithLargeModel(run study.Func) study.Func {
	return func(ctx context.Context, r study.Run) (err error) {
		if len(r.Settings) == 0 {
			if r.Unasked, err = study.LargeModel(); err != nil {
				return err
			}
		}
		return run(ctx, r)
	}
}
