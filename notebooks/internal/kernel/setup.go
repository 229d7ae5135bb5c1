package kernel

import (
	"slices"

	"csp4sdg/notebooks/internal/batch"
	"csp4sdg/notebooks/internal/ipynb"
)

const openingID = "csp4sdg-opening"

// setup knows which of a notebook's setup cells the kernel has had.
type setup struct {
	path string          // of the notebook
	ran  map[string]bool // by the cell's ID
}

// before returns what is yet to be run before a cell: the opening, and the setup cells above it as they
// were last saved. A cell that is not saved counts as the last.
//
// Only cells that merely declare are run unasked, since any other might take long, cost money or write files.
func (s setup) before(id string) []ipynb.Cell {
	cells := []ipynb.Cell{{ID: openingID, Source: ipynb.Opening}}
	saved, _ := ipynb.Read(s.path) // A console has no file, and a new notebook no cells.
	for i, c := range saved.Code() {
		if c.ID == id {
			break
		}
		if (i == 0 || c.IsSetup()) && batch.OnlyDeclares(c.Source) {
			cells = append(cells, c)
		}
	}
	return slices.DeleteFunc(cells, func(c ipynb.Cell) bool { return s.ran[c.ID] })
}
