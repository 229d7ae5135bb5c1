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

	"csp4sdg/internal/palette"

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
func (s *composition) fragment() (string, error) {
	var b strings.Builder
	b.WriteString(`<div class="csp4sdg-figure" style="display:none;background:#fff;color:#000;font:14px sans-serif;padding:8px;max-width:1100px;overflow-wrap:anywhere">`)
	fmt.Fprintf(&b, "\n<b>%s</b>", html.EscapeString(s.Title))
	if s.Simulated {
		fmt.Fprintf(&b, ` <b style="color:%s;white-space:nowrap">%s</b>`, palette.CSS(palette.Evil), stamp)
	}
	b.WriteString("\n" + `<div style="display:flex;flex-wrap:wrap;justify-content:center;gap:2px 14px;margin-top:6px">` + "\n")
	for _, name := range s.legend {
		if name != "" {
			fmt.Fprintf(&b, `<button type="button" aria-pressed="true" data-csp4sdg-series="%s" style="font:13px sans-serif;color:#000;background:none;border:0;padding:2px;cursor:pointer">%s %[1]s</button>`+"\n",
				html.EscapeString(name), s.key(name))
		}
	}
	b.WriteString("</div>")
	// Panels stand two abreast at most, and one under another where each would have under 400 pixels.
	fmt.Fprintf(&b, "\n"+`<div style="display:grid;gap:12px 16px;margin:8px 0;grid-template-columns:repeat(auto-fit,minmax(min(100%%,max(400px,%d%%)),1fr))">`+"\n",
		90/min(s.Columns, 2))
	for _, sc := range s.scenes {
		option, err := json.Marshal(s.option(sc))
		if err != nil {
			return "", fmt.Errorf("figure %s: %w", s.Name, err)
		}
		// JSON has escaped &, < and > already, and its double quotes need nothing between single ones.
		fmt.Fprintf(&b, `<div style="min-width:0"><div style="text-align:center;min-height:1.3em">%s</div><div style="overflow:hidden" data-csp4sdg-chart='%s'></div></div>`+"\n",
			html.EscapeString(sc.title), bytes.ReplaceAll(option, []byte("'"), []byte("&#39;")))
	}
	source := charts.NewLine().AssetsHost + "echarts.min.js"
	fmt.Fprintf(&b, "</div>\n<small>%s</small>\n</div>\n<script>(source => {\n%s})(%q)</script>\n", html.EscapeString(strings.Join(s.Notes, " ")), chartScript, source)
	return b.String(), nil
}

// key draws a series for the legend, which all panels share.
func (s *composition) key(name string) string {
	style := s.styles[name]
	var b strings.Builder
	fmt.Fprintf(&b, `<svg width="30" height="12" viewBox="-9 -3.6 18 7.2" fill="%s" style="vertical-align:middle">`, palette.CSS(style.Colour))
	if s.uses(name, box) || s.uses(name, bar) {
		fmt.Fprintf(&b, `<rect x="-6" y="-3" width="12" height="6" fill="%s"/>`, palette.CSS(solidFill(style)))
	}
	if s.uses(name, line) {
		fmt.Fprintf(&b, `<path d="M-9 0H9" stroke="%s" stroke-dasharray="%s"/>`, palette.CSS(style.Colour), strings.Trim(fmt.Sprint(dashes[style.Dash]), "[]"))
	}
	if s.uses(name, markers) {
		b.WriteString(`<polygon points="`)
		for _, corner := range shapes[style.Shape] {
			fmt.Fprintf(&b, "%.1f,%.1f ", 2.4*corner.x, -2.4*corner.y)
		}
		b.WriteString(`"/>`)
	}
	return b.String() + "</svg>"
}

// page shows the static figure until the interactive one is drawn.
func (s *composition) page(w io.Writer) error {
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
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>%s</title><link rel="icon" href="data:,"></head>
<body>
<img class="csp4sdg-static" style="max-width:100%%" alt="%[1]s" src="data:image/svg+xml;base64,%s">
%s%s</body>
</html>
`, html.EscapeString(s.Title), base64.StdEncoding.EncodeToString(static.Bytes()), script, fragment)
	return err
}
