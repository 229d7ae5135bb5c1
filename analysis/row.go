package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The splits. Dialogue corpora have two; all other games are in one.
const (
	Truth = "truth" // no good player claims a role that is not theirs
	Lie   = "lie"
	All   = "all"
)

// NoSplit asks for the truthful and the lying games together. Their rows have the split [All], and their [Group] is of all sizes.
const NoSplit = "none"

// A Row is one variant's scores in one view of one game. Every table and figure groups such rows.
type Row struct {
	Corpus, Split, Game string
	Players             int
	// Unsplit marks a game of a dialogue corpus under [NoSplit].
	Unsplit bool `json:",omitempty"`
	// Round counts from 1. It is 0 in a row that is the mean over the game's rounds.
	Round int
	// Seat is solver.Nobody for the objective view, and in a row that is the mean over a role's seats.
	Seat int
	View string
	// Evil says whether the view is of an evil role.
	Evil bool
	// Assassination says whether the round is the one in which the assassin shoots.
	Assassination bool
	Variant
	Scores
}

// Quest returns the round as the paper plots it: the assassination is 6, whenever it comes.
func (r Row) Quest() int {
	if r.Assassination {
		return 6
	}
	return r.Round
}

// Simulated reports whether the row is of a simulated game.
func (r Row) Simulated() bool { return strings.HasPrefix(r.Corpus, datasets.SimulatedPrefix) }

// A Group is the games that a line of results is about: a dialogue corpus's by split, others by size.
type Group struct {
	Corpus, Split string
	// Players is 0 for games of all sizes.
	Players int
}

// Group returns the group that the row's game is reported in.
func (r Row) Group() Group {
	if r.Split != All || r.Unsplit {
		return Group{r.Corpus, r.Split, 0}
	}
	return Group{r.Corpus, r.Split, r.Players}
}

// Size returns the number of players, or "all".
func (g Group) Size() string {
	if g.Players == 0 {
		return All
	}
	return strconv.Itoa(g.Players)
}

// Compare orders groups by corpus, then truth before lie, then size.
func (g Group) Compare(h Group) int {
	return cmp.Or(cmp.Compare(g.Corpus, h.Corpus), -cmp.Compare(g.Split, h.Split), cmp.Compare(g.Players, h.Players))
}

// Split returns [Truth] or [Lie] for a game whose corpus is split by lies, and [All] for any other.
// It goes by the claims among the constraints that the solver is given.
func Split(g *datasets.Game) string {
	if !g.SplitByLies() {
		return All
	}
	if g.FiledUnder != "" {
		return g.FiledUnder
	}
	evil := g.Evil()
	fib := func(c solver.Constraint) bool {
		claim := c.Type == solver.TypeAssertRoleIs || c.Type == solver.TypeAssertRoleIn && c.Target == c.Speaker
		return claim && c.Target < len(g.Truth) && !evil.Has(c.Target) &&
			c.Set != g.Truth[c.Target] && c.Set != solver.Good
	}
	for _, round := range g.Rounds {
		said := round.Own
		if !g.HasOwn() {
			said = slices.Concat(round.Labels, round.Given)
		}
		if slices.ContainsFunc(said, fib) {
			return Lie
		}
	}
	return Truth
}

// GroupBy sorts rows, or any items, into groups by key, and returns the keys in the order in which they first appear.
func GroupBy[S ~[]T, T any, K comparable](items S, key func(T) K) ([]K, map[K]S) {
	var keys []K
	groups := map[K]S{}
	for _, item := range items {
		k := key(item)
		group, known := groups[k]
		if !known {
			keys = append(keys, k)
		}
		groups[k] = append(group, item)
	}
	return keys, groups
}
