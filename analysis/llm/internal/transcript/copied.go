package transcript

import (
	"regexp"
	"slices"
	"strings"
)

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
	icons        = regexp.MustCompile(`^(?:\[[^\[\]]{1,8}\],|(?:\[[^\[\]]{1,8}\], *)?Role icon, .*)$`)
	botBadge     = regexp.MustCompile(`^(?:APP|BOT|WORKFLOW)$`)
	bareTime     = regexp.MustCompile(`^` + clock + meridiem + `$`)
	bareClock    = regexp.MustCompile(`^\[?` + clock + `\]?$`)
)

// joinHeaders makes one line of each header that was copied as several, and blanks the others.
func joinHeaders(lines []line) {
	slack := isSlack(lines)
	indents := slices.ContainsFunc(lines, func(l line) bool { return l.inset && bareTime.MatchString(l.whole) })
	speakers := map[string]bool{}
	last := -1 // the last header
	for i, l := range lines {
		m := slackStamp.FindStringSubmatch(l.whole)
		switch {
		case discordStamp.MatchString(l.whole) || i > 0 && discordStamp.MatchString(lines[i-1].whole+"\n"+l.whole):
			joinAbove(lines, i, false)
			continue
		case l.form == trailing && icons.MatchString(l.speaker):
			lines[i].speaker = ""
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
		// Where stamps are indented, a time at the margin is what somebody wrote.
		case indents && !l.indented && bareTime.MatchString(l.whole) && !speakers[lines[max(0, i-1)].whole]:
			continue
		default:
			at := joinAbove(lines, i, m[2] != "")
			if at < 0 {
				continue
			}
			last = at
		}
		speakers[lines[last].speaker] = true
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
	return line{number: l.number, whole: l.whole, form: trailing, speaker: strings.Trim(speaker, " ,"), bot: bot}
}
