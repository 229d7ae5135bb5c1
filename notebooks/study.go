package notebooks

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// A report is an *ablations.Report. Importing that package, and with it the client for language
// models, would add seconds to every cell.
type report interface {
	Contents() ([]*figures.Figure, []*table.Table)
	Stage(ctx context.Context, dir string) error
}

// params are the ablations.Params that give such a report.
type params[R report] interface {
	Run(ctx context.Context, study string) (R, error)
}

// Run runs a study with the given ablations.Params, and returns its *ablations.Report for [Show].
func Run[R report](name string, p params[R]) R {
	return Must(p.Run(context.Background(), name))
}

// Study is [Run] for the one cell whose report "make reproduce" saves in results/. In JupyterLab
// nothing is saved, so trying other parameters overwrites nothing: the report's Save writes its
// files wherever you like.
func Study[R report](name string, p params[R]) R {
	found := Run(name, p)
	if dir := os.Getenv("CSP4SDG_STAGE"); dir != "" { // set by make reproduce
		err := found.Stage(context.Background(), dir)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("the study %s is saved twice: keep one nb.Study(%[1]q, ...) in these notebooks, and call nb.Run elsewhere", name)
		}
		Check(err)
	}
	return found
}

// Table returns the named table of a report, or stops the cell with the names of those that it has.
func Table(r report, name string) *table.Table {
	_, tables := r.Contents()
	names, byName := analysis.GroupBy(tables, func(t *table.Table) string { return t.Name })
	return byName[Choose("table", name, names...)][0]
}

// Figure returns the named figure of a report, or stops the cell with the names of those that it has.
func Figure(r report, name string) *figures.Figure {
	pictures, _ := r.Contents()
	names, byName := analysis.GroupBy(pictures, func(f *figures.Figure) string { return f.Name })
	return byName[Choose("figure", name, names...)][0]
}

// longTable is the most rows that a report shows unasked.
const longTable = 60

func showReport(r report) error {
	pictures, tables := r.Contents()
	for _, f := range pictures {
		if err := showFigure(f); err != nil {
			return err
		}
	}
	for _, t := range tables {
		fold := ""
		if len(t.Rows) > longTable {
			fold = fmt.Sprintf("%s (%d rows)", t.Title, len(t.Rows))
		}
		if err := showTable(t, fold); err != nil {
			return err
		}
	}
	return nil
}
