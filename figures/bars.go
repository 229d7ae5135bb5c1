package figures

import (
	"math"

	"csp4sdg/analysis/stats"
)

// Bars is a panel of categories, each with a bar and an interval for every series.
type Bars struct {
	Title      string
	X          string // what the categories are
	Y          Axis
	References []Reference
	Points     bool // points in place of bars, so that the axis need not reach zero
	Horizontal bool // categories run down the page, which suits long names

	series, categories []string
	entries            []entry
}

type entry struct {
	series, category int
	stats.Estimate
}

// Add gives a series its value in a category. Both are drawn in order of first appearance.
func (b *Bars) Add(series, category string, y stats.Estimate) {
	b.entries = append(b.entries, entry{place(&b.series, series), place(&b.categories, category), y})
}

func (b *Bars) scene() (*scene, error) {
	s := &scene{title: b.Title, x: categorical(b.X, b.categories), y: scale{Axis: b.Y}, series: b.series, turned: b.Horizontal}
	// Where each category has one series, as when bars are coloured by method, it needs no slots.
	slots, seen := 1, map[int]bool{}
	for _, e := range b.entries {
		if seen[e.category] {
			slots = len(b.series)
		}
		seen[e.category] = true
	}
	for _, e := range b.entries {
		name := b.series[e.series]
		x, width := slot(e.category, e.series%slots, slots)
		p := s.pointAt(x, e.Value, describe(name, b.categories[e.category], e.Estimate))
		switch {
		case math.IsNaN(p.y):
		case b.Points || p.off != "":
			s.add(markers, name, "", p)
		default:
			s.add(bar, name, p.tip, rectangle(x-0.46*width, x+0.46*width, s.y.at(0), p.y)...)
		}
		if hasInterval(e.Estimate) {
			s.add(whisker, name, "", point{x: x, y: s.y.at(e.Low)}, point{x: x, y: s.y.at(e.High)})
		}
	}
	s.addReferences(b.References)
	return s, nil
}
