package solver

import (
	"fmt"
	"strings"
)

// A Kind is one of the paper's four classes of constraint.
type Kind uint8

// Evidence and phenomena are hard: they prune worlds. Assertions and hypotheses are soft: they score them.
const (
	Evidence Kind = iota
	Phenomenon
	Assertion
	Hypothesis
)

// Hard reports whether constraints of kind k prune worlds.
func (k Kind) Hard() bool { return k <= Phenomenon }

// A Type is a row of the paper's Table 1.
type Type uint8

// The types of constraint. The function of the same name, less "Type", makes each.
const (
	TypeRoleIs Type = iota + 1
	TypeRoleNot
	TypeEvilAtLeast
	TypeAssertRoleIs
	TypeAssertTeamGood
	TypeAssertRoleIn
	TypeHypoTeamGood
	TypeHypoRoleIn
	TypeCustom
)

var typeNames = [...]string{"", "role_is", "role_not", "evil_at_least", "assert_role_is",
	"assert_team_good", "assert_role_in", "hypo_team_good", "hypo_role_in", "custom"}

// String returns the name that t has in the paper and in game files.
func (t Type) String() string {
	if t == 0 || t > TypeCustom {
		return fmt.Sprintf("Type(%d)", t)
	}
	return typeNames[t]
}

// A Tier is the strength of a hypothesis under manual weights.
type Tier uint8

// The tiers. Mid is the default.
const (
	Mid Tier = iota
	Strong
	Low
)

// String returns "strong", "mid" or "low".
func (t Tier) String() string {
	if t > Low {
		return fmt.Sprintf("Tier(%d)", t)
	}
	return [...]string{"mid", "strong", "low"}[t]
}

// A Source says where a constraint came from. The solver ignores it; ablations and explanations use it.
type Source uint8

// The sources.
const (
	Given        Source = iota // stated outright, in code or in a game file
	FromQuest                  // the fail cards of a quest
	FromReveal                 // a role shown to all
	FromProposal               // a leader's pick
	FromYesVote
	FromNoVote
	FromDayVote // a vote to lynch
	FromChat
	FromReport // a result that a player says they got
	FromRules  // that play went on, so that neither side had won
	Assumed    // a what-if
)

// Nobody is the speaker of a constraint that has none.
const Nobody = -1

// A Constraint is a statement about a world. Make one with the function named for its type.
type Constraint struct {
	Type   Type
	Tier   Tier
	Source Source
	// Speaker is the seat that said it, or Nobody.
	Speaker int
	// Target is the seat that is, or is not, in Set, which is a role, Good or Evil.
	Target int
	Set    string
	// Team is the seats that are all good, or of which at least Min are evil.
	Team Seats
	Min  int
	// Ref tells its event from others of the same Source and round: the index of a proposal or a
	// vote, or the id of a message.
	Ref int
	// Weight, if not nil, is a hypothesis's own manual weight, which wins over Tier.
	Weight *float64

	custom *custom
}

// RoleIs is evidence that player has role.
func RoleIs(player int, role string) Constraint {
	return Constraint{Type: TypeRoleIs, Speaker: Nobody, Target: player, Set: role}
}

// RoleNot is evidence that player does not have role.
func RoleNot(player int, role string) Constraint {
	return Constraint{Type: TypeRoleNot, Speaker: Nobody, Target: player, Set: role}
}

// EvilAtLeast is the phenomenon that at least n of team are evil.
func EvilAtLeast(team Seats, n int) Constraint {
	return Constraint{Type: TypeEvilAtLeast, Speaker: Nobody, Team: team, Min: n}
}

// AssertRoleIs is speaker's claim to have role.
func AssertRoleIs(speaker int, role string) Constraint {
	return Constraint{Type: TypeAssertRoleIs, Speaker: speaker, Target: speaker, Set: role}
}

// AssertTeamGood is speaker's assertion that nobody on team is evil.
func AssertTeamGood(speaker int, team Seats) Constraint {
	return Constraint{Type: TypeAssertTeamGood, Speaker: speaker, Team: team}
}

// AssertRoleIn is speaker's assertion that target is in set: [Good], [Evil] or a role.
func AssertRoleIn(speaker, target int, set string) Constraint {
	return Constraint{Type: TypeAssertRoleIn, Speaker: speaker, Target: target, Set: set}
}

// HypoTeamGood is speaker's hypothesis that nobody on team is evil.
func HypoTeamGood(speaker int, team Seats, tier Tier) Constraint {
	return Constraint{Type: TypeHypoTeamGood, Speaker: speaker, Team: team, Tier: tier}
}

// HypoRoleIn is speaker's hypothesis that target is in set: [Good], [Evil] or a role.
func HypoRoleIn(speaker, target int, set string, tier Tier) Constraint {
	return Constraint{Type: TypeHypoRoleIn, Speaker: speaker, Target: target, Set: set, Tier: tier}
}

// Kind returns the class of c.
func (c Constraint) Kind() Kind {
	switch {
	case c.custom != nil:
		return c.custom.kind
	case c.Type <= TypeRoleNot:
		return Evidence
	case c.Type == TypeEvilAtLeast:
		return Phenomenon
	case c.Type <= TypeAssertRoleIn:
		return Assertion
	}
	return Hypothesis
}

// Holds reports whether what c states is true in w, whoever said it: that is the literal reading.
// It panics if w leaves that open: the [Factor] or [Custom] that was given w must name [Constraint.Roles].
func (c Constraint) Holds(w World) bool { return c.holds(w) }

func (c *Constraint) holds(w World) bool {
	switch {
	case c.Type == TypeHypoTeamGood || c.Type == TypeAssertTeamGood:
		return w.Evil()&c.Team == 0
	case c.Set == Good && c.prefersSide():
		return !w.Evil().Has(c.Target)
	case c.Set == Evil && c.prefersSide():
		return w.Evil().Has(c.Target)
	case c.Type == TypeEvilAtLeast:
		return (w.Evil() & c.Team).Len() >= c.Min
	case c.Type == TypeCustom:
		return c.custom.rule.Holds(w.deal)
	}
	has := w.count(1<<c.Target, c.Set) == 1
	if c.Type == TypeRoleNot {
		return !has
	}
	return has
}

// Check says why c makes no sense on b, if it does not.
func (b *Board) Check(c Constraint) error {
	_, err := b.compile(&c)
	return err
}

// Describe returns c in the grammar of Table 1, with the names of b, on which it must be valid.
func (b *Board) Describe(c Constraint) string {
	var args []string
	if c.Speaker != Nobody && !c.Kind().Hard() {
		args = append(args, b.Players[c.Speaker])
	}
	team := "[" + strings.Join(b.Names(c.Team), ", ") + "]"
	switch c.Type {
	case TypeCustom:
		return c.custom.name
	case TypeEvilAtLeast:
		args = append(args, team, fmt.Sprint(c.Min))
	case TypeAssertRoleIs:
		args = append(args, c.Set)
	case TypeAssertTeamGood, TypeHypoTeamGood:
		args = append(args, team)
	default:
		args = append(args, b.Players[c.Target], c.Set)
	}
	return fmt.Sprintf("%s(%s)", c.Type, strings.Join(args, ", "))
}
