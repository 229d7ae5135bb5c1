package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// Worlds returns the n likeliest worlds, or all if n is 0. A row stands for every deal that differs
// only in roles that no clue tells apart, and has the probability of all of them.
// A sample seldom draws one deal twice, so a sampled position's rows say only who is evil.
func (p *Position) Worlds(n int) *table.Table {
	b := p.record.Board
	type row struct {
		solver.Split
		world *solver.World
	}
	var best []row
	keep := func() {
		slices.SortStableFunc(best, func(a, b row) int {
			return cmp.Or(cmp.Compare(rounded(b.Probability), rounded(a.Probability)), cmp.Compare(a.Evil, b.Evil))
		})
		best = first(best, n)
	}
	all := 0
	add := func(r row) {
		best = append(best, r)
		all++
		if n > 0 && len(best)/4 > n { // There may be millions.
			keep()
		}
	}
	if p.posterior.Diagnostics == nil {
		for w, probability := range p.posterior.Worlds() {
			add(row{solver.Split{Evil: w.Evil(), Probability: probability}, new(w)})
		}
	} else {
		for _, s := range p.splits() {
			add(row{Split: s})
		}
	}
	keep()

	t := p.newTable("worlds", "The likeliest worlds", "probability", "evil", "good")
	rest := 1.0
	for _, r := range best {
		t.Add(r.Probability, cast(b, r.world, r.Evil), cast(b, r.world, b.Everyone()&^r.Evil))
		rest -= r.Probability
	}
	if left := all - len(best); left > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s, with %.3f in all.", narrate.Count(left, "more world"), max(0, rest)))
	}
	return t
}

// cast returns the players at seats, each with their role if there is a w and it settles that.
func cast(b *solver.Board, w *solver.World, seats solver.Seats) string {
	var players []string
	for seat := range seats.All() {
		player := b.Players[seat]
		for r, role := range b.Roles {
			if w != nil && w.Share(seat, r) == 1 {
				player += " (" + role.Name + ")"
			}
		}
		players = append(players, player)
	}
	return strings.Join(players, ", ")
}
