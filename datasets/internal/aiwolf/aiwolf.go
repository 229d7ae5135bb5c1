// Package aiwolf reads the logs of the AIWolf natural-language contests of Werewolf.
package aiwolf

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

var (
	firstLine  = regexp.MustCompile(`^\s*\d+,status,`)
	dayAndKind = regexp.MustCompile(`^\d+,[A-Za-z]+(,|$)`)
	// Some contests end each message with the time, in seconds since 1970.
	timestamp = regexp.MustCompile(`,\d{10}$`)
)

// IsLog reports whether text starts as a log does.
func IsLog(text []byte) bool { return firstLine.Match(text) }

// A line is "day,kind,...", with no quoting.
type line struct {
	number, day int
	kind        string
	args        []string
	more        []string // the further lines of a message
}

// arity holds the kinds of line that are read, with the fewest arguments of each. The others are
// the wolves' and the bodyguard's secrets, and the result.
var arity = map[string]int{"status": 2, "talk": 4, "vote": 2, "execute": 1, "divine": 3, "attack": 2}

// Parse returns the game in a log. A round is a night and the day after it, and the first has no night.
func Parse(id string, text []byte) (*datasets.Game, error) {
	lines, err := split(text)
	if err != nil {
		return nil, err
	}
	r, err := seat(lines)
	if err != nil {
		return nil, err
	}
	for _, l := range lines {
		r.read(l)
		if r.err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, r.err)
		}
	}
	r.game.Corpus, r.game.ID = datasets.AIWolf, id
	return r.finish(), nil
}

func split(text []byte) ([]line, error) {
	var lines []line
	for number, row := range textfile.Lines(text) {
		if last := len(lines) - 1; last >= 0 && lines[last].spoken() && !dayAndKind.MatchString(row) {
			lines[last].more = append(lines[last].more, row)
			continue
		}
		fields := strings.Split(row, ",")
		day, err := strconv.Atoi(fields[0])
		if err != nil || len(fields) < 2 || day < 0 || day > 2*solver.MaxPlayers {
			return nil, fmt.Errorf(`line %d: expected "day,kind,...", but found %.40q`, number, row)
		}
		need := arity[fields[1]]
		if len(fields)-2 < need {
			return nil, fmt.Errorf("line %d: %s needs %d values after it", number, fields[1], need)
		}
		lines = append(lines, line{number: number, day: day, kind: fields[1], args: fields[2:]})
	}
	return lines, nil
}

// A reader gathers the rounds of a log. It keeps its first error.
type reader struct {
	game   *datasets.Game
	seats  map[string]int // by agent number
	rounds []datasets.Round
	err    error
}

// seat deals the roles of the first day's status lines. Agents' numbers go with their roles in the
// public logs, so seats are shuffled, by a hash of the agents' names and of all that was said.
func seat(lines []line) (*reader, error) {
	type agent struct {
		number, name, role string
		hash               [sha256.Size]byte
	}
	var listed []agent
	said := sha256.New()
	for _, l := range lines {
		if l.kind == "talk" {
			said.Write([]byte(l.text()))
		} else if l.kind == "status" && l.day == lines[0].day {
			a := agent{number: l.args[0], name: fmt.Sprintf("Agent[%02s]", l.args[0]), role: strings.ToLower(l.args[1])}
			if len(l.args) > 4 && l.args[4] != "" {
				a.name = l.args[4]
			}
			listed = append(listed, a)
		}
	}
	if len(listed) == 0 {
		return nil, errors.New("the log has no status lines, so its players are not known")
	}
	agents := slices.Clone(listed)
	for i := range agents {
		agents[i].hash = sha256.Sum256(said.Sum([]byte(agents[i].name)))
	}
	slices.SortFunc(agents, func(a, b agent) int { return bytes.Compare(a.hash[:], b.hash[:]) })
	r := &reader{seats: map[string]int{}}
	var players, truth []string
	for seat, a := range agents {
		players = append(players, a.name)
		truth = append(truth, a.role)
		r.seats[a.number] = seat
	}
	var err error
	if r.game, err = seating.Deal(players, truth); err != nil {
		return nil, fmt.Errorf("the status lines: %w", err)
	}
	for _, a := range listed {
		r.game.Listed = append(r.game.Listed, r.seats[a.number])
	}
	return r, nil
}

func (l line) spoken() bool { return l.kind == "talk" || l.kind == "whisper" }

// text returns the words of a line of talk, which may hold commas and line breaks.
func (l line) text() string {
	lines := append([]string{strings.Join(l.args[3:], ",")}, l.more...)
	return timestamp.ReplaceAllString(strings.Join(lines, "\n"), "")
}

func (r *reader) seat(agent string) int {
	seat, ok := r.seats[agent]
	if !ok {
		r.err = cmp.Or(r.err, fmt.Errorf("there is no agent %q", agent))
	}
	return seat
}

// round returns the round of a day.
func (r *reader) round(day int) *datasets.Round {
	for len(r.rounds) <= day {
		r.rounds = append(r.rounds, datasets.Round{})
	}
	return &r.rounds[day]
}

// read takes in a line. The log lists a night's events under the day before it.
func (r *reader) read(l line) {
	switch l.kind {
	case "talk":
		if text := l.text(); text != "Over" && text != "Skip" { // the protocol's words for passing
			day := r.round(l.day)
			message := datasets.Message{ID: l.number, Speaker: r.seat(l.args[2]), Text: text}
			day.Chat = append(day.Chat, message)
			r.readProtocol(day, message)
		}
	case "vote":
		if day := r.round(l.day); l.args[1] != "-1" {
			day.Votes = append(day.Votes, datasets.Vote{Voter: r.seat(l.args[0]), Target: r.seat(l.args[1])})
		}
	case "execute":
		target := r.seat(l.args[0])
		r.round(l.day).Lynched |= 1 << target
		for seat, role := range r.game.Truth {
			if role == "medium" {
				r.learn(seat, target, r.game.Truth[target] == "werewolf", l.day)
			}
		}
	case "divine":
		r.learn(r.seat(l.args[0]), r.seat(l.args[1]), strings.EqualFold(l.args[2], "WEREWOLF"), l.day)
	case "attack":
		if l.args[0] != "-1" && strings.EqualFold(l.args[1], "true") {
			night := r.round(l.day + 1)
			night.Victims |= 1 << r.seat(l.args[0])
			night.Killed = night.Victims
		}
	}
}

// learn gives player a result on the morning after the given day.
func (r *reader) learn(player, target int, wolf bool, day int) {
	result := datasets.Result{Player: player, Target: target, Set: "werewolf", Not: !wolf}
	r.game.Findings = append(r.game.Findings, datasets.Finding{Result: result, Round: day + 2})
}

func (r *reader) finish() *datasets.Game {
	g := r.game
	for _, round := range r.rounds {
		// Votes are cast at once, and logged in the order of agents' numbers.
		slices.SortStableFunc(round.Votes, func(a, b datasets.Vote) int { return a.Voter - b.Voter })
		seating.AddRound(g, round)
	}
	g.Findings = slices.DeleteFunc(g.Findings, func(f datasets.Finding) bool {
		// A result reaches only those who live to see the morning.
		if f.Round > len(g.Rounds) || !g.Until(f.Round-1).Alive().Has(f.Player) || g.Rounds[f.Round-1].Victims.Has(f.Player) {
			return true
		}
		wrong := g.Board.Role(f.Set) < 0 || (g.Truth[f.Target] == f.Set) == f.Not
		if wrong {
			seating.Fault(g, f.Round, "a private result is not its target's recorded role")
		}
		return wrong
	})
	seating.CheckEnd(g)
	return g
}

// Events returns the roles, votes and deaths of a game that Parse gave, by agent. In the public
// corpus, logs with the same events are one game, in two languages.
func Events(g *datasets.Game) string {
	var events strings.Builder
	for _, seat := range g.Listed {
		fmt.Fprint(&events, "\n", g.Truth[seat])
		for t, round := range g.Rounds {
			for _, v := range round.Votes {
				if v.Voter == seat {
					fmt.Fprint(&events, " day ", t, " votes ", slices.Index(g.Listed, v.Target))
				}
			}
			if round.Dead().Has(seat) {
				fmt.Fprint(&events, " day ", t, " dies ", round.Lynched.Has(seat))
			}
		}
	}
	return events.String()
}
