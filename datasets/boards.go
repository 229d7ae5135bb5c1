package datasets

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A deck is a standard board: the numbers of players that it takes, and its roles for each.
type deck struct {
	name        string
	least, most int
	usual       int
	roles       func(players int) []solver.Role
	cards       string // all that its game may deal
	ends        Ending
	caveat      string // if it is no real game
}

var decks = []deck{
	{name: "avalon", least: 5, most: 10, usual: 5, roles: avalonDeck,
		cards: "merlin percival servant assassin morgana mordred oberon minion mordred_assassin"},
	{name: "resistance", least: 5, most: 10, usual: 5, roles: resistanceDeck,
		cards: "resistance spy"},
	{name: "mafia", least: 4, most: solver.MaxPlayers, usual: 4, roles: mafiaDeck, ends: Parity,
		cards: "bystander town cop doctor mafia"},
	{name: "werewolf", least: 5, most: 20, usual: 15, roles: werewolfDeck, ends: Parity,
		cards: "villager seer doctor medium bodyguard hunter mason witch werewolf traitor possessed"},
	{name: "clocktower", least: 20, most: 20, usual: 20, roles: clocktowerDeck,
		caveat: "clocktower is a benchmark board: it is no legal set-up of Blood on the Clocktower, and has none of its powers"},
}

// StandardBoards returns the names of the real games that [StandardBoard] takes.
func StandardBoards() []string {
	var all []string
	for _, d := range decks {
		if d.caveat == "" {
			all = append(all, d.name)
		}
	}
	return all
}

// CardsOf returns the standard cards that the game of one of the [StandardBoards] may deal, in any mix.
func CardsOf(board string) []string {
	for _, d := range decks {
		if d.name == board {
			return strings.Fields(d.cards)
		}
	}
	return nil
}

// StandardBoard returns the board of that name for the given players.
//
//	avalon      5 to 10 players: merlin, percival, servants, assassin and morgana; oberon at 7 and 10,
//	            a minion at 8, mordred at 9 and 10
//	resistance  5 to 10: the resistance, and as many spies as Avalon has evil players
//	mafia       4 or more: one mafia, two from 7 players, a quarter of the table from 12
//	werewolf    5 to 20: a seer, villagers and one werewolf, with one more at 9, 13 and 17 players; a
//	            doctor from 7, a traitor from 8, a hunter from 10 and two masons from 14
//	clocktower  a benchmark of 20 distinct roles, whose five evil see each other. Its names are from
//	            Blood on the Clocktower, but it is no legal set-up of that game, and has none of its powers
//
// The name may end in the number of players, as "avalon-7" does. With no players given they are
// P1, P2 and so on, as many as the name says or else the fewest that the board takes (but 15
// for werewolf).
func StandardBoard(name string, players ...string) (*solver.Board, error) {
	s, err := standardSetup(name, players)
	return s.Board, err
}

// A Setup is a board with what its name implies.
type Setup struct {
	Board *solver.Board
	// Ends is empty unless the board is a standard one for a game of nights.
	Ends Ending
	// Caveat is a warning for whoever takes the board for a real game, if it is none.
	Caveat string
}

// SetUp returns the [StandardBoard] of that name or, for standard cards with commas between, the board
// that deals them to the players.
func SetUp(board string, players ...string) (Setup, error) {
	if !strings.Contains(board, ",") {
		return standardSetup(board, players)
	}
	var cards []string
	for card := range strings.SplitSeq(board, ",") {
		role, _ := names.Standard(card) // NewBoard refuses an unknown one.
		cards = append(cards, role.Name)
	}
	if _, err := names.Clash(players); err != nil {
		return Setup{}, err
	}
	b, err := solver.NewBoard(players, cards...)
	return Setup{Board: b}, err
}

func standardSetup(name string, players []string) (Setup, error) {
	name = names.Term(name)
	word := strings.TrimRight(name, "0123456789")
	size := name[len(word):]
	word = strings.TrimSuffix(word, "_")
	at := slices.IndexFunc(decks, func(d deck) bool { return d.name == word })
	if at < 0 {
		_, err := names.Terms("board", StandardBoards()...).Find(word)
		return Setup{}, err
	}
	d := decks[at]
	n, err := d.seats(size, len(players))
	if err != nil {
		return Setup{}, err
	}
	b := &solver.Board{Players: make([]string, n), Roles: d.roles(n)}
	for seat := range n {
		b.Players[seat] = fmt.Sprintf("P%d", seat+1)
	}
	copy(b.Players, players)
	names.Sort(b.Roles)
	if _, err := names.Clash(b.Players); err != nil {
		return Setup{}, err
	}
	return Setup{b, d.ends, d.caveat}, nil
}

// seats returns the number of players, given the digits that end the board's name and how many are named.
func (d deck) seats(digits string, named int) (int, error) {
	n, err := strconv.Atoi(digits)
	switch {
	case err != nil:
		n = cmp.Or(named, d.usual)
	case named > 0 && named != n:
		return 0, fmt.Errorf("the board %s-%d is for %[2]d players, but there are %d", d.name, n, named)
	}
	if n >= d.least && n <= d.most {
		return n, nil
	}
	takes := fmt.Sprint(d.least)
	if d.most > d.least {
		takes += fmt.Sprint(" to ", d.most)
	}
	return 0, fmt.Errorf("the board %s is for %s players, not %d", d.name, takes, n)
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

func resistanceDeck(players int) []solver.Role {
	spies := (players + 2) / 3
	return []solver.Role{{Name: "resistance", Count: players - spies}, {Name: "spy", Count: spies, Evil: true}}
}

func werewolfDeck(players int) []solver.Role {
	var roles []solver.Role
	villagers := players
	add := func(from int, role solver.Role) {
		if players >= from {
			roles = append(roles, role)
			villagers -= role.Count
		}
	}
	add(5, solver.Role{Name: "werewolf", Count: (players - 1) / 4, Evil: true})
	add(5, solver.Role{Name: "seer", Count: 1})
	add(7, solver.Role{Name: "doctor", Count: 1})
	add(8, solver.Role{Name: "traitor", Count: 1, Evil: true})
	add(10, solver.Role{Name: "hunter", Count: 1})
	add(14, solver.Role{Name: "mason", Count: 2})
	return append(roles, solver.Role{Name: "villager", Count: villagers})
}

func clocktowerDeck(int) []solver.Role {
	const town = "washerwoman librarian investigator chef empath fortune_teller undertaker monk " +
		"ravenkeeper slayer soldier mayor butler recluse saint"
	return append(oneEach(town, false), oneEach("poisoner spy scarlet_woman baron imp", true)...)
}
