package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/internal/smallboard"
	"csp4sdg/solver"
)

// Worlds returns a panel that lays out every world of a small board as a column of cards, one for each
// player, under a bar for its probability. Worlds that are not feasible are pale. Every posterior
// of one board has its worlds in the same places, grouped by who is evil.
func Worlds(title string, p *solver.Posterior) Panel { return worlds{title, p} }

// Stack returns a figure of wide, low panels, one under another, as suits [Worlds].
func Stack(panels ...Panel) *Figure {
	return &Figure{Name: "worlds", Panels: panels, Columns: 1, Width: 7, PanelHeight: 1.5}
}

type worlds struct {
	title string
	*solver.Posterior
}

func (w worlds) scene() (*scene, error) {
	all, err := smallboard.Worlds(w.Posterior)
	if err != nil {
		return nil, err
	}
	upwards := slices.Clone(w.Board.Players)
	slices.Reverse(upwards)
	s := &scene{
		title: strings.TrimPrefix(fmt.Sprintf("%s: %s of %d worlds", w.title, w.Feasible(), len(all)), ": "),
		note:  "Each column is a world, and the names below say who is evil in it. Pale worlds are ruled out. Bars give probability.",
		x:     categorical("", nil),
		y:     categorical("", upwards),

		bandOpacity: 0.16,
	}
	for _, role := range w.Board.Roles {
		s.series = append(s.series, role.Name)
	}
	s.series = append(s.series, "probability")

	const height = 2.4 // of the tallest bar, in cards
	floor := float64(len(upwards)) - 0.4
	tallest := slices.MaxFunc(all, func(a, b smallboard.World) int { return cmp.Compare(a.Probability, b.Probability) }).Probability
	s.y.ticks = append(s.y.ticks, Tick{floor + height, fmt.Sprintf("%.3f", tallest)})
	s.y.high = floor + height

	x, first := 0.0, 0.0
	for i, d := range all {
		kind, tip := band, ""
		if d.Feasible {
			kind, tip = bar, w.describe(d)
			s.add(bar, "probability", tip, rectangle(x-0.3, x+0.3, floor, floor+height*d.Probability/tallest)...)
		}
		for seat, role := range d.Roles {
			y := float64(len(upwards) - 1 - seat)
			s.add(kind, s.series[role], tip, rectangle(x-0.43, x+0.43, y-0.44, y+0.44)...)
		}
		s.x.high = x + 1
		if i+1 == len(all) || all[i+1].Evil != d.Evil {
			s.x.ticks = append(s.x.ticks, Tick{(first + x) / 2, strings.Join(w.Board.Names(d.Evil), ", ")})
			x++
			first = x + 1
		}
		x++
	}
	s.x.low = -1
	return s, nil
}

func (w worlds) describe(d smallboard.World) string {
	var b strings.Builder
	for seat, role := range d.Roles {
		fmt.Fprintf(&b, "%s: %s\n", w.Board.Players[seat], w.Board.Roles[role].Name)
	}
	return b.String() + "probability " + number(d.Probability)
}
