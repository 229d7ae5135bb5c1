package fitted

import (
	"context"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Learned sets learned against the paper's settings, on AvalonLogs' test games.
func Learned(ctx context.Context, r study.Run) error {
	methods, err := r.WithLearned().AllMethods(solver.Strict, solver.HypIG)
	if err != nil {
		return err
	}
	rows, err := r.Score(ctx, []string{datasets.AvalonLogs}, methods...)
	if err != nil {
		return err
	}
	Gains{Name: "learned", Title: "The learned likelihood by number of players", BySize: true}.AddTo(r, rows)
	return nil
}
