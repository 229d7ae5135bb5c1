package ablations

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

//go:embed index.html.tmpl
var indexText string

// writeIndex writes the page that shows every table and figure. It runs no script and needs no network.
func writeIndex(w io.Writer, m *manifest.Manifest, reports []*Report) error {
	page, err := template.New("index").Funcs(template.FuncMap{
		"about": func(name string) string {
			return studies[slices.IndexFunc(studies, func(s Study) bool { return s.Name == name })].About
		},
		"table": func(t *table.Table) (template.HTML, error) {
			var html strings.Builder
			err := t.Write(&html, table.HTML)
			return template.HTML(html.String()), err // The table has escaped its text.
		},
		"rowsFile": (*Report).rowsFile,
	}).Parse(indexText)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		*manifest.Manifest
		Reports       []*Report
		TableFormats  []table.Format
		FigureFormats []figures.Format
	}{m, reports, tableFormats, figureFormats})
}
