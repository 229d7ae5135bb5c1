package ablations

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/ablations/internal/study"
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

	supplied bool                     // whether Params.Constraints was used
	unmade   []string                 // the study's tables that this run may have had no rows for
	data     map[string]manifest.Data // the corpora that were read
}

// Table returns the table of that name, or nil.
func (r *Report) Table(name string) *table.Table {
	for _, t := range r.Tables {
		if t.Name == name {
			return t
		}
	}
	return nil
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
	var names []string
	for _, f := range r.files() {
		names = append(names, f.name)
	}
	if err := atomicfile.Claim(dir, manifest.Name, names); err != nil {
		return "", err
	}
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	files, err := render(ctx, r.files())
	if err != nil {
		return "", err
	}
	return dir, writeFiles(ctx, dir, files)
}

// Stale names the study's tables that a folder has from an earlier run, and that this run had no rows for.
func (r *Report) Stale(dir string) []string {
	return study.Where(study.Include(nil, r.unmade...), func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name+table.LaTeX.Ext()))
		return err == nil && r.Table(name) == nil
	})
}

func writeFiles(ctx context.Context, dir string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := atomicfile.Write(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	return nil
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

// render renders files on all cores, and returns their contents by name.
func render(ctx context.Context, files []file) (map[string][]byte, error) {
	contents, err := parallel.Map(ctx, len(files), 0, func(_ context.Context, i int) ([]byte, error) {
		var data bytes.Buffer
		if err := files[i].write(&data); err != nil {
			return nil, fmt.Errorf("%s: %w", files[i].name, err)
		}
		return data.Bytes(), nil
	})
	byName := map[string][]byte{}
	for i, data := range contents {
		name := files[i].name
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q cannot name a file in the folder of results", name)
		}
		if byName[name] != nil {
			return nil, fmt.Errorf("two tables or figures would both be saved as %s", name)
		}
		byName[name] = data
	}
	return byName, err
}
