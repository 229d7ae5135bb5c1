package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/solver"
)

// maxWorlds is as many columns as fit across a page.
const maxWorlds = 360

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

// A deal is a world spelled out: the index of each seat's role.
type deal struct {
	roles       []int
	evil        solver.Seats
	feasible    bool
	probability float64
}

func (w worlds) scene() (*scene, error) {
	all := deals(w.Board)
	if len(all) > maxWorlds {
		return nil, fmt.Errorf("a board of more than %d worlds is too large to lay out", maxWorlds)
	}
	w.weigh(all)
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
	tallest := slices.MaxFunc(all, func(a, b deal) int { return cmp.Compare(a.probability, b.probability) }).probability
	s.y.ticks = append(s.y.ticks, Tick{floor + height, fmt.Sprintf("%.3f", tallest)})
	s.y.high = floor + height

	x, first := 0.0, 0.0
	for i, d := range all {
		kind, tip := band, ""
		if d.feasible {
			kind, tip = bar, w.describe(d)
			s.add(bar, "probability", tip, rectangle(x-0.3, x+0.3, floor, floor+height*d.probability/tallest)...)
		}
		for seat, role := range d.roles {
			y := float64(len(upwards) - 1 - seat)
			s.add(kind, s.series[role], tip, rectangle(x-0.43, x+0.43, y-0.44, y+0.44)...)
		}
		s.x.high = x + 1
		if i+1 == len(all) || all[i+1].evil != d.evil {
			s.x.ticks = append(s.x.ticks, Tick{(first + x) / 2, strings.Join(w.Board.Names(d.evil), ", ")})
			x++
			first = x + 1
		}
		x++
	}
	s.x.low = -1
	return s, nil
}

// deals lists the worlds of a board, and stops once there are too many.
func deals(board *solver.Board) []deal {
	var all []deal
	var extend func(d deal)
	dealt := make([]int, len(board.Roles))
	extend = func(d deal) {
		seat := len(d.roles)
		if seat == len(board.Players) {
			all = append(all, d)
		}
		for r, role := range board.Roles {
			if dealt[r] < role.Count && len(all) <= maxWorlds {
				next := deal{roles: append(slices.Clip(d.roles), r), evil: d.evil}
				if role.Evil {
					next.evil |= solver.SeatsOf(seat)
				}
				dealt[r]++
				extend(next)
				dealt[r]--
			}
		}
	}
	extend(deal{})
	slices.SortStableFunc(all, func(a, b deal) int {
		return slices.Compare(slices.Collect(a.evil.All()), slices.Collect(b.evil.All()))
	})
	return all
}

// weigh shares the probability of each of the solver's worlds among the deals that it stands for.
func (w worlds) weigh(all []deal) {
	for world, probability := range w.Worlds() {
		var within []*deal
		for i, d := range all {
			matches := true
			for seat, role := range d.roles {
				matches = matches && world.Share(seat, role) > 0
			}
			if matches {
				within = append(within, &all[i])
			}
		}
		for _, d := range within {
			d.feasible, d.probability = true, probability/float64(len(within))
		}
	}
}

func (w worlds) describe(d deal) string {
	var b strings.Builder
	for seat, role := range d.roles {
		fmt.Fprintf(&b, "%s: %s\n", w.Board.Players[seat], w.Board.Roles[role].Name)
	}
	return b.String() + "probability " + number(d.probability)
}
