package extract

import (
	"slices"
	"strings"

	"csp4sdg/solver"
)

// A namesake is what else people call a card, and the card that they mean by it if the board has only that one.
type namesake struct{ card, names, kin string }

var namesakes = []namesake{
	{"seer", "fortune teller,fortuneteller,diviner,oracle,prophet,clairvoyant", "cop"},
	{"cop", "detective,sheriff,investigator,inspector,police,policeman,police officer", "seer"},
	{"medium", "psychic,spirit medium,spiritualist,coroner", "seer"},
	{"doctor", "doc,medic,healer", "bodyguard"},
	{"bodyguard", "body guard,knight,protector", "doctor"},
	{"mason", "freemason", ""},
	{"percival", "percy", ""},
	{"werewolf", "wolf,wolves,werewolves,ww", "mafia"},
	{"mafia", "maf,mafioso,scum", "werewolf"},
	{"spy", "spies", ""},
}

func (n namesake) words() []string { return append([]string{n.card}, strings.Split(n.names, ",")...) }

// role returns the board's role that goes by one of the card's names, or "".
func (n namesake) role(b *solver.Board) string {
	for _, word := range n.words() {
		for _, role := range b.Roles {
			if role.Count > 0 && strings.Join(split(role.Name), " ") == word {
				return role.Name
			}
		}
	}
	return ""
}

// A cast is a board with the words for its players and for every role, dealt or not.
// In its sentences a role is a word such as "#seer".
type cast struct {
	*Lexicon
	// roles holds the role that each such word stands for.
	roles map[string]string
}

func newCast(b *solver.Board) cast {
	c := cast{NewLexicon(b), map[string]string{}}
	for _, card := range solver.Cards() {
		c.call(card.Name, card.Name)
	}
	for _, n := range namesakes {
		role := n.role(b)
		if kin := slices.IndexFunc(namesakes, func(k namesake) bool { return k.card == n.kin }); role == "" && kin >= 0 {
			role = namesakes[kin].role(b)
		}
		if role == "" {
			role = n.card
		}
		c.call(role, n.words()...)
	}
	c.call("villager", "villagers", "townie", "townsperson", "civilian", "citizen")
	c.call("servant", "loyal servant")
	for _, role := range b.Roles {
		if role.Count > 0 {
			c.call(role.Name, role.Name)
		}
	}
	return c
}

// call makes names stand for a role, unless they are a player's.
func (c cast) call(role string, names ...string) {
	mark := "#" + strings.Join(split(role), "_")
	c.roles[mark] = role
	for _, name := range names {
		words := split(name)
		key := strings.Join(words, " ")
		if _, player := Seat(c.marks[key]); !player {
			c.marks[key] = mark
			c.longest = max(c.longest, len(words))
		}
	}
}

func (c cast) dealt(role string) bool {
	r := c.board.Role(role)
	return r >= 0 && c.board.Roles[r].Count > 0
}

// hasPower reports whether a role is on the board, good, and no plain one.
func (c cast) hasPower(role string) bool {
	return c.dealt(role) && Side(c.board, role) == solver.Good && solver.CardOf(role).Power != solver.NoPower
}

// getsResults reports whether a role is a seer, a cop or a medium, by any name.
func getsResults(role string) bool {
	name := strings.Join(split(role), " ")
	return slices.ContainsFunc(namesakes, func(n namesake) bool {
		power := solver.CardOf(n.card).Power
		return (power == solver.Seer || power == solver.Investigator) && slices.Contains(n.words(), name)
	})
}

// mayGetResults reports whether a board of nights has such a role, or a power that is not known here.
func (c cast) mayGetResults() bool {
	return slices.ContainsFunc(c.board.Roles, func(r solver.Role) bool {
		return c.hasPower(r.Name) && (getsResults(r.Name) || solver.CardOf(r.Name).Name == "" && r.Count == 1)
	})
}

// plain reports whether a verdict's word only gives a side, as "human" and "wolf" do, and "doctor" does not.
func (c cast) plain(word string) bool {
	role := c.roles[word]
	power := solver.CardOf(role).Power
	return role == "" || role == "spy" || role == "minion" && c.board.Family() == solver.Avalon || power == solver.NoPower || power == solver.Killer
}
