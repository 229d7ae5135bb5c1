package figures

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"csp4sdg/internal/palette"
)

// A HeatMap is a panel of coloured cells, with their values written in where there is room.
type HeatMap struct {
	Title    string
	X, Y     string // what the columns and the rows are
	Label    string // what the values are
	Decimals int    // 2 if 0

	// The colours run from Min to Max, or from 0 to 1 if those are equal, and further if a value does.
	// With Fit they run from the least value to the greatest instead.
	Min, Max float64
	Fit      bool

	columns, rows []string
	cells         []cell
	outlined      [][2]string
}

type cell struct {
	column, row int
	value       float64
}

// Add sets a cell. Columns run from the left and rows from the top, in order of first appearance.
func (h *HeatMap) Add(column, row string, value float64) {
	h.cells = append(h.cells, cell{place(&h.columns, column), place(&h.rows, row), value})
}

// Outline draws a frame around a cell, such as a grid's winner or a player's true role.
func (h *HeatMap) Outline(column, row string) {
	h.outlined = append(h.outlined, [2]string{column, row})
}

// heat is a heat map with its colour scale settled.
type heat struct {
	*HeatMap
	extent
}

func (h *HeatMap) scene() (*scene, error) {
	m := &heat{HeatMap: h}
	for _, c := range h.cells {
		m.cover(c.value)
	}
	if h.Min != h.Max && !h.Fit {
		m.cover(h.Min, h.Max)
	} else if !h.Fit {
		m.cover(0, 1)
	}
	if m.flat() {
		m.cover(0, 1)
	}
	upwards := slices.Clone(h.rows)
	slices.Reverse(upwards)
	return &scene{title: h.Title, x: categorical(h.X, h.columns), y: categorical(h.Y, upwards), heat: m}, nil
}

// position is the cell's place on the scales, whose rows run upwards.
func (m *heat) position(c cell) (x, y float64) {
	return float64(c.column), float64(len(m.rows) - 1 - c.row)
}

// colours returns a cell's fill, and the ink that reads on it.
func (m *heat) colours(c cell) (fill, ink color.NRGBA) {
	share := (c.value - m.low) / (m.high - m.low)
	if share > 0.6 {
		return palette.Shade(share), palette.Black
	}
	return palette.Shade(share), palette.White
}

func (m *heat) text(c cell) string {
	if math.IsInf(c.value, 0) {
		return number(c.value)
	}
	return strconv.FormatFloat(c.value, 'f', cmp.Or(m.Decimals, 2), 64)
}

func (m *heat) isOutlined(c cell) bool {
	return slices.Contains(m.outlined, [2]string{m.columns[c.column], m.rows[c.row]})
}
