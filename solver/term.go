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

// termsSoFar holds the terms of one round and all before it, and the roles that they tell apart.
type termsSoFar struct {
	all   []terms.Term
	named RoleSet
}

// TimesTerms returns m with its score multiplied by terms, under every config. rounds[t] holds those
// that round t+1 adds, and any past m's last round are ignored. It leaves m as it is.
func (m *Model) TimesTerms(rounds [][]Term) (*Model, error) {
	after, err := m.board.gather(rounds, len(m.hard))
	if err != nil {
		return nil, err
	}
	for t, had := range m.terms {
		after[t] = termsSoFar{slices.Concat(had.all, after[t].all), had.named | after[t].named}
	}
	product := *m
	product.terms = after
	product.named |= after[len(after)-1].named
	return &product, nil
}

// termsUntil returns the terms of the rounds of index 0 to round.
func (m *Model) termsUntil(round int) []terms.Term {
	if m.terms == nil {
		return nil
	}
	return m.terms[round].all
}

// gather checks the terms, and returns those that count after each of n rounds.
func (b *Board) gather(rounds [][]Term, n int) ([]termsSoFar, error) {
	size := 0
	for _, round := range rounds {
		size += len(round)
	}
	sofar, after, deck := termsSoFar{all: make([]terms.Term, 0, size)}, make([]termsSoFar, n), b.deck()
	for t := range after {
		if t < len(rounds) {
			before := len(sofar.all)
			for i := range rounds[t] {
				term := &rounds[t][i]
				if err := b.checkTerm(term); err != nil {
					return nil, fmt.Errorf("round %d: %w", t+1, err)
				}
				if term.Log != 0 && term.Team.Len() >= term.Least {
					sofar.all = append(sofar.all, terms.Term{Actor: term.Actor, ActorRoles: term.ActorRoles,
						Team: deals.Set(term.Team), Roles: term.Roles, Least: term.Least, Log: term.Log})
				}
			}
			sofar.named |= terms.Named(deck, sofar.all[before:])
		}
		after[t] = sofar
	}
	return after, nil
}

func (b *Board) checkTerm(t *Term) error {
	switch {
	case !isWeight(math.Abs(t.Log)):
		return fmt.Errorf("the logarithm of a term is %v, but must be a finite number", t.Log)
	case t.ActorRoles != 0 && !b.Everyone().Has(t.Actor), t.Team&^b.Everyone() != 0:
		return fmt.Errorf("a term is about a seat that a board of %d does not have", len(b.Players))
	case (t.ActorRoles|t.Roles)&^b.allRoles() != 0:
		return fmt.Errorf("a term is about a role past the board's %d", len(b.Roles))
	}
	return nil
}

// Factor returns the product of some terms as a plain factor, for a caller who goes on to change it.
// rounds is as in [Model.TimesTerms], which is the quicker way to solve with them as they are.
func (b *Board) Factor(rounds [][]Term) (Factor, error) {
	if err := b.Validate(); err != nil {
		return Factor{}, err
	}
	after, err := b.gather(rounds, max(1, len(rounds)))
	if err != nil {
		return Factor{}, err
	}
	anyRole, err := View{}.domains(b)
	if err != nil {
		return Factor{}, err
	}
	var pt deals.Partition
	pt.Restrict(b.deck(), anyRole, nil, after[len(after)-1].named)

	scorers := make([]sync.Pool, len(after)) // by round, since Log is called from many goroutines
	for t := range scorers {
		table := sync.OnceValue(func() *terms.Table { return terms.Compile(&pt, after[t].all) })
		scorers[t].New = func() any { return table().Scorer() }
	}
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
