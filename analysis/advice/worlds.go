package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/solver"
)

// Worlds returns the n likeliest worlds, or all if n is 0. A row stands for every deal that differs
// only in roles that no clue tells apart, and has the probability of all of them.
func (p *Position) Worlds(n int) *table.Table {
	type ranked struct {
		solver.World
		probability float64
	}
	var best []ranked
	keep := func() {
		slices.SortStableFunc(best, func(a, b ranked) int { return cmp.Compare(rounded(b.probability), rounded(a.probability)) })
		best = first(best, n)
	}
	all := 0
	for w, probability := range p.posterior.Worlds() {
		if best, all = append(best, ranked{w, probability}), all+1; n > 0 && len(best)/4 > n {
			keep()
		}
	}
	keep()

	b := p.record.Board
	t := p.newTable("worlds", "The likeliest worlds", "probability", "evil", "good")
	rest := 1.0
	for _, w := range best {
		t.Add(w.probability, cast(b, w.World, w.Evil()), cast(b, w.World, b.Everyone()&^w.Evil()))
		rest -= w.probability
	}
	if left := all - len(best); left > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s, with %.3f in all.", count(left, "more world"), max(0, rest)))
	}
	return t
}

// cast returns the players at seats, each with their role if w settles it.
func cast(b *solver.Board, w solver.World, seats solver.Seats) string {
	var players []string
	for seat := range seats.All() {
		player := b.Players[seat]
		for r, role := range b.Roles {
			if w.Share(seat, r) == 1 {
				player += " (" + role.Name + ")"
			}
		}
		players = append(players, player)
	}
	return strings.Join(players, ", ")
}

// A split is a way to divide the table into good and evil.
type split struct {
	evil        solver.Seats
	probability float64
}

// splits returns the posterior over who is evil.
func (p *Position) splits() []split {
	var splits []split
	index := map[solver.Seats]int{}
	for w, probability := range p.posterior.Worlds() {
		i, known := index[w.Evil()]
		if !known {
			i, splits = len(splits), append(splits, split{evil: w.Evil()})
			index[w.Evil()] = i
		}
		splits[i].probability += probability
	}
	return splits
}
