package solver

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"csp4sdg/solver/internal/deals"
)

// A ConflictError says that no world is feasible, and why.
type ConflictError struct {
	Board *Board
	// Conflict is a minimal set of hard constraints, in the order given, that no world meets: without
	// any one of them, some world meets the rest. On a board too large to search, it may hold more.
	Conflict []Stated
	// View is the view if it is part of the conflict, and else the objective one.
	View View
}

func (e *ConflictError) Error() string {
	var parts []string
	if v := e.View; !v.Objective() {
		shown := "nobody"
		if v.Shown != 0 {
			shown = strings.Join(e.Board.Names(v.Shown), ", ")
		}
		parts = append(parts, fmt.Sprintf("%s is %s and was shown %s", e.Board.Players[v.Seat], v.Role, shown))
	}
	for _, c := range e.Conflict {
		parts = append(parts, fmt.Sprintf("%s in round %d", e.Board.Describe(c.Constraint), c.Round))
	}
	return "no world is feasible: on this board it cannot be that " + strings.Join(parts, ", and ")
}

// conflict explains why no world is left in the given round.
func (m *Model) conflict(view View, round int) error {
	var candidates []hardConstraint
	seen := map[deals.Predicate]bool{}
	for _, hard := range m.hard[:round+1] {
		for _, c := range hard {
			if !seen[c.Predicate] {
				seen[c.Predicate], candidates = true, append(candidates, c)
			}
		}
	}
	if !m.feasible(View{}, candidates) {
		view = View{}
	}
	// The shortest prefix that conflicts ends in a constraint that is needed. Keep that one, and look
	// among the earlier ones for the rest.
	var core []hardConstraint
	for len(candidates) > 0 && m.feasible(view, core) {
		last := sort.Search(len(candidates)-1, func(i int) bool {
			return !m.feasible(view, slices.Concat(core, candidates[:i+1]))
		})
		core, candidates = append(core, candidates[last]), candidates[:last]
	}
	err := &ConflictError{Board: m.board, View: view}
	for _, c := range slices.Backward(core) {
		err.Conflict = append(err.Conflict, c.stated)
	}
	return err
}

// feasible reports whether some world meets view and hard, or whether the search gave up.
func (m *Model) feasible(view View, hard []hardConstraint) bool {
	domains, _ := view.domains(m.board) // Solve has checked the view.
	return deals.Feasible(m.deck, domains, predicates(nil, hard))
}

// Allows reports whether some world meets view and the hard ones among the constraints. It is true
// too if the board is too large to search, or if any of them is invalid, which solving will report.
func (b *Board) Allows(view View, constraints []Constraint) bool {
	domains, err := view.domains(b)
	if err != nil {
		return true
	}
	var hard []deals.Predicate
	for i := range constraints {
		if !constraints[i].Kind().Hard() {
			continue
		}
		p, err := b.compile(&constraints[i])
		if err != nil {
			return true
		}
		hard = append(hard, p)
	}
	return deals.Feasible(b.deck(), domains, hard)
}

// Tenable returns how many of the presumed constraints, from the first, can hold along with view and
// the certain ones. If those conflict by themselves then no presumption is at fault, and all are tenable.
func (b *Board) Tenable(view View, certain, presumed []Constraint) int {
	allows := func(n int) bool { return b.Allows(view, slices.Concat(certain, presumed[:n])) }
	if len(presumed) == 0 || allows(len(presumed)) || !allows(0) {
		return len(presumed)
	}
	return sort.Search(len(presumed), func(i int) bool { return !allows(i + 1) })
}
