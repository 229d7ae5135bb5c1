// Package names matches names as people and models type them.
package names

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"csp4sdg/solver"
)

// Fold gives the same text for names that differ only in case, spacing or Unicode form.
func Fold(name string) string {
	return cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " ")))
}

// Find returns the index of name in list. what says what the list holds, for the error.
func Find(what string, list []string, name string) (int, error) {
	if i := slices.Index(list, name); i >= 0 {
		return i, nil
	}
	folded := Fold(name)
	if i := slices.IndexFunc(list, func(s string) bool { return Fold(s) == folded }); i >= 0 {
		return i, nil
	}
	return -1, fmt.Errorf("unknown %s %.40q", what, name)
}

// Roles returns the names of the board's roles, in order.
func Roles(b *solver.Board) []string {
	list := make([]string, len(b.Roles))
	for r, role := range b.Roles {
		list[r] = role.Name
	}
	return list
}
