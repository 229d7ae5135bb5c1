// Package smallboard spells out every world of a board that has few, for the figures and the page to draw.
package smallboard

import (
	"fmt"
	"slices"

	"csp4sdg/solver"
)

// maxWorlds is as many columns as fit across a page.
const maxWorlds = 360

// A World is one deal of the cards.
type World struct {
	// Roles holds the index of each seat's role.
	Roles       []int
	Evil        solver.Seats
	Feasible    bool
	Probability float64
}

// Worlds returns every world of p's board, feasible or not, grouped by who is evil. Their order depends on the board alone.
func Worlds(p *solver.Posterior) ([]World, error) {
	all := deals(p.Board)
	if len(all) > maxWorlds {
		return nil, fmt.Errorf("a board of more than %d worlds is too large to lay out", maxWorlds)
	}
	weigh(all, p)
	return all, nil
}

// deals lists the worlds of a board, and stops once there are too many.
func deals(board *solver.Board) []World {
	var all []World
	var extend func(w World)
	dealt := make([]int, len(board.Roles))
	extend = func(w World) {
		seat := len(w.Roles)
		if seat == len(board.Players) {
			all = append(all, w)
		}
		for r, role := range board.Roles {
			if dealt[r] < role.Count && len(all) <= maxWorlds {
				next := World{Roles: append(slices.Clip(w.Roles), r), Evil: w.Evil}
				if role.Evil {
					next.Evil |= solver.SeatsOf(seat)
				}
				dealt[r]++
				extend(next)
				dealt[r]--
			}
		}
	}
	extend(World{})
	slices.SortStableFunc(all, func(a, b World) int {
		return slices.Compare(slices.Collect(a.Evil.All()), slices.Collect(b.Evil.All()))
	})
	return all
}

// weigh shares the probability of each of the solver's worlds among the deals that it stands for.
func weigh(all []World, p *solver.Posterior) {
	for world, probability := range p.Worlds() {
		var within []*World
		for i, w := range all {
			matches := true
			for seat, role := range w.Roles {
				matches = matches && world.Share(seat, role) > 0
			}
			if matches {
				within = append(within, &all[i])
			}
		}
		for _, w := range within {
			w.Feasible = true
			w.Probability = probability / float64(len(within))
		}
	}
}
