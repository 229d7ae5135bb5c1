package ablations

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"csp4sdg/analysis/learned"
	"csp4sdg/datasets/corpus"
)

// CheckFit fails unless a new fit to the public corpora gives [learned.Default], byte for byte. p needs a Library.
func CheckFit(ctx context.Context, p Params) error {
	for _, name := range corpus.AllNames() {
		c, err := p.Library.Load(ctx, name)
		if err != nil {
			return err
		}
		if c.Simulated() {
			return fmt.Errorf("the embedded parameters come from the real corpora, and %s cannot be had here", name)
		}
	}
	model, err := FitVariant(ctx, p, learned.Options{})
	if err != nil {
		return err
	}
	var fitted, embedded bytes.Buffer
	if err := errors.Join(model.Write(&fitted), learned.Default().Write(&embedded)); err != nil {
		return err
	}
	if !bytes.Equal(fitted.Bytes(), embedded.Bytes()) {
		return errors.New("the fit differs from the embedded parameters: write it with --out to compare")
	}
	return nil
}
