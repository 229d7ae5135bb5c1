package solver

import (
	"fmt"

	"csp4sdg/solver/internal/deals"
)

// A View is what one seat knows before play: its own role, exactly who it was shown, and that it
// was shown nobody else. The zero View is the objective view, which knows only what is public.
type View struct {
	Seat  int
	Role  string
	Shown Seats
}

// Objective reports whether v is nobody's view.
func (v View) Objective() bool { return v.Role == "" }

// View returns what seat knows when each seat i was dealt roles[i].
func (b *Board) View(seat int, roles []string) (View, error) {
	if len(roles) != len(b.Players) || seat < 0 || seat >= len(roles) {
		return View{}, fmt.Errorf("no view from seat %d of %d roles for %d players", seat, len(roles), len(b.Players))
	}
	me, err := b.role(roles[seat])
	if err != nil {
		return View{}, err
	}
	v := View{Seat: seat, Role: roles[seat]}
	seen := b.SeenBy(me)
	for other, name := range roles {
		them, err := b.role(name)
		if err != nil {
			return View{}, err
		}
		if other != seat && seen.Has(them) {
			v.Shown |= 1 << other
		}
	}
	return v, nil
}

// domains returns the roles that each seat may have, as far as v knows.
func (v View) domains(b *Board) (deals.Domains, error) {
	var d deals.Domains
	if v.Objective() {
		for seat := range b.Players {
			d[seat] = b.allRoles()
		}
		return d, nil
	}
	me, err := b.role(v.Role)
	if err != nil {
		return d, fmt.Errorf("view: %w", err)
	}
	if !b.Everyone().Has(v.Seat) || v.Shown&^b.Everyone() != 0 || v.Shown.Has(v.Seat) {
		return d, fmt.Errorf("view: its seat and those it was shown must be different seats from 0 to %d", len(b.Players)-1)
	}
	seen := b.SeenBy(me)
	for seat := range b.Players {
		d[seat] = b.allRoles() &^ seen
		if v.Shown.Has(seat) {
			d[seat] = seen
		}
	}
	d[v.Seat] = 1 << me
	return d, nil
}
