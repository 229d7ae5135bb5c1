package figures

import (
	"csp4sdg/analysis/stats"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// Marginals returns a heat map of the probability that each player has each role.
func Marginals(title string, p *solver.Posterior) *HeatMap {
	panel := &HeatMap{Title: title, Label: "probability"}
	for seat, player := range p.Board.Players {
		for r, role := range p.Board.Roles {
			panel.Add(role.Name, player, p.Marginals[seat][r])
		}
	}
	return panel
}

// Timeline returns a curve for each player: the probability of being in set, which is [solver.Evil],
// [solver.Good] or a role. The first posterior is drawn at round first, which is 0 for a prior.
func Timeline(title, set string, first int, rounds []*solver.Posterior) *Lines {
	panel := &Lines{Title: title, X: Axis{Label: "round"}, Y: Axis{Label: "probability of " + set, Max: 1}}
	for i, p := range rounds {
		round := float64(first + i)
		panel.X.Ticks = append(panel.X.Ticks, Tick{Value: round})
		for _, player := range p.Board.Players {
			panel.Add(player, round, stats.Estimate{Value: p.Of(player, set)})
		}
	}
	return panel
}

// Marked returns p with the names of the dead marked, for [Marginals] or [Timeline] to draw.
func Marked(p *solver.Posterior, dead solver.Seats) *solver.Posterior {
	board := *p.Board
	board.Players = nil
	for seat, player := range p.Board.Players {
		board.Players = append(board.Players, label.Player(player, dead.Has(seat)))
	}
	marked := *p
	marked.Board = &board
	return &marked
}
