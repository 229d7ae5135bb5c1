package solver

import (
	"context"
	"fmt"

	"csp4sdg/solver/internal/deals"
)

// A World is one way to deal the roles, up to swaps among roles that no constraint tells apart.
// It is valid for as long as the call or the [Posterior] that gave it.
type World struct{ deal deals.Deal }

// Worlds returns every world that view allows, with all roles told apart. They stay valid.
// If they are too many, the error is [ErrTooLarge].
func (b *Board) Worlds(view View) ([]World, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	domains, err := view.domains(b)
	if err != nil {
		return nil, err
	}
	var list deals.List
	if _, possible := list.Restrict(b.deck(), domains, nil, b.allRoles()); !possible {
		return nil, nil
	}
	defer list.Release()
	if err := list.Enumerate(context.Background(), nil, 16); err != nil {
		return nil, err
	}
	kept, worlds := list.Clone(), make([]World, list.Len())
	for i := range worlds {
		worlds[i] = World{kept.At(i)}
	}
	return worlds, nil
}

// Evil returns the seats that are evil in w.
func (w World) Evil() Seats { return Seats(w.deal.Evil()) }

// Holding returns the seats that have role in w: none, if it is a standard card that is not on the board.
// It panics unless the role was named to [Custom] or in a [Factor], for w may leave open who has any other.
func (w World) Holding(role string) Seats {
	pt := w.deal.Partition()
	r := pt.Deck.Role(role)
	if r < 0 && CardOf(role).Name != role {
		panic(fmt.Sprintf("solver: World.Holding(%q): no such role is on the board, or is a standard card", role))
	}
	if r < 0 {
		return 0
	}
	if !pt.Named.Has(r) {
		panic(fmt.Sprintf("solver: World.Holding(%q): %s", role, nameTheRole))
	}
	return Seats(w.deal.Holding(r))
}

const nameTheRole = "name that role in the call to Custom, or in the Roles of the factor or rule"

// Share returns the share of the worlds that w stands for in which seat has the role of that index.
func (w World) Share(seat, role int) float64 { return w.deal.Share(seat, role) }

// count returns how many of team are in one of sets, each a role or else a side. It panics if w
// leaves that open.
func (w World) count(team Seats, sets ...string) int {
	deck := w.deal.Partition().Deck
	var roles RoleSet
	for _, set := range sets {
		switch r := deck.Role(set); {
		case r >= 0:
			roles |= 1 << r
		case set == Evil:
			roles |= deck.Evil
		case set == Good:
			roles |= deck.AllRoles() &^ deck.Evil
		}
	}
	seats, settled := w.deal.Among(deals.Set(team), roles)
	if !settled {
		panic(fmt.Sprintf("solver: Constraint.Holds, about %s: %s", sets[0], nameTheRole))
	}
	return seats.Len()
}
