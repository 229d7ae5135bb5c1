package service

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/internal/palette"
	"csp4sdg/solver"
)

// A Chance is a probability, and how it is shown.
type Chance struct {
	Value float64 `json:"value"`
	Text  string  `json:"text"`
}

// chance shows p in whole percent. Only what is certain is 0% or 100%.
func chance(p float64) Chance {
	const roundingError = 1e-12
	percent := math.Round(100*p + 1e-9) // so that equal halves round alike
	switch {
	case percent == 0 && p > 0:
		return Chance{p, "<1%"}
	case percent == 100 && p < 1-roundingError:
		return Chance{p, ">99%"}
	}
	return Chance{p, fmt.Sprint(percent, "%")}
}

// A Belief is everyone's chances, or else why there are none.
type Belief struct {
	Players []Player `json:"players,omitempty"`
	Roles   []Role   `json:"roles,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// Conflict says why no world is feasible, and Clashing holds the indexes of the events at fault.
	Conflict string `json:"conflict"`
	Clashing []int  `json:"clashing,omitempty"`
	// Supposed says that it is only an assumption which cannot be true.
	Supposed bool `json:"supposed"`
}

// A Player has a chance of being evil, and one for each of a belief's roles.
type Player struct {
	Name  string   `json:"name"`
	Dead  bool     `json:"dead"`
	Me    bool     `json:"me"`
	Evil  Chance   `json:"evil"`
	Roles []Chance `json:"roles"`
}

// A Role has the colour that the figures give it.
type Role struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

func beliefOf(p *advice.Position, record *datasets.Record, view solver.View) Belief {
	posterior, b := p.Posterior(), record.Board
	belief := Belief{Notes: p.Notes()}
	if record.Simulated() {
		belief.Notes = append(belief.Notes, "This game is simulated.")
	}
	for r, colour := range palette.Roles(b.Roles) {
		belief.Roles = append(belief.Roles, Role{b.Roles[r].Name, palette.CSS(colour)})
	}
	for seat, name := range b.Players {
		player := Player{Name: name, Dead: record.Dead().Has(seat), Me: !view.Objective() && view.Seat == seat, Evil: chance(posterior.Of(name, solver.Evil))}
		for _, marginal := range posterior.Marginals[seat] {
			player.Roles = append(player.Roles, chance(marginal))
		}
		belief.Players = append(belief.Players, player)
	}
	return belief
}

// knowledge returns what the user knows: see [analysis.KnowledgeOf].
func (g *game) knowledge() analysis.Knowledge {
	if g.Game.Me.Objective() {
		return analysis.Knowledge{}
	}
	k, _ := analysis.KnowledgeOf(g.Game, g.Game.Me.Seat) // The writer's own view is always known.
	return k
}

// A solved is a game under its own method. Several questions in a row are about the same one.
type solved struct {
	text    string
	assumed []Question
	adviser advice.Adviser
	// known is the position as it is, and supposed that under the assumptions.
	known, supposed *advice.Position
}

func (s *Service) solve(ctx context.Context, g *game, assumed []Question) (*solved, error) {
	if s.last != nil && s.last.text == g.Text && slices.Equal(s.last.assumed, assumed) {
		return s.last, nil
	}
	s.last = nil
	method, err := paperChoice(methodName(g.Game)).method()
	if err != nil {
		return nil, err
	}
	now := &solved{text: g.Text, assumed: assumed, adviser: advice.Adviser{Method: method, Progress: s.Progress}}
	if now.known, err = now.adviser.At(ctx, &g.Game.Record, g.knowledge()); err != nil {
		return nil, err
	}
	if now.supposed, err = suppose(ctx, now.known, assumed); err != nil {
		return nil, err
	}
	s.last = now
	return now, nil
}

func suppose(ctx context.Context, p *advice.Position, assumed []Question) (_ *advice.Position, err error) {
	for _, q := range assumed {
		if p, err = p.Assume(ctx, q.Player, q.Set); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (s *Service) believe(ctx context.Context, g *game, assumed []Question) (Belief, error) {
	now, err := s.solve(ctx, g, assumed)
	if conflict, ok := errors.AsType[*solver.ConflictError](err); ok {
		supposed := slices.ContainsFunc(conflict.Conflict, func(c solver.Stated) bool { return c.Source == solver.Assumed })
		return Belief{Conflict: g.told(err).Error(), Clashing: g.clashing(conflict), Supposed: supposed}, nil
	}
	if err != nil {
		return Belief{}, err
	}
	return beliefOf(now.supposed, &g.Game.Record, g.Game.Me), nil
}

// told returns err with any conflict in the words of the game. It is placed by rounds, since the page shows no lines.
func (g *game) told(err error) error {
	unlined := *g.Game
	unlined.Lines = nil
	return narrate.Conflict(&unlined, err)
}

func (g *game) clashing(conflict *solver.ConflictError) (events []int) {
	for at, e := range g.Entries {
		if slices.ContainsFunc(conflict.Conflict, func(c solver.Stated) bool { return g.Game.Line(c.Constraint) == e.Line }) {
			events = append(events, at)
		}
	}
	return events
}
