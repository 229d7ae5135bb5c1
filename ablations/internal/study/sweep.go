package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A Sweep is a table and a figure of scores as a parameter moves. A variant that is no point of the
// sweep, such as a given method, is drawn as a level line.
type Sweep struct {
	Name, Title string
	Notes       []string
	Axis        figures.Axis
	// Columns tell the points of one setting apart. Level holds their cells for a level line, if they are not empty.
	Columns []table.Column
	Level   []any
	Points  map[analysis.Variant]Point
	// Unlisted names the level lines that are drawn, but have no row in the table.
	Unlisted map[analysis.Variant]string
}

// A Point is a variant's place in a sweep.
type Point struct {
	Curve string
	X     float64
	Cells []any
}

// Vary gives the sweep a curve for each setting, over rising values on a logarithmic axis, and returns the method to score.
func (s *Sweep) Vary(settings []solver.Config, values []float64, set func(*solver.Config, float64), cell func(float64) any) analysis.CSP {
	var places []float64
	s.Axis, places = LogAxis(s.Axis.Label, values)
	s.Points = map[analysis.Variant]Point{}
	method := Vary(settings, values, set)
	for i, v := range method.Variants() {
		at := i % len(values)
		s.Points[v] = Point{label.Method(v.Method), places[at], []any{cell(values[at])}}
	}
	return method
}

// Curves returns the lines of each curve in each block.
func (s Sweep) Curves(lines Lines) []Lines {
	points := Where(lines, func(l Line) bool { return s.Points[l.Variant].Curve != "" })
	return Partition(points, func(l Line) [2]string { return [2]string{l.Title(), s.Points[l.Variant].Curve} })
}

// AddTo adds the table and the figure of some lines to a run's report.
func (s Sweep) AddTo(r Run, lines Lines) {
	notes := append([]string{IntervalNote}, s.Notes...)
	listed := Where(lines, func(l Line) bool { return s.Unlisted[l.Variant] == "" })
	Table{Name: s.Name, Title: s.Title, Notes: notes, Groups: Block, Columns: Means(s.keys()...)}.AddTo(r, listed)
	f := &figures.Figure{Name: s.Name, Title: s.Title, Notes: notes}
	for _, b := range Partition(lines, Line.Title) {
		f.Panels = append(f.Panels, s.panel(b, r.Shown()))
	}
	r.AddFigure(f, lines)
}

// keys returns the columns that name a line.
func (s Sweep) keys() []Column {
	columns := []Column{Named("setting", func(l Line) any {
		if _, ok := s.Points[l.Variant]; ok {
			return l.Method
		}
		return l.Variant
	})}
	level := Or(s.Level, make([]any, len(s.Columns))...)
	for i, head := range s.Columns {
		columns = append(columns, Headed(head, func(l Line) any { return Or(s.Points[l.Variant].Cells, level...)[i] }))
	}
	return columns
}

func (s Sweep) panel(block Lines, m analysis.Metric) *figures.Lines {
	panel := &figures.Lines{Title: fmt.Sprintf("%s, n = %d", block[0].Title(), len(block[0].Rows)), X: s.Axis, Y: figures.Axis{Label: m.Label()}}
	from, to := math.Inf(1), math.Inf(-1)
	for _, p := range s.Points {
		from = min(from, p.X)
		to = max(to, p.X)
	}
	for _, l := range block {
		if p, ok := s.Points[l.Variant]; ok {
			panel.Add(p.Curve, p.X, l.Estimate(m))
			continue
		}
		name := cmp.Or(s.Unlisted[l.Variant], l.Label())
		panel.Add(name, from, stats.Estimate{Value: l.Mean(m)})
		panel.Add(name, to, stats.Estimate{Value: l.Mean(m)})
	}
	return panel
}

// Distinct returns values in rising order, each once.
func Distinct(values []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// LogAxis returns an axis for rising values, and the place of each on it. Zero stands one step before
// the next value, and infinity one step after the last.
func LogAxis(title string, values []float64) (figures.Axis, []float64) {
	places := slices.Clone(values)
	last := len(values) - 1
	switch {
	case last == 0 && (values[0] <= 0 || math.IsInf(values[0], 1)):
		places[0] = 1
	case math.IsInf(values[last], 1):
		places[last] = 10 * values[last-1]
	case values[0] <= 0:
		places[0] = values[1] / max(2, math.Pow(values[last]/values[1], 1/float64(last)))
	}
	const mostTicks = 8
	every := (last + mostTicks) / mostTicks
	axis := figures.Axis{Label: title, Log: true}
	for i, value := range values {
		if i%every == 0 || math.IsInf(value, 1) {
			axis.Ticks = append(axis.Ticks, figures.Tick{Value: places[i], Label: WeightName(value)})
		}
	}
	return axis, places
}

// WeightName writes a weight briefly. An infinite one is "hard".
func WeightName(w float64) string {
	if math.IsInf(w, 1) {
		return "hard"
	}
	power := math.Round(math.Log10(w))
	if power >= 3 && w == math.Pow(10, power) {
		return fmt.Sprintf("1e%g", power)
	}
	return fmt.Sprint(w)
}
