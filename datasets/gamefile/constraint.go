package gamefile

import (
	"cmp"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// lists holds the keys of the four lists of constraints, by solver.Kind.
var lists = []string{"evidence", "phenomenon", "assertions", "hypotheses"}

// args holds the keys of each type's arguments, by solver.Type.
var args = [...]*names.Index{
	solver.TypeRoleIs:         keys("player", "role"),
	solver.TypeRoleNot:        keys("player", "role"),
	solver.TypeEvilAtLeast:    keys("team", "min", "min_fail"),
	solver.TypeAssertRoleIs:   keys("speaker", "role"),
	solver.TypeAssertTeamGood: keys("speaker", "team"),
	solver.TypeAssertRoleIn:   keys("speaker", "target", "set"),
	solver.TypeHypoTeamGood:   keys("speaker", "team"),
	solver.TypeHypoRoleIn:     keys("speaker", "target", "set"),
}

var (
	constraintKeys = keys("type", "args", "weight", "tier", "auto_weight", "source", "ref", "message")
	// types is by solver.Type less one, tiers by solver.Tier and sources by solver.Source.
	types = func() *names.Index {
		var all []string
		for t := solver.TypeRoleIs; t < solver.TypeCustom; t++ {
			all = append(all, t.String())
		}
		return names.Terms("type", all...)
	}()
	tiers   = names.Terms("tier", solver.Mid.String(), solver.Strong.String(), solver.Low.String())
	sources = names.Terms("source", "given", "quest", "reveal", "proposal", "yes_vote", "no_vote", "day_vote", "chat")
)

// constraint reads one constraint, which is from source unless it says otherwise.
// Its arguments may have the keys of its type, or else argKeys if that is not nil.
func (r *reader) constraint(o object, source solver.Source, argKeys *names.Index) solver.Constraint {
	r.constraints++
	if r.constraints > solver.MaxConstraints {
		o.check(errTooMany)
	}
	t := solver.Type(o.need("type").oneOf(types) + 1)
	if source == solver.FromChat && (solver.Constraint{Type: t}).Kind().Hard() {
		o.failf("a label is an assertion or a hypothesis, which %s is not: chat makes no hard constraint", t)
	}
	c := r.arguments(t, o.need("args").object(cmp.Or(argKeys, args[t])))
	c.Source = source
	c.Ref = o.get("ref", "message").whole("the ref")
	if v := o.get("source"); !v.null() {
		c.Source = solver.Source(v.oneOf(sources))
	}
	if r.tierOf != nil && c.Kind() == solver.Hypothesis {
		c.Tier = r.tierOf(c)
	}
	if v := o.get("tier"); !v.null() && v.text() != "" && c.Kind() == solver.Hypothesis {
		c.Tier = solver.Tier(v.oneOf(tiers))
	}
	if v := o.get("weight"); !v.null() {
		c.Weight = new(v.number("the weight"))
		if c.Kind() != solver.Hypothesis {
			v.failf("only a hypothesis has a weight, and %s is not one", t)
		}
	}
	o.check(r.board.Check(c))
	return c
}

func (r *reader) arguments(t solver.Type, a object) solver.Constraint {
	switch t {
	case solver.TypeRoleIs:
		return solver.RoleIs(r.seat(a.need("player")), r.set(a.need("role")))
	case solver.TypeRoleNot:
		return solver.RoleNot(r.seat(a.need("player")), r.set(a.need("role")))
	case solver.TypeEvilAtLeast:
		return solver.EvilAtLeast(r.seats(a.need("team")), a.need("min", "min_fail").whole("min"))
	case solver.TypeAssertRoleIs:
		return solver.AssertRoleIs(r.seat(a.need("speaker")), r.set(a.need("role")))
	}
	c := solver.Constraint{Type: t, Speaker: r.seatOrNobody(a.need("speaker"))}
	if t == solver.TypeAssertTeamGood || t == solver.TypeHypoTeamGood {
		c.Team = r.seats(a.need("team"))
	} else {
		c.Target, c.Set = r.seat(a.need("target")), r.set(a.need("set"))
	}
	return c
}
