package solver

import (
	"fmt"
	"slices"
	"sort"
	"strings"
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
	seen := map[predicate]bool{}
	for _, hard := range m.hard[:round+1] {
		for _, c := range hard {
			if !seen[c.predicate] {
				seen[c.predicate], candidates = true, append(candidates, c)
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
	s := search{board: m.board, steps: maxSteps}
	d, _ := view.domains(m.board) // Solve has checked the view.
	for i := range hard {
		if !hard[i].narrow(m.board, &d) {
			s.rest, s.named = append(s.rest, hard[i]), s.named|hard[i].names(m.board)
		}
	}
	return s.blame(d)
}

// A search looks for one feasible world.
type search struct {
	board *Board
	rest  []hardConstraint // those on more than one seat
	named roleSet
	steps int
	ws    worlds
}

// blame settles who is evil on each team that still lacks evil seats, and only then deals the roles.
// That proves most conflicts of a large board, whose deals could never all be tried.
func (s *search) blame(d domains) bool {
	if s.steps -= 2*len(s.board.Players) + len(s.rest); s.steps < 0 {
		return true
	}
	evil, cards := s.board.evilRoles(), 0
	for r := range evil.All() {
		cards += s.board.Roles[r].Count
	}
	var sure, open Seats
	for seat := range s.board.Players {
		if d[seat]&^evil == 0 {
			sure |= 1 << seat
		} else if d[seat]&evil != 0 {
			open |= 1 << seat
		}
	}
	var suspects Seats // of the unsettled team that has fewest
	for i := range s.rest {
		c := &s.rest[i]
		lacks, among := int(c.least)-(c.team&sure).Len(), c.team&open
		switch {
		case lacks > min(among.Len(), cards-sure.Len()):
			return false
		case lacks > 0 && (suspects == 0 || among.Len() < suspects.Len()):
			suspects = among
		}
	}
	if suspects == 0 {
		return s.deal(&d)
	}
	guilty := d
	guilty[suspects.first()] &= evil
	d[suspects.first()] &^= evil
	return s.blame(guilty) || s.blame(d)
}

func (s *search) deal(domains *domains) bool {
	ws := &s.ws
	if s.steps -= len(s.board.Players) * len(s.board.Roles); !ws.split(s.board, domains, s.named) {
		return false
	}
	d := dealer{classes: ws.classes, steps: s.steps}
	d.leaf = func() bool { return !ws.push(d.held[:len(ws.classes)], s.rest) }
	found := !d.deal(0, ws.free)
	s.steps = d.steps
	return found
}
