package figures

import (
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis/stats"
)

// A scene is a panel as marks at positions on two scales. Print and browser draw the same scene.
type scene struct {
	title  string
	note   string // joins the figure's notes
	x, y   scale
	series []string
	marks  []mark
	heat   *heat // in place of marks
	turned bool  // categories run down the page

	bandOpacity float64
	focus       []string // as in Lines
}

// weight is the thickness of a series' line, as a multiple of the usual one.
func (s *scene) weight(series string) float64 {
	switch {
	case s.focus == nil:
		return 1
	case slices.Contains(s.focus, series):
		return 1.4
	}
	return 0.65
}

type mark struct {
	kind   markKind
	series string
	points []point
	tip    string // the tooltip of a box or bar, or the label of a reference
}

type markKind int

// Marks are drawn in this order.
const (
	band      markKind = iota // a pale polygon
	box                       // a pale polygon with an outline
	bar                       // a solid polygon
	reference                 // a labelled line across the panel
	line                      // through the points, broken at NaN
	cloud                     // small dots
	whisker                   // a thin dark line
	markers                   // the series' shape at each point
)

type point struct {
	x, y float64
	tip  string
	off  string // the value, where it is off the scale and so drawn at the edge
}

// A Reference is a dashed line across a panel, such as chance.
type Reference struct {
	Label string
	Value float64
}

func (s *scene) add(kind markKind, series, tip string, points ...point) {
	s.marks = append(s.marks, mark{kind, series, points, tip})
}

// addReferences draws to infinity, which finish cuts to the panel's edges.
func (s *scene) addReferences(references []Reference) {
	for _, r := range references {
		if y := s.y.at(r.Value); finite(y) {
			s.add(reference, "", r.Label, point{x: math.Inf(-1), y: y}, point{x: math.Inf(1), y: y})
		}
	}
}

// pointAt places a value, and remembers it if it can't be shown to scale.
func (s *scene) pointAt(x, value float64, tip string) point {
	p := point{x: x, y: s.y.at(value), tip: tip}
	if math.IsInf(p.y, 0) {
		p.off = number(value)
	}
	return p
}

// finish settles the scales, and brings what is infinite to the edges.
func (s *scene) finish() {
	s.x.finish()
	s.y.finish()
	slices.SortStableFunc(s.marks, func(a, b mark) int { return int(a.kind - b.kind) })
	for _, m := range s.marks {
		for i := range m.points {
			p := &m.points[i]
			p.x, p.y = min(max(p.x, s.x.low), s.x.high), min(max(p.y, s.y.low), s.y.high)
			if s.turned {
				p.x, p.y = p.y, s.x.low+s.x.high-p.x
			}
		}
	}
	if s.turned {
		s.x, s.y = s.y, s.x
		for i := range s.y.ticks {
			s.y.ticks[i].Value = s.y.low + s.y.high - s.y.ticks[i].Value
		}
	}
}

func rectangle(left, right, bottom, top float64) []point {
	return []point{{x: left, y: bottom}, {x: right, y: bottom}, {x: right, y: top}, {x: left, y: top}}
}

// place returns the index of a name in a list, to which it is added if new.
func place(list *[]string, name string) int {
	if i := slices.Index(*list, name); i >= 0 {
		return i
	}
	*list = append(*list, name)
	return len(*list) - 1
}

// slot returns the middle and the width of the i-th of n series' share of a category.
func slot(category, i, n int) (middle, width float64) {
	width = 0.8 / float64(n)
	return float64(category) - 0.4 + width*(float64(i)+0.5), width
}

func hasInterval(e stats.Estimate) bool { return finite(e.Value) && e.Low < e.High }

func describe(series, where string, e stats.Estimate) string {
	text := fmt.Sprintf("%s\n%s: %s", series, where, number(e.Value))
	if hasInterval(e) {
		text += fmt.Sprintf(" [%s, %s]", number(e.Low), number(e.High))
	}
	if e.N > 0 {
		text += fmt.Sprintf("\nn = %d", e.N)
	}
	return text
}
