package solver

import (
	"errors"
	"fmt"
	"math"

	"csp4sdg/solver/internal/deals"
)

// compile checks c and returns its predicate under the literal reading.
func (b *Board) compile(c *Constraint) (deals.Predicate, error) {
	var none deals.Predicate
	everyone := b.Everyone()
	switch {
	case c.Speaker != Nobody && !everyone.Has(c.Speaker):
		return none, b.noSeat(c.Speaker)
	case c.Team&^everyone != 0:
		return none, b.noSeat((c.Team &^ everyone).First())
	case c.Tier > Low:
		return none, fmt.Errorf("unknown tier %d", c.Tier)
	case c.Weight != nil && !isWeight(*c.Weight):
		return none, fmt.Errorf("the weight %v is not a finite number of at least 0", *c.Weight)
	}
	switch c.Type {
	case TypeRoleIs, TypeRoleNot, TypeAssertRoleIs, TypeAssertRoleIn, TypeHypoRoleIn:
		return b.membership(c)
	case TypeEvilAtLeast:
		if c.Min < 0 {
			return none, fmt.Errorf("min is %d, but cannot be negative", c.Min)
		}
		return deals.Predicate{Team: deals.Set(c.Team), Least: int32(min(c.Min, MaxPlayers+1)), Most: MaxPlayers + 1}, nil
	case TypeAssertTeamGood, TypeHypoTeamGood:
		return deals.Predicate{Team: deals.Set(c.Team)}, nil
	case TypeCustom:
		switch {
		case c.custom == nil || c.custom.rule.Holds == nil || c.custom.kind > Hypothesis:
			return none, errors.New("a custom constraint needs a kind and a function: make it with Custom")
		case c.custom.count != nil:
			return b.counting(c.custom.count)
		}
		return deals.Predicate{Rule: &c.custom.rule, Roles: b.rolesNamed(c.custom.roles)}, nil
	}
	return none, fmt.Errorf("unknown type of constraint %d", c.Type)
}

// membership compiles the types that put one seat in or out of a set.
func (b *Board) membership(c *Constraint) (deals.Predicate, error) {
	if !b.Everyone().Has(c.Target) {
		return deals.Predicate{}, b.noSeat(c.Target)
	}
	p := deals.Predicate{Team: 1 << c.Target}
	in := c.Type != TypeRoleNot
	if (c.Set == Good || c.Set == Evil) && (c.prefersSide() || b.Role(c.Set) < 0) {
		in = in == (c.Set == Evil)
	} else {
		r, err := b.role(c.Set)
		if err != nil {
			return p, err
		}
		p.Roles = 1 << r
	}
	if in {
		p.Least, p.Most = 1, 1
	}
	return p, nil
}

// prefersSide reports whether c.Set is a side even on a board with a role called "good" or "evil".
func (c *Constraint) prefersSide() bool {
	return c.Type == TypeAssertRoleIn || c.Type == TypeHypoRoleIn
}

func (b *Board) counting(c *Count) (deals.Predicate, error) {
	p := deals.Predicate{Team: deals.Set(c.Team), Unless: deals.Set(c.Unless)}
	switch strays := (c.Team | c.Unless) &^ b.Everyone(); {
	case strays != 0:
		return p, b.noSeat(strays.First())
	case len(c.Sets) == 0 || c.Least < 0 || c.Least > c.Most:
		return p, errors.New("a count needs a set, and bounds with 0 <= Least <= Most")
	}
	for _, name := range c.Sets {
		roles := b.rolesNamed([]string{name})
		if roles == 0 {
			var err error
			if roles, err = b.set(name); err != nil {
				return p, err
			}
		}
		p.Roles |= roles
	}
	n := int32(c.Team.Len())
	p.Least, p.Most = int32(min(c.Least, MaxPlayers+1)), int32(min(c.Most, MaxPlayers+1))
	// A whole side is counted with no role told apart, which keeps the deals few.
	switch evil := b.evilRoles(); {
	case p.Roles == evil:
		p.Roles = 0
	case p.Least > n || p.Roles == 0 && p.Least > 0: // never so
		p.Roles = 0
		p.Least, p.Most = MaxPlayers+1, MaxPlayers+1
	case p.Roles == 0: // always so
		p.Most = MaxPlayers + 1
	case p.Roles == b.allRoles()&^evil:
		p.Roles = 0
		p.Least, p.Most = max(0, n-p.Most), n-p.Least
	}
	return p, nil
}

func (b *Board) noSeat(seat int) error {
	return fmt.Errorf("there is no seat %d: seats run from 0 to %d", seat, len(b.Players)-1)
}

func isWeight(w float64) bool { return w >= 0 && w <= math.MaxFloat64 }
