package agents

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

// On returns the agent that draws each move from [advice.Moment.Mix], on m's posterior.
// m must have one variant.
func On(m analysis.Inferrer) Agent {
	var names []string
	for _, v := range m.Variants() {
		names = append(names, v.String())
	}
	return advisedAgent{name: strings.Join(names, ", "), moments: &moments{adviser: advice.Adviser{Method: m}}}
}

const blindName = "blind"

// Blind returns the agent that is [On] m, but whose Merlin plays as a servant. His play gives nothing
// away, so a Merlin who uses what he sees should win at least as often.
func Blind(m analysis.Inferrer) Agent {
	return advisedAgent{name: blindName, moments: &moments{adviser: advice.Adviser{Method: m}}, blind: true}
}

type advisedAgent struct {
	name    string
	moments *moments
	blind   bool
}

func (a advisedAgent) Name() string { return a.name }

func (a advisedAgent) Sit(_ int, random *rand.Rand) simulate.Player { return advised{a, random} }

type advised struct {
	advisedAgent
	random *rand.Rand
}

func (a advised) choose(ctx context.Context, t simulate.Turn, move advice.Move) (advice.Choice, error) {
	view := t.View
	if a.blind && solver.CardOf(view.Role).Power == solver.Merlin {
		servants, ok := advice.ServantsView(t.Record.Board, view.Seat)
		if !ok {
			return advice.Choice{}, errors.New("the board has no servant for Merlin to play as")
		}
		view = servants
	}
	mix, err := a.moments.at(t.Record).Mix(ctx, analysis.Knowledge{View: view}, move)
	if err != nil {
		return advice.Choice{}, err
	}
	return mix.Draw(a.random), nil
}

func (a advised) Propose(ctx context.Context, t simulate.Turn, _ int) (solver.Seats, error) {
	c, err := a.choose(ctx, t, advice.Propose)
	return c.Seats, err
}

func (a advised) Vote(ctx context.Context, t simulate.Turn, _ solver.Seats) (bool, error) {
	c, err := a.choose(ctx, t, advice.Vote)
	return c.Yes, err
}

func (a advised) Fail(ctx context.Context, t simulate.Turn, _ solver.Seats) (bool, error) {
	c, err := a.choose(ctx, t, advice.Quest)
	return c.Yes, err
}

func (a advised) Shoot(ctx context.Context, t simulate.Turn) (int, error) {
	c, err := a.choose(ctx, t, advice.Shoot)
	return c.Seats.First(), err
}

// moments keeps the last few moments of all the games under way, so that the seats that vote on a
// team share their work. A moment is public, and only its own game's referee has its record.
type moments struct {
	adviser advice.Adviser
	mu      sync.Mutex
	next    int
	recent  [32]struct {
		record *datasets.Record
		moment *advice.Moment
	}
}

func (m *moments) at(record *datasets.Record) *advice.Moment {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, kept := range m.recent {
		if kept.record == record {
			return kept.moment
		}
	}
	oldest := &m.recent[m.next]
	oldest.record = record
	oldest.moment = m.adviser.Moment(record)
	m.next = (m.next + 1) % len(m.recent)
	return oldest.moment
}
