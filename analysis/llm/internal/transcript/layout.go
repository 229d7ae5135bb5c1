package transcript

import (
	"regexp"
	"slices"
	"strings"
)

// A layout is what the lines of a file have in common.
type layout struct {
	// form is that of a program's export, in which only such a line starts a message. It is unstamped for a typed file.
	form form
	// marks is the punctuation of that form's stamps, if it tells the file's own lines from pasted ones.
	marks string
	// headers is whether a speaker has a line to themselves, and irc whether speakers are in angle brackets.
	headers, irc bool
	// flush is whether a typed file's messages start at the margin, so that an indented line starts none.
	flush bool
}

func layoutOf(lines []line) layout {
	var inline, alone [forms]int
	var bracketed, enveloped, typed, plain int
	for i, l := range lines {
		switch {
		case l.bracketed:
			bracketed++
		case l.form != unstamped && l.speaker == "" && i+1 < len(lines) && lines[i+1].form == unstamped:
			alone[l.form]++
		case l.speaker == "":
		case l.form != unstamped:
			inline[l.form]++
			if l.to != "" {
				enveloped++
			}
		case slices.Max(inline[:])+slices.Max(alone[:]) > 0 || bracketed > 0:
			typed++
		default:
			plain++
		}
	}
	most := func(counts [forms]int) form { return form(slices.Index(counts[:], slices.Max(counts[:]))) }
	switch said, headed := slices.Max(inline[:]), slices.Max(alone[:]); {
	case bracketed > said+typed && bracketed > headed:
		return layout{irc: true}
	case headed > said && 2*headed > typed:
		return layout{form: most(alone), headers: true}
	case said > 1 && most(inline) == dated:
		return layout{form: dated, marks: commonMarks(lines)}
	// People type a time too, but not before nearly every message.
	case said > 1 && (most(inline) != clocked || said > 2*(typed+plain)) || enveloped > 0:
		return layout{form: most(inline)}
	}
	// An indented file may have lost the indent of its first line.
	atMargin := func(l line) bool { return l.speaker != "" && !l.indented && l.whole[0] != '#' }
	return layout{flush: slices.ContainsFunc(lines[1:], atMargin)}
}

// commonMarks returns the punctuation that most dated stamps have.
func commonMarks(lines []line) (most string) {
	counts := map[string]int{}
	for _, l := range lines {
		if l.form == dated {
			counts[l.marks]++
			if counts[l.marks] > counts[most] {
				most = l.marks
			}
		}
	}
	return most
}

func (f layout) export() bool { return f.form != unstamped || f.irc }

// own reports whether a line has the stamp that the file's program writes.
func (f layout) own(l line) bool {
	if f.irc {
		return l.bracketed
	}
	// Where a speaker has a line to themselves, one with text too was pasted.
	return l.form == f.form && (f.marks == "" || l.marks == f.marks) && (!f.headers || l.speaker == "" || l.text == "")
}

// Text that is copied from the window of Discord or Slack may have a speaker's name, badges and stamp on several lines.
const (
	timeOfDay = `(?:(?:Today|Yesterday|\pL+day|\pL{3,9} \d{1,2}(?:st|nd|rd|th)?(?:, \d{4})?) at )?` + clock + meridiem +
		`|\d+ (?:second|minute|hour|day|month|year)s? ago|[Jj]ust now`
	emoji = `(?::[\w+'-]+:)`
)

var (
	discordStamp = regexp.MustCompile(`^(?:— *|—\n)` + loose + clock + loose + `$`)
	slackStamp   = regexp.MustCompile(`^(.*?)` + emoji + `*(APP|WORKFLOW)?(?:^|  +| +\[)\[?(?:` + timeOfDay + `)\]?$`)
	badge        = regexp.MustCompile(`^(?:APP|BOT|OP|WORKFLOW|—|\[[^\[\]]{1,8}\],?|Role icon, .*|` + emoji + `+)$`)
	botBadge     = regexp.MustCompile(`^(?:APP|BOT|WORKFLOW)$`)
	bareClock    = regexp.MustCompile(`^\[?` + clock + `\]?$`)
)

// joinHeaders makes one line of each header that was copied as several, and blanks the others.
func joinHeaders(lines []line) {
	slack := isSlack(lines)
	speakers := map[string]bool{}
	last := -1 // the last header
	for i, l := range lines {
		m := slackStamp.FindStringSubmatch(l.whole)
		switch {
		case discordStamp.MatchString(l.whole) || i > 0 && discordStamp.MatchString(lines[i-1].whole+"\n"+l.whole):
			joinAbove(lines, i, false)
			continue
		case !slack || m == nil:
			continue
		case m[1] != "":
			lines[i] = l.asHeader(m[1], m[2] != "")
			last = i
		// Slack heads a speaker's next message with the time alone, which has no "PM".
		case bareClock.MatchString(l.whole) && !l.indented && last >= 0 && !speakers[lines[i-1].whole]:
			lines[i] = l.asHeader(lines[last].speaker, lines[last].bot)
			continue
		default:
			last = joinAbove(lines, i, m[2] != "")
		}
		if last >= 0 {
			speakers[lines[last].speaker] = true
		}
	}
}

// isSlack reports whether more lines have Slack's stamp than any other.
func isSlack(lines []line) bool {
	var slack, others, typed int
	for _, l := range lines {
		switch {
		case slackStamp.MatchString(l.whole):
			slack++
		case l.bracketed || l.form != unstamped && l.rest != "":
			others++
		case l.speaker != "":
			typed++
		}
	}
	return slack > max(1, others, typed/2)
}

// joinAbove makes a header of the name above the stamp at lines[i], and returns its index. If a copy starts
// below the name there is none: the stamp stays, as a line that is not understood, and the index is -1.
func joinAbove(lines []line, i int, bot bool) int {
	for at := i - 1; at >= max(0, i-5); at-- {
		above := lines[at]
		switch {
		case above.whole == "" || badge.MatchString(above.whole):
			bot = bot || botBadge.MatchString(above.whole)
			continue
		case above.form != trailing:
			lines[at] = above.asHeader(above.whole, bot)
			for blank := at + 1; blank <= i; blank++ {
				lines[blank] = line{number: lines[blank].number}
			}
			return at
		}
		break
	}
	return -1
}

func (l line) asHeader(speaker string, bot bool) line {
	return line{number: l.number, whole: l.whole, form: trailing, speaker: strings.TrimSpace(speaker), bot: bot}
}
