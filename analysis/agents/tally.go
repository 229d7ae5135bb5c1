package agents

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/solver"
)

// A Tally counts each agent's wins. The zero Tally is ready to use.
type Tally struct {
	names  []string
	counts map[[2]string]count // by agent and side
}

type count struct{ games, wins int }

// Add counts a game once for each agent and side that it played, and once under "all".
func (t *Tally) Add(r Result) {
	winner, won := r.Standing().Winner, map[[2]string]bool{}
	for seat, name := range r.Agents {
		side := solver.Good
		if r.Evil().Has(seat) {
			side = solver.Evil
		}
		all := [2]string{name, analysis.All}
		won[[2]string{name, side}], won[all] = side == winner, won[all] || side == winner
		if !slices.Contains(t.names, name) {
			t.names = append(t.names, name)
		}
	}
	if t.counts == nil {
		t.counts = map[[2]string]count{}
	}
	for key, won := range won {
		c := t.counts[key]
		c.games++
		if won {
			c.wins++
		}
		t.counts[key] = c
	}
}

// Table returns the win rates, with agents in the order of their names.
func (t *Tally) Table() *table.Table {
	rates := table.New("play", "Games won", "agent", "side", "games", "wins", "win_rate", "low", "high")
	rates.Simulated = true
	rates.Columns[5].Label = "low" // and not the tier's weight
	rates.Notes = []string{"These are bots, and say nothing of how people play. low and high are a 95% Wilson interval.",
		"A game counts once for an agent and side. Under all, an agent that held seats on both sides has won it."}
	for _, name := range slices.Sorted(slices.Values(t.names)) {
		for _, side := range []string{solver.Good, solver.Evil, analysis.All} {
			if c := t.counts[[2]string{name, side}]; c.games > 0 {
				low, high := c.wilson()
				rates.Add(name, side, c.games, c.wins, float64(c.wins)/float64(c.games), low, high)
			}
		}
	}
	return rates
}

// wilson returns the 95% score interval of the win rate, which holds up at 0 and 1 as a bootstrap does not.
func (c count) wilson() (low, high float64) {
	n, wins, z := float64(c.games), float64(c.wins), distuv.UnitNormal.Quantile(0.975)
	middle, half := (wins+z*z/2)/(n+z*z), z*math.Sqrt(wins*(n-wins)/n+z*z/4)/(n+z*z)
	return max(0, middle-half), min(1, middle+half)
}
