package corpus

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// The shipped labels are model-labelled: see docs/datasets.md.
//
//go:embed labels/*.jsonl
var shippedFiles embed.FS

var shipped = map[string]func() (*labels, error){
	datasets.AvalonNLU: shippedOnce(datasets.AvalonNLU),
	datasets.Mafia:     shippedOnce(datasets.Mafia),
}

func shippedOnce(corpus string) func() (*labels, error) {
	return sync.OnceValues(func() (*labels, error) {
		name := "labels/" + corpus + ".jsonl"
		data, err := shippedFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return parseLabels("the shipped "+name, data)
	})
}

// withShippedLabels labels a game that was read from a dialogue corpus's own log. A game file is never
// labelled so, even if it names that corpus: it means what it says.
func withShippedLabels(g *datasets.Game) (*datasets.Game, error) {
	load := shipped[g.Corpus]
	if load == nil {
		return g, nil
	}
	l, err := load()
	if err != nil {
		return nil, err
	}
	return l.apply(g)
}

// WithLabels returns copies of those games that a label file has a label for, whose chat constraints are
// the file's in place of their own. The file has one JSON object a line: game, message, type, args, and
// for a hypothesis a tier or a weight. The log is told how many labels are of no game or message here.
func (l *Library) WithLabels(games []*datasets.Game, file string) ([]*datasets.Game, error) {
	data, err := textfile.ReadFile(file, gamefile.MaxBytes)
	if err != nil {
		return nil, err
	}
	read, err := parseLabels(file, data)
	if err != nil {
		return nil, err
	}
	var covered []*datasets.Game
	for _, g := range games {
		if read.byGame[g.ID] == nil {
			continue
		}
		labelled, err := read.apply(g)
		if err != nil {
			return nil, err
		}
		covered = append(covered, labelled)
	}
	if len(covered) == 0 {
		return nil, fmt.Errorf("%s: it has no label for any of these %d games", file, len(games))
	}
	read.reportUnused(l.log(), games)
	return covered, nil
}

// reportUnused counts the labels that no game takes, by cause.
func (l *labels) reportUnused(w io.Writer, games []*datasets.Game) {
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

type labels struct {
	file   string
	byGame map[string]map[int][]label // then by message
}

type label struct {
	Version    int
	Game       string
	Message    *messageID
	Type, Tier string
	Weight     *float64
	Args       struct {
		Speaker, Target, Role, Set string
		Team                       []string
	}
	// Note and AutoWeight are taken and ignored, as in a game file.
	Note       any
	AutoWeight any `json:"auto_weight"`

	line int
}

// A messageID is a whole number, which a data frame may have written as "17" or 17.0.
type messageID int

func (id *messageID) UnmarshalJSON(data []byte) error {
	x, err := strconv.ParseFloat(strings.Trim(string(data), `" `), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		return fmt.Errorf(`"message" is %.40s, but must be a whole number`, data)
	}
	*id = messageID(x)
	return nil
}

// decode reads one line of a label file.
func (l *label) decode(line []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(l)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	key, unknown := strings.CutPrefix(fmt.Sprint(err), "json: unknown field ")
	switch {
	case l.Version > 1: // which may have keys that are unknown here
		return fmt.Errorf("version %d needs a newer csp4sdg", l.Version)
	case unknown:
		return fmt.Errorf("unknown key %.60s: choose from game, message, type, args, tier, weight, version and note, and in args "+
			"from speaker, target, team, role and set", key)
	case mistyped && wrong.Field != "":
		return fmt.Errorf("%q cannot be of type %s", strings.ToLower(wrong.Field), wrong.Value)
	case mistyped, errors.Is(err, io.ErrUnexpectedEOF), err == nil && int(decoder.InputOffset()) < len(line):
		return errors.New("each line must hold one whole label, as a JSON object")
	case err == nil && (l.Game == "" || l.Message == nil):
		return errors.New(`a label needs a "game" and a "message"`)
	}
	return err
}

func parseLabels(file string, data []byte) (*labels, error) {
	l := &labels{file: file, byGame: map[string]map[int][]label{}}
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		next := label{line: i + 1}
		if err := next.decode(bytes.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", file, i+1, err)
		}
		if l.byGame[next.Game] == nil {
			l.byGame[next.Game] = map[int][]label{}
		}
		message := int(*next.Message)
		l.byGame[next.Game][message] = append(l.byGame[next.Game][message], next)
	}
	return l, nil
}

func (l *labels) apply(g *datasets.Game) (*datasets.Game, error) {
	known := names.Of(g.Board)
	labelled := *g
	labelled.Rounds = slices.Clone(g.Rounds)
	for t := range labelled.Rounds {
		round := &labelled.Rounds[t]
		round.Labels = nil
		for _, message := range round.Chat {
			for _, label := range l.byGame[g.ID][message.ID] {
				c, err := label.constraint(g, known)
				if err != nil {
					return nil, fmt.Errorf("%s, line %d: %w", l.file, label.line, err)
				}
				round.Labels = append(round.Labels, c)
			}
		}
	}
	return &labelled, nil
}

func (l *label) constraint(g *datasets.Game, known *names.Board) (solver.Constraint, error) {
	var fault error // the first
	note := func(err error) { fault = cmp.Or(fault, err) }
	seats := func(players ...string) solver.Seats {
		players = slices.Clone(players)
		for i, name := range players {
			if seat := slices.Index(g.Aliases, names.Fold(name)); seat >= 0 {
				players[i] = g.Board.Players[seat]
			}
		}
		team, err := known.Seats(players...)
		note(err)
		if len(players) == 0 {
			note(errors.New("the team is empty"))
		}
		return team
	}
	seat := func(player string) int { return bits.TrailingZeros64(uint64(seats(player))) }
	word := func(key, name string, find func(string) (string, error)) string {
		if name == "" {
			note(fmt.Errorf(`%s needs a %q in its "args"`, l.Type, key))
		}
		w, err := find(name)
		note(err)
		return w
	}
	tier, ok := map[string]solver.Tier{"": solver.Mid, "mid": solver.Mid, "strong": solver.Strong, "low": solver.Low}[names.Fold(l.Tier)]
	if !ok {
		note(fmt.Errorf("unknown tier %q: choose strong, mid or low", l.Tier))
	}
	var c solver.Constraint
	a := l.Args
	switch names.Fold(l.Type) {
	case solver.TypeAssertRoleIs.String():
		c = solver.AssertRoleIs(seat(a.Speaker), word("role", a.Role, known.Role))
	case solver.TypeAssertTeamGood.String():
		c = solver.AssertTeamGood(seat(a.Speaker), seats(a.Team...))
	case solver.TypeAssertRoleIn.String():
		c = solver.AssertRoleIn(seat(a.Speaker), seat(a.Target), word("set", a.Set, known.Set))
	case solver.TypeHypoTeamGood.String():
		c = solver.HypoTeamGood(seat(a.Speaker), seats(a.Team...), tier)
	case solver.TypeHypoRoleIn.String():
		c = solver.HypoRoleIn(seat(a.Speaker), seat(a.Target), word("set", a.Set, known.Set), tier)
	default:
		return c, fmt.Errorf("%q is no type of assertion or hypothesis, and chat makes no hard constraint", l.Type)
	}
	c.Source = solver.FromChat
	c.Ref = int(*l.Message)
	c.Weight = l.Weight
	return c, cmp.Or(fault, g.Board.Check(c))
}
