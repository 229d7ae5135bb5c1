package names

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/solver"
)

var synonyms = map[string]string{"loyal_follower": "servant", "evil_minion": "minion"}

var standard = solver.Board{Roles: solver.StandardRoles()}

// Standard returns the standard role that name stands for, or else a good role of that name and false.
func Standard(name string) (solver.Role, bool) {
	term := Term(name)
	if r := standard.Role(cmp.Or(synonyms[term], term)); r >= 0 {
		return standard.Roles[r], true
	}
	return solver.Role{Name: Trim(name)}, false
}

var numbered = regexp.MustCompile(`^(servant|minion)_\d+$`)

// Logged is [Standard], but also knows how the corpora spell roles: "servant-1" and "mafioso".
// A board is free to use those as names of its own.
func Logged(name string) (solver.Role, bool) {
	if term := Term(name); term == "mafioso" {
		name = "mafia"
	} else if m := numbered.FindStringSubmatch(term); m != nil {
		name = m[1]
	}
	return Standard(name)
}

// Sort puts roles in the order of tables: good first, then the standard roles in order, then by name.
func Sort(roles []solver.Role) {
	rank := func(role solver.Role) int {
		r := standard.Role(role.Name)
		if r < 0 {
			r = len(standard.Roles)
		}
		if role.Evil {
			r += 2 * len(standard.Roles)
		}
		return r
	}
	slices.SortFunc(roles, func(a, b solver.Role) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(Term(a.Name), Term(b.Name)))
	})
}

// A Board finds the players and roles of a board by name.
type Board struct {
	Players     *Index
	roles, sets *Index
}

// Of returns the names of b.
func Of(b *solver.Board) *Board {
	var roles []string
	for _, role := range b.Roles {
		roles = append(roles, role.Name)
	}
	return &Board{Players(b.Players), Terms("role", roles...), Terms("role or side", slices.Concat(roles, []string{solver.Good, solver.Evil})...)}
}

// Role returns the board's spelling of a role.
func (b *Board) Role(name string) (string, error) { return find(b.roles, name) }

// Set returns the board's spelling of a role or a side.
func (b *Board) Set(name string) (string, error) { return find(b.sets, name) }

func find(x *Index, name string) (string, error) {
	if _, ok := x.Lookup(name); !ok {
		role, _ := Logged(name)
		name = role.Name
	}
	i, err := x.Find(name)
	if err != nil {
		return "", err
	}
	return x.Name(i), nil
}

// Seats returns the seats of players, none of whom may be named twice.
func (b *Board) Seats(players ...string) (solver.Seats, error) {
	var seats solver.Seats
	for _, name := range players {
		seat, err := b.Players.Find(name)
		if err != nil {
			return 0, err
		}
		if seats.Has(seat) {
			return 0, fmt.Errorf("%s is listed twice", b.Players.Name(seat))
		}
		seats |= 1 << seat
	}
	return seats, nil
}
