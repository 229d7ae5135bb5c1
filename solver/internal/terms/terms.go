// Package terms sums a log-linear factor over deals, for package solver.
//
// [Compile] sorts the terms into a [Table] by the seats that they depend on: one, two or more.
// A [Scorer] then gives the sum for a deal, or the change in it when two seats swap roles.
package terms

import (
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A Term adds Log to the sum if Actor has one of ActorRoles, and at least Least of Team have one of
// Roles. With no ActorRoles, the actor does not matter.
type Term struct {
	Actor       int
	ActorRoles  deals.Set
	Team, Roles deals.Set
	Least       int
	Log         float64
}

// Named returns the roles that a partition must name for the terms to be settled by its classes.
// Where a term divides a side in two, the part with fewer cards is named, which makes fewer deals.
func Named(deck *deals.Deck, all []Term) (named deals.Set) {
	var seen []deals.Set // Thousands of terms ask for the same few.
	name := func(roles deals.Set) {
		if slices.Contains(seen, roles) {
			return
		}
		seen = append(seen, roles)
		for _, side := range [...]deals.Set{deck.Evil, deck.AllRoles() &^ deck.Evil} {
			if deck.Cards(side&roles) <= deck.Cards(side&^roles) {
				named |= side & roles
			} else {
				named |= side &^ roles
			}
		}
	}
	for i := range all {
		name(all[i].ActorRoles)
		name(all[i].Roles)
	}
	return named
}
