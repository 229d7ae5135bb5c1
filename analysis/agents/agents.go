// Package agents seats players at Avalon, to find out whether better inference wins.
//
// An [Agent] may act on any posterior ([On]), read those who do ([Informed]), be one of two simple bots
// ([Guesser], [Habit]), or be an outside program ([Command]).
// A [Match] deals the games and has package simulate referee them, so that no agent is given more than its seat knows.
package agents

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"csp4sdg/analysis/methods"
	"csp4sdg/datasets/simulate"
)

// An Agent is a way of playing. It may hold several seats, in several games at once.
type Agent interface {
	// Name is what tables call it.
	Name() string
	// Sit returns its player for one seat of one game, with random numbers of that player's own.
	Sit(seat int, random *rand.Rand) simulate.Player
}

const commandPrefix = "cmd:"

// Named returns the agent that "csp4sdg play" knows by that name: a method that gives a posterior,
// "informed", "blind", "guesser", "habit", or "cmd:" and a command. A command is an [io.Closer], and must be closed.
func Named(o methods.Options, name string) (Agent, error) {
	if line, ok := strings.CutPrefix(strings.TrimSpace(name), commandPrefix); ok {
		return &Command{Line: line}, nil
	}
	name = strings.ToLower(strings.TrimSpace(name))
	switch name {
	case "guesser":
		return Guesser(), nil
	case "habit":
		return Habit(), nil
	}
	m, err := methods.Inferrer(o, MethodOf(name))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; an agent may also be informed, blind, guesser, habit or cmd:COMMAND", err)
	case name == informedName:
		return Informed(m), nil
	case name == blindName:
		return Blind(m), nil
	}
	return On(m), nil
}

// MethodOf returns "learned" for the agents that are built on it, and any other name as it is.
func MethodOf(agent string) string {
	if name := strings.ToLower(strings.TrimSpace(agent)); name == informedName || name == blindName {
		return methods.Learned
	}
	return agent
}

type agent struct {
	name string
	sit  func(*rand.Rand) simulate.Player
}

func (a agent) Name() string                                 { return a.name }
func (a agent) Sit(_ int, random *rand.Rand) simulate.Player { return a.sit(random) }

// Habit returns the simulator's players, who infer nothing.
func Habit() Agent { return agent{"habit", simulate.Habit} }
