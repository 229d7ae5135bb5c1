package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
)

// A Renaming gives the new name of each player who has one.
type Renaming map[string]string

// Renames takes the names that are gone from a list of players to have become those that are new in it: one for
// one, or several in their own seats. In any other case it would have to guess, and that is an error.
func Renames(old, players []string) (Renaming, error) {
	gone := slices.DeleteFunc(slices.Clone(old), func(name string) bool { return slices.Contains(players, name) })
	fresh := slices.DeleteFunc(slices.Clone(players), func(name string) bool { return slices.Contains(old, name) })
	if len(gone) == 0 || len(fresh) == 0 {
		return nil, nil
	}
	sameSeat := func(was, is string) bool {
		return len(gone) == 1 || slices.Index(old, was) == slices.Index(players, is)
	}
	if !slices.EqualFunc(gone, fresh, sameSeat) {
		return nil, fmt.Errorf("it is not clear what becomes of %s: rename first, and move, add or remove players after that", strings.Join(gone, ", "))
	}
	r := Renaming{}
	for i, name := range gone {
		r[name] = fresh[i]
	}
	return r, nil
}

// Of returns a player's name from now on.
func (r Renaming) Of(player string) string {
	if name, ok := r[player]; ok {
		return name
	}
	return player
}

// A renamer changes names wherever a file means a player by them, but not in the text of its chat.
type renamer struct {
	Renaming
	old *names.Index
}

func (t tree) rename(old []string, r Renaming) {
	for _, key := range append(roundsKeys, "events", "shot", "guesses") {
		if n := valueOf(t.top, key); n != nil {
			renamer{r, names.Players(old)}.within(n)
		}
	}
}

func (r renamer) within(n *yaml.Node) {
	if n.Kind != yaml.MappingNode {
		for _, item := range n.Content {
			r.within(item)
		}
		return
	}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		who, word := cutVerb(names.Trim(key.Value))
		at, isEvent := verbs.Lookup(word)
		switch {
		case isKey(key, "note"):
		case isKey(key, "speaker", "player", "target", "about", "team", "assassins"):
			r.players(value)
		case isEvent:
			if name, ok := r.lookup(who); ok {
				replace(key, nodeOf(name+" "+word))
			}
			r.complement(complements[verbs.Name(at)], value)
		default:
			r.within(value)
		}
	}
}

func (r renamer) complement(c complement, n *yaml.Node) {
	switch c {
	case aRole, aNumber:
	case playersWithRoles:
		for statement := range slices.Chunk(n.Content, 2) {
			r.players(statement[0])
		}
	default:
		r.players(n)
	}
}

// players renames one player, a list, or names with commas between them.
func (r renamer) players(n *yaml.Node) {
	if _, one := r.old.Lookup(n.Value); !one && strings.ContainsFunc(n.Value, names.IsComma) {
		several := strings.FieldsFunc(n.Value, names.IsComma)
		for i := range several {
			several[i] = names.Trim(several[i])
		}
		replace(n, listOf(several))
	}
	if name, ok := r.lookup(n.Value); ok {
		replace(n, nodeOf(name))
	}
	for _, item := range n.Content {
		r.players(item)
	}
}

// lookup returns the new name for any spelling of an old one.
func (r renamer) lookup(spelling string) (string, bool) {
	seat, isPlayer := r.old.Lookup(spelling)
	name, renamed := r.Renaming[r.old.Name(seat)]
	return name, isPlayer && renamed
}
