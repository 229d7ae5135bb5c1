package ablations

import (
	"context"
	"errors"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
)

// Compare is a study of your own. It scores the methods that p names and then the given ones, by
// default on the dialogue corpora and in the objective view, and sets each against the first.
// The name goes to its table, its figure and their files.
func Compare(ctx context.Context, name string, p Params, methods ...analysis.Method) (*Report, error) {
	p.Methods = slices.Concat(p.Methods, methods)
	compare := func(ctx context.Context, r study.Run) error {
		methods, err := r.AllMethods()
		if err != nil {
			return err
		}
		if len(analysis.Variants(methods...)) == 0 {
			return errors.New("there are no methods to compare")
		}
		if r.Rows, err = r.Score(ctx, study.DialogueCorpora, methods...); err != nil {
			return err
		}
		study.Contrast{Name: name, Title: name}.AddTo(r, r.Rows)
		return nil
	}
	return Study{Name: name, run: compare, reads: readsScoring | readsMetric}.report(ctx, p.start())
}
