// Package rules holds the rules of the table: what a night or a day proves, who has won, and what is
// against the rules. Where house rules differ it takes the weakest, so that no true deal is ruled out.
// The numbers of Avalon's quests, which methods need too, are in internal/avalon.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/solver"
)

// Nights is the rules of one game of Mafia or Werewolf. Good wins when the last killer dies. Evil wins
// when only killers are left or, at a table that plays to parity, when they outnumber the rest.
type Nights struct {
	board   *solver.Board
	killers []string
	cards   int  // of the killers
	allEvil bool // whether the killers are exactly the evil side
	parity  bool
}

// NightsOn returns the rules for a board.
func NightsOn(b *solver.Board, parity bool) Nights {
	n := Nights{board: b, killers: b.Killers(), allEvil: true, parity: parity}
	for _, role := range b.Roles {
		kills := slices.Contains(n.killers, role.Name)
		if kills {
			n.cards += role.Count
		}
		if role.Count > 0 && kills != role.Evil {
			n.allEvil = false
		}
	}
	return n
}

// Good returns the evidence that the player at seat is good. It names their role, if there is only
// one that they can have.
func (n Nights) Good(seat int) solver.Constraint {
	good := slices.DeleteFunc(slices.Clone(n.board.Roles), func(r solver.Role) bool { return r.Evil })
	if len(good) == 1 {
		return solver.RoleIs(seat, good[0].Name)
	}
	return solver.RoleIs(seat, solver.Good)
}

// NoKiller returns the evidence that the player at seat is no killer.
func (n Nights) NoKiller(seat int) []solver.Constraint {
	if n.allEvil {
		return []solver.Constraint{n.Good(seat)}
	}
	var facts []solver.Constraint
	for _, role := range n.killers {
		facts = append(facts, solver.RoleNot(seat, role))
	}
	return facts
}

// A Phase is the night or the day of a round, counted from 1.
type Phase struct {
	Round int
	Night bool
}

// String reads like "night 2".
func (p Phase) String() string {
	if p.Night {
		return fmt.Sprint("night ", p.Round)
	}
	return fmt.Sprint("day ", p.Round)
}

// A Play is a phase that was played. Alive holds whoever may have been alive as it began, and
// SurelyAlive whoever was.
type Play struct {
	Phase
	Alive, SurelyAlive solver.Seats
}

// A Win is a side that has won, and how.
type Win struct{ Side, How string }

var (
	killersDead      = Win{solver.Good, "every killer is dead"}
	killersOutnumber = Win{solver.Evil, "the killers outnumber the rest"}
	killersAlone     = Win{solver.Evil, "only killers are left"}
)

// A Presumption is a hard constraint that follows from a phase being played. If it is false, the
// game had been won by then.
type Presumption struct {
	solver.Constraint
	Phase Phase
	Else  Win
}

// GoingOn returns what follows from the plays, in order. It leaves out a repeat, and what no deal
// could break, given that the killed are no killers.
func (n Nights) GoingOn(plays []Play, killed solver.Seats) []Presumption {
	type bound struct {
		among       solver.Seats
		least, most int
	}
	var all []Presumption
	stated := map[bound]bool{}
	presume := func(p Phase, b bound, so string, otherwise Win) {
		gone := n.board.Everyone() &^ b.among &^ killed
		breakable := n.cards-gone.Len() < b.least || n.cards > b.most
		key := bound{b.among &^ killed, b.least, b.most}
		if n.cards == 0 || !breakable || stated[key] {
			return
		}
		stated[key] = true
		c := n.killersAmong(fmt.Sprintf("play went on in %s, so %s", p, so), b.among, b.least, b.most)
		all = append(all, Presumption{c, p, otherwise})
	}
	killer := "killer"
	if len(n.killers) == 1 {
		killer = n.killers[0]
	}
	for _, p := range plays {
		presume(p.Phase, bound{p.Alive, 1, solver.MaxPlayers}, "a "+killer+" was still alive", killersDead)
		if n.parity {
			half := p.Alive.Len() / 2
			players := strings.Join(n.board.Names(p.SurelyAlive), ", ")
			so := fmt.Sprintf("at most %d of %s can be %s", half, players, strings.Join(n.killers, " or "))
			presume(p.Phase, bound{p.SurelyAlive, 0, half}, so, killersOutnumber)
		}
	}
	return all
}

func (n Nights) killersAmong(name string, seats solver.Seats, least, most int) solver.Constraint {
	c := solver.Counted(solver.Phenomenon, name, solver.Count{Team: seats, Sets: n.killers, Least: least, Most: most})
	c.Source = solver.FromRules
	return c
}

// Over reports whether the game has been won in every deal that known allows, with those players
// alive. The side is empty if those deals differ in their winner.
func (n Nights) Over(known []solver.Constraint, alive solver.Seats) (Win, bool) {
	may := func(least, most int) bool {
		return least <= most && n.board.Allows(solver.View{}, append(slices.Clip(known), n.killersAmong("", alive, least, most)))
	}
	evilWin, tooMany := killersAlone, max(1, alive.Len())
	if n.parity {
		evilWin, tooMany = killersOutnumber, alive.Len()/2+1
	}
	if n.cards == 0 || may(1, tooMany-1) {
		return Win{}, false
	}
	good := may(0, 0)
	evil := may(tooMany, solver.MaxPlayers)
	switch {
	case good && evil:
		return Win{How: "either " + killersDead.How + " or " + evilWin.How + ", and the winner is not known"}, true
	case good:
		return killersDead, true
	case evil:
		return evilWin, true
	}
	return Win{}, false // What is known contradicts itself.
}
