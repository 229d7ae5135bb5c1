package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// rowsPerFloat fit a page with a caption and notes. A float can't break, and longtable fails in
// two-column papers, so a long table is continued in further floats.
const rowsPerFloat = 36

// longText is how many characters a cell may have before it wraps, which keeps the type from shrinking.
const longText = 40

var (
	notInLabel  = regexp.MustCompile(`[^A-Za-z0-9-]+`)
	tableNumber = regexp.MustCompile(`^Table \d+[.:] `)
)

func (l layout) latex(b *strings.Builder) {
	b.WriteString("% Needs \\usepackage{booktabs}. With graphicx too, a wide table shrinks to the line.\n")
	l.title = tableNumber.ReplaceAllString(l.title, "") // LaTeX gives it a number of its own
	floats := slices.Collect(slices.Chunk(l.rows, rowsPerFloat))
	if floats == nil {
		floats = [][]row{nil}
	}
	for i, rows := range floats {
		if i > 0 && i%10 == 0 {
			b.WriteString("\\clearpage\n") // LaTeX holds only so many unplaced floats
		}
		b.WriteString("\\begin{table}[htbp]\n\\centering\\small\n")
		if i == 0 {
			fmt.Fprintf(b, "\\caption{%s}\\label{tab:%s}\n", escapeLaTeX(l.title), notInLabel.ReplaceAllString(l.name, "-"))
		} else {
			fmt.Fprintf(b, "%s (continued)\\par\n", escapeLaTeX(l.title))
		}
		b.WriteString("\\smallskip\n\\sbox0{")
		l.tabular(b, rows)
		b.WriteString("}%\n\\ifdim\\wd0>\\linewidth\\ifdefined\\resizebox\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi\n\\usebox0\n")
		if i == len(floats)-1 && len(l.notes) > 0 {
			fmt.Fprintf(b, "\\par\\smallskip\\parbox{\\linewidth}{\\footnotesize\\raggedright %s}\n", escapeLaTeX(strings.Join(l.notes, " ")))
		}
		b.WriteString("\\end{table}\n")
	}
}

func (l layout) tabular(b *strings.Builder, rows []row) {
	line := func(cells []string) { b.WriteString(strings.Join(cells, " & ") + " \\\\\n") }
	var align, rules string
	var headings, labels []string
	for _, c := range l.columns {
		if labels = append(labels, escapeLaTeX(c.label)); c.numeric {
			align += "r"
		} else {
			align += "l"
		}
	}
	for _, h := range l.headings {
		headings = append(headings, fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, h.end-h.first, escapeLaTeX(h.text)))
		if h.text != "" {
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, h.first+1, h.end)
		}
	}
	fmt.Fprintf(b, "\\begin{tabular}{%s}\n\\toprule\n", align)
	if headings != nil {
		line(headings)
		b.WriteString(rules + "\n")
	}
	line(labels)
	for i, r := range rows {
		if i == 0 || r.ruled {
			b.WriteString("\\midrule\n")
		}
		cells := make([]string, len(r.cells))
		for j, spans := range r.cells {
			cells[j] = markUp(spans, escapeLaTeX, `\textbf{`, "}")
			if !l.columns[j].numeric && len(plain(spans)) > longText {
				cells[j] = `\parbox[t]{21em}{\raggedright ` + cells[j] + `\strut}`
			}
		}
		line(cells)
	}
	b.WriteString("\\bottomrule\n\\end{tabular}")
}

var (
	minus        = regexp.MustCompile(`(^|[ \[(])-([\d∞])`)
	openingQuote = regexp.MustCompile(`(^|[ \[(])"`)
)

// escapeLaTeX writes any text in ASCII that pdflatex sets with its default fonts. A character that
// they lack is shown by its code point.
func escapeLaTeX(text string) string {
	var out []string
	text = openingQuote.ReplaceAllString(minus.ReplaceAllString(text, "$1−$2"), "$1“")
	for _, r := range norm.NFC.String(text) {
		if r == '-' && len(out) > 0 && out[len(out)-1] == "-" {
			out = append(out, "{}") // two hyphens would join into a dash
		}
		out = append(out, latexRune(r))
	}
	return strings.Join(out, "")
}

func latexRune(r rune) string {
	if command, ok := latexText[r]; ok {
		return command
	}
	if command, ok := latexMath[r]; ok {
		return "$" + command + "$"
	}
	if r <= unicode.MaxASCII {
		return string(r)
	}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && parts[0] <= unicode.MaxASCII && latexAccents[parts[1]] != "" {
		return fmt.Sprintf(`\%s{%c}`, latexAccents[parts[1]], parts[0])
	}
	return fmt.Sprintf("{[}U+%04X]", r)
}

// A bracket or star is braced because, first in a row, it would be read as an argument of \\.
var latexText = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': "{[}", '*': "{*}", '`': "{}`", '"': "''", '\u00a0': "~",
	'–': "--", '—': "---", '‘': "{}`", '’': "'", '“': "``", '”': "''", '…': `\ldots{}`, '†': `\dag{}`, '§': `\S{}`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
}

var latexMath = map[rune]string{
	'±': `\pm`, '−': "-", '×': `\times`, '·': `\cdot`, '≤': `\le`, '≥': `\ge`, '≠': `\ne`, '≈': `\approx`, '∞': `\infty`,
	'→': `\to`, '←': `\gets`, '↑': `\uparrow`, '↓': `\downarrow`, '∈': `\in`, '°': `^\circ`, '²': "^2", '³': "^3", '₂': "_2", '✓': `\surd`,
	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\varepsilon`, 'ζ': `\zeta`, 'η': `\eta`, 'θ': `\theta`,
	'ι': `\iota`, 'κ': `\kappa`, 'λ': `\lambda`, 'μ': `\mu`, 'µ': `\mu`, 'ν': `\nu`, 'ξ': `\xi`, 'ο': "o", 'π': `\pi`, 'ρ': `\rho`,
	'σ': `\sigma`, 'ς': `\varsigma`, 'τ': `\tau`, 'υ': `\upsilon`, 'φ': `\varphi`, 'χ': `\chi`, 'ψ': `\psi`, 'ω': `\omega`,
	'Γ': `\Gamma`, 'Δ': `\Delta`, 'Θ': `\Theta`, 'Λ': `\Lambda`, 'Ξ': `\Xi`, 'Π': `\Pi`, 'Σ': `\Sigma`, 'Φ': `\Phi`, 'Ψ': `\Psi`, 'Ω': `\Omega`,
}

var latexAccents = map[rune]string{
	'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u", '\u0307': ".",
	'\u0308': `"`, '\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0323': "d", '\u0327': "c",
}
