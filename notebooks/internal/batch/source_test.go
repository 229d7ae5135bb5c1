package batch

import (
	"errors"
	"testing"

	"csp4sdg/notebooks/internal/ipynb"
)

func TestWhatOnlyTheKernelRuns(t *testing.T) {
	const setup = "%noautoget\nconst shared = 7\nconst (\n\tfirst = iota\n\tsecond\n)"
	for source, needs := range map[ipynb.Text]bool{
		"%env A b":                       true,
		"!ls":                            true,
		"var game = load()":              true,
		"func init_a() {}":               true,
		`import _ "image/gif"`:           true,
		"func (Set[T]) Len() {}":         true,
		"const (\n_ = iota\nthird\n)":    true,
		"const (\na, b = iota, 1\n)":     true,
		"const second = 5":               true,
		"const first, second = 4, 5":     false,
		"const shared = 8":               false,
		"var ctx = context.Background()": false,
		"var f = func() { g() }":         false,
		"%%\nx := load()":                false,
		"%%\nif {":                       false,
	} {
		nb := ipynb.Notebook{Cells: []ipynb.Cell{{Type: "code", Source: setup}, {Type: "code", Source: source}}}
		if err := Check(nb); errors.Is(err, ErrNeedsKernel) != needs {
			t.Errorf("%q: got %v", source, err)
		}
	}
}
