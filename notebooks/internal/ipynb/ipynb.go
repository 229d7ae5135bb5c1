// Package ipynb reads and writes Jupyter notebooks (nbformat 4.5) in one canonical form,
// so that running a notebook again changes its file only where a result changed.
package ipynb

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"csp4sdg/internal/atomicfile"
)

// A Notebook is its cells, and what its author says of it.
type Notebook struct {
	Cells    []Cell   `json:"cells"`
	Metadata Metadata `json:"metadata"`
}

// A Cell is Markdown or code. Fields stand in Jupyter's order, so that saving in JupyterLab moves nothing.
type Cell struct {
	Attachments json.RawMessage `json:"attachments,omitempty"`
	Type        string          `json:"cell_type"`
	Count       int             `json:"execution_count,omitzero"`
	ID          string          `json:"id"`
	Metadata    Metadata        `json:"metadata"`
	Outputs     []Output        `json:"outputs,omitzero"`
	Source      Text            `json:"source"`
	// Number is set by [Notebook.Code]. It stays when other cells are left out, so that errors name the right one.
	Number int `json:"-"`
}

// Metadata is that of a notebook or a cell.
type Metadata map[string]json.RawMessage

// passing holds the keys that running a notebook or looking at it adds.
var passing = []string{"execution", "ExecuteTime", "collapsed", "scrolled", "trusted", "widgets"}

// lasting returns a copy without those.
func (m Metadata) lasting() Metadata {
	kept := Metadata{}
	for key, value := range m {
		if !slices.Contains(passing, key) {
			kept[key] = value
		}
	}
	return kept
}

func (c Cell) hasTag(tag string) bool {
	var tags []string
	return json.Unmarshal(c.Metadata["tags"], &tags) == nil && slices.Contains(tags, tag)
}

// An Output is a stream, a display or an error.
type Output struct {
	Data      map[string]Text `json:"data,omitempty"`
	Error     string          `json:"evalue,omitempty"`
	Metadata  json.RawMessage `json:"metadata,omitempty"`
	Name      string          `json:"name,omitempty"`
	Type      string          `json:"output_type"`
	Text      Text            `json:"text,omitempty"`
	Traceback []string        `json:"traceback,omitempty"`
}

// IsCode reports whether the cell is run.
func (c Cell) IsCode() bool { return c.Type == "code" }

// Text is a string, which Jupyter stores whole or as a list of lines.
type Text string

// UnmarshalJSON accepts both forms.
func (t *Text) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*string)(t))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*t = Text(strings.Join(lines, ""))
	return err
}

// MarshalJSON writes several lines as a list, which diffs well.
func (t Text) MarshalJSON() ([]byte, error) {
	lines := slices.Collect(strings.Lines(string(t)))
	if len(lines) <= 1 {
		return encode(string(t))
	}
	return encode(lines)
}

// Read reads the notebook at path.
func Read(path string) (Notebook, error) {
	var nb Notebook
	data, err := os.ReadFile(path)
	if err != nil {
		return nb, err
	}
	if err := json.Unmarshal(data, &nb); err != nil {
		return nb, fmt.Errorf("%s is not a notebook: %w", path, err)
	}
	for i, c := range nb.Cells {
		if c.ID == "" { // before nbformat 4.5, cells had none
			nb.Cells[i].ID = fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, i, c.Source)))
		}
	}
	return nb, nil
}

const (
	kernelspec   = `{"display_name": "Go (gonb)", "language": "go", "name": "gonb"}`
	languageInfo = `{"file_extension": ".go", "mimetype": "text/x-go", "name": "go"}`
)

// Encode returns the notebook's file, with its code cells numbered from 1.
func (nb Notebook) Encode() ([]byte, error) {
	cells, count := slices.Clone(nb.Cells), 0
	for i := range cells {
		c := &cells[i]
		c.Metadata = c.Metadata.lasting()
		if c.IsCode() {
			count++
			c.Count = count
			c.Outputs = append([]Output{}, c.Outputs...) // the format wants the list even when empty
		}
	}
	metadata := nb.Metadata.lasting()
	metadata["kernelspec"] = json.RawMessage(kernelspec)
	metadata["language_info"] = json.RawMessage(languageInfo)
	return encode(map[string]any{"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})
}

// Write saves the notebook, whole or not at all.
func (nb Notebook) Write(path string) error {
	data, err := nb.Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func encode(v any) ([]byte, error) {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", " ")
	err := e.Encode(v)
	return b.Bytes(), err
}
