package notebooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"csp4sdg/ablations"
)

// Study runs a study for [Show]. Under "make reproduce" its tables and figures also go to results/.
// In JupyterLab they do not, so trying other parameters overwrites nothing: [ablations.Report.Save]
// writes them wherever you like.
func Study(name string, p ablations.Params) *ablations.Report {
	ctx := context.Background()
	report := Must(ablations.Run(ctx, name, p))
	if dir := os.Getenv("CSP4SDG_STAGING"); dir != "" {
		Must(report.Save(ctx, filepath.Join(dir, name)))
	}
	return report
}

// longTable is the most rows that a report shows unasked.
const longTable = 60

func showReport(r *ablations.Report) error {
	for _, f := range r.Figures {
		if err := showFigure(f); err != nil {
			return err
		}
	}
	for _, t := range r.Tables {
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
