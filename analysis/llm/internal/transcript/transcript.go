// Package transcript reads chat as people type it and as programs save it.
//
// There is one shape for all of them: a speaker, with a stamp of time before or after, and then text on that line or
// the next ones.
package transcript

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

const (
	maxBytes  = 16 << 20
	maxLines  = 100_000
	maxRounds = 1000

	audience = `(?:mafia|scum|(?:were)?wol(?:f|ves)|evil|spy|spies|masons?|night|dead|ghosts?|graveyard|spectators?|whisper|private|[dp]m)`

	shapes = `These shapes are read:
  typed      Ann: text
  WhatsApp   3/6/24, 9:00 PM - Ann: text
  Discord    Ann — Today at 9:00 PM, or [3/6/2024 9:00 PM] Ann, and the text below
  Slack      Ann, with 9:00 PM beside or below, and the text below
  Telegram   Ann, [06.03.24 21:00], and the text below
  Zoom       21:00:10 From Ann to Everyone: text
  IRC        21:00 <Ann> text`
)

var (
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	moderator = regexp.MustCompile(`^(?i:(?:the )?(?:host|mod|gm|system|server|mee6|slackbot)|` +
		`(?:.*[ _-])?(?:moderator|narrator|storyteller|game[ _-]?(?:master|manager)|bot|note[ -]?taker))$|` +
		`\p{Ll}Bot$|(?i: \((?:host|mod|moderator|gm)\)$)`)
	// channel marks the speaker of a message that only some can read, as in "(Mafia) Bo", "Bo [wolf chat]" or "Bo -> Cy".
	channel = regexp.MustCompile(`(?i)^[(\[]` + audience + `(?: chat)?[)\]] ?\S|[(\[]` + audience + ` chat[)\]]$|` +
		`\S ?[(\[](?:[dp]m\b|private|whisper|to )|\S ?(?:->|→) ?\S`)
	// whisper starts the text of such a message.
	whisper = regexp.MustCompile(`(?i)^(?:/(?:w|whisper|msg|tell|[dp]m) |[(\[][^()\[\]]*\b(?:private(?:ly)?|whisper(?:s|ing)?|[dp]m)\b[^()\[\]]*[)\]])`)
)

// A Transcript is the chat of each round. A message's ID is the number of its first line.
type Transcript struct {
	Players []string
	Rounds  [][]datasets.Message
	// Warnings says what was passed over.
	Warnings []string
}

// A reader makes a transcript of posts.
type reader struct {
	Transcript
	open  bool           // a new speaker becomes a player
	seat  map[string]int // by folded name
	night bool           // the last heading was a night's
	over  bool           // the game has ended
	// callers holds the speakers who call the nights and days, whatever their names.
	callers map[string]bool
	// nightly holds the messages of the nights, whose speakers are at the table even if they never speak by day.
	nightly []post
	passed  tally
}

// Read reads a transcript among the given players or, with none, among whoever speaks and is no moderator.
func Read(r io.Reader, players []string) (*Transcript, error) {
	t := &reader{open: len(players) == 0, seat: map[string]int{}}
	for _, name := range players {
		if err := t.admit(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	lines, err := readLines(r)
	if err != nil {
		return nil, err
	}
	t.followNicks(lines)
	all, err := posts(lines, t.Players, t.isPlayer, &t.passed)
	if err != nil {
		return nil, err
	}
	all = t.public(all)
	t.matchFirstNames(all)
	t.callers = callersIn(all)
	for _, p := range all {
		if err := t.add(p); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
	}
	for _, p := range t.nightly {
		if _, err := t.seatOf(p.speaker); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
	}
	switch {
	case slices.ContainsFunc(t.Rounds, func(chat []datasets.Message) bool { return len(chat) > 0 }):
	case len(t.nightly) > 0:
		return nil, errors.New(`all the chat is by night, which is not public: put a heading such as "Day 1" where the day begins`)
	case len(t.passed.speakers) > 0:
		return nil, fmt.Errorf("no player speaks, but only %s", t.passed.list(t.Players))
	default:
		return nil, errors.New(`no line of the form "Name: text"` + "\n" + shapes)
	}
	t.Warnings = append(t.Warnings, t.passed.warnings(t.Players)...)
	return &t.Transcript, nil
}

func readLines(r io.Reader) ([]line, error) {
	data, err := textfile.Read(r, maxBytes)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("this is a zip archive: give the text file in it")
	}
	text := lineEnds.Replace(string(data))
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("past the limit of %d lines", maxLines)
	}
	var lines []line
	for raw := range strings.SplitSeq(text, "\n") {
		lines = append(lines, parseLine(len(lines)+1, raw))
	}
	return lines, nil
}

func (t *reader) admit(name string) error {
	folded := names.Fold(name)
	if seat, taken := t.seat[folded]; taken {
		return fmt.Errorf("the players %q and %q can't be told apart, since case and spacing are ignored", t.Players[seat], name)
	}
	if len(t.Players) == solver.MaxPlayers {
		return fmt.Errorf("past the limit of %d players", solver.MaxPlayers)
	}
	t.seat[folded], t.Players = len(t.Players), append(t.Players, name)
	return names.Check("player", name)
}

func (t *reader) isPlayer(name string) bool {
	_, ok := t.seat[names.Fold(name)]
	return ok
}

// followNicks gives a speaker their first name again, after IRC's notice that they have taken a new one.
func (t *reader) followNicks(lines []line) {
	first := map[string]string{} // by each folded name that has been used
	for _, name := range t.Players {
		first[names.Fold(name)] = name
	}
	for i, l := range lines {
		if m := renaming.FindStringSubmatch(l.rest); m != nil {
			was, now := first[names.Fold(m[1])], names.Fold(m[2])
			if was != "" && first[now] == "" && !t.isPlayer(now) {
				first[now] = was
				t.Warnings = append(t.Warnings, fmt.Sprintf("%q is taken to be %s", m[2], was))
			}
		} else if l.speaker != "" {
			name := names.Fold(l.speaker)
			first[name] = cmp.Or(first[name], l.speaker)
			if names.Fold(first[name]) != name {
				lines[i].speaker = first[name]
			}
		}
	}
}

// find returns a speaker's name without what a program added to it, and their seat if they have one.
func (t *reader) find(speaker string) (name string, seat int, ok bool) {
	if seat, ok := t.seat[names.Fold(speaker)]; ok {
		return speaker, seat, true
	}
	name = strings.Join(strings.Fields(decoration.ReplaceAllString(speaker, "")), " ")
	seat, ok = t.seat[names.Fold(name)]
	return name, seat, ok
}

// matchFirstNames takes the speaker "Ann Lee" for the given player "Ann", if nobody else could be her.
func (t *reader) matchFirstNames(all []post) {
	speakers := make([][]string, len(t.Players))
	for _, p := range all {
		name, seat, ok := t.find(p.speaker)
		if first, _, _ := strings.Cut(name, " "); !ok && !moderator.MatchString(name) {
			seat, ok = t.seat[names.Fold(first)]
		}
		if ok && len(speakers[seat]) < 2 && !slices.Contains(speakers[seat], name) {
			speakers[seat] = append(speakers[seat], name)
		}
	}
	for seat, only := range speakers {
		if len(only) == 1 && names.Fold(only[0]) != names.Fold(t.Players[seat]) {
			t.seat[names.Fold(only[0])] = seat
			t.Warnings = append(t.Warnings, fmt.Sprintf("%q is taken to be %s", only[0], t.Players[seat]))
		}
	}
}

// public drops what only some could read, and what only looks like a message, such as "Bo has chosen: Ann, Bo".
func (t *reader) public(all []post) []post {
	speakers := roll{}
	for _, name := range t.Players {
		speakers.add(name)
	}
	for _, p := range all {
		speakers.add(p.speaker)
	}
	return slices.DeleteFunc(all, func(p post) bool {
		name, _, given := t.find(p.speaker)
		clause := !p.headed && speakers.isClause(p.speaker)
		switch {
		case p.to != "" && !strings.EqualFold(p.to, "everyone"), len(p.text) > 0 && whisper.MatchString(p.text[0]):
			t.passed.pass(private, p.line)
		case given:
			return false
		case channel.MatchString(name), clause && strings.Contains(name, " to "):
			t.passed.pass(private, p.line)
		case clause, sentence.MatchString(p.speaker), !p.headed && isLabel(p.speaker):
			t.passed.pass(notices, p.line)
		default:
			return false
		}
		return true
	})
}

func (t *reader) add(p post) error {
	if p.speaker == "" {
		return t.start(p.title)
	}
	if strings.ContainsAny(p.speaker, "\x00\ufffd") {
		return fmt.Errorf("the name %q is garbled: save the file as UTF-8", p.speaker)
	}
	text := strings.Join(p.text, "\n")
	name, _, known := t.find(p.speaker)
	switch {
	case !known && (!t.open || p.bot || moderator.MatchString(name) || t.callers[p.speaker]):
		t.passed.add(name)
		return t.announce(p)
	case t.callers[p.speaker] && p.call().bare:
		t.passed.pass(notices, p.line)
		return t.announce(p)
	case t.over:
		t.passed.pass(afterEnd, p.line)
		return nil
	case t.night:
		t.passed.pass(byNight, p.line)
		t.nightly = append(t.nightly, p)
		return nil
	}
	seat, err := t.seatOf(p.speaker)
	if err != nil || p.quoted && text == "" { // Whoever only asks a poll is still at the table.
		return err
	}
	if len(t.Rounds) == 0 {
		t.Rounds = append(t.Rounds, nil)
	}
	chat := &t.Rounds[len(t.Rounds)-1]
	*chat = append(*chat, datasets.Message{ID: p.line, Speaker: seat, Text: text})
	return nil
}

// seatOf returns a speaker's seat, and gives a new one the next.
func (t *reader) seatOf(speaker string) (int, error) {
	name, seat, known := t.find(speaker)
	if known {
		return seat, nil
	}
	seat = len(t.Players)
	return seat, t.admit(name)
}

// announce follows a moderator who announces a night, the day after it or the next round.
func (t *reader) announce(p post) error {
	if len(p.text) == 0 {
		return nil
	}
	h, ok := announcedIn(p.text[0])
	h.round = max(h.round, 1) // Some count from day 0.
	// A title such as "Quest 4: two fails needed" may be a remark on a round to come.
	later := h.round == len(t.Rounds)+1 || h.bare && h.round > len(t.Rounds) && h.round <= maxRounds
	// "Day 1: Bo was lynched" does not open that day again.
	again := h.round == len(t.Rounds) && (h.bare || !verdict.MatchString(p.text[0]))
	if ok && (h.night || h.end || !h.unnumbered && later || t.night && (h.unnumbered || again || h.round > len(t.Rounds))) {
		return t.start(h)
	}
	return nil
}

// start starts the round of a heading. A night starts none, since tables differ on whether night 1 comes before day 1.
func (t *reader) start(h title) error {
	switch first := max(1, len(t.Rounds)); {
	case t.over:
	case h.end: // One before any chat is of an earlier game.
		t.over = len(t.Rounds) > 0
	case h.night:
		t.night = true
	case h.unnumbered:
		if len(t.Rounds) > 0 && len(t.Rounds[len(t.Rounds)-1]) > 0 {
			t.Rounds = append(t.Rounds, nil)
		}
		t.night = false
	case h.round >= first && h.round <= maxRounds:
		t.Rounds = append(t.Rounds, make([][]datasets.Message, h.round-len(t.Rounds))...)
		t.night = false
	case h.bare || !h.marked: // or else it is a remark, such as "# round 1 went well"
		return fmt.Errorf("the round here must be from %d to %d, not %d", first, maxRounds, h.round)
	}
	return nil
}
