package ablations

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/parallel"
)

// A Report is what a study found.
type Report struct {
	Name    string
	Tables  []*table.Table
	Figures []*figures.Figure
	// Rows holds the scores of single games behind the tables, if the study keeps them.
	Rows []analysis.Row

	data map[string]manifest.Data // the corpora that were read
}

// Table returns the table of that name, or nil. [Report.FindTable] says what there is instead.
func (r *Report) Table(name string) *table.Table {
	t, _ := r.FindTable(name)
	return t
}

// FindTable returns the table of that name, or an error that lists the report's tables.
func (r *Report) FindTable(name string) (*table.Table, error) {
	return findNamed(r, "table", name, r.Tables, func(t *table.Table) string { return t.Name })
}

// FindFigure returns the figure of that name, or an error that lists the report's figures.
func (r *Report) FindFigure(name string) (*figures.Figure, error) {
	return findNamed(r, "figure", name, r.Figures, func(f *figures.Figure) string { return f.Name })
}

func findNamed[T any](r *Report, kind, name string, items []*T, nameOf func(*T) string) (*T, error) {
	var names []string
	for _, item := range items {
		if nameOf(item) == name {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	if names == nil {
		return nil, fmt.Errorf("%s has no %ss", cmp.Or(r.Name, "the report"), kind)
	}
	return nil, fmt.Errorf("%s has no %s %q: choose from %s", cmp.Or(r.Name, "the report"), kind, name, strings.Join(names, ", "))
}

// Simulated reports whether any of the report comes from simulated games.
func (r *Report) Simulated() bool {
	return slices.ContainsFunc(r.Tables, func(t *table.Table) bool { return t.Simulated }) ||
		slices.ContainsFunc(r.Figures, func(f *figures.Figure) bool { return f.Simulated }) || slices.ContainsFunc(r.Rows, analysis.Row.Simulated)
}

// stamp marks all of the report as simulated if any of it is.
func (r *Report) stamp() *Report {
	if r.Simulated() {
		for _, t := range r.Tables {
			t.Simulated = true
		}
		for _, f := range r.Figures {
			f.Simulated = true
		}
	}
	return r
}

// Save writes every table and figure in every format, each figure bare for one column and for two
// as well, and the rows as CSV. It returns their folder. That is dir, or dir/simulated for simulated games, so that neither ever overwrites the other.
func (r *Report) Save(ctx context.Context, dir string) (string, error) {
	dir = folder(dir, r.stamp().Simulated())
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	return dir, render(ctx, r.files(), func(name string, data []byte) error {
		return atomicfile.Write(filepath.Join(dir, name), data)
	})
}

func folder(dir string, simulated bool) string {
	if simulated {
		return filepath.Join(dir, "simulated")
	}
	return dir
}

// A file is an output that has yet to be rendered.
type file struct {
	name  string
	write func(io.Writer) error
}

var (
	tableFormats  = []table.Format{table.CSV, table.Markdown, table.LaTeX, table.JSON}
	figureFormats = []figures.Format{figures.PNG, figures.SVG, figures.PDF, figures.HTML}
)

// These follow a figure's name in the files that have it bare, for a paper or a page.
const oneColumn, wide = "-column", "-wide"

func (r *Report) files() []file {
	var files []file
	for _, t := range r.Tables {
		for _, format := range tableFormats {
			files = append(files, file{t.Name + format.Ext(), func(w io.Writer) error { return t.Write(w, format) }})
		}
	}
	for _, f := range r.Figures {
		for _, format := range figureFormats {
			files = append(files, file{f.Name + format.Ext(), func(w io.Writer) error { return f.Write(w, format) }})
		}
		for _, format := range []figures.Format{figures.PDF, figures.SVG} {
			files = append(files,
				file{f.Name + oneColumn + format.Ext(), func(w io.Writer) error { return f.Bare(figures.ColumnWidth).Write(w, format) }},
				file{f.Name + wide + format.Ext(), func(w io.Writer) error { return f.Bare(figures.TextWidth).Write(w, format) }})
		}
	}
	if len(r.Rows) > 0 {
		files = append(files, file{r.rowsFile(), r.writeRows})
	}
	return files
}

func (r *Report) rowsFile() string { return r.Name + "-games.csv" }

func (r *Report) writeRows(w io.Writer) error {
	rows, err := analysis.NewRowWriter(w, table.CSV, analysis.ByGame)
	if err != nil {
		return err
	}
	for _, row := range r.Rows {
		if err := rows.Write(row); err != nil {
			return err
		}
	}
	return rows.Close()
}

// render renders files on all cores, and hands them to take in order.
func render(ctx context.Context, files []file, take func(name string, data []byte) error) error {
	next := 0
	return parallel.InOrder(ctx, len(files), 0, func(_ context.Context, i int) ([]byte, error) {
		if !filepath.IsLocal(files[i].name) {
			return nil, fmt.Errorf("%q cannot name a file in the folder of results", files[i].name)
		}
		var data bytes.Buffer
		if err := files[i].write(&data); err != nil {
			return nil, fmt.Errorf("%s: %w", files[i].name, err)
		}
		return data.Bytes(), nil
	}, func(data []byte) error {
		next++
		return take(files[next-1].name, data)
	})
}
