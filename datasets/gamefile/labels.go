package gamefile

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

var (
	labelKeys = keys("game", "message", "type", "args", "tier", "weight", "auto_weight", "version")
	// A data frame writes every argument for every type, so those that a type lacks are ignored.
	labelArgs = keys("speaker", "target", "team", "role", "set")
)

// Labels is a label file: constraints from the chat of many games, one JSON object a line.
// Each has a game and a message. A line with only a game says that the file covers it.
type Labels struct {
	file   string
	byGame map[string]map[int][]label // then by message
}

// A label is read as a constraint only once its game's board is known.
type label struct {
	object
	line int
}

// ParseLabels reads a label file. name is the file's, for messages.
func ParseLabels(name string, data []byte) (*Labels, error) {
	l := &Labels{file: name, byGame: map[string]map[int][]label{}}
	for line, text := range textfile.Lines(data) {
		if !gjson.Valid(text) {
			return nil, &Error{name, line, errors.New("each line must hold one whole label, as a JSON object")}
		}
		if m := attempt(func() { l.add(jsonNode(gjson.Parse(text), nil), line) }); m != nil {
			return nil, &Error{name, line, m.err}
		}
	}
	return l, nil
}

func (l *Labels) add(n node, line int) {
	checkVersion(n)
	o := n.object(labelKeys)
	game := o.need("game").verbatim()
	if l.byGame[game] == nil {
		l.byGame[game] = map[int][]label{}
	}
	if o.get("type").null() && o.get("args").null() {
		return
	}
	message := o.need("message").whole("the message")
	l.byGame[game][message] = append(l.byGame[game][message], label{o, line})
}

// Covers reports whether any line is of the game.
func (l *Labels) Covers(g *datasets.Game) bool { return l.byGame[g.ID] != nil }

// Apply returns a copy of g whose labels are the file's, in place of its own.
func (l *Labels) Apply(g *datasets.Game) (*datasets.Game, error) {
	r := &reader{board: g.Board, names: names.Of(g.Board), aliases: g.Aliases}
	labelled := *g
	labelled.Rounds = slices.Clone(g.Rounds)
	for t := range labelled.Rounds {
		round := &labelled.Rounds[t]
		round.Labels = nil
		for _, message := range round.Chat {
			for _, label := range l.byGame[g.ID][message.ID] {
				m := attempt(func() { round.Labels = append(round.Labels, r.constraint(label.object, solver.FromChat, labelArgs)) })
				if m != nil {
					return nil, &Error{l.file, label.line, m.err}
				}
			}
		}
	}
	return &labelled, nil
}

// ReportUnused counts the labels that no game takes, by cause.
func (l *Labels) ReportUnused(w io.Writer, games []*datasets.Game) {
	said := map[string]map[int]bool{}
	for _, g := range games {
		said[g.ID] = map[int]bool{}
		for _, round := range g.Rounds {
			for _, message := range round.Chat {
				said[g.ID][message.ID] = true
			}
		}
	}
	var noGame, noMessage []int // lines
	total := 0
	for game, byMessage := range l.byGame {
		for message, labels := range byMessage {
			for _, label := range labels {
				total++
				if said[game] == nil {
					noGame = append(noGame, label.line)
				} else if !said[game][message] {
					noMessage = append(noMessage, label.line)
				}
			}
		}
	}
	report := func(lines []int, why string) {
		if len(lines) > 0 {
			fmt.Fprintf(w, "%s: %d of %d labels are unused (%s), the first on line %d\n", l.file, len(lines), total, why, slices.Min(lines))
		}
	}
	report(noGame, "their game is not among these")
	report(noMessage, "their message is in no round's public chat")
}
