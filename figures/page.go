package figures

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"os"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
)

//go:embed chart.js
var chartScript string

// Script returns the HTML that lets the fragments after it draw with no network: the ECharts 5 file
// (echarts.min.js) that CSP4SDG_ECHARTS names, inline. Without that variable it returns nothing, and
// fragments fetch ECharts from go-echarts' site.
func Script() (string, error) {
	path := os.Getenv("CSP4SDG_ECHARTS")
	if path == "" {
		return "", nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("CSP4SDG_ECHARTS should name an echarts.min.js: %w", err)
	}
	inline := strings.NewReplacer("</script", `<\/script`, "<!--", `\x3C!--`).Replace(string(source))
	// Posing as CommonJS keeps ECharts away from the RequireJS of some notebook front ends.
	return "<script>window.csp4sdgECharts ??= Promise.resolve(((exports, module) => {\n" + inline + "\n;return exports})({}, {}))</script>\n", nil
}

// Fragment returns the interactive figure as HTML for a notebook or a larger page, which may hold any
// number of them after one Script. It stays hidden where scripts don't run, so show the PNG too: once
// drawn, it removes a sibling element of class "csp4sdg-static".
func (f *Figure) Fragment() (string, error) {
	s, err := f.compose()
	if err != nil {
		return "", err
	}
	return s.fragment()
}

// fragment doesn't use go-echarts' renderer, which escapes nothing and drops encoding errors.
func (s *sheet) fragment() (string, error) {
	var b strings.Builder
	b.WriteString(`<div class="csp4sdg-figure" style="display:none;background:#fff;color:#000;font:14px sans-serif;padding:8px;max-width:1100px">`)
	fmt.Fprintf(&b, "\n<b>%s</b>", html.EscapeString(s.Title))
	if s.Simulated {
		fmt.Fprintf(&b, ` <b style="color:%s">%s</b>`, css(fixed["evil"].colour), stamp)
	}
	fmt.Fprintf(&b, "\n"+`<div style="display:grid;row-gap:24px;grid-template-columns:repeat(%d,minmax(0,1fr))">`+"\n", min(s.Columns, 2))
	for _, sc := range s.scenes {
		option, err := json.Marshal(s.option(sc))
		if err != nil {
			return "", fmt.Errorf("figure %s: %w", s.Name, err)
		}
		// JSON has escaped &, < and > already, and its double quotes need nothing between single ones.
		fmt.Fprintf(&b, `<div style="height:%.0fpx" data-csp4sdg-chart='%s'></div>`+"\n", 160*s.PanelHeight, bytes.ReplaceAll(option, []byte("'"), []byte("&#39;")))
	}
	source := charts.NewLine().AssetsHost + "echarts.min.js"
	fmt.Fprintf(&b, "</div>\n<small>%s</small>\n</div>\n<script>(source => {\n%s})(%q)</script>\n", html.EscapeString(strings.Join(s.Notes, " ")), chartScript, source)
	return b.String(), nil
}

// page shows the static figure until the interactive one is drawn.
func (s *sheet) page(w io.Writer) error {
	var static bytes.Buffer
	if err := s.print(&static, SVG); err != nil {
		return err
	}
	script, err := Script()
	if err != nil {
		return err
	}
	fragment, err := s.fragment()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, `<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>%s</title><link rel="icon" href="data:,"></head>
<body>
<img class="csp4sdg-static" alt="%[1]s" src="data:image/svg+xml;base64,%s">
%s%s</body>
</html>
`, html.EscapeString(s.Title), base64.StdEncoding.EncodeToString(static.Bytes()), script, fragment)
	return err
}
