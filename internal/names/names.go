// Package names finds the name that a person meant, whatever its letter case and spacing, and
// offers the nearest one for a name that is misspelt.
package names

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxLength is the most bytes that a name may have.
const maxLength = 256

// Trim removes the spaces around s, the invisible ones too.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// IsComma reports whether r stands between names in some script.
func IsComma(r rune) bool { return strings.ContainsRune(",，、،", r) }

// Fold returns what two spellings of one name have in common.
func Fold(s string) string {
	s = Trim(s)
	if len(s) > 4*maxLength { // no name, however it is spelt
		return s
	}
	return norm.NFC.String(cases.Fold().String(norm.NFKD.String(strings.Join(strings.Fields(s), " "))))
}

var joiners = strings.NewReplacer(" ", "_", "-", "_")

// Term is [Fold] for keys and roles, in which a space, a hyphen and an underscore are alike.
func Term(s string) string { return joiners.Replace(Fold(s)) }

// Check says why name cannot be that of a player or a role, if it cannot.
func Check(kind, name string) error {
	switch {
	case name == "":
		return fmt.Errorf("a %s has no name", kind)
	case len(name) > maxLength:
		return fmt.Errorf("the name %.20q... is past the limit of %d bytes", name, maxLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a control character in it", name)
	}
	return nil
}

// An Index is a list of names of one kind.
type Index struct {
	kind  string
	names []string
	fold  func(string) string
	at    map[string]int
}

// Players returns the index of the given players.
func Players(players []string) *Index { return newIndex("player", players, Fold) }

// Terms returns the index of the given keys, roles or other words of one kind.
func Terms(kind string, terms ...string) *Index { return newIndex(kind, terms, Term) }

func newIndex(kind string, names []string, fold func(string) string) *Index {
	x := &Index{kind, names, fold, make(map[string]int, 2*len(names))}
	for i, name := range slices.Backward(names) {
		x.at[fold(name)] = i
	}
	for i, name := range slices.Backward(names) {
		x.at[name] = i
	}
	return x
}

// Name returns the name at place i.
func (x *Index) Name(i int) string { return x.names[i] }

// Lookup returns the place of name, and whether it has one.
func (x *Index) Lookup(name string) (int, bool) {
	i, ok := x.at[name]
	if !ok {
		i, ok = x.at[x.fold(name)]
	}
	return i, ok
}

// Find returns the place of name, or an error that offers the nearest right spelling and the choice.
func (x *Index) Find(name string) (int, error) {
	if i, ok := x.Lookup(name); ok {
		return i, nil
	}
	all := strings.Join(x.names, ", ")
	switch near, ok := x.nearest(name); {
	case ok && x.kind == "player":
		return 0, fmt.Errorf("unknown player %.60q: did you mean %q?", name, near)
	case ok: // the nearest word may well mean something else
		return 0, fmt.Errorf("unknown %s %.60q: did you mean %q? If not, choose from %s", x.kind, name, near, all)
	}
	return 0, fmt.Errorf("unknown %s %.60q: choose from %s", x.kind, name, all)
}

// nearest returns the first of the names that are fewest edits away, if they are few for its length.
func (x *Index) nearest(name string) (near string, ok bool) {
	name = x.fold(name)
	if name == "" || len(name) > maxLength {
		return "", false
	}
	least := maxLength
	for _, known := range x.names {
		edits := 2 * levenshtein.ComputeDistance(name, x.fold(known))
		if sorted(name) == sorted(x.fold(known)) { // letters swapped are the likeliest slip
			edits = 1
		}
		if edits < least && edits <= max(utf8.RuneCountInString(name), utf8.RuneCountInString(known)) {
			near = known
			least = edits
			ok = true
		}
	}
	return near, ok
}

func sorted(s string) string {
	letters := []rune(s)
	slices.Sort(letters)
	return string(letters)
}

// Clash returns the place of the first of players whose name cannot be used, and why.
func Clash(players []string) (int, error) {
	first := map[string]string{}
	for i, name := range players {
		if err := Check("player", name); err != nil {
			return i, err
		}
		switch other, taken := first[Fold(name)]; {
		case other == name:
			return i, fmt.Errorf("two players are named %q", name)
		case taken:
			return i, fmt.Errorf("the players %q and %q differ only in letter case or spacing: rename one", other, name)
		}
		first[Fold(name)] = name
	}
	return 0, nil
}
