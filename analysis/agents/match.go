package agents

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/seeded"
	"csp4sdg/solver"
)

// Corpus is the corpus of every game that agents play. It marks them as simulated.
const Corpus = datasets.SimulatedPrefix + "play"

// A Match is a number of games of Avalon between agents.
type Match struct {
	// Board is for 5 to 10 players.
	Board *solver.Board
	// Agents holds an agent for each seat, whatever it is dealt. If it is nil, Good and Evil play the two sides.
	Agents     []Agent
	Good, Evil Agent
	Games      int
	// Seed alone decides the roles and the first leader of each game, so two matches can be paired by deal.
	Seed uint64
	// Workers is how many games are played at once, or 0 for one a core. With a [Command] it is 1.
	Workers int
	// Progress, if not nil, is shown how far the match has come.
	Progress io.Writer
}

// A Result is a game as it was played.
type Result struct {
	*datasets.Game
	// Agents holds the name of each seat's agent.
	Agents []string
}

// Validate says why m cannot be played, if it cannot.
func (m Match) Validate() error {
	if m.Board == nil {
		return errors.New("a match needs a board")
	}
	if err := m.Board.Validate(); err != nil {
		return err
	}
	n, evil := len(m.Board.Players), 0
	for _, role := range m.Board.Roles {
		if role.Evil {
			evil += role.Count
		}
	}
	switch standing := (&datasets.Record{Board: m.Board}).Standing(); {
	case standing.TeamSize == 0:
		return fmt.Errorf("agents play Avalon or The Resistance with 5 to 10 players, and this board of %d is for neither", n)
	case evil == 0 || 2*evil >= n:
		return fmt.Errorf("the board has %d evil cards of %d, but must have some, and fewer than half", evil, n)
	case m.Games < 1:
		return fmt.Errorf("a match has at least 1 game, not %d", m.Games)
	case m.Agents == nil && (m.Good == nil || m.Evil == nil), m.Agents != nil && (m.Good != nil || m.Evil != nil):
		return errors.New("a match needs either an agent for each seat, or one for each side")
	case m.Agents != nil && (len(m.Agents) != n || slices.Contains(m.Agents, nil)):
		return fmt.Errorf("%d agents cannot fill %d seats", len(m.Agents), n)
	case n > InformedMost && slices.ContainsFunc(m.seated(), isInformed):
		return fmt.Errorf("%s plays with 5 or %d players, not %d", informedName, InformedMost, n)
	}
	return nil
}

func (m Match) seated() []Agent { return append([]Agent{m.Good, m.Evil}, m.Agents...) }

// Play plays the games, and calls emit with each in order. The same match gives the same games on
// any number of cores, if its outside programs do.
func (m Match) Play(ctx context.Context, emit func(Result) error) error {
	if err := m.Validate(); err != nil {
		return err
	}
	for _, a := range m.seated() {
		if _, outside := a.(*Command); outside {
			m.Workers = 1
		}
	}
	bar := progress.Count(m.Progress, "games", m.Games)
	defer bar.Close()
	return parallel.InOrder(ctx, m.Games, m.Workers, m.play, func(r Result) error {
		bar.Step()
		return emit(r)
	})
}

func (m Match) play(ctx context.Context, i int) (r Result, err error) {
	start := datasets.Record{Corpus: Corpus, ID: fmt.Sprintf("game-%06d", i+1), Board: m.Board}
	var roles []string
	for _, role := range m.Board.Roles {
		roles = append(roles, slices.Repeat([]string{role.Name}, role.Count)...)
	}
	dealer := seeded.Rand(m.Seed, start.ID)
	dealer.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
	var players []simulate.Player
	for seat, role := range roles {
		a := m.Good
		if m.Agents != nil {
			a = m.Agents[seat]
		} else if m.Board.Roles[m.Board.Role(role)].Evil {
			a = m.Evil
		}
		r.Agents = append(r.Agents, a.Name())
		players = append(players, a.Sit(seat, seeded.Rand(m.Seed, fmt.Sprint(start.ID, " seat ", seat))))
	}
	r.Game, err = simulate.Avalon(ctx, start, roles, dealer.IntN(len(roles)), players)
	if fault, ok := errors.AsType[*simulate.SeatError](err); ok {
		err = fmt.Errorf("%s: the agent %s at %w", start.ID, r.Agents[fault.Seat], err)
	}
	if err != nil {
		return r, err
	}
	// Fits and predictions know a game by its name. A checksum of the play tells apart any boards and agents.
	played, err := json.Marshal([]any{roles, r.Rounds})
	r.ID += fmt.Sprintf("-seed-%d-%08x", m.Seed, crc32.ChecksumIEEE(played))
	return r, err
}
