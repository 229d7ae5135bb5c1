package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// Objective is the name of the view that knows only what is public. Other views are named by role.
const Objective = "objective"

// Views returns what each seat of the named views knew in a game, or of all views if none is named:
// the objective view, then the seats of each role in turn.
func Views(g *datasets.Game, names ...string) ([]solver.View, error) {
	all, err := viewers(g, names)
	views := make([]solver.View, len(all))
	for i, v := range all {
		views[i] = v.View
	}
	return views, err
}

// TypedViews returns views as rows name them: LSV and loyal_follower are servant.
func TypedViews(views []string) []string {
	var typed []string
	for _, view := range views {
		role, _ := names.Standard(label.TypedView(view))
		typed = append(typed, role.Name)
	}
	return typed
}

// A viewer is a view as rows describe it.
type viewer struct {
	Knowledge
	name string
	evil bool
}

func viewers(g *datasets.Game, names []string) ([]viewer, error) {
	every := len(names) == 0 || slices.Contains(names, All)
	wanted := func(view string) bool {
		return every || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, view) })
	}
	all := make([]viewer, 0, 1+len(g.Truth))
	if wanted(Objective) {
		all = append(all, viewer{name: Objective})
	}
	for _, role := range g.Board.Roles {
		for seat, held := range g.Truth {
			if held != role.Name || !wanted(held) {
				continue
			}
			k, err := KnowledgeOf(g, seat)
			if err != nil {
				return nil, err
			}
			all = append(all, viewer{k, held, role.Evil})
		}
	}
	return all, nil
}

var cards = solver.Cards()

// CompareViews orders views as tables show them: objective, the standard roles, then others by name.
func CompareViews(a, b string) int {
	rank := func(view string) int {
		if view == Objective {
			return -1
		}
		if i := slices.Index(cards, solver.CardOf(view)); i >= 0 {
			return i
		}
		return len(cards)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// checkViews catches a misspelt view, which would else give an empty table.
func checkViews(games []*datasets.Game, views []string) error {
	for _, view := range views {
		named := func(r solver.Role) bool { return strings.EqualFold(r.Name, view) }
		known := strings.EqualFold(view, Objective) || view == All || solver.CardOf(view).Name != "" ||
			slices.ContainsFunc(games, func(g *datasets.Game) bool { return slices.ContainsFunc(g.Board.Roles, named) })
		if !known {
			return fmt.Errorf("unknown view %q: choose from %s", view, strings.Join(ViewNames(games), ", "))
		}
	}
	return nil
}

// ViewNames returns the names of the views that any of the games has, in the order of tables.
func ViewNames(games []*datasets.Game) []string {
	names := []string{Objective}
	for _, g := range games {
		for _, role := range g.Board.Roles {
			if !slices.Contains(names, role.Name) {
				names = append(names, role.Name)
			}
		}
	}
	slices.SortFunc(names, CompareViews)
	return names
}
