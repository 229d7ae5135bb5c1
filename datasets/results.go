package datasets

import (
	"fmt"

	"csp4sdg/solver"
)

// A Result is what a seer, a medium or the Lady of the Lake tells Player: that Target is in Set,
// which is a role or a side, or with Not that they are not.
type Result struct {
	Player, Target int
	Set            string
	Not            bool
}

// A Finding is a result that its player got in private, in time for the given round (from 1).
type Finding struct {
	Result
	Round int
}

// A Report is a result that its player says they got. It may be a lie.
type Report struct {
	Result
	// Read marks a report that is a reading of the chat, as a label is. Message is then the ID of its message.
	Read    bool
	Message int
}

// An Examination is the Lady of the Lake passing from Holder to Target.
type Examination struct{ Holder, Target int }

// Fact returns the evidence that r is, if it is true.
func (r Result) Fact() solver.Constraint {
	if r.Not {
		return solver.RoleNot(r.Target, r.Set)
	}
	return solver.RoleIs(r.Target, r.Set)
}

// Report returns the assertion that r is when its player announces it. It is met if it is true or
// its player is evil.
func (r Result) Report(b *solver.Board) solver.Constraint {
	name := fmt.Sprintf("%s reported that %s is %s", b.Players[r.Player], b.Players[r.Target], r.Words())
	count := solver.Count{Team: solver.SeatsOf(r.Target), Sets: []string{r.Set}, Unless: solver.SeatsOf(r.Player)}
	if !r.Not {
		count.Least, count.Most = 1, 1
	}
	c := solver.Counted(solver.Assertion, name, count)
	c.Speaker, c.Target = r.Player, r.Target
	c.Set = r.Set
	c.Source = solver.FromReport
	return c
}

// Words returns what r says that its target is, such as "not werewolf".
func (r Result) Words() string {
	if r.Not {
		return "not " + r.Set
	}
	return r.Set
}

// Private returns what the player at seat learned in private, as hard constraints for their view
// alone. What they learned since the last round counts in that round, which is 0 if there is none.
func (g *Game) Private(seat int) []solver.Stated {
	var private []solver.Stated
	for _, f := range g.Findings {
		if f.Player == seat {
			private = append(private, solver.Stated{Constraint: f.Fact(), Round: min(f.Round, len(g.Rounds))})
		}
	}
	return private
}
