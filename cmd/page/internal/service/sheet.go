package service

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Sheet is all that can be said of a game without solving it.
type Sheet struct {
	Title    string `json:"title"`
	Standing string `json:"standing"`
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

// A Round is what happened in one.
type Round struct {
	Lines []Line `json:"lines,omitempty"`
	// Kept tells what the file has there that the page can't edit.
	Kept []string `json:"kept,omitempty"`
	// Unfinished says that the file lists it with no quest or lynching, as that of a chat does, though a round follows.
	Unfinished bool `json:"unfinished"`
}

// A Line is an event in words.
type Line struct {
	At      int    `json:"at"`
	Text    string `json:"text"`
	Private bool   `json:"private"`
	Warned  bool   `json:"warned"`
}

// sheet describes the game, with the offers for a place in it.
func (g *game) sheet(p *Place) *Sheet {
	b := g.Game.Board
	s := &Sheet{Standing: g.standing(), Rounds: len(g.Game.Rounds), Log: g.log(), Setup: setupOf(g.Draft)}
	s.Title = fmt.Sprintf("%s: %s", label.Capital(gameOf(g.Game)), strings.Join(b.Players, ", "))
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
	case s.Over:
		return label.Capital(s.String())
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

func (g *game) log() []Round {
	log := make([]Round, len(g.Game.Rounds))
	var team []string
	for at, e := range g.Entries {
		if e.Round > len(log) {
			log = append(log, Round{})
		}
		if e.Verb == "proposes" {
			team = e.Players
		}
		warned := slices.ContainsFunc(g.Game.Warnings, func(w datasets.Warning) bool { return w.Line == e.Line })
		line := Line{At: at, Text: sentence(g.Game.Board, e.Entry, team), Private: e.Private(), Warned: warned}
		round := &log[max(e.Round, 1)-1]
		round.Lines = append(round.Lines, line)
	}
	listed := g.Listed()
	for t, r := range g.Game.Rounds {
		log[t].Kept = g.kept(t)
		log[t].Unfinished = t < min(listed, len(g.Game.Rounds)-1) && r.Quest == nil && r.Lynched == 0 && !r.QuietDay && len(r.Given) == 0
	}
	return log
}

// kept tells what round t has besides its entries.
func (g *game) kept(t int) (kept []string) {
	b, r := g.Game.Board, &g.Game.Rounds[t]
	told := datasets.Round{}
	quested := false
	for _, e := range g.Entries {
		if e.Round == t+1 {
			said := played(b, e.Entry)
			told.Labels = append(told.Labels, said.Labels...)
			told.Given = append(told.Given, said.Given...)
			quested = quested || e.Verb == "fails"
		}
	}
	count := func(n int, noun, how string) {
		if n > 0 {
			kept = append(kept, narrate.Count(n, noun)+how+".")
		}
	}
	count(len(r.Chat), "message", " of chat")
	count(len(r.Labels)-len(told.Labels), "statement", " from the chat")
	count(len(r.Given)-len(told.Given), "stated constraint", "")
	if r.Quest != nil && !quested {
		kept = append(kept, narrate.Round(g.Game, &datasets.Round{Quest: r.Quest})...)
	}
	return kept
}

// played returns the round that an entry makes by itself. It is empty if the entry needs a team before it.
func played(b *solver.Board, e gamefile.Entry) datasets.Round {
	play := datasets.PlayOn(b)
	e.Play(play)
	alone, err := play.Game()
	if err != nil || len(alone.Rounds) == 0 {
		return datasets.Round{}
	}
	return alone.Rounds[0]
}

// sentence says an entry in words. team is the last that was proposed.
func sentence(b *solver.Board, e gamefile.Entry, team []string) string {
	whom := narrate.List(e.Players)
	var clauses []string
	switch e.Verb {
	case "reject", "approve":
		return narrate.Sentence(ballot(b, e))
	case "fails":
		fails, _ := strconv.Atoi(e.What) // It has been read as a number.
		return narrate.Sentence(narrate.Event(b, datasets.Event{Type: datasets.Quested, Seats: seatsOf(b, team), Quest: &datasets.Quest{Fails: fails}}))
	case "learns":
		return narrate.Sentence(fmt.Sprintf("%s learned in private that %s is %s", e.Who, whom, e.What))
	case "is":
		return narrate.Sentence(narrate.Event(b, datasets.Event{Type: datasets.Revealed, Seats: seatsOf(b, []string{e.Who}), Role: e.What}))
	case "shoots":
		return narrate.Sentence(e.Who + " shot " + whom)
	}
	if kind, ok := gamefile.EventType(e.Verb); ok {
		return narrate.Sentence(narrate.Event(b, datasets.Event{Type: kind, Actor: b.Seat(e.Who), Seats: seatsOf(b, e.Players), Role: e.What}))
	}
	for _, c := range played(b, e).Labels {
		clauses = append(clauses, narrate.Constraint(b, c))
	}
	return narrate.Sentence(strings.Join(clauses, ", and "))
}

func ballot(b *solver.Board, e gamefile.Entry) string {
	side := "for"
	if e.Verb == "reject" {
		side = "against"
	}
	if len(e.Players) == len(b.Players) {
		return "Everyone voted " + side + " the team"
	}
	return fmt.Sprintf("%s voted %s the team", narrate.List(e.Players), side)
}

func seatsOf(b *solver.Board, players []string) (seats solver.Seats) {
	for _, player := range players {
		seats |= solver.SeatsOf(b.Seat(player))
	}
	return seats
}
