package sensitivity

import (
	"context"
	"fmt"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/datasets/corpus"
	"csp4sdg/solver"
)

// Readings tries both readings of a statement, with both forms of information gain.
func Readings(ctx context.Context, r study.Run) error {
	settings, err := r.Configs(solver.HypIG)
	if err != nil {
		return err
	}
	forms := []solver.Config{
		{Reading: solver.Literal, IG: solver.EntropyDrop}, {Reading: solver.Literal, IG: solver.Binary},
		{Reading: solver.Sincere, IG: solver.EntropyDrop}, {Reading: solver.Sincere, IG: solver.Binary},
	}
	var names []string
	for _, form := range forms {
		names = append(names, fmt.Sprintf("%s, %s", form.Reading, form.IG))
	}
	method := study.Vary(settings, forms, func(c *solver.Config, form solver.Config) { c.Reading, c.IG = form.Reading, form.IG })
	rows, err := r.Score(ctx, corpus.Names(), r.WithGiven(study.WithParams(method, names...))...)
	if err != nil {
		return err
	}
	study.Contrast{Name: "readings", Title: "Readings of a statement, and forms of information gain", BySetting: true}.AddTo(r, rows)
	return nil
}
