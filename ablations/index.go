package ablations

import (
	"encoding/json"
	"html/template"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/ablations/internal/site"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// addSite adds the pages to a run's files and its manifest. What the run did not write is read from dir.
func addSite(m *manifest.Manifest, files map[string][]byte, dir string) error {
	pages, err := site.Build(m, func(name string) ([]byte, error) {
		if data, ok := files[name]; ok {
			return data, nil
		}
		return os.ReadFile(filepath.Join(dir, name))
	})
	maps.DeleteFunc(m.Outputs, func(name, _ string) bool { return site.IsPage(name) })
	for name, data := range pages {
		files[name], m.Outputs[name] = data, manifest.Digest(data)
	}
	return err
}

// contentsFile is what the site shows of a study's report.
func (r *Report) contentsFile() file {
	return file{site.ContentsFile(r.Name), func(w io.Writer) error {
		c := site.Contents{Version: site.Version, Study: r.Name, Question: r.Name, Supplied: r.supplied}
		if i := studyIndex(r.Name); i >= 0 {
			c.Question = studies[i].About
		}
		if len(r.Rows) > 0 {
			c.Rows = r.rowsFile()
		}
		for _, f := range r.Figures {
			c.Items = append(c.Items, figureItem(f))
		}
		for _, t := range r.Tables {
			item, err := tableItem(t)
			if err != nil {
				return err
			}
			c.Items = append(c.Items, item)
		}
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(c)
	}}
}

func figureItem(f *figures.Figure) site.Item {
	untitled := *f
	untitled.Title = ""
	link := func(text, suffix string) site.Link { return site.Link{Text: text, File: f.Name + suffix} }
	return site.Item{
		Name: f.Name, Title: f.Title, Notes: untitled.Caption(), Wide: f.Name + wide + ".svg", Narrow: f.Name + oneColumn + ".svg",
		Files: []site.Link{
			link("Interactive", ".html"), link("PNG", ".png"), link("SVG", ".svg"), link("PDF", ".pdf"),
			link("Bare PDF for one column", oneColumn+".pdf"), link("Bare PDF for two columns", wide+".pdf"),
		},
	}
}

func tableItem(t *table.Table) (site.Item, error) {
	var html strings.Builder
	err := t.Write(&html, table.Scrolling)
	link := func(text string, f table.Format) site.Link { return site.Link{Text: text, File: t.Name + f.Ext()} }
	return site.Item{
		Name: t.Name, Title: t.Title, Table: template.HTML(html.String()), // The table has escaped its text.
		Files: []site.Link{link("CSV", table.CSV), link("LaTeX", table.LaTeX), link("Markdown", table.Markdown), link("JSON", table.JSON)},
	}, err
}
