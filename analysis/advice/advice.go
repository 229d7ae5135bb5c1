package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// Advice is all that a position has to say of what to do next.
type Advice struct {
	// Mixes holds each move that the view may be asked for next, with its likeliest choice first.
	// In a game of nights a move has one choice.
	Mixes []Mix
	// Teams is nil if the game is over, or has nights and no size was asked for.
	Teams *Ranking
	// Targets is as in [Position.Targets], in a game of nights that goes on.
	Targets []Target
	// Warnings names each unchecked claim that the answer hangs on, under Eq. 1.
	Warnings []string

	position *Position
	idle     string // why there is no move, if there is none
}

// Advice says what to do. It ranks the teams of the given size, or if that is 0, those for the next quest.
func (p *Position) Advice(ctx context.Context, size int) (a *Advice, err error) {
	a = &Advice{position: p}
	standing := p.record.Standing()
	if standing.Over {
		a.idle = standing.String()
	}
	switch {
	case !p.hasNights():
		size = cmp.Or(size, p.NextSize())
		a.Mixes, err = p.questMixes(ctx)
		if standing.TeamSize > 0 {
			a.idle = "the team has been approved, and you have no card to choose"
		}
	case !standing.Over:
		if a.Targets, err = p.Targets(ctx); err == nil {
			a.Mixes, a.idle, err = p.nightMixes(ctx, a.Targets)
		}
	}
	if err != nil {
		return nil, err
	}
	var teams []solver.Seats
	if !standing.Over && size != 0 {
		if a.Teams, err = p.Teams(size); err != nil {
			return nil, err
		}
		teams = append(teams, a.Teams.Cleanest[0].Seats)
	}
	var targets solver.Seats
	for _, mix := range a.Mixes {
		if c := mix[0]; p.hasNights() {
			targets |= c.Seats
		} else if c.Move != Shoot && !slices.Contains(teams, c.Seats) {
			teams = append(teams, c.Seats)
		}
	}
	a.Warnings, err = p.adviceWarnings(ctx, teams, targets)
	return a, err
}

// Tables returns what to do, and then the first n rows (all, if n is 0) of: the mix of each move, the teams in
// each order and who may be Merlin; or in a game of nights, the living. The first says whose view it is, and has the warnings.
func (a *Advice) Tables(n int) (tables []*table.Table) {
	p := a.position
	if len(a.Mixes) > 0 || a.idle != "" {
		tables = append(tables, a.choiceTable())
	}
	if len(a.Targets) > 0 {
		tables = append(tables, p.targetTable(a.Targets, n))
	} else if len(a.Mixes) > 0 {
		tables = append(tables, a.mixTable(n))
	}
	if a.Teams != nil {
		tables = append(tables, a.Teams.Tables(n)...)
	}
	if merlin := p.Merlin(); merlin != nil {
		tables = append(tables, merlin)
	}
	Note(tables[0], a.Warnings)
	return Together(tables...)
}

func (a *Advice) choiceTable() *table.Table {
	t := a.position.newTable("choices", "What to do", "move", "choice", "reason")
	for _, mix := range a.Mixes {
		t.Add(string(mix[0].Move), a.words(mix[0]), mix[0].Reason)
	}
	if len(a.Mixes) == 0 {
		t.Add("none", "", a.idle)
	}
	return t
}

// mixTable lists each move's likeliest choice and its alternative, and up to n choices that are not too rare to print.
func (a *Advice) mixTable(n int) *table.Table {
	const rare = 0.0005
	t := a.position.newTable("mix", "How often to make each choice", "move", "choice", "chance", "safe", "gives_away")
	t.Columns[3].Label = "P(safe) to you"
	t.Columns[4].Label = "gives away"
	mixed := false
	for _, mix := range a.Mixes {
		rest := 1.0
		listed := 0
		for i, c := range mix {
			if c.Chance < rare || n > 0 && i >= max(n, 2) {
				break
			}
			var safe any = c.Safe
			if c.Move == Shoot {
				safe = nil
			}
			t.Add(string(c.Move), a.words(c), c.Chance, safe, c.GivesAway)
			rest -= c.Chance
			listed++
		}
		if rest >= rare {
			t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s, with %.3f in all.", narrate.Count(len(mix)-listed, "more choice"), rest))
		}
		mixed = mixed || listed > 1
	}
	if mixed {
		t.Notes = append(t.Notes, "Draw your choice by these chances, as with a die. Whoever always makes the likeliest is easier to read.")
	}
	return t
}

func (a *Advice) words(c Choice) string {
	players := strings.Join(a.position.record.Board.Names(c.Seats), ", ")
	switch {
	case a.position.hasNights():
		return players
	case c.Move == Vote && c.Yes:
		return "approve " + players
	case c.Move == Vote:
		return "reject " + players
	case c.Move == Quest && c.Yes:
		return "fail"
	case c.Move == Quest:
		return "pass"
	}
	return players
}
