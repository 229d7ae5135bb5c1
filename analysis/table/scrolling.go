package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scrollingStyle takes JupyterLab's colours where there are any, and outweighs its rules for tables.
//
// The caption is a cue that needs no script. In it, 100% is the table's width and 100cqw is the box's, less any
// scroll bar, so it has a height only while the table is the wider. On a phone, an interval stands under its mean.
const scrollingStyle = `<style>
.csp4sdg-table{--paper:var(--jp-layout-color0,#fff);--rule:1px solid #8886;max-width:100%;margin:.5em 0}
div.csp4sdg-table>div{container-type:inline-size;overflow:auto;width:auto;max-height:none;border:0;margin:.3em 0}
div.csp4sdg-table>div.long{max-height:80vh;border-bottom:1px solid #888}
div.csp4sdg-table caption{caption-side:top;padding:0;text-align:left}
div.csp4sdg-table caption>div{height:0;overflow:clip;contain:inline-size;padding-top:clamp(0px,(100% - 100cqw - .5px)*999,1.8em)}
div.csp4sdg-table caption>div>div{position:sticky;left:0;width:100cqw;max-width:100%;margin-top:-1.8em;line-height:1.8em;white-space:nowrap;text-align:center;color:#222;background:#fff3cd}
.csp4sdg-table>small{display:block;max-width:60rem;overflow-wrap:anywhere}
div.csp4sdg-table>div>table{border-collapse:separate;border-spacing:0;border-block:1px solid #888;table-layout:auto;overflow-wrap:normal;margin:0;font-size:13px;font-variant-numeric:tabular-nums}
div.csp4sdg-table>div>table tr>*{padding:.2em .6em;text-align:right;vertical-align:top;white-space:nowrap;max-width:none;background:var(--paper)}
div.csp4sdg-table>div>table tbody tr:hover>*{background:var(--jp-layout-color2,#eef3f8)}
div.csp4sdg-table>div>table thead{position:sticky;top:0;z-index:2}
div.csp4sdg-table>div>table thead tr>*{white-space:normal;vertical-align:bottom}
div.csp4sdg-table>div>table thead tr:last-child>*,div.csp4sdg-table>div>table tbody:not(:last-child) tr:last-child>*{border-bottom:var(--rule)}
div.csp4sdg-table>div>table tr>.text{text-align:left}
div.csp4sdg-table>div>table tr>.prose{text-align:left;white-space:normal;min-width:16em;max-width:36em}
div.csp4sdg-table>div>table tr>.key{position:sticky;left:0;z-index:1;text-align:left;white-space:normal;border-right:var(--rule)}
div.csp4sdg-table>div>table tbody th{font-weight:normal}
div.csp4sdg-table .key>div{width:max-content;max-width:min(36vw,36em);overflow-wrap:anywhere}
div.csp4sdg-table .key span[style]{display:inline-block;vertical-align:top;max-width:100%}
div.csp4sdg-table>div>table tr>.over{text-align:left}
div.csp4sdg-table .over>div{position:sticky;left:.6em;width:fit-content;max-width:calc(100cqw - 1.2em);white-space:normal}
div.csp4sdg-table tbody .over{font-style:italic}
div.csp4sdg-table>div>table tbody tr>.over{background:linear-gradient(#8882 0 0) var(--paper)}
div.csp4sdg-table tbody .over>div{max-width:min(100cqw - 1.2em,50em)}
div.csp4sdg-table thead .over>div{left:calc(min(31vw,0.8*var(--keys)) + 2em);max-width:50vw}
div.csp4sdg-table>div>table thead tr>.over:not(:empty){border-left:var(--rule)}
@media (max-width:40rem){
div.csp4sdg-table>div>table{font-size:12px}
div.csp4sdg-table>div>table tr>*{padding:.2em .3em}
div.csp4sdg-table .key>div{max-width:31vw}
div.csp4sdg-table>div>table.few:has(tr>:nth-child(7)){font-size:11px}
div.csp4sdg-table>div>table.few:has(tr>:nth-child(7)) tr>*{padding:.2em}
div.csp4sdg-table>div>table.few .key{width:36vw}
div.csp4sdg-table>div>table.few .key>div{width:auto;min-width:6.5em;max-width:44vw;overflow-wrap:break-word}
div.csp4sdg-table .key span[style]{display:inline}
div.csp4sdg-table .key span[style]:not(:last-child,:empty)::after{content:","}
div.csp4sdg-table .spread{display:block;font-size:11px}
}
</style>
`

// fewColumns is how many columns of results can fit a phone, if the rows' labels give way.
const fewColumns = 6

// longTable is how many rows a table may have before it scrolls up and down too.
const longTable = 60

// longText is how many characters a cell may have before it wraps on a screen.
const longText = 40

// scrolling joins the columns that label a row into one header cell, since only the first cell of
// a row can stay in view without knowing the others' widths. Title and notes stand outside the box.
func (l layout) scrolling(b *strings.Builder) {
	l = l.headed()
	keys := l.keys()
	letters, keyLetters := make([]int, len(l.columns)), 0
	for j, c := range l.columns {
		for _, r := range l.rows {
			letters[j] = max(letters[j], breadth(plain(r.cells[j])))
		}
		if j < keys {
			letters[j] = min(max(letters[j], breadth(c.fullLabel())), longText) + 1
			keyLetters += letters[j]
		}
	}
	// line writes a row, given the HTML of each cell.
	line := func(scope, tag string, cell func(j int) string) {
		fmt.Fprintf(b, `<tr><th class="key" scope="%s"><div>`, scope)
		for j := range keys {
			if keys == 1 {
				b.WriteString(cell(j))
			} else {
				// In rems, since a ch is wider in the bold header.
				fmt.Fprintf(b, `<span style="width:%.1frem">%s</span> `, 0.47*float64(letters[j]), cell(j))
			}
		}
		b.WriteString("</div></th>")
		for j := keys; j < len(l.columns); j++ {
			class := ""
			if !l.columns[j].numeric {
				class = map[bool]string{false: ` class="text"`, true: ` class="prose"`}[letters[j] > longText]
			}
			fmt.Fprintf(b, "<%s%s>%s</%[1]s>", tag, class, cell(j))
		}
		b.WriteString("</tr>\n")
	}

	fmt.Fprintf(b, `%s<div class="csp4sdg-table" style="--keys:%dch">`+"\n", scrollingStyle, keyLetters)
	if l.title != "" {
		fmt.Fprintf(b, "<b>%s</b>\n", escapeHTML(l.title))
	}
	box := `<div tabindex="0">`
	if len(l.rows) > longTable {
		box = fmt.Sprintf(`<small>%d rows: scroll the table for more ↓</small><div tabindex="0" class="long">`, len(l.rows))
	}
	if len(l.columns)-keys <= fewColumns {
		box += `<table class="few">`
	} else {
		box += "<table>"
	}
	b.WriteString(box + `<caption aria-hidden="true"><div><div>← Scroll sideways for more columns →</div></div></caption>` + "\n<thead>\n")
	if headings := l.pick(between(keys, len(l.columns))).headings(); headings != nil {
		b.WriteString(`<tr><td class="key"></td>`)
		for _, h := range headings {
			fmt.Fprintf(b, `<th class="over" colspan="%d">`, h.end-h.first)
			if h.text != "" {
				b.WriteString("<div>" + escapeHTML(h.text) + "</div>")
			}
			b.WriteString("</th>")
		}
		b.WriteString("</tr>\n")
	}
	line("col", "th", func(j int) string {
		if j < keys {
			return escapeHTML(l.columns[j].fullLabel())
		}
		return escapeHTML(l.columns[j].label)
	})
	b.WriteString("</thead>\n")
	for _, group := range groups(l.rows) {
		b.WriteString("<tbody>\n")
		if group[0].heading != "" {
			fmt.Fprintf(b, `<tr><th class="over" scope="rowgroup" colspan="%d"><div>%s</div></th></tr>`+"\n", len(l.columns)-keys+1, escapeHTML(group[0].heading))
		}
		for _, r := range group {
			line("row", "td", func(j int) string { return cellInHTML(r.cells[j]) })
		}
		b.WriteString("</tbody>\n")
	}
	b.WriteString("</table></div>\n")
	for _, note := range l.allNotes() {
		fmt.Fprintf(b, "<small>%s</small>\n", escapeHTML(note))
	}
	b.WriteString("</div>\n")
}

// breadth is about how many small letters a text is as wide as. Capitals and signs are wider.
func breadth(text string) int {
	wide := 0
	for _, r := range text {
		if unicode.IsUpper(r) || r == '+' {
			wide++
		}
	}
	return utf8.RuneCountInString(text) + wide/3
}

// cellInHTML sets an interval or an SD apart from its mean.
func cellInHTML(cell []span) string {
	if len(cell) == 2 {
		return cellInHTML(cell[:1]) + `<span class="spread">` + cellInHTML(cell[1:]) + "</span>"
	}
	return markUp(cell, escapeHTML, "<b>", "</b>")
}
