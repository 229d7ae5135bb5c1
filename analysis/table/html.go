package table

import (
	"fmt"
	"html"
	"strings"
)

// escapeHTML also fences dollar signs off, or Jupyter would typeset the text between two as mathematics.
func escapeHTML(text string) string {
	return withMaths(text, symbol, symbolInHTML, func(text string) string {
		return strings.ReplaceAll(html.EscapeString(text), "$", "<span>$</span>")
	})
}

func symbolInHTML(symbol string) string {
	letter, subscript, _ := strings.Cut(symbol, "_")
	return "<i>" + letter + "</i><sub>" + subscript + "</sub>"
}

// html styles inline, since a notebook has no style sheet of ours.
func (l layout) html(b *strings.Builder) {
	cell := func(tag string, j int, content string) {
		align := "left"
		if l.columns[j].numeric {
			align = "right;white-space:nowrap"
		}
		fmt.Fprintf(b, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, content)
	}
	b.WriteString(`<table style="border-collapse:collapse;font-variant-numeric:tabular-nums">` + "\n")
	if l.title != "" {
		fmt.Fprintf(b, `<caption style="caption-side:top;text-align:left"><b>%s</b></caption>`+"\n", escapeHTML(l.title))
	}
	b.WriteString("<thead>\n")
	if headings := l.headings(); headings != nil {
		b.WriteString("<tr>")
		for _, h := range headings {
			fmt.Fprintf(b, `<th colspan="%d" style="text-align:center">%s</th>`, h.end-h.first, escapeHTML(h.text))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("<tr>")
	for j, c := range l.columns {
		cell("th", j, escapeHTML(c.label))
	}
	b.WriteString("</tr>\n</thead>\n")
	for _, group := range groups(l.rows) {
		b.WriteString(`<tbody style="border-top:1px solid #999">` + "\n")
		if group[0].heading != "" {
			fmt.Fprintf(b, `<tr><td colspan="%d" style="text-align:left"><i>%s</i></td></tr>`+"\n", len(l.columns), escapeHTML(group[0].heading))
		}
		for _, r := range group {
			b.WriteString("<tr>")
			for j, spans := range r.cells {
				cell("td", j, markUp(spans, escapeHTML, "<b>", "</b>"))
			}
			b.WriteString("</tr>\n")
		}
		b.WriteString("</tbody>\n")
	}
	if notes := l.allNotes(); len(notes) > 0 {
		b.WriteString(`<tfoot style="border-top:1px solid #999">` + "\n")
		for _, note := range notes {
			fmt.Fprintf(b, `<tr><td colspan="%d" style="text-align:left"><small>%s</small></td></tr>`+"\n", len(l.columns), escapeHTML(note))
		}
		b.WriteString("</tfoot>\n")
	}
	b.WriteString("</table>\n")
}
