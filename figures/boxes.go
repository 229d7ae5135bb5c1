package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Boxes is a panel of categories, each with a box plot for every series and its games as points.
// A box spans the quartiles, and whiskers reach the last game within 1.5 times its height.
type Boxes struct {
	Title      string
	X          string // what the categories are
	Y          Axis
	References []Reference

	series, categories []string
	games              map[[2]int][]game // by series and category
}

type game struct {
	name  string
	value float64
}

// Add puts one game's value in the box of a series and category. Its name shows in a tooltip.
func (b *Boxes) Add(series, category, name string, value float64) {
	if b.games == nil {
		b.games = map[[2]int][]game{}
	}
	key := [2]int{place(&b.series, series), place(&b.categories, category)}
	if !math.IsNaN(value) {
		b.games[key] = append(b.games[key], game{name, value})
	}
}

// mostDots keeps a figure of thousands of games readable, and its files small.
const mostDots = 150

func (b *Boxes) scene() (*scene, error) {
	s := &scene{title: b.Title, x: categorical(b.X, b.categories), y: scale{Axis: b.Y}, series: b.series}
	for i, name := range b.series {
		for j, category := range b.categories {
			games := slices.Clone(b.games[[2]int{i, j}])
			slices.SortFunc(games, func(a, b game) int { return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.name, b.name)) })
			x, width := slot(j, i, len(b.series))

			var dots []point
			n := min(len(games), mostDots)
			for k := range n {
				g := games[k*(len(games)-1)/max(n-1, 1)]
				// Steps of the golden ratio spread neighbouring values apart, with no random numbers.
				_, jitter := math.Modf(0.5 + float64(k)*math.Phi)
				dots = append(dots, s.pointAt(x+0.6*width*(jitter-0.5), g.value, fmt.Sprintf("%s, %s\n%s: %s", name, category, g.name, number(g.value))))
			}
			if n < len(games) {
				s.note = fmt.Sprintf("Where a box has more than %d games, the points are %[1]d of them, evenly spaced by rank.", mostDots)
			}
			s.add(cloud, name, "", dots...)
			s.addBox(name, category, x, 0.42*width, slices.DeleteFunc(games, func(g game) bool { return !finite(g.value) }))
		}
	}
	s.addReferences(b.References)
	return s, nil
}

func (s *scene) addBox(series, category string, x, half float64, sorted []game) {
	if len(sorted) == 0 {
		return
	}
	first := quantile(sorted, 0.25)
	median := quantile(sorted, 0.5)
	third := quantile(sorted, 0.75)
	low, high := first, third
	reach := 1.5 * (third - first)
	for _, g := range sorted {
		if g.value >= first-reach && g.value <= third+reach {
			low, high = min(low, g.value), max(high, g.value)
		}
	}
	tip := fmt.Sprintf("%s, %s\nmedian %s\nquartiles %s to %s\nn = %d", series, category, number(median), number(first), number(third), len(sorted))
	s.add(box, series, tip, rectangle(x-half, x+half, s.y.at(first), s.y.at(third))...)
	s.add(whisker, series, "", point{x: x - half, y: s.y.at(median)}, point{x: x + half, y: s.y.at(median)})
	s.add(whisker, series, "", point{x: x, y: s.y.at(low)}, point{x: x, y: s.y.at(first)})
	s.add(whisker, series, "", point{x: x, y: s.y.at(third)}, point{x: x, y: s.y.at(high)})
}

// quantile interpolates as R, NumPy and matplotlib do by default. Neither of gonum's rules gives the usual median.
func quantile(sorted []game, p float64) float64 {
	whole, part := math.Modf(p * float64(len(sorted)-1))
	below, above := sorted[int(whole)].value, sorted[min(int(whole)+1, len(sorted)-1)].value
	return below + part*(above-below)
}
