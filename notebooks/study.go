package notebooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// A report is an *ablations.Report. Importing that package, and with it the client for language
// models, would add seconds to every cell.
type report interface {
	Contents() ([]*figures.Figure, []*table.Table)
	Save(ctx context.Context, dir string) (string, error)
}

// params are the ablations.Params that give such a report.
type params[R report] interface {
	Run(ctx context.Context, study string) (R, error)
}

// Study runs a study with the given ablations.Params, and returns its *ablations.Report for [Show].
// Under "make reproduce" its tables and figures also go to results/. In JupyterLab they do not, so
// trying other parameters overwrites nothing: the report's Save writes them wherever you like.
func Study[R report](name string, p params[R]) R {
	ctx := context.Background()
	found := Must(p.Run(ctx, name))
	if dir := os.Getenv("CSP4SDG_STAGING"); dir != "" {
		Must(found.Save(ctx, filepath.Join(dir, name)))
	}
	return found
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
