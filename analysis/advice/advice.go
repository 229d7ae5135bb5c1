package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// Advice is all that a position has to say of what to do next.
type Advice struct {
	// Choices is as in [Position.Choices].
	Choices []Choice
	// Teams is nil if the game is over.
	Teams *Ranking
	// Warnings names each unchecked claim that the answer hangs on, under Eq. 1.
	Warnings []string

	position *Position
}

// Advice says what to do, and ranks the teams of the given size, or of [Position.NextSize] if it is 0.
func (p *Position) Advice(ctx context.Context, size int) (*Advice, error) {
	choices, err := p.Choices(ctx)
	if err != nil {
		return nil, err
	}
	a := &Advice{Choices: choices, position: p}
	var teams []solver.Seats
	if !p.record.Standing().Over {
		if a.Teams, err = p.Teams(cmp.Or(size, p.NextSize())); err != nil {
			return nil, err
		}
		teams = append(teams, a.Teams.Cleanest[0].Seats)
	}
	for _, c := range choices {
		if c.Move != Shoot && !slices.Contains(teams, c.Seats) {
			teams = append(teams, c.Seats)
		}
	}
	a.Warnings, err = p.adviceWarnings(ctx, teams)
	return a, err
}

// Choices returns the moves that the view may be asked for next in a game of quests, as an agent on
// the same method makes them: the vote on a pending team, its card if the view is evil and on it,
// the team to propose if none is pending, or the shot.
func (p *Position) Choices(ctx context.Context) ([]Choice, error) {
	b := p.record.Board
	standing := p.record.Standing()
	pending := lastProposal(p.record)
	var moves []Move
	switch {
	case standing.ShotDue && len(p.Suspects()) > 0:
		c, err := p.shoot()
		return []Choice{c}, err
	case standing.TeamSize == 0:
	case pending.Team == 0 || !avalon.Passes(pending.Rejected.Len(), len(b.Players)):
		moves = []Move{Propose}
	default:
		if pending.Voters() == 0 {
			moves = []Move{Vote}
		}
		if v := p.view; !v.Objective() && b.Roles[b.Role(v.Role)].Evil && pending.Team.Has(v.Seat) {
			moves = append(moves, Quest)
		}
	}
	var choices []Choice
	for _, move := range moves {
		c, err := (&player{Moment: p.adviser.Moment(p.record), Knowledge: p.knowledge(), own: p.splits()}).choose(ctx, move)
		if err != nil {
			return nil, err
		}
		choices = append(choices, c)
	}
	return choices, nil
}

// Tables returns the choices, the first n teams in each order (all, if n is 0), and who may be Merlin.
// The first table has the warnings as notes.
func (a *Advice) Tables(n int) []*table.Table {
	p := a.position
	var tables []*table.Table
	if standing := p.record.Standing(); len(a.Choices) > 0 || standing.Over {
		t := p.newTable("choices", "What to do", "move", "choice", "reason")
		for _, c := range a.Choices {
			t.Add(string(c.Move), c.words(p.record.Board), c.Reason)
		}
		if len(a.Choices) == 0 {
			t.Add("none", "", standing.String())
		}
		tables = append(tables, t)
	}
	if a.Teams != nil {
		tables = append(tables, a.Teams.Tables(n)...)
	}
	if merlin := p.Merlin(); merlin != nil {
		tables = append(tables, merlin)
	}
	Note(tables[0], a.Warnings)
	return tables
}

func (c Choice) words(b *solver.Board) string {
	players := strings.Join(b.Names(c.Seats), ", ")
	switch {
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
