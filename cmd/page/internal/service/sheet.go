package service

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Sheet is all that can be said of a game without solving it.
type Sheet struct {
	Title    string `json:"title"`
	Standing string `json:"standing"`
	// Ending says how the game has ended, if it has.
	Ending string `json:"ending"`
	// Me says what the user knew before play, if anything.
	Me string `json:"me"`
	// Rounds counts those that have begun. The log may have one more, for a private result since.
	Rounds   int      `json:"rounds"`
	Log      []Round  `json:"log,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Offers   []Offer  `json:"offers"`
	// Opening is the index of the offer to start on, or -1 if the game is over.
	Opening int   `json:"opening"`
	Setup   Setup `json:"setup"`
}

// sheet describes the game, with the offers for a place in it.
func (g *game) sheet(p *Place) *Sheet {
	b := g.Game.Board
	s := &Sheet{Standing: g.standing(), Rounds: len(g.Game.Rounds), Log: g.log(), Setup: setupOf(g.Draft)}
	s.Title = fmt.Sprintf("%s: %s", label.Capital(gameOf(g.Game)), strings.Join(b.Players, ", "))
	if standing := g.Game.Standing(); standing.Over {
		s.Ending = narrate.Sentence(label.Capital(standing.String()))
	}
	if !g.Game.Me.Objective() {
		s.Me = narrate.Sentence(narrate.View(b, g.Game.Me))
	}
	s.Warnings = slices.Clone(g.Game.Faults)
	for _, w := range g.Game.Warnings {
		s.Warnings = append(s.Warnings, w.Text)
	}
	s.Offers, s.Opening = g.offers(p)
	return s
}

func (g *game) standing() string {
	s := g.Game.Standing()
	switch {
	case s.ShotDue:
		return "The assassin is to shoot"
	case s.Winner != "":
		return label.Capital(s.Winner) + " has won"
	case s.Over:
		return "The game is over"
	case len(g.Entries) == 0 && slices.ContainsFunc(g.Game.Rounds, func(r datasets.Round) bool { return len(r.Given) > 0 }):
		return narrate.Count(len(g.Game.Rounds), "round") + " of stated constraints"
	case g.Game.Family() != solver.Avalon:
		return fmt.Sprintf("Round %d: %d of %d alive", max(1, len(g.Game.Rounds)), g.Game.Alive().Len(), len(g.Game.Board.Players))
	}
	text := fmt.Sprintf("Quest %d: %d won, %d failed", s.Quest, s.Succeeded, s.Failed)
	if s.Rejections > 0 {
		text += fmt.Sprintf(", %s voted down", narrate.Count(s.Rejections, "team"))
	}
	return text
}
