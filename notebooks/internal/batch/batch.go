// Package batch runs notebooks with no kernel, and gives what GoNB gives when it runs all their cells in order.
//
// GoNB links a program for every cell. Here the cells are linked into one program, which is started once for
// each cell and sends its displays by GoNB's own protocol.
package batch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"csp4sdg/notebooks/internal/ipynb"
)

// Execute runs a notebook that p was linked with, in the folder of path, and adds env to its cells' environment.
// A cell that fails stops no other.
func (p *Program) Execute(ctx context.Context, path string, nb ipynb.Notebook, env ...string) ipynb.Result {
	cells, err := cellsOf(nb)
	if err != nil {
		return ipynb.Result{Err: err}
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return ipynb.Result{Err: err}
	}
	scratch, err := os.MkdirTemp(p.dir, "")
	if err != nil {
		return ipynb.Result{Err: err}
	}
	s := session{program: p.path(), dir: dir, displays: map[string]forms{}}
	s.env = append([]string{protocol.GONB_DIR_ENV + "=" + dir, protocol.GONB_TMP_DIR_ENV + "=" + scratch}, env...)

	var outputs [][]ipynb.Output
	for i, c := range cells {
		var shown []ipynb.Output
		err := p.fault(c)
		if err == nil {
			shown, err = s.run(ctx, c.pkg())
		}
		if ctx.Err() != nil {
			return ipynb.Result{Err: fmt.Errorf("cell [%d]: %w", nb.Code()[i].Number, context.Cause(ctx))}
		}
		if err != nil {
			shown = append(shown, ipynb.Output{Type: "error", Error: err.Error()})
		}
		outputs = append(outputs, shown)
	}
	return nb.Refreshed(outputs)
}
