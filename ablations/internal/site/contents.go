// Package site writes the pages of a folder of results. It reads only the folder's files, so a run of
// a few studies leaves the pages of all the others whole. The pages run no script and need no network.
package site

import (
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// Version is that of the format of [Contents].
const Version = 1

// Contents is what the pages show of one study. It is stored beside the study's tables.
type Contents struct {
	Version  int    `json:"version"`
	Study    string `json:"study"`
	Question string `json:"question"`
	Items    []Item `json:"items"`
	// Rows names the file of single games' scores, if there is one.
	Rows string `json:"rows,omitempty"`
	// Supplied says that the study scored a folder of constraints, and not those of the corpora.
	Supplied bool `json:"supplied,omitempty"`
}

// An Item is a table or a figure.
type Item struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Files []Link `json:"files"`

	Table template.HTML `json:"table,omitempty"`

	// A figure has a picture for a wide screen and one for a narrow screen, and notes to go under either.
	Wide   string `json:"wide,omitempty"`
	Narrow string `json:"narrow,omitempty"`
	Notes  string `json:"notes,omitempty"`
}

// foldedRows is how many rows a table may have before a study's page folds it away.
const foldedRows = 30

// RowCount is that of a table. Its text is escaped, so it can't pass for a row.
func (i Item) RowCount() int { return strings.Count(string(i.Table), `scope="row"`) }

// Long reports whether the item is a table that would push the others far down its page.
func (i Item) Long() bool { return i.RowCount() > foldedRows }

// Old reports whether the study was run by a release whose tables had no cue to scroll, nor the paper's names.
func (c *Contents) Old() bool {
	return slices.ContainsFunc(c.Items, func(i Item) bool { return i.Table != "" && !strings.Contains(string(i.Table), "<caption") })
}

// A Link leads to a file or a page of the folder.
type Link struct {
	Text string `json:"text"`
	File string `json:"file"`
}

// ContentsFile names the file that holds a study's contents.
func ContentsFile(study string) string { return study + "-contents.json" }

func parseContents(name string, data []byte) (*Contents, error) {
	var c Contents
	if err := json.Unmarshal(data, &c); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if c.Version > Version {
		return nil, fmt.Errorf("%s: version %d needs a newer csp4sdg", name, c.Version)
	}
	return &c, nil
}

// whose says which constraints the study scored.
func (c *Contents) whose() string {
	if c.Supplied {
		return "The paper's settings use only constraints that were supplied for this run."
	}
	return "Our chat constraints are model-labelled, since the authors' are not public."
}
