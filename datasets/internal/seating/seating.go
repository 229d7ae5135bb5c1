// Package seating holds what the corpus readers share: names to seats, and the check of a log
// against its own recorded roles.
package seating

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Deal returns a game with no rounds in which players[i] has the role truth[i].
func Deal(players, truth []string) (*datasets.Game, error) {
	if seat := slices.Index(truth, ""); seat >= 0 {
		return nil, fmt.Errorf("player %d (%q) has no role, or shares a name with another", seat+1, players[seat])
	}
	board, err := solver.NewBoard(players, truth...)
	if err != nil {
		return nil, err
	}
	return &datasets.Game{Record: datasets.Record{Board: board}, Truth: truth}, nil
}

// Seat returns the seat of the named player.
func Seat(b *solver.Board, name string) (int, error) {
	seat := b.Seat(name)
	if seat < 0 {
		return 0, fmt.Errorf("unknown player %q", name)
	}
	return seat, nil
}

// Team returns the seats of the named players.
func Team(b *solver.Board, names []string) (solver.Seats, error) {
	var team solver.Seats
	for _, name := range names {
		seat, err := Seat(b, name)
		if err != nil {
			return 0, err
		}
		if team.Has(seat) {
			return 0, fmt.Errorf("%q is listed twice", name)
		}
		team |= 1 << seat
	}
	return team, nil
}

// AddRound adds a round to g, less any event whose hard constraint the recorded roles contradict.
// Such an event goes whole, for a death without its reveal would give the victim's role away.
func AddRound(g *datasets.Game, round datasets.Round) {
	fault := func(what string) { Fault(g, len(g.Rounds)+1, what) }
	if q := round.Quest; q != nil && q.Fails > 0 && (q.Team&g.Evil()).Len() < q.Fails {
		fault("the quest has more fail cards than its team has evil players")
		round.Quest = nil
	}
	for seat := range round.Killed.All() {
		if role := g.Truth[seat]; slices.Contains(g.Board.Killers(), role) && !slices.Contains(round.Reveals, datasets.Reveal{Seat: seat, Role: "bystander"}) {
			fault("the night's victim is recorded as " + role)
			round.Victims, round.Killed = round.Victims&^(1<<seat), round.Killed&^(1<<seat)
			round.Reveals = slices.DeleteFunc(round.Reveals, func(r datasets.Reveal) bool { return r.Seat == seat })
		}
	}
	round.Reveals = slices.DeleteFunc(round.Reveals, func(r datasets.Reveal) bool {
		if g.Truth[r.Seat] == r.Role {
			return false
		}
		who := "the night's victim"
		if round.Lynched.Has(r.Seat) {
			who, round.Lynched = "the lynched player", round.Lynched&^(1<<r.Seat)
		}
		fault(fmt.Sprintf("%s is recorded as %s, not %s", who, g.Truth[r.Seat], r.Role))
		round.Victims, round.Killed = round.Victims&^(1<<r.Seat), round.Killed&^(1<<r.Seat)
		return true
	})
	g.Rounds = append(g.Rounds, round)
}

// CheckEnd notes a log of nights that goes on after a side has won.
func CheckEnd(g *datasets.Game) {
	if late, ok := g.Overtime(solver.View{}); ok {
		g.Faults = append(g.Faults, fmt.Sprintf("round %d: %s, so that play goes on is left out", late.Round, late.How))
	} else if late, ok := g.Overtime(solver.View{}, g.RecordedRoles()...); ok {
		text := fmt.Sprintf("round %d: the recorded roles contradict that play goes on: by them %s", late.Round, late.How)
		g.Warnings = append(g.Warnings, datasets.Warning{Text: text})
	}
}

// Fault notes what is wrong with an event of a round, counted from 1, and that it is left out.
func Fault(g *datasets.Game, round int, what string) {
	g.Faults = append(g.Faults, fmt.Sprintf("round %d: %s, so that event is left out", round, what))
}

// JSONError says on which line data fails to decode into v, as the standard decoder words it.
// If that finds no fault, it returns err.
func JSONError(data []byte, v any, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	standard := json.Unmarshal(data, v)
	if e, ok := errors.AsType[*json.SyntaxError](standard); ok {
		return fmt.Errorf("line %d: %w", line(e.Offset), e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](standard); ok {
		return fmt.Errorf("line %d: %s cannot be of type %s", line(e.Offset), strings.ToLower(e.Field), e.Value)
	}
	return err
}

// Implied returns about how many constraints g states or tells of. One line of votes can make thousands.
func Implied(g *datasets.Game) int {
	n := 0
	for _, round := range g.Rounds {
		n += len(round.Given) + len(round.Labels) + len(round.Reveals) + len(round.Votes) + len(round.Reports)
		for _, p := range round.Proposals {
			voters := p.Approved | p.Rejected
			n += voters.Len()*p.Team.Len() - (voters & p.Team).Len()
		}
	}
	return n
}
