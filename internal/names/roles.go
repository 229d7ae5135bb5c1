package names

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/solver"
)

var synonyms = map[string]string{"loyal_follower": "servant", "evil_minion": "minion", "mordredassassin": "mordred_assassin"}

// Standard returns the standard role that name stands for, or else a good role of that name and false.
func Standard(name string) (solver.Role, bool) {
	term := Term(name)
	card := solver.CardOf(cmp.Or(synonyms[term], term))
	return solver.Role{Name: cmp.Or(card.Name, Trim(name)), Evil: card.Evil}, card.Name != ""
}

// Own is [Standard] for a board that says which roles are good. It keeps its spelling of a card that
// is not from the paper's games.
func Own(name string) (solver.Role, bool) {
	role, standard := Standard(name)
	if strings.EqualFold(role.Name, Trim(name)) && !solver.CardOf(role.Name).Paper {
		role.Name = Trim(name)
	}
	return role, standard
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

// Sort puts roles in the order of tables: good first, then the paper's roles in order, then by name.
func Sort(roles []solver.Role) {
	cards := solver.Cards()
	rank := func(role solver.Role) int {
		r := len(cards)
		if card := solver.CardOf(role.Name); card.Paper {
			r = slices.Index(cards, card)
		}
		if role.Evil {
			r += 2 * len(cards)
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

// Negatable is [Board.Set] for a name that may have "not" before it. Not one side is the other side.
func (b *Board) Negatable(name string) (set string, not bool, err error) {
	if _, plain := b.sets.Lookup(name); !plain {
		if rest, ok := strings.CutPrefix(Term(name), "not_"); ok {
			name, not = rest, true
		}
	}
	set, err = b.Set(name)
	if _, role := b.roles.Lookup(set); not && !role {
		return map[string]string{solver.Good: solver.Evil, solver.Evil: solver.Good}[set], false, err
	}
	return set, not, err
}

func find(x *Index, name string) (string, error) {
	if _, ok := x.Lookup(name); !ok {
		role, _ := Logged(name)
		name = role.Name
	}
	i, err := x.Find(name)
	if err != nil && solver.CardOf(name).Name != "" {
		return "", fmt.Errorf("%w; if that card is in play, the board must list it", err)
	}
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
