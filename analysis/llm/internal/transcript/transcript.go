// Package transcript reads chat that was saved as lines of "Name: text".
package transcript

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

const (
	maxBytes  = 16 << 20
	maxLines  = 100_000
	maxRounds = 1000
)

var (
	heading  = regexp.MustCompile(`(?i)^[-=#*_\[(\s]*(?:round|quest|mission|day)\s*(\d+)[-=#*_\]):.\s]*$`)
	clock    = regexp.MustCompile(`(?i)^(?:\[[-\d/.,:\sapmtz]+\]|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?)\s*`)
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// A Transcript is the chat of each round. A message's ID is its line number.
type Transcript struct {
	Players []string
	Rounds  [][]datasets.Message

	open bool           // a new speaker becomes a player
	seat map[string]int // by folded name
}

// Read reads a transcript among the given players or, with none, among whoever speaks.
func Read(r io.Reader, players []string) (*Transcript, error) {
	t := &Transcript{open: len(players) == 0, seat: map[string]int{}}
	for _, name := range players {
		if err := t.admit(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	data, err := textfile.Read(r, maxBytes)
	if err != nil {
		return nil, err
	}
	text := lineEnds.Replace(string(data))
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("past the limit of %d lines", maxLines)
	}
	for i, line := range strings.Split(text, "\n") {
		if err := t.add(i+1, strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if !slices.ContainsFunc(t.Rounds, func(chat []datasets.Message) bool { return len(chat) > 0 }) {
		return nil, errors.New(`no line of the form "Name: text"`)
	}
	return t, nil
}

func (t *Transcript) admit(name string) error {
	folded := names.Fold(name)
	if seat, taken := t.seat[folded]; taken {
		return fmt.Errorf("the players %q and %q can't be told apart, since case and spacing are ignored", t.Players[seat], name)
	}
	if len(t.Players) == solver.MaxPlayers {
		return fmt.Errorf("past the limit of %d players", solver.MaxPlayers)
	}
	t.seat[folded], t.Players = len(t.Players), append(t.Players, name)
	return nil
}

func (t *Transcript) add(number int, line string) error {
	if m := heading.FindStringSubmatch(line); m != nil {
		round, _ := strconv.Atoi(m[1])
		if first := max(1, len(t.Rounds)); round < first || round > maxRounds {
			return fmt.Errorf("the round here must be from %d to %d, not %.9s", first, maxRounds, m[1])
		}
		t.Rounds = append(t.Rounds, make([][]datasets.Message, round-len(t.Rounds))...)
		return nil
	}
	if line == "" || line[0] == '#' {
		return nil
	}

	line = line[len(clock.FindString(line)):]
	colon := strings.IndexAny(line, ":：")
	if colon <= 0 || colon > 200 {
		return fmt.Errorf(`%.40q is neither "Name: text" nor a heading such as "Round 2"; start a remark with #`, line)
	}
	_, width := utf8.DecodeRuneInString(line[colon:])
	name, text := strings.TrimSpace(line[:colon]), strings.TrimSpace(line[colon+width:])
	if strings.ContainsAny(name, "\x00\ufffd") {
		return fmt.Errorf("the name %q is garbled: save the file as UTF-8", name)
	}
	speaker, known := t.seat[names.Fold(name)]
	if !known {
		if !t.open {
			return fmt.Errorf("%q is not a player: they are %s", name, strings.Join(t.Players, ", "))
		}
		speaker = len(t.Players)
		if err := t.admit(name); err != nil {
			return err
		}
	}
	if len(t.Rounds) == 0 {
		t.Rounds = append(t.Rounds, nil)
	}
	chat := &t.Rounds[len(t.Rounds)-1]
	*chat = append(*chat, datasets.Message{ID: number, Speaker: speaker, Text: text})
	return nil
}
