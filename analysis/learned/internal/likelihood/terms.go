// Package likelihood sums the learned model's weights over worlds: as terms for the solver (terms.go),
// and all at once on a lattice for scoring a corpus (marginals.go) and for fitting (loss.go).
package likelihood

import (
	"slices"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// Terms returns the likelihood of a game's events under some weights, as the terms that each round
// adds: one for each fact about an event that has a weight and can hold, and those that are stated.
func Terms(g *features.Game, weights []float64) [][]solver.Term {
	rounds := g.Stated().Terms()
	facts := map[*features.Topic][]fact{}
	for _, topic := range g.Family.Topics {
		facts[topic] = possibleFacts(g, topic)
	}
	for t, events := range g.Events {
		most := 0
		for i := range events {
			most += len(facts[events[i].Topic])
		}
		rounds[t] = slices.Grow(rounds[t], most)
		for i := range events {
			e := &events[i]
			w, _ := e.Weigh(weights)
			for _, f := range facts[e.Topic] {
				term := f.Term
				term.Actor = e.Actor
				term.Team = e.Groups[e.Topic.Facts[f.index].Among]
				term.Log = w[f.index]
				if term.Log != 0 && term.Team.Len() >= term.Least {
					rounds[t] = append(rounds[t], term)
				}
			}
		}
	}
	return rounds
}

// A fact is the part of a term that is the same for every event.
type fact struct {
	solver.Term
	index int // among its topic's facts
}

// possibleFacts returns those of a topic's facts for which the board has the cards.
func possibleFacts(g *features.Game, topic *features.Topic) (facts []fact) {
	for i, f := range topic.Facts {
		if (f.Actor == features.Anyone || g.Counts.Count(f.Actor) > 0) && g.Counts.Count(f.Holders) >= f.Least {
			facts = append(facts, fact{solver.Term{ActorRoles: g.RolesOf(f.Actor), Roles: g.RolesOf(f.Holders), Least: f.Least}, i})
		}
	}
	return facts
}
