// Package llmafia reads the games of the LLMafia corpus (Eckhaus, Berger and Stanovsky 2025).
package llmafia

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/internal/textfile"
)

// The files of a game that are read. Its night chat is the mafia's own, though it is named public.
const (
	ConfigFile  = "config.json"
	ManagerFile = "public_manager_chat.txt"
	DayFile     = "public_daytime_chat.txt"
)

const manager = "Game-Manager"

// IsConfig reports whether data sets a game up.
func IsConfig(data []byte) bool { return bytes.Contains(data, []byte(`"is_mafia"`)) }

// A line is a message of one of the chats.
type line struct {
	file          string
	number        int
	at            time.Time
	speaker, text string
}

func (l line) wrap(err error) error { return fmt.Errorf("%s, line %d: %w", l.file, l.number, err) }

// A day is a round, with the times between which its day was played. The end is zero until its lynching.
type day struct {
	datasets.Round
	start, end time.Time
}

// Parse returns the game in a folder's three files. A round is a night and the day after it, and the
// first has no night. Every dead player's role is announced.
func Parse(id string, config, managerChat, dayChat []byte) (*datasets.Game, error) {
	g, err := deal(config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ConfigFile, err)
	}
	g.Corpus, g.ID = datasets.LLMafia, id
	notices, err := readLines(ManagerFile, managerChat, time.Time{})
	if err != nil || len(notices) == 0 {
		return g, err
	}
	days, err := readDays(g, notices)
	if err != nil {
		return nil, err
	}
	chat, err := readLines(DayFile, dayChat, notices[0].at)
	if err != nil {
		return nil, err
	}
	for _, l := range chat {
		at := slices.IndexFunc(days, func(d *day) bool {
			return !d.start.IsZero() && !l.at.Before(d.start) && (d.end.IsZero() || !l.at.After(d.end))
		})
		if at < 0 {
			continue
		}
		if err := days[at].hear(g, l); err != nil {
			return nil, l.wrap(err)
		}
	}
	for t, d := range days {
		alive, logged := g.Alive()&^d.Victims, len(d.Votes)
		d.Votes = slices.DeleteFunc(d.Votes, func(v datasets.Vote) bool { return !alive.Has(v.Voter) || !alive.Has(v.Target) })
		if len(d.Votes) < logged {
			g.Faults = append(g.Faults, fmt.Sprintf("round %d: votes by or for the dead (%d) are left out", t+1, logged-len(d.Votes)))
		}
		seating.AddRound(g, d.Round)
	}
	seating.CheckEnd(g)
	return g, nil
}

// deal seats the players by name, since nothing says that the order of the file is innocent.
func deal(data []byte) (*datasets.Game, error) {
	type player struct {
		Name  string
		Mafia bool `json:"is_mafia"`
	}
	type config struct{ Players []player }
	var c config
	if err := json.Unmarshal(data, &c); err != nil {
		return nil, seating.JSONError(data, new(config), err)
	}
	slices.SortFunc(c.Players, func(a, b player) int { return cmp.Compare(a.Name, b.Name) })
	var names, truth []string
	for _, p := range c.Players {
		names, truth = append(names, p.Name), append(truth, map[bool]string{true: "mafia", false: "bystander"}[p.Mafia])
	}
	return seating.Deal(names, truth)
}

var (
	message = regexp.MustCompile(`^\[(\d\d:\d\d:\d\d)\] ([^:]+):\s*(.*)$`)
	death   = regexp.MustCompile(`^(.+) was voted out\. Their role was (\w+)`)
)

// readLines reads a chat. It has no dates, so a time long before the start is on the next day.
func readLines(file string, data []byte, start time.Time) ([]line, error) {
	var lines []line
	for number, row := range textfile.Lines(data) {
		l, m := line{file: file, number: number}, message.FindStringSubmatch(row)
		if m == nil {
			return nil, l.wrap(fmt.Errorf(`expected "[HH:MM:SS] name: text", but found %.40q`, row))
		}
		at, err := time.Parse(time.DateTime, "2000-01-01 "+m[1])
		if err != nil {
			return nil, l.wrap(fmt.Errorf("%s is no time of day", m[1]))
		}
		if start.IsZero() {
			start = at
		} else if start.Sub(at) > 12*time.Hour {
			at = at.AddDate(0, 0, 1)
		}
		l.at, l.speaker, l.text = at, m[2], m[3]
		lines = append(lines, l)
	}
	return lines, nil
}

// readDays follows the manager's notices. A phase may be announced again, after a restart.
func readDays(g *datasets.Game, notices []line) ([]*day, error) {
	days, night := []*day{{}}, false
	for _, l := range notices {
		today := days[len(days)-1]
		switch died := death.FindStringSubmatch(l.text); {
		case strings.HasPrefix(l.text, "Now it's Daytime"):
			night, today.start = false, cmp.Or(today.start, l.at)
		case strings.HasPrefix(l.text, "Now it's Nighttime") && !night:
			night = true
			today.end = cmp.Or(today.end, l.at)
			days = append(days, &day{})
		case died != nil:
			seat, err := seating.Seat(g.Board, died[1])
			if err != nil {
				return nil, l.wrap(err)
			}
			today.Reveals = append(today.Reveals, datasets.Reveal{Seat: seat, Role: strings.ToLower(died[2])})
			if night { // the manager says "voted out" of a night's victim too
				today.Victims, today.Killed = today.Victims|1<<seat, today.Killed|1<<seat
			} else {
				today.Lynched, today.end = today.Lynched|1<<seat, l.at
			}
		}
	}
	if last := days[len(days)-1]; last.start.IsZero() && last.Victims == 0 {
		days = days[:len(days)-1]
	}
	return days, nil
}

// hear takes in a line of the day's chat.
func (d *day) hear(g *datasets.Game, l line) error {
	if l.speaker != manager {
		speaker, err := seating.Seat(g.Board, l.speaker)
		d.Chat = append(d.Chat, datasets.Message{ID: l.number, Speaker: speaker, Text: l.text})
		return err
	}
	voter, target, ok := strings.Cut(l.text, " voted for ")
	if !ok {
		return nil
	}
	from, voterErr := seating.Seat(g.Board, voter)
	to, targetErr := seating.Seat(g.Board, target)
	d.Votes = append(d.Votes, datasets.Vote{Voter: from, Target: to})
	return cmp.Or(voterErr, targetErr)
}
