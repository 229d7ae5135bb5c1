package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	notInLabel  = regexp.MustCompile(`[^A-Za-z0-9-]+`)
	tableNumber = regexp.MustCompile(`^(Table|Figure) \d+[.:] `)
)

// forPaper leaves out what a paper has no use for, and the title's number, since LaTeX gives its own.
func (l layout) forPaper() layout {
	l.title = tableNumber.ReplaceAllString(l.title, "")
	for _, r := range l.rows {
		for _, cell := range r.cells {
			if len(cell) == 3 {
				cell[1].text = "/" // A pair without spaces lets one more column fit.
			}
		}
	}
	return l.withoutConstants()
}

// latex continues a long table in further floats, since longtable fails in two-column papers.
func (l layout) latex(b *strings.Builder) {
	l = l.forPaper()
	parts, notes := l.fit(), strings.Join(l.notes, " ")
	float, line := "table", columnWidth
	if slices.ContainsFunc(parts, func(p layout) bool { return p.width() > columnWidth }) {
		float, line = "table*", lineWidth
	}
	// A caption has larger type, of up to 12 points.
	captionHeight := 20 + 1.5*lineHeight*float64(lineCount("Table 10: "+l.title, line/1.4))
	notesHeight := lineHeight * float64(1+lineCount(notes, line))

	room := pageHeight - captionHeight - notesHeight
	if l.printed {
		room += spareHeight // It should stay one float.
	}

	b.WriteString("% Needs \\usepackage{booktabs,graphicx}.\n")
	for i, tabulars := range paginate(parts, room) {
		if i > 0 && i%10 == 0 {
			b.WriteString("\\clearpage\n") // LaTeX holds only so many unplaced floats
		}
		fmt.Fprintf(b, "\\begin{%s}[tp]\n\\centering\\sloppy\n", float)
		if i == 0 {
			fmt.Fprintf(b, "\\caption{%s}\\label{tab:%s}\n", escapeBreakable(l.title, line/3), notInLabel.ReplaceAllString(l.name, "-"))
		} else {
			b.WriteString("\\tablename~\\thetable{} (continued" + map[bool]string{true: ", simulated"}[l.simulated] + ")\\par\n")
		}
		fmt.Fprintf(b, "\\fontsize{8}{%g}\\selectfont\\setlength{\\tabcolsep}{%gpt}\n", lineHeight, parts[0].gap/2)
		for _, part := range tabulars {
			b.WriteString("\\medskip\\sbox0{")
			part.tabular(b, "")
			b.WriteString("}%\n" + part.placing() + "\\par\n")
		}
		if i == 0 && notes != "" {
			fmt.Fprintf(b, "\\smallskip\\parbox{\\linewidth}{\\raggedright %s}\n", escapeBreakable(notes, line/2))
		}
		fmt.Fprintf(b, "\\end{%s}\n", float)
	}
}

// placing returns what sets box 0 within the line. Where a tabular would have to shrink below 7 points, it is turned sideways.
func (l layout) placing() string {
	const shrunk = `\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi`
	if l.width() <= widest {
		return shrunk
	}
	return fmt.Sprintf(`\ifdim%[1]g\wd0>\linewidth\rotatebox{90}{\scalebox{%[1]g}{\usebox0}}\else%[2]s\fi`, leastScale, shrunk)
}

// bareTabular is never split, so that it can stand wherever a tabular can.
func (l layout) bareTabular(b *strings.Builder) {
	l = l.forPaper()
	whole := l.headed().sized()
	if parts := l.fit(); len(parts) == 1 {
		whole = parts[0]
	}
	for _, comment := range append([]string{l.title}, l.notes...) {
		if comment != "" {
			b.WriteString("% " + escapeLaTeX(comment) + "\n")
		}
	}
	fmt.Fprintf(b, "%% Needs \\usepackage{booktabs}. About %.0fpt wide in 8-point type, with a \\tabcolsep of %gpt.\n", whole.width(), whole.gap/2)
	whole.tabular(b, map[bool]string{true: "simulated games"}[l.simulated])
	b.WriteString("\n")
}

// tabular writes a sized layout, with a last line under it if there is one.
func (l layout) tabular(b *strings.Builder, last string) {
	line := func(cells ...string) { b.WriteString(strings.Join(cells, " & ") + " \\\\\n") }
	across := func(text string) {
		line(fmt.Sprintf(`\multicolumn{%d}{@{}l@{}}{\itshape %s}`, len(l.columns), wrapped(text, l.width(), "t", `\raggedright`)))
	}
	var align, rules string
	var headings, labels []string
	for _, c := range l.columns {
		letter, ragged := c.alignment()
		if l.printed && c.numeric {
			letter = "c"
		}
		align += letter
		labels = append(labels, wrapped(c.label, c.width, "b", ragged))
	}
	for _, h := range l.headings() {
		edge, trim := "c", "(lr)"
		if h.first == 0 {
			edge, trim = "@{}c", "(r)"
		}
		if h.end == len(l.columns) {
			edge, trim = edge+"@{}", strings.Replace(trim, "r", "", 1)
		}
		headings = append(headings, fmt.Sprintf(`\multicolumn{%d}{%s}{%s}`, h.end-h.first, edge, wrapped(h.text, l.widthOf(h.first, h.end), "b", `\centering`)))
		if h.text != "" {
			rules += fmt.Sprintf(`\cmidrule%s{%d-%d}`, trim, h.first+1, h.end)
		}
	}
	fmt.Fprintf(b, "\\begin{tabular}{@{}%s@{}}\n\\toprule\n", align)
	if headings != nil {
		line(headings...)
		b.WriteString(rules + "\n")
	}
	line(labels...)
	for i, r := range l.rows {
		if i == 0 || r.ruled {
			b.WriteString("\\midrule\n")
			if r.heading != "" {
				across(r.heading)
			}
		}
		cells := make([]string, len(r.cells))
		for j, spans := range r.cells {
			_, ragged := l.columns[j].alignment()
			switch {
			case l.stacks(spans):
				cells[j] = fmt.Sprintf(`\begin{tabular}[t]{@{}r@{}}%s\\%s\end{tabular}`,
					markUp(spans[:1], escapeLaTeX, `\textbf{`, "}"), escapeLaTeX(strings.TrimSpace(spans[1].text)))
			case spans[0].ranked || spans[0].bold:
				cells[j] = markUp(spans, escapeLaTeX, `\textbf{`, "}")
			default:
				cells[j] = wrapped(plain(spans), l.columns[j].width, "t", ragged)
			}
		}
		line(cells...)
	}
	b.WriteString("\\bottomrule\n")
	if last != "" {
		across(last)
	}
	b.WriteString("\\end{tabular}")
}

func (c column) alignment() (letter, ragged string) {
	if c.numeric {
		return "r", `\raggedleft`
	}
	return "l", `\raggedright`
}

// wrapped puts text that is too wide in a box. Its width is in ems, so that it follows a change of type size.
func wrapped(text string, width float64, position, ragged string) string {
	if textWidth(text) <= width+0.01 {
		return escapeLaTeX(text)
	}
	const em = 8.5
	return fmt.Sprintf(`\parbox[%s]{%.1fem}{%s\strut %s\strut}`, position, width/em+0.1, ragged, escapeBreakable(text, width))
}
