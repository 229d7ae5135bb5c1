package learned

import (
	"slices"

	"csp4sdg/solver"
)

// factorOf returns the likelihood of a game's events under some weights.
func factorOf(g *game, weights []float64) solver.Factor {
	logScore := byTables(g, weights)
	if logScore == nil {
		logScore = byTerms(g, weights)
	}
	dealer, stated := g.dealer(), g.stated()
	return solver.Factor{Roles: slices.Concat(dealer.roles, stated.roles()), Log: func(round int, w solver.World) float64 {
		round = min(round, len(g.events)-1)
		if round < 0 {
			return 0
		}
		return logScore(round, dealer.deal(w)) + stated.log(round, w)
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
	actor, holders kinds
	terms          []term
}

// byTerms returns the log score of a world after a round, as package learned defines it: the sum of
// the weights of the facts that hold. It serves a board of any size.
func byTerms(g *game, weights []float64) func(round int, d deal) float64 {
	rounds := make([][]termList, len(g.events))
	for t, events := range g.events {
		for i := range events {
			w, _ := events[i].weigh(weights)
			for j, f := range events[i].topic.facts {
				rounds[t] = addTerm(rounds[t], &f, &events[i], w[j])
			}
		}
	}
	return func(round int, d deal) (sum float64) {
		for _, lists := range rounds[:round+1] {
			for _, list := range lists {
				actors, holders := d.seats(list.actor), d.seats(list.holders)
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
func addTerm(lists []termList, f *fact, e *observation, weight float64) []termList {
	t := term{group: e.groups[f.among], least: f.least, weight: weight}
	if f.actor != anyone {
		t.actor = seat(e.actor)
	}
	if weight == 0 || t.group.Len() < t.least {
		return lists
	}
	i := slices.IndexFunc(lists, func(l termList) bool { return l.actor == f.actor && l.holders == f.holders })
	if i < 0 {
		i = len(lists)
		lists = append(lists, termList{actor: f.actor, holders: f.holders})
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
func byTables(g *game, weights []float64) func(round int, d deal) float64 {
	l := layoutOf(g.boardKey)
	if l == nil || l.cells*len(g.events) > 16*maxCells {
		return nil
	}
	cells, pairs := make([]float64, l.cells*len(g.events)), make([]float64, l.pairs)
	after := func(round int) []float64 { return cells[round*l.cells:][:l.cells] }
	for t, events := range g.events {
		if t > 0 {
			copy(after(t), after(t-1))
		}
		l.addEvents(after(t), pairs, events, weights)
	}
	return func(round int, d deal) float64 { return l.sum(after(round), &d) }
}
