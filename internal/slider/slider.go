// Package slider holds the stops of the sliders for λ and wA, in the explorer and on the page.
package slider

import (
	"math"
	"slices"
	"strconv"

	"csp4sdg/solver"
)

// A Slider has a value and a label for each stop. It starts at the paper's value.
type Slider struct {
	Values []float64 `json:"-"`
	Stops  []string  `json:"stops"`
	Start  int       `json:"start"`
}

// The two sliders.
var (
	Lambda = of(solver.Paper(solver.HypIG).Lambda, []float64{0, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100})
	WA     = of(solver.Paper(solver.HypIG).AssertionWeight, []float64{1, 2, 4, 10, 100, 1e3, 1e4, 1e6, math.Inf(1)})
)

func of(start float64, values []float64) Slider {
	s := Slider{Values: values, Start: slices.Index(values, start)}
	for _, value := range values {
		text := strconv.FormatFloat(value, 'f', -1, 64)
		if math.IsInf(value, 1) {
			text = "∞"
		}
		s.Stops = append(s.Stops, text)
	}
	return s
}
