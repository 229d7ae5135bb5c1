package solver

import (
	"fmt"
	"slices"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
)

// custom is the body of a constraint of [TypeCustom].
type custom struct {
	kind  Kind
	name  string
	rule  deals.Rule
	roles []string
	count *Count // if not nil, all that rule says
}

// Custom is a new sort of constraint, which is met in the worlds where holds is true. holds may
// always call [World.Evil], and may call [World.Holding] for the given roles. It is called from
// many goroutines. name says what it states, for messages. Its speaker is Nobody until set.
func Custom(kind Kind, name string, holds func(World) bool, roles ...string) Constraint {
	body := &custom{kind: kind, name: name, roles: roles}
	if holds != nil {
		body.rule.Holds = func(d deals.Deal) bool {
			defer func() {
				if cause := recover(); cause != nil {
					panic(slip.Of(cause, fmt.Sprintf("the constraint %q", name), holds))
				}
			}()
			return holds(World{d})
		}
	}
	return Constraint{Type: TypeCustom, Speaker: Nobody, custom: body}
}

// A Count states that from Least to Most of Team are in one of Sets, unless one of Unless is evil.
type Count struct {
	Team Seats
	// Sets holds roles of the board, [Good] or [Evil].
	Sets        []string
	Least, Most int
	Unless      Seats
}

// Counted is like [Custom], for a constraint that is a count. The solver can see into it, so on a
// large board it is much quicker to sample, and to find in a conflict.
func Counted(kind Kind, name string, count Count) Constraint {
	count.Sets = slices.Clone(count.Sets)
	c := Custom(kind, name, func(w World) bool {
		n := w.count(count.Team, count.Sets...)
		return w.Evil()&count.Unless != 0 || count.Least <= n && n <= count.Most
	}, count.Sets...)
	c.custom.count = &count
	return c
}

// Roles returns the names by which c may tell roles apart, for [Factor.Roles].
func (c Constraint) Roles() []string {
	switch {
	case c.custom != nil:
		return slices.Clone(c.custom.roles)
	case c.Set == "":
		return nil
	}
	return []string{c.Set}
}
