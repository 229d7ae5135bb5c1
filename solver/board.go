package solver

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"csp4sdg/solver/internal/deals"
)

// The limits of a game. Seats and roles are held as bits of one word.
const (
	MaxPlayers     = 64
	MaxRoles       = 64
	MaxConstraints = 100_000
)

// The two sides, which a constraint may name wherever it names a set of roles.
const (
	Good = "good"
	Evil = "evil"
)

// A Role is a kind of card on a board.
type Role struct {
	Name  string
	Count int
	Evil  bool
	// Sees names the roles, or sides, whose holders this role is shown at the start, without being
	// told which is which. Nil means the standard rule of [Board.Sees].
	Sees []string
	// Kills marks a role that kills by night. See [Board.Killers] for a board that marks none.
	Kills bool
}

// A Board is the players P, in seat order, and the roles R that were dealt to them.
// Nothing in this module changes a board, so games may share one.
type Board struct {
	Players []string
	Roles   []Role
}

// NewBoard returns the board that deals the given cards, one for each player and in any order.
// The cards are standard ones, as in [Cards]. For others, fill in a [Board] and call [Board.Validate].
func NewBoard(players []string, dealt ...string) (*Board, error) {
	counts := make([]int, len(cards))
	kinds := 0
	for _, name := range dealt {
		i, ok := cardIndex[name]
		if !ok {
			return nil, fmt.Errorf("unknown role %q: the standard roles are %s", name, strings.Join(slices.Sorted(maps.Keys(cardIndex)), ", "))
		}
		if counts[i] == 0 {
			kinds++
		}
		counts[i]++
	}
	b := &Board{Players: players, Roles: make([]Role, 0, kinds)}
	for i, card := range cards {
		if counts[i] > 0 {
			b.Roles = append(b.Roles, Role{Name: card.Name, Count: counts[i], Evil: card.Evil})
		}
	}
	if err := b.Validate(); err != nil {
		return nil, err
	}
	return b, nil
}

// Validate says why b cannot be dealt, if it cannot.
func (b *Board) Validate() error {
	switch {
	case len(b.Players) == 0:
		return errors.New("the board has no players")
	case len(b.Players) > MaxPlayers:
		return fmt.Errorf("%d players are past the limit of %d players", len(b.Players), MaxPlayers)
	case len(b.Roles) > MaxRoles:
		return fmt.Errorf("%d roles are past the limit of %d roles", len(b.Roles), MaxRoles)
	}
	for seat, name := range b.Players {
		if name == "" {
			return fmt.Errorf("player %d has no name", seat+1)
		}
		if b.Seat(name) != seat {
			return fmt.Errorf("two players are named %q", name)
		}
	}
	cards := 0
	for i, r := range b.Roles {
		switch {
		case r.Name == "":
			return fmt.Errorf("role %d has no name", i+1)
		case b.Role(r.Name) != i:
			return fmt.Errorf("the role %q is listed twice", r.Name)
		case r.Count < 0 || r.Count > MaxPlayers:
			return fmt.Errorf("the role %q has a count of %d, for %d players", r.Name, r.Count, len(b.Players))
		}
		for _, seen := range r.Sees {
			if _, err := b.set(seen); err != nil {
				return fmt.Errorf("what %s sees: %w", r.Name, err)
			}
		}
		cards += r.Count
	}
	if cards != len(b.Players) {
		return fmt.Errorf("the role counts add up to %d, but there are %d players", cards, len(b.Players))
	}
	return nil
}

// Seat returns the seat of the named player, or -1.
func (b *Board) Seat(player string) int { return slices.Index(b.Players, player) }

// Role returns the index in b.Roles of the named role, or -1.
func (b *Board) Role(name string) int {
	for i := range b.Roles {
		if b.Roles[i].Name == name {
			return i
		}
	}
	return -1
}

// Everyone returns the set of all seats.
func (b *Board) Everyone() Seats { return 1<<len(b.Players) - 1 }

// Names returns the names of the players in seats, in seat order.
func (b *Board) Names(seats Seats) []string {
	names := make([]string, 0, seats.Len())
	for seat := range seats.All() {
		names = append(names, b.Players[seat])
	}
	return names
}

// deck returns the cards of b, as the enumeration and the sampler take them.
func (b *Board) deck() *deals.Deck {
	d := &deals.Deck{Seats: len(b.Players), Roles: make([]deals.Role, len(b.Roles)), Evil: b.evilRoles()}
	for i := range b.Roles {
		d.Roles[i] = deals.Role{Name: b.Roles[i].Name, Count: b.Roles[i].Count}
	}
	return d
}

func (b *Board) allRoles() RoleSet { return 1<<len(b.Roles) - 1 }

func (b *Board) evilRoles() RoleSet {
	var evil RoleSet
	for i := range b.Roles {
		if b.Roles[i].Evil {
			evil |= 1 << i
		}
	}
	return evil
}

// rolesNamed returns those of the named roles that are on the board.
func (b *Board) rolesNamed(names []string) RoleSet {
	var roles RoleSet
	for _, name := range names {
		if r := b.Role(name); r >= 0 {
			roles |= 1 << r
		}
	}
	return roles
}

// set returns the roles that a side or a role stands for.
func (b *Board) set(name string) (RoleSet, error) {
	switch name {
	case Evil:
		return b.evilRoles(), nil
	case Good:
		return b.allRoles() &^ b.evilRoles(), nil
	}
	r, err := b.role(name)
	if err != nil {
		return 0, err
	}
	return 1 << r, nil
}

func (b *Board) role(name string) (int, error) {
	r := b.Role(name)
	if r < 0 {
		return 0, fmt.Errorf("unknown role %q: this board has %s", name, b.roleNames())
	}
	return r, nil
}

func (b *Board) roleNames() string {
	names := make([]string, len(b.Roles))
	for i, r := range b.Roles {
		names[i] = r.Name
	}
	return strings.Join(names, ", ")
}
