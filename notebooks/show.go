package notebooks

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"image/png"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// Show displays each item: a *[table.Table] or a slice of them, a *[figures.Figure], a lone [figures.Panel], a
// *[solver.Posterior] as a heat map, or an *ablations.Report with its long tables folded.
// A figure is always a PNG, which GitHub and editors can show. In JupyterLab it is interactive too.
// Under each table stand its LaTeX and CSV, and under each figure its PDF.
func Show(items ...any) {
	for _, item := range items {
		Check(show(item))
	}
}

func show(item any) error {
	switch item := item.(type) {
	case *table.Table:
		return showTable(item, "")
	case []*table.Table:
		for _, t := range item {
			if err := showTable(t, ""); err != nil {
				return err
			}
		}
		return nil
	case report:
		return showReport(item)
	case *figures.Figure:
		return showFigure(item)
	case figures.Panel:
		return showFigure(figures.New("figure", "", item))
	case *solver.Posterior:
		if d := item.Diagnostics; d != nil {
			f := figures.New("figure", "", figures.Marginals(fmt.Sprintf("Sampled: R-hat %.3f, standard error %.4f", d.RHat, d.StdErr), item))
			if warning := d.Warning(); warning != "" {
				f.Notes = []string{"Warning: " + warning + "."}
			}
			return show(f)
		}
		return show(figures.Marginals(fmt.Sprintf("Feasible worlds: %v", item.Feasible()), item))
	}
	return fmt.Errorf("a %T can't be shown: give a table, a figure, a panel, a posterior or a report", item)
}

// showTable folds the table under a summary, if one is given.
func showTable(t *table.Table, summary string) error {
	if t == nil {
		return errors.New("there is no such table: nb.Table(report, name) lists those that a report has")
	}
	var b strings.Builder
	if err := t.Write(&b, table.Scrolling); err != nil {
		return err
	}
	downloads, err := tableDownloads(t)
	if err != nil {
		return err
	}
	content := b.String() + downloads
	if summary != "" {
		content = fmt.Sprintf("<details><summary>%s</summary>\n%s</details>", html.EscapeString(summary), content)
	}
	display(bundle{protocol.MIMETextHTML: content}, t.String())
	return nil
}

func showFigure(f *figures.Figure) error {
	var picture bytes.Buffer
	if err := f.Write(&picture, figures.PNG); err != nil {
		return err
	}
	content := bundle{protocol.MIMEImagePNG: picture.Bytes()}
	if watched() {
		page, err := interactive(f, picture.Bytes())
		if err != nil {
			return err
		}
		content[protocol.MIMETextHTML] = page
	}
	display(content, fmt.Sprintf("[figure %s] %s", f.Name, f.Title))
	if gonbui.IsNotebook {
		download, err := figureDownload(f)
		if err != nil {
			return err
		}
		display(bundle{protocol.MIMETextHTML: download}, "")
	}
	return nil
}

// oneScript keeps a cell from sending ECharts, which is a megabyte, with each of its figures.
var oneScript sync.Once

// interactive returns HTML that shows the picture until the interactive figure has drawn.
func interactive(f *figures.Figure, picture []byte) (string, error) {
	fragment, err := f.Fragment()
	if err != nil {
		return "", err
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return "", err
	}
	var script string
	oneScript.Do(func() { script, err = figures.Script() })
	return fmt.Sprintf(`%s<div><img class="csp4sdg-static" alt="%s" width="%d" src="data:image/png;base64,%s">%s</div>`,
		script, html.EscapeString(f.Title), size.Width*2/3, base64.StdEncoding.EncodeToString(picture), fragment), err
}
