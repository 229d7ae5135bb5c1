package ipynb

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strings"
)

// keepOutput tags a cell that shows a timing, which no two runs agree on. The cell is run like
// any other, but an output that it already has stays.
const keepOutput = "keep-output"

// Isolated returns the notebook to execute in place of nb. It works in dir, and each of its cells
// meets the kernel as the setup cell, the first, left it: after a cell that may leave something
// behind, the kernel forgets everything and is set up again. One run thus shows that any cell
// runs after the setup cell alone.
func (nb Notebook) Isolated(dir string) (Notebook, error) {
	code := slices.DeleteFunc(slices.Clone(nb.Cells), func(c Cell) bool { return !c.IsCode() })
	if len(code) == 0 || !strings.Contains(string(code[0].Source), "%noautoget") {
		return Notebook{}, errors.New("the first code cell must be the setup cell, with %noautoget")
	}
	run := Notebook{[]Cell{{Type: "code", ID: "cd", Source: Text(fmt.Sprintf("%%cd %q", dir))}}}
	for i, c := range code {
		if i > 1 && declares(code[i-1].Source) {
			run.Cells = append(run.Cells, Cell{Type: "code", ID: fmt.Sprint("reset-", i), Source: "%reset\n" + code[0].Source})
		}
		run.Cells = append(run.Cells, Cell{Type: "code", ID: runID(i), Source: c.Source})
	}
	return run, nil
}

func runID(i int) string { return fmt.Sprint("cell-", i) }

// declares reports whether there is more than comments before the %% that opens main.
func declares(source Text) bool {
	for line := range strings.Lines(string(source)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			return line != "%%"
		}
	}
	return false
}

// Refreshed returns nb with the outputs of run, its executed [Notebook.Isolated] form, and apart
// from it the distinct lines written to standard error. The error quotes each cell that failed.
func (nb Notebook) Refreshed(run Notebook) (_ Notebook, warnings []string, err error) {
	outputs := map[string][]Output{}
	for _, c := range run.Cells {
		outputs[c.ID] = c.Outputs
	}
	cells, count := slices.Clone(nb.Cells), 0
	for i, c := range cells {
		if !c.IsCode() {
			continue
		}
		kept, stderr, failure := sift(outputs[runID(count)])
		count++
		if failure != "" {
			err = errors.Join(err, fmt.Errorf("cell [%d] failed:\n%s\n%s%s", count, quote(c.Source), stderr, failure))
			continue
		}
		for line := range strings.Lines(stderr) {
			// A progress bar redraws itself after each carriage return.
			line = strings.TrimSpace(line[strings.LastIndexByte(line, '\r')+1:])
			if line != "" && !slices.Contains(warnings, line) {
				warnings = append(warnings, line)
			}
		}
		if len(c.Outputs) == 0 || !slices.Contains(c.Metadata.Tags, keepOutput) {
			cells[i].Outputs = kept
		}
	}
	return Notebook{cells}, warnings, err
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// sift parts a cell's results from its messages. Printed text and displays reach the kernel by
// different pipes, in chunks and an order that vary, so the text is joined and put first.
func sift(outputs []Output) (kept []Output, stderr, failure string) {
	var stdout Text
	for _, o := range outputs {
		switch {
		case o.Type == "error":
			failure = colour.ReplaceAllString(strings.Join(o.Traceback, "\n"), "")
			if failure == "" {
				failure = "error: " + o.Error
			}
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
