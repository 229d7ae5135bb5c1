package main

import (
	"context"

	"csp4sdg/notebooks/internal/jupyter"
)

func reproduce(ctx context.Context, checkout jupyter.Checkout, paths []string) error {
	return execute(ctx, checkout, paths, jupyter.Write)
}
