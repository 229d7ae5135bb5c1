package datasets

import (
	"fmt"
	"strconv"
	"strings"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A deck is a standard board: the numbers of players that it takes, and its roles for each.
type deck struct {
	name        string
	least, most int
	roles       func(players int) []solver.Role
}

var decks = []deck{
	{"avalon", 5, 10, avalonDeck},
	{"mafia", 4, solver.MaxPlayers, mafiaDeck},
	{"werewolf", 15, 15, werewolfDeck},
	{"clocktower", 20, 20, clocktowerDeck},
}

// StandardBoard returns the board of that name for the given players.
//
//	avalon      5 to 10 players: merlin, percival, servants, assassin and morgana; oberon at 7 and 10,
//	            a minion at 8, mordred at 9 and 10
//	mafia       4 or more: one mafia, two from 7 players, a quarter of the table from 12
//	werewolf    15: three werewolves, a traitor who sees them unseen, two masons who see each other,
//	            a seer, a doctor, a hunter and six villagers
//	clocktower  20 roles, all distinct, after Blood on the Clocktower: the five evil see each other
//
// The name may end in the number of players, as "avalon-7" does. With no players given they are
// P1, P2 and so on, as many as the name says or else the fewest that the board takes.
func StandardBoard(name string, players ...string) (*solver.Board, error) {
	name = names.Term(name)
	word := strings.TrimRight(name, "0123456789")
	var known []string
	for _, d := range decks {
		known = append(known, d.name)
	}
	at, err := names.Terms("board", known...).Find(strings.TrimSuffix(word, "_"))
	if err != nil {
		return nil, err
	}
	d, n := decks[at], len(players)
	if size, err := strconv.Atoi(name[len(word):]); err == nil {
		if n > 0 && n != size {
			return nil, fmt.Errorf("the board %s-%d is for %[2]d players, but there are %d", d.name, size, n)
		}
		n = size
	} else if n == 0 {
		n = d.least
	}
	if n < d.least || n > d.most {
		takes := fmt.Sprint(d.least)
		if d.most > d.least {
			takes += fmt.Sprint(" to ", d.most)
		}
		return nil, fmt.Errorf("the board %s is for %s players, not %d", d.name, takes, n)
	}
	b := &solver.Board{Players: make([]string, n), Roles: d.roles(n)}
	for seat := range n {
		b.Players[seat] = fmt.Sprintf("P%d", seat+1)
	}
	copy(b.Players, players)
	names.Sort(b.Roles)
	if _, err := names.Clash(b.Players); err != nil {
		return nil, err
	}
	return b, nil
}

// oneEach returns one card of each of the roles that list names.
func oneEach(list string, evil bool) []solver.Role {
	var roles []solver.Role
	for name := range strings.FieldsSeq(list) {
		roles = append(roles, solver.Role{Name: name, Count: 1, Evil: evil})
	}
	return roles
}

func avalonDeck(players int) []solver.Role {
	more := map[int]string{7: "oberon", 8: "minion", 9: "mordred", 10: "mordred oberon"}
	roles := append(oneEach("merlin percival", false), oneEach("assassin morgana "+more[players], true)...)
	return append(roles, solver.Role{Name: "servant", Count: players - len(roles)})
}

func mafiaDeck(players int) []solver.Role {
	mafia := max(2, players/4)
	if players < 7 {
		mafia = 1
	}
	return []solver.Role{{Name: "bystander", Count: players - mafia}, {Name: "mafia", Count: mafia, Evil: true}}
}

func werewolfDeck(int) []solver.Role {
	return append(oneEach("seer doctor hunter", false),
		solver.Role{Name: "villager", Count: 6},
		solver.Role{Name: "mason", Count: 2, Sees: []string{"mason"}},
		solver.Role{Name: "werewolf", Count: 3, Evil: true, Sees: []string{"werewolf"}},
		solver.Role{Name: "traitor", Count: 1, Evil: true, Sees: []string{"werewolf"}})
}

func clocktowerDeck(int) []solver.Role {
	const town = "washerwoman librarian investigator chef empath fortune_teller undertaker monk " +
		"ravenkeeper slayer soldier mayor butler recluse saint"
	return append(oneEach(town, false), oneEach("poisoner spy scarlet_woman baron imp", true)...)
}
