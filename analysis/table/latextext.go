package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	minus        = regexp.MustCompile(`(^|[ \[(])-([\d∞])`)
	openingQuote = regexp.MustCompile(`(^|[ \[(])"`)
	power        = regexp.MustCompile(`\b(\d\.\d)e-0?(\d+)\b`)
	maths        = regexp.MustCompile(symbol.String() + "|" + power.String())
)

// escapeLaTeX writes any text in ASCII that pdflatex sets with its default fonts. A character that
// they lack is shown by its code point.
func escapeLaTeX(text string) string { return withMaths(text, maths, mathsInLaTeX, wordsInLaTeX) }

func mathsInLaTeX(text string) string {
	letter, subscript, ok := strings.Cut(text, "_")
	if !ok {
		return power.ReplaceAllString(text, `$$$1{\times}10^{-$2}$$`)
	}
	if len(subscript) > 1 {
		subscript = `{\mathrm{` + subscript + "}}"
	}
	return "$" + letter + "_" + subscript + "$"
}

func wordsInLaTeX(text string) string {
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
	'✓': `\ifdefined\checkmark\checkmark\else$\surd$\fi{}`, // LaTeX has a tick only with a package such as amssymb.
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
}

var latexMath = map[rune]string{
	'±': `\pm`, '−': "-", '×': `\times`, '·': `\cdot`, '≤': `\le`, '≥': `\ge`, '≠': `\ne`, '≈': `\approx`, '∞': `\infty`,
	'→': `\to`, '←': `\gets`, '↑': `\uparrow`, '↓': `\downarrow`, '∈': `\in`, '°': `^\circ`, '²': "^2", '³': "^3", '₂': "_2",
	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\varepsilon`, 'ζ': `\zeta`, 'η': `\eta`, 'θ': `\theta`,
	'ι': `\iota`, 'κ': `\kappa`, 'λ': `\lambda`, 'μ': `\mu`, 'µ': `\mu`, 'ν': `\nu`, 'ξ': `\xi`, 'ο': "o", 'π': `\pi`, 'ρ': `\rho`,
	'σ': `\sigma`, 'ς': `\varsigma`, 'τ': `\tau`, 'υ': `\upsilon`, 'φ': `\varphi`, 'χ': `\chi`, 'ψ': `\psi`, 'ω': `\omega`,
	'Γ': `\Gamma`, 'Δ': `\Delta`, 'Θ': `\Theta`, 'Λ': `\Lambda`, 'Ξ': `\Xi`, 'Π': `\Pi`, 'Σ': `\Sigma`, 'Φ': `\Phi`, 'Ψ': `\Psi`, 'Ω': `\Omega`,
}

var latexAccents = map[rune]string{
	'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u", '\u0307': ".",
	'\u0308': `"`, '\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0323': "d", '\u0327': "c",
}

// letterWidths are those of 8-point Computer Modern, LaTeX's default and wider than Times, in points.
// The last of them serves every other symbol.
var letterWidths = []struct {
	letters string
	width   float64
}{
	{"il.,:;'![]|`‘’ı", 2.4}, {" fj-", 2.8}, {"()Irst_", 3.35}, {"cez?", 3.9}, {"0123456789/ago–*$\"“”\\{}^~", 4.25},
	{"bdhkJnpqSuvxy", 4.7}, {"EFLPZ", 5.7}, {"mM%#", 7.5}, {"W—…∞→←", 8.7}, {"", 6.6},
}

const (
	boldWidening   = 1.16
	minusWidening  = 3.8  // from a hyphen's width
	powerWidening  = 13.0 // from "1.1e-16"
	codePointWidth = 42.0 // of "[U+674E]"
)

// textWidth estimates how wide LaTeX sets text, in points.
func textWidth(text string) float64 {
	width := 0.0
	if strings.Contains(text, "-") {
		width = minusWidening * float64(len(minus.FindAllStringIndex(text, -1)))
		width += powerWidening * float64(len(power.FindAllStringIndex(text, -1)))
	}
	for _, r := range text {
		if r > unicode.MaxASCII && strings.Contains(latexRune(r), "U+") {
			width += codePointWidth
			continue
		}
		for _, class := range letterWidths {
			if class.letters == "" || strings.ContainsRune(class.letters, r) {
				width += class.width
				break
			}
		}
	}
	return width
}

func cellWidth(spans []span) (width float64) {
	for _, s := range spans {
		if s.bold {
			width += boldWidening * textWidth(s.text)
		} else {
			width += textWidth(s.text)
		}
	}
	return width
}

// longWord is the width in points past which a word may be broken between any two letters.
const longWord = 75.0

// pieces cuts text wherever a line of the given width may break: after a space and, in a word that
// is too long for the line, after the first kind of mark that will do.
func pieces(text string, width float64) []string {
	all := strings.SplitAfter(text, " ")
	for _, mark := range []string{"=", "_", "/", "-", ""} {
		if mark == "" {
			width = max(width, longWord)
		}
		var shorter []string
		for _, piece := range all {
			if textWidth(strings.TrimSpace(piece)) <= width+0.01 {
				shorter = append(shorter, piece)
			} else if mark != "" {
				shorter = append(shorter, strings.SplitAfter(piece, mark)...)
			} else {
				shorter = append(shorter, chunks(piece)...)
			}
		}
		all = shorter
	}
	return slices.DeleteFunc(all, func(piece string) bool { return piece == "" })
}

// chunks cuts a word into runs that fit any column.
func chunks(word string) []string {
	all := []string{""}
	for _, r := range word {
		if last := &all[len(all)-1]; textWidth(*last+string(r)) <= narrowText {
			*last += string(r)
		} else {
			all = append(all, string(r))
		}
	}
	return all
}

// lineCount estimates how many lines text takes when it is wrapped.
func lineCount(text string, width float64) int {
	lines, used := 1, 0.0
	for _, piece := range pieces(text, width) {
		if used > 0 && used+textWidth(strings.TrimSpace(piece)) > width+0.01 {
			lines, used = lines+1, 0
		}
		used += textWidth(piece)
	}
	return lines
}

// escapeBreakable is escapeLaTeX for text that is wrapped to a width.
func escapeBreakable(text string, width float64) string {
	var b strings.Builder
	all := pieces(text, width)
	for i, piece := range all {
		b.WriteString(escapeLaTeX(piece))
		if i < len(all)-1 && !strings.HasSuffix(piece, " ") {
			b.WriteString(`\allowbreak{}`)
		}
	}
	return b.String()
}
