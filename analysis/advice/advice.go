package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/avalon"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// Advice is all that a position has to say of what to do next.
type Advice struct {
	// Choices is as in [Position.Choices].
	Choices []Choice
	// Teams is nil if the game is over.
	Teams *Ranking
	// Warnings names each unchecked claim that the answer hangs on.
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
	a.Warnings, err = p.warnings(ctx, teams)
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
		c, err := (&player{adviser: p.adviser, record: p.record, Knowledge: p.knowledge(), own: p.splits()}).choose(ctx, move)
		if err != nil {
			return nil, err
		}
		choices = append(choices, c)
	}
	return choices, nil
}

// carries is how far one claim must move a probability for the answer to hang on it.
const carries = 0.25

// warnings names each assertion that moves the chance that one of the teams is clean, or that the
// first suspect is Merlin, by that much.
func (p *Position) warnings(ctx context.Context, teams []solver.Seats) ([]string, error) {
	b, suspects := p.record.Board, p.Suspects()
	var named solver.Seats
	for _, team := range teams {
		named |= team
	}
	var warnings []string
	for _, c := range p.clues() {
		if c.kind != kinds[solver.Assertion] {
			continue
		}
		// A large lobby is slow to solve again, so only claims about the teams' players are tried.
		if s := c.stated[0]; len(b.Players) > 10 && s.Team&named == 0 && (s.Set == "" || !named.Has(s.Target)) {
			continue
		}
		q, err := p.without(ctx, c)
		if err != nil {
			return nil, err
		}
		var what string
		var with, without float64
		consider := func(words string, is, would float64) {
			if math.Abs(is-would) > math.Abs(with-without) {
				what = words
				with = is
				without = would
			}
		}
		unclaimed := splitsOf(q)
		for _, team := range teams {
			consider("the team of "+narrate.List(b.Names(team))+" is clean", p.splits().fewerThan(1, team), unclaimed.fewerThan(1, team))
		}
		if len(suspects) > 0 {
			player := b.Players[suspects[0].Seat]
			consider(player+" is Merlin", suspects[0].Probability, q.Marginals[suspects[0].Seat][b.WithPower(solver.Merlin)])
		}
		if math.Abs(with-without) >= carries {
			warnings = append(warnings, fmt.Sprintf("one unchecked claim carries this advice: %s. With it, %s with %.3f; without it, with %.3f", c.words, what, with, without))
		}
	}
	return warnings, nil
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
	for _, warning := range a.Warnings {
		tables[0].Notes = append(tables[0].Notes, "Warning: "+warning+".")
	}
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
