package service

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Round is what happened in one.
type Round struct {
	Lines []Line `json:"lines,omitempty"`
	// Kept tells what the file has there that the page can't edit.
	Kept []string `json:"kept,omitempty"`
	// Extendable says that events can be added to it although a round follows, as the rounds of a chat need.
	Extendable bool `json:"extendable"`
}

// A Line is an event in words.
type Line struct {
	At      int    `json:"at"`
	Text    string `json:"text"`
	Private bool   `json:"private"`
	Warned  bool   `json:"warned"`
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
	for t := range g.Game.Rounds {
		log[t].Kept = g.kept(t)
		log[t].Extendable = t < min(listed, len(g.Game.Rounds)-1)
	}
	return log
}

// kept tells what round t has besides its entries.
func (g *game) kept(t int) (kept []string) {
	b, r := g.Game.Board, &g.Game.Rounds[t]
	var told datasets.Round
	verbs := map[string]bool{}
	for _, e := range g.Entries {
		if e.Round == t+1 {
			said := played(b, e.Entry)
			told.Labels = append(told.Labels, said.Labels...)
			told.Given = append(told.Given, said.Given...)
			verbs[e.Verb] = true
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
	untold := datasets.Round{Assassination: r.Assassination && !verbs["shoots"]}
	if !verbs["fails"] {
		untold.Quest = r.Quest
	}
	return append(kept, narrate.Round(g.Game, &untold)...)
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
