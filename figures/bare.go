package figures

import (
	"cmp"
	"strings"
)

// Widths in inches that common two-column styles have room for: one column, and both.
const (
	ColumnWidth = 3.15
	TextWidth   = 6.45
)

// Sizes in inches that a figure in a paper keeps to, where its number of panels allows.
const (
	narrowestPanel = 2.0
	lowestPanel    = 1.5
	tallestPanels  = 6.6 // leaves a page room for the legend and a caption
)

// Bare returns a copy for a paper: of the given width in inches, with its panels rearranged to suit
// and its type no smaller, and with no title or notes. [Figure.Caption] has those. The stamp of
// simulated games stays.
func (f *Figure) Bare(width float64) *Figure {
	if f == nil {
		return nil
	}
	bare := *f
	bare.Title = ""
	bare.Notes = nil
	bare.bare = true
	bare.Width = width
	bare.Columns = max(1, min(f.columns(), int(width/narrowestPanel)))
	rows := max(1, (len(f.Panels)+bare.Columns-1)/bare.Columns)
	height := cmp.Or(f.PanelHeight, min(defaultPanelHeight, max(2.1, 0.7*width/float64(bare.Columns))))
	bare.PanelHeight = min(height, max(tallestPanels/float64(rows), lowestPanel))
	return &bare
}

// Caption returns the title and all notes as plain text.
func (f *Figure) Caption() string {
	s, err := f.compose()
	if err != nil {
		return "" // Write reports it.
	}
	title := strings.TrimSpace(s.Title)
	if title != "" && !strings.ContainsAny(title[len(title)-1:], ".?!") {
		title += "."
	}
	return strings.TrimSpace(title + " " + strings.Join(s.Notes, " "))
}
