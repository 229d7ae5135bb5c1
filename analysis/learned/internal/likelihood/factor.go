// Package likelihood sums the learned model's weights over worlds: one world at a time for the solver
// (factor.go), and all at once on a lattice for scoring a corpus (marginals.go) and for fitting (loss.go).
package likelihood

import (
	"slices"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// FactorOf returns the likelihood of a game's events under some weights.
func FactorOf(g *features.Game, weights []float64) solver.Factor {
	logScore := byTables(g, weights)
	if logScore == nil {
		logScore = byTerms(g, weights)
	}
	dealer, stated := g.Dealer(), g.Stated()
	return solver.Factor{Roles: slices.Concat(dealer.Roles, stated.Roles()), Log: func(round int, w solver.World) float64 {
		round = min(round, len(g.Events)-1)
		if round < 0 {
			return 0
		}
		return logScore(round, dealer.Deal(w)) + stated.Log(round, w)
	}}
}

// A term is a fact about an event, with its weight w(e, f).
type term struct {
	actor, group solver.Seats
	least        int
	weight       float64
}

// A termList holds the terms that ask about the same kinds of role.
type termList struct {
	actor, holders features.Kinds
	terms          []term
}

// byTerms returns the log score of a world after a round, as package learned defines it: the sum of
// the weights of the facts that hold. It serves a board of any size.
func byTerms(g *features.Game, weights []float64) func(round int, d features.Deal) float64 {
	rounds := make([][]termList, len(g.Events))
	for t, events := range g.Events {
		for i := range events {
			w, _ := events[i].Weigh(weights)
			for j, f := range events[i].Topic.Facts {
				rounds[t] = addTerm(rounds[t], &f, &events[i], w[j])
			}
		}
	}
	return func(round int, d features.Deal) (sum float64) {
		for _, lists := range rounds[:round+1] {
			for _, list := range lists {
				actors, holders := d.Seats(list.actor), d.Seats(list.holders)
				for _, t := range list.terms {
					if t.actor&actors == t.actor && (t.group&holders).Len() >= t.least {
						sum += t.weight
					}
				}
			}
		}
		return sum
	}
}

// addTerm adds a fact about an event to lists, or its weight to an equal term.
func addTerm(lists []termList, f *features.Fact, e *features.Observation, weight float64) []termList {
	t := term{group: e.Groups[f.Among], least: f.Least, weight: weight}
	if f.Actor != features.Anyone {
		t.actor = features.Seat(e.Actor)
	}
	if weight == 0 || t.group.Len() < t.least {
		return lists
	}
	i := slices.IndexFunc(lists, func(l termList) bool { return l.actor == f.Actor && l.holders == f.Holders })
	if i < 0 {
		i = len(lists)
		lists = append(lists, termList{actor: f.Actor, holders: f.Holders})
	}
	for j, u := range lists[i].terms {
		if u.actor == t.actor && u.group == t.group && u.least == t.least {
			lists[i].terms[j].weight += weight
			return lists
		}
	}
	lists[i].terms = append(lists[i].terms, t)
	return lists
}

// byTables returns the same function as byTerms, at a cost for each world that does not grow with
// the events. It returns nil if the tables would be too large. BenchmarkLogScore shows what they save.
func byTables(g *features.Game, weights []float64) func(round int, d features.Deal) float64 {
	l := layoutOf(g.BoardKey)
	if l == nil || l.cells*len(g.Events) > 16*maxCells {
		return nil
	}
	cells, pairs := make([]float64, l.cells*len(g.Events)), make([]float64, l.pairs)
	after := func(round int) []float64 { return cells[round*l.cells:][:l.cells] }
	for t, events := range g.Events {
		if t > 0 {
			copy(after(t), after(t-1))
		}
		l.addEvents(after(t), pairs, events, weights)
	}
	return func(round int, d features.Deal) float64 { return l.sum(after(round), &d) }
}
