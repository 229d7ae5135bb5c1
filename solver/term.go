package solver

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// A Term is a factor that the solver can see into, as it does into a [Count]. It multiplies a world's
// score by e^Log if Actor has one of ActorRoles, and at least Least of Team have one of Roles.
// With no ActorRoles, the actor does not matter.
//
// However many terms there are, a world costs a few table look-ups, and the sampler rescores only
// the seats that it swaps. The roles that the terms tell apart need not be listed.
type Term struct {
	Actor      int
	ActorRoles RoleSet
	Team       Seats
	Roles      RoleSet
	Least      int
	Log        float64
}

// TimesTerms returns m with its score multiplied by terms, under every config. rounds[t] holds those
// that round t+1 adds, and any past m's last round are ignored. It leaves m as it is.
func (m *Model) TimesTerms(rounds [][]Term) (*Model, error) {
	product := *m
	product.terms = make([][]terms.Term, len(m.hard))
	copy(product.terms, m.terms)
	for t, round := range rounds[:min(len(rounds), len(m.hard))] {
		added, err := m.board.compileTerms(t, round)
		if err != nil {
			return nil, err
		}
		product.terms[t] = slices.Concat(product.terms[t], added)
		product.named |= terms.Named(m.deck, added)
	}
	return &product, nil
}

// termsUntil returns the terms of the rounds of index 0 to round.
func (m *Model) termsUntil(round int) []terms.Term {
	if m.terms == nil {
		return nil
	}
	return slices.Concat(m.terms[:round+1]...)
}

// compileTerms checks the terms of the round of index t, and drops those that change nothing.
func (b *Board) compileTerms(t int, round []Term) ([]terms.Term, error) {
	compiled := make([]terms.Term, 0, len(round))
	for _, term := range round {
		switch {
		case !isWeight(math.Abs(term.Log)):
			return nil, fmt.Errorf("round %d: the logarithm of a term is %v, but must be a finite number", t+1, term.Log)
		case term.ActorRoles != 0 && !b.Everyone().Has(term.Actor), term.Team&^b.Everyone() != 0:
			return nil, fmt.Errorf("round %d: a term is about a seat that a board of %d does not have", t+1, len(b.Players))
		case (term.ActorRoles|term.Roles)&^b.allRoles() != 0:
			return nil, fmt.Errorf("round %d: a term is about a role past the board's %d", t+1, len(b.Roles))
		case term.Log != 0 && term.Team.Len() >= term.Least:
			compiled = append(compiled, terms.Term{Actor: term.Actor, ActorRoles: term.ActorRoles,
				Team: deals.Set(term.Team), Roles: term.Roles, Least: term.Least, Log: term.Log})
		}
	}
	return compiled, nil
}

// Factor returns the product of some terms as a plain factor, for a caller who goes on to change it.
// rounds is as in [Model.TimesTerms], which is the quicker way to solve with them as they are.
func (b *Board) Factor(rounds [][]Term) (Factor, error) {
	if err := b.Validate(); err != nil {
		return Factor{}, err
	}
	var all []terms.Term
	var pt deals.Partition
	scorers := make([]sync.Pool, max(1, len(rounds)))
	for t := range scorers {
		if t < len(rounds) {
			added, err := b.compileTerms(t, rounds[t])
			if err != nil {
				return Factor{}, err
			}
			all = append(all, added...)
		}
		sofar := all
		table := sync.OnceValue(func() *terms.Table { return terms.Compile(&pt, sofar) })
		scorers[t].New = func() any { return table().Scorer() }
	}
	deck := b.deck()
	domains, err := View{}.domains(b)
	if err != nil {
		return Factor{}, err
	}
	pt.Restrict(deck, domains, nil, terms.Named(deck, all))
	f := Factor{Log: func(round int, w World) float64 {
		pool := &scorers[min(round, len(scorers)-1)]
		s := pool.Get().(*terms.Scorer)
		defer pool.Put(s)
		var held [deals.Max]deals.Set
		return s.Log(s.Total(w.deal.In(&pt, held[:0])))
	}}
	for r := range pt.Named.All() {
		f.Roles = append(f.Roles, b.Roles[r].Name)
	}
	return f, nil
}
