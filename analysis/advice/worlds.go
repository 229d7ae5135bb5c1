package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/label"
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
		t.Add(r.Probability, p.cast(r.world, r.Evil), p.cast(r.world, b.Everyone()&^r.Evil))
		rest -= r.Probability
	}
	if left := all - len(best); left > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s, with %.3f in all.", narrate.Count(left, "more world"), max(0, rest)))
	}
	return t
}

// cast returns the players at seats, each with their role if there is a w and it settles that.
// People are also told who is dead.
func (p *Position) cast(w *solver.World, seats solver.Seats) table.Cell {
	b, dead := p.record.Board, p.record.Dead()
	var plain, marked []string
	for seat := range seats.All() {
		var roles []string
		for r, role := range b.Roles {
			if w != nil && w.Share(seat, r) == 1 {
				roles = append(roles, role.Name)
			}
		}
		plain = append(plain, label.Player(b.Players[seat], false, roles...))
		marked = append(marked, label.Player(b.Players[seat], dead.Has(seat), roles...))
	}
	return table.Labelled(strings.Join(plain, ", "), strings.Join(marked, ", "))
}

// Moves returns how each player's side and likeliest role changed from before, a position on the
// same board, to p: after [Position.Assume], say, or after another round.
func (p *Position) Moves(before *Position) *table.Table {
	title := "What changed"
	if len(p.assumed) > 0 {
		title = "What if " + narrate.List(p.assumed)
	}
	t := p.newTable("moves", title, "player", "evil_before", "evil_after", "role", "role_before", "role_after")
	for i, heading := range []string{"before", "after", "role", "before", "after"} {
		t.Columns[i+1].Label, t.Columns[i+1].Group = heading, "likeliest role now"
	}
	t.Columns[1].Group, t.Columns[2].Group = "P(evil)", "P(evil)"
	b := p.record.Board
	dead := p.record.Dead()
	was := before.posterior
	is := p.posterior
	for seat, player := range b.Players {
		role := b.Roles[likeliest(is.Marginals[seat])].Name
		t.Add(table.Labelled(player, label.Player(player, dead.Has(seat))), was.Of(player, solver.Evil), is.Of(player, solver.Evil), role, was.Of(player, role), is.Of(player, role))
	}
	return t
}
