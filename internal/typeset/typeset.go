// Package typeset lets tests compile LaTeX and measure the pages.
package typeset

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"csp4sdg/internal/full"
)

// Classes are the pages that a table must fit: the narrowest line, the largest captions, and two columns.
var Classes = []string{"{article}", "[12pt]{article}", "[twocolumn]{article}"}

var (
	overflow = regexp.MustCompile(`(?m)^(Overfull|LaTeX Warning: Float too large).*$`)
	// In a PDF that is not compressed, these are the operators that choose a font and that scale a box.
	fontSize = regexp.MustCompile(`/F\d+ ([\d.]+) Tf`)
	scale    = regexp.MustCompile(`(?m)^([\d.]+) 0 0 [\d.]+ 0 0 cm$`)
)

// fullScripts sets subscripts and exponents as large as their line, whose size is what counts.
const fullScripts = `\DeclareMathSizes{8}{8}{8}{8}\DeclareMathSizes{10}{10}{10}{10}\DeclareMathSizes{12}{12}{12}{12}`

// Smallest compiles a document with booktabs and graphicx alone, and returns its smallest font in
// points, times the strongest shrinking of any box. It fails the test if anything runs over a margin,
// and skips it without pdflatex.
func Smallest(t *testing.T, class, body string) float64 {
	t.Helper()
	full.Program(t, "pdflatex")
	dir := t.ArtifactDir()
	source := `\pdfcompresslevel=0\documentclass` + class + `\usepackage{booktabs,graphicx}` + fullScripts + `\begin{document}` + "\n" + body + `\end{document}`
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	cmd.Dir = dir
	log, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log[max(0, len(log)-2000):])
	}
	for _, line := range overflow.FindAll(log, 10) {
		t.Errorf("%s", line)
	}
	pdf, err := os.ReadFile(filepath.Join(dir, "paper.pdf"))
	if err != nil || !fontSize.Match(pdf) {
		t.Fatalf("the PDF has no text (%v)", err)
	}
	least := func(pattern *regexp.Regexp, most float64) float64 {
		for _, match := range pattern.FindAllSubmatch(pdf, -1) {
			x, _ := strconv.ParseFloat(string(match[1]), 64)
			most = min(most, x)
		}
		return most
	}
	return least(fontSize, math.Inf(1)) * least(scale, 1)
}
