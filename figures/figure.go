// Package figures draws finished numbers: for print as PNG, SVG and PDF (gonum/plot), and for the
// browser with tooltips and series that toggle (go-echarts).
//
// A Figure is a grid of panels: Lines, Bars, Boxes or a HeatMap. A series named after a method has that
// method's colour in every figure. NaN leaves a gap, and an infinite value is marked at the panel's edge.
// The same figure always gives the same bytes.
package figures

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/palette"
)

// A Figure is one or more panels under a title, with one legend.
type Figure struct {
	Name      string // short and fit for a file name
	Title     string
	Notes     []string
	Simulated bool // the numbers come from simulated games, and every format says so
	Panels    []Panel

	Columns     int     // panels a row; if 0, up to three, or two for four panels
	ShareY      bool    // give all panels, heat maps aside, the same range of values
	Width       float64 // in inches; if 0, 7 (two columns of a paper), or 5 for one panel
	PanelHeight float64 // in inches; 2.5 if 0, and more if a panel needs it to name its rows

	bare bool // the panels' own notes are left out too
}

// A Panel is a *Lines, *Bars, *Boxes or *HeatMap.
type Panel interface {
	scene() (*scene, error)
}

// New returns a figure of the panels, which may still be added to.
func New(name, title string, panels ...Panel) *Figure {
	return &Figure{Name: name, Title: title, Panels: panels}
}

// A Format is a way of writing a figure, and its file extension.
type Format string

// The formats. PNG has 200 dots an inch, and HTML is the interactive figure as a whole page.
const (
	PNG  Format = "png"
	SVG  Format = "svg"
	PDF  Format = "pdf"
	HTML Format = "html"
)

// Ext returns the format's file extension, dot included.
func (f Format) Ext() string { return "." + string(f) }

// Write writes the figure in a format.
func (f *Figure) Write(w io.Writer, format Format) error {
	s, err := f.compose()
	if err != nil {
		return err
	}
	switch format {
	case PNG, SVG, PDF:
		return s.print(w, format)
	case HTML:
		return s.page(w)
	}
	return fmt.Errorf("unknown figure format %q: choose png, svg, pdf or html", format)
}

// Save writes the figure to a file, whole or not at all, in the format that its extension names.
func (f *Figure) Save(path string) error {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	return atomicfile.Stream(path, func(w io.Writer) error { return f.Write(w, format) })
}

// A composition is a figure with every default settled, ready for either way of drawing it.
type composition struct {
	Figure
	scenes []*scene
	legend []string // series, in order of first appearance
	styles map[string]palette.Style
}

func (f *Figure) compose() (*composition, error) {
	if f == nil {
		return nil, errors.New("there is no such figure")
	}
	if len(f.Panels) == 0 {
		return nil, fmt.Errorf("figure %s has no panels", f.Name)
	}
	s := &composition{Figure: *f}
	s.Notes = append([]string(nil), f.Notes...)
	var shared extent
	for i, panel := range f.Panels {
		sc, err := panel.scene()
		if err != nil {
			return nil, fmt.Errorf("figure %s, panel %d: %w", f.Name, i+1, err)
		}
		s.scenes = append(s.scenes, sc)
		for _, name := range sc.series {
			place(&s.legend, name)
		}
		if sc.note != "" && !f.bare {
			place(&s.Notes, sc.note)
		}
		if sc.y.data.some && sc.y.Log == s.scenes[0].y.Log {
			shared.cover(sc.y.data.low, sc.y.data.high)
		}
	}
	for _, sc := range s.scenes {
		if f.ShareY && !sc.y.categories && sc.y.Log == s.scenes[0].y.Log {
			sc.y.data = shared
		}
		sc.finish()
	}
	s.styles = palette.Styles(s.legend)

	width := 7.0
	if len(f.Panels) == 1 {
		width = 5
	}
	s.Columns = f.columns()
	s.Width = cmp.Or(f.Width, width)
	s.PanelHeight = cmp.Or(f.PanelHeight, defaultPanelHeight)
	if s.Columns < 0 || !(s.Width >= 1 && s.Width <= 50 && s.PanelHeight >= 1 && s.PanelHeight <= 50) {
		return nil, fmt.Errorf("figure %s: Columns must be positive, and Width and PanelHeight from 1 to 50 inches", f.Name)
	}
	for _, sc := range s.scenes {
		s.PanelHeight = max(s.PanelHeight, sc.leastHeight(s.Width/float64(s.Columns)))
	}
	return s, nil
}

const defaultPanelHeight = 2.5

func (f *Figure) columns() int {
	if len(f.Panels) == 4 {
		return cmp.Or(f.Columns, 2)
	}
	return cmp.Or(f.Columns, min(len(f.Panels), 3))
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
