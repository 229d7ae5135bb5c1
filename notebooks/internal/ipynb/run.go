package ipynb

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strings"
)

// The tags of cells.
const (
	// keepOutput is for a cell that shows a timing, which no two runs agree on. The cell is run like
	// any other, but an output that it already has stays.
	keepOutput = "keep-output"
	// setup is for a cell, besides the first, that later cells need in order to run alone.
	setup = "setup"
)

// Opening is run before every notebook's first cell, so that a new notebook needs no setup. It keeps GoNB
// from running "go get" for each cell. An import costs nothing in a cell that does not use it.
const Opening = `%noautoget
import (
	"csp4sdg/ablations"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	nb "csp4sdg/notebooks"
	"csp4sdg/solver"
)`

// IsSetup reports whether the cell is tagged as a further setup cell.
func (c Cell) IsSetup() bool { return c.hasTag(setup) }

// Code returns the cells that are run, numbered from 1.
func (nb Notebook) Code() (code []Cell) {
	for _, c := range nb.Cells {
		if c.IsCode() {
			c.Number = cmp.Or(c.Number, len(code)+1)
			code = append(code, c)
		}
	}
	return code
}

// A Result is a notebook after a run.
type Result struct {
	Notebook
	// Warnings holds the distinct lines written to standard error.
	Warnings []string
	// Err joins a [*CellError] for each cell that failed, which keeps its old outputs.
	Err error
}

// A CellError says why a cell failed.
type CellError struct {
	Number int // among the code cells, from 1
	Source Text
	Cause  error
}

func (e *CellError) Error() string {
	return fmt.Sprintf("cell [%d] failed:\n%s\n%v", e.Number, quote(e.Source), e.Cause)
}

// DoesNotCompile starts the error of a cell that was not run.
const DoesNotCompile = "it does not compile: "

// Refreshed returns nb with new outputs, of which each code cell has a list.
func (nb Notebook) Refreshed(outputs [][]Output) Result {
	r := Result{Notebook: Notebook{slices.Clone(nb.Cells), nb.Metadata}}
	code, count := nb.Code(), 0
	for i, c := range r.Cells {
		if !c.IsCode() {
			continue
		}
		count++
		kept, stderr, failure := sift(outputs[count-1])
		if failure != nil {
			r.Err = errors.Join(r.Err, &CellError{code[count-1].Number, c.Source, failure})
			continue
		}
		for line := range strings.Lines(stderr) {
			// A progress bar redraws itself after each carriage return.
			line = strings.TrimSpace(line[strings.LastIndexByte(line, '\r')+1:])
			if line != "" && !slices.Contains(r.Warnings, line) {
				r.Warnings = append(r.Warnings, line)
			}
		}
		if len(c.Outputs) == 0 || !c.hasTag(keepOutput) {
			r.Cells[i].Outputs = kept
		}
	}
	return r
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// sift parts a cell's results from its messages. Printed text and displays reach the kernel by
// different pipes, in chunks and an order that vary, so the text is joined and put first.
// A failure holds all that the cell wrote, and how it ended.
func sift(outputs []Output) (kept []Output, stderr string, failure error) {
	var stdout Text
	var printed, ending string
	for _, o := range outputs {
		switch {
		case o.Type == "error":
			traceback := colour.ReplaceAllString(strings.Join(o.Traceback, "\n"), "")
			ending = cmp.Or(traceback, "error: "+o.Error)
		case o.Name == "stderr":
			stderr += colour.ReplaceAllString(string(o.Text), "")
		case o.Name == "stdout":
			stdout += o.Text
		default:
			kept = append(kept, Output{Type: "display_data", Data: o.Data, Metadata: size(o.Data["image/png"])})
		}
	}
	if stdout != "" {
		kept = slices.Insert(kept, 0, Output{Type: "stream", Name: "stdout", Text: stdout})
		printed = strings.TrimSpace(string(stdout)) + "\n"
	}
	if ending != "" {
		failure = errors.New(printed + stderr + ending)
	}
	return kept, stderr, failure
}

// size asks for a picture, which has the dots that print needs, to be shown at a size for the screen.
func size(picture Text) json.RawMessage {
	config, err := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(string(picture))))
	if err != nil {
		return json.RawMessage("{}")
	}
	return fmt.Appendf(nil, `{"image/png": {"width": %d}}`, config.Width*2/3)
}

func quote(source Text) string {
	return "  | " + strings.ReplaceAll(strings.TrimSpace(string(source)), "\n", "\n  | ")
}

var corpusImport = regexp.MustCompile(`"csp4sdg/(ablations|datasets/corpus)"`)

// ReadsCorpora reports whether the notebook imports a package that loads them.
func (nb Notebook) ReadsCorpora() bool {
	return slices.ContainsFunc(nb.Code(), func(c Cell) bool { return corpusImport.MatchString(string(c.Source)) })
}

// Mentions reports whether any cell has the lower-case word in it, in any letter case.
func (nb Notebook) Mentions(word string) bool {
	return slices.ContainsFunc(nb.Cells, func(c Cell) bool { return strings.Contains(strings.ToLower(string(c.Source)), word) })
}
