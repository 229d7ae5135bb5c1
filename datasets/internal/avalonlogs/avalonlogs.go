// Package avalonlogs reads the game logs of the AvalonLogs corpus (WhoaWhoa/avalonlogs).
package avalonlogs

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/goccy/go-json"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// log leaves out outcome.votes, the secret quest cards, so that nothing can come to depend on them.
type log struct {
	Players  []struct{ Name string }
	Missions []mission
	Outcome  struct {
		Assassinated string
		Roles        []struct {
			Name, Role string
			Assassin   bool // who shoots, which is no role
		}
	}
}

type mission struct {
	State                   string
	Team                    []string
	NumFails, FailsRequired int
	Proposals               []proposal
}

type proposal struct {
	Proposer    string
	Team, Votes []string // Votes lists the approvers only
}

// logs holds decoded logs, whose many short lists would else be most of what reading a corpus allocates.
var logs = sync.Pool{New: func() any { return new(log) }}

// reset empties l, but keeps the memory of its missions.
func (l *log) reset() {
	emptied := func(names []string) []string {
		clear(names[:cap(names)])
		return names[:0]
	}
	missions := l.Missions[:cap(l.Missions)]
	for i, m := range missions {
		proposals := m.Proposals[:cap(m.Proposals)]
		for j, p := range proposals {
			proposals[j] = proposal{Team: emptied(p.Team), Votes: emptied(p.Votes)}
		}
		missions[i] = mission{Team: emptied(m.Team), Proposals: proposals[:0]}
	}
	*l = log{Missions: l.Missions[:0]}
}

// HasMissions reports, without parsing it, that data has a key which only a log's missions have.
func HasMissions(data []byte) bool { return bytes.Contains(data, []byte(`"failsRequired":`)) }

// Parse returns the game in data. Each finished quest is a round.
func Parse(id string, data []byte) (*datasets.Game, error) {
	l := logs.Get().(*log)
	defer logs.Put(l)
	l.reset()
	if err := json.UnmarshalWithOption(data, l, json.DecodeNoCopyString()); err != nil {
		return nil, seating.JSONError(data, new(log), err)
	}
	g, err := l.deal()
	if err != nil {
		return nil, err
	}
	g.Corpus, g.ID = datasets.AvalonLogs, id
	// A pending mission was never played, though it may hold five rejected proposals.
	var played []int
	for i := range l.Missions {
		if l.Missions[i].State != "PENDING" {
			played = append(played, i)
		}
	}
	g.Rounds = make([]datasets.Round, 0, len(played))
	for _, i := range played {
		round, err := l.Missions[i].round(g.Board)
		if err != nil {
			return nil, fmt.Errorf("mission %d: %w", i+1, err)
		}
		seating.AddRound(g, round)
	}
	return g, nil
}

// deal returns the game with its board and its secrets.
func (l *log) deal() (*datasets.Game, error) {
	if len(l.Outcome.Roles) == 0 {
		return nil, errors.New("outcome.roles is missing, so the board is not known")
	}
	seats := solver.Board{Players: make([]string, len(l.Players))}
	for seat, p := range l.Players {
		seats.Players[seat] = strings.Clone(p.Name) // or the name would keep the whole file in memory
	}
	truth := make([]string, len(l.Players))
	var shot datasets.Shot
	for _, r := range l.Outcome.Roles {
		seat, err := seating.Seat(&seats, r.Name)
		if err != nil {
			return nil, fmt.Errorf("outcome.roles: %w", err)
		}
		truth[seat] = roleOf(r.Role)
		if r.Assassin {
			shot.Assassins |= 1 << seat
		}
	}
	g, err := seating.Deal(seats.Players, truth)
	if err != nil {
		return nil, err
	}
	shot.Target = seats.Seat(l.Outcome.Assassinated)
	if shot.Target >= 0 {
		g.Shot = &shot
	}
	return g, nil
}

// roles holds the role of each spelling that has been met, since folding a name is slow.
var roles sync.Map

func roleOf(logged string) string {
	name, ok := roles.Load(logged)
	if !ok {
		logged = strings.Clone(logged)
		role, _ := names.Standard(strings.ToLower(logged)) // Deal refuses an unknown one.
		name, _ = roles.LoadOrStore(logged, role.Name)
	}
	return name.(string)
}

func (m *mission) round(b *solver.Board) (datasets.Round, error) {
	round := datasets.Round{Proposals: make([]datasets.Proposal, 0, len(m.Proposals))}
	team, err := seating.Team(b, m.Team)
	switch {
	case err != nil:
		return round, fmt.Errorf("team: %w", err)
	case m.State != "SUCCESS" && m.State != "FAIL":
		return round, fmt.Errorf("unknown state %q", m.State)
	case m.NumFails < 0 || m.NumFails > team.Len():
		return round, fmt.Errorf("%d fail cards from a team of %d", m.NumFails, team.Len())
	}
	round.Quest = &datasets.Quest{Team: team, Fails: m.NumFails, Failed: m.State == "FAIL", Required: max(1, m.FailsRequired)}
	for i, p := range m.Proposals {
		team, teamErr := seating.Team(b, p.Team)
		yes, voteErr := seating.Team(b, p.Votes)
		if err := errors.Join(teamErr, voteErr); err != nil {
			return round, fmt.Errorf("proposal %d: %w", i+1, err)
		}
		round.Proposals = append(round.Proposals,
			datasets.Proposal{Leader: b.Seat(p.Proposer), Team: team, Approved: yes, Rejected: b.Everyone() &^ yes})
	}
	return round, nil
}
