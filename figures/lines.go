package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis/stats"
)

// Lines is a panel of curves, each with the band of its intervals.
type Lines struct {
	Title      string
	X, Y       Axis
	References []Reference
	Scatter    bool    // points alone, each with its interval
	Dodge      float64 // how far apart along X to draw the series, so that those which coincide all show

	// Focus, if not nil, names the series that are drawn bold and with their bands. The others are thin
	// and have their intervals only in tooltips, since many bands that overlap can't be told apart.
	Focus []string

	series []string
	points [][]sample
}

type sample struct {
	x float64
	stats.Estimate
}

// Add puts a point on a series, in any order. An estimate with only its Value has no band.
func (l *Lines) Add(series string, x float64, y stats.Estimate) {
	i := place(&l.series, series)
	if i == len(l.points) {
		l.points = append(l.points, nil)
	}
	l.points[i] = append(l.points[i], sample{x, y})
}

// mostMarkers keeps markers from burying a smooth curve.
const mostMarkers = 30

func (l *Lines) scene() (*scene, error) {
	s := &scene{title: l.Title, x: scale{Axis: l.X}, y: scale{Axis: l.Y}, series: l.series, focus: l.Focus}
	s.bandOpacity = min(0.13, 0.55/float64(len(l.series))) // many bands on top of each other must stay pale
	if l.Focus != nil {
		s.bandOpacity = min(0.15, 0.55/float64(len(l.Focus)))
	}
	var xs []float64
	for i, name := range l.series {
		samples := slices.Clone(l.points[i])
		slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.x, b.x) })
		var curve, shown, lower, upper []point
		closeBand := func() {
			slices.Reverse(upper)
			if len(lower) == 1 {
				s.add(whisker, name, "", lower[0], upper[0])
			} else if len(lower) > 1 {
				s.add(band, name, "", append(lower, upper...)...)
			}
			lower, upper = nil, nil
		}
		for _, at := range samples {
			x := s.x.at(at.x) + l.Dodge*(float64(i)-float64(len(l.series)-1)/2)
			if !finite(x) {
				return nil, fmt.Errorf("series %q: x = %v has no place on the axis; choose one and label it with a Tick", name, at.x)
			}
			s.x.data.cover(x)
			xs = append(xs, at.x)
			p := s.pointAt(x, at.Value, describe(name, l.where(at.x), at.Estimate))
			if p.off != "" || finite(p.y) && (l.Scatter || len(samples) <= mostMarkers) {
				shown = append(shown, p)
			}
			if p.off != "" {
				p.y = math.NaN()
			}
			curve = append(curve, p)
			if s.weight(name) < 1 {
				continue
			}
			if hasInterval(at.Estimate) {
				lower = append(lower, point{x: x, y: s.y.at(at.Low)})
				upper = append(upper, point{x: x, y: s.y.at(at.High)})
			} else if at.Low == at.Value && at.High == at.Value && finite(p.y) {
				lower = append(lower, p)
				upper = append(upper, p)
			} else {
				closeBand()
			}
			if l.Scatter {
				closeBand()
			}
		}
		closeBand()
		if !l.Scatter {
			s.add(line, name, "", curve...)
		}
		s.add(markers, name, "", shown...)
	}
	if l.X.Ticks == nil && !l.Scatter {
		s.x.Ticks = ticksAt(xs, &s.x)
	}
	s.addReferences(l.References)
	return s, nil
}

// where names a value of x in a tooltip.
func (l *Lines) where(x float64) string {
	label := number(x)
	for _, t := range l.X.Ticks {
		if t.Value == x && t.Label != "" {
			label, _, _ = strings.Cut(t.Label, "\n")
		}
	}
	return strings.TrimSpace(l.X.Label + " " + label)
}

// ticksAt puts the ticks under the points, if those are few and well apart.
func ticksAt(xs []float64, s *scale) []Tick {
	slices.Sort(xs)
	var ticks []Tick
	for i, x := range slices.Compact(xs) {
		if i > 0 && s.at(x)-s.at(ticks[i-1].Value) < (s.data.high-s.data.low)/10.5 || len(number(x)) > 5 {
			return nil
		}
		ticks = append(ticks, Tick{Value: x})
	}
	return ticks
}
