package transcript

import (
	"regexp"
	"strings"
	"unicode"
)

// A stamp is never read as a date, only recognised, so the order of its numbers and the language of its words don't matter.
const (
	clock    = `\p{Nd}{1,2}(?:[:.]|\s?h\s?)\p{Nd}\p{Nd}(?:[:.]\p{Nd}\p{Nd}(?:[.,]\d+)?)?`
	meridiem = `(?:\s?(?i:[ap]\.\s?m\.|[ap]m\b|utc\b|z\b)|[+-]\d\d:?\d\d)?`
	month    = `\pL{3,9}\.?`
	date     = `(?:\pL{2,9}[.,]? )??(?:\p{Nd}{1,4}[-/.年] ?(?:\p{Nd}{1,2}|` + month + `)[-/.月] ?\p{Nd}{1,4}[.日]?|` +
		month + ` \d{1,2}(?:,? \d{4})?|\d{1,2}\.? ` + month + `,? \d{4})`
	// aside is the few words that a locale puts beside a time, as "PM", "下午" or "in the evening".
	aside    = `[\pL\pM .,،]{0,20}`
	enclosed = `[^\[\]()]{0,40}?` + clock + `[^\[\]()]{0,20}`
	author   = `([^:\[\]]{1,64}?)`
	// loose is the date or the words beside a time, in any language.
	loose = `[^:—\n]{0,32}`
)

// A form is where a line has its stamp.
type form int

const (
	unstamped form = iota
	clocked        // 21:00 or [21:00], then the speaker
	dated          // the same with a date
	trailing       // the speaker, then the stamp
	forms
)

var (
	leadingStamp = regexp.MustCompile(`^(?:\[` + enclosed + `\]|\[[-\d/.,:\s]+\]|\(` + enclosed + `\)|` +
		date + aside + clock + aside + `\s[-–]\s|` +
		date + `(?:T|` + aside + `)` + clock + meridiem + `|\d\d?:\d\d(?::\d\d)?` + meridiem + `)(?: ?[-–:|] )?\s*`)
	trailingStamp = regexp.MustCompile(`^` + author + `(?:,? +\[` + enclosed + `\]:?$|,? +[\[(]` + enclosed + `[\])]: *(.*))`)
	// dashedStamp is Discord's, whose name may have a server's tag and a role's icon after it.
	dashedStamp = regexp.MustCompile(`^([^—]{1,100}?) +— (?:(?:\pL+ ?){0,3}|` + date + `,?(?: \pL+)? ?\pL{0,2})` + clock + meridiem + `$()`)
	unmarked    = regexp.MustCompile(`[^\[:/]`)
	hasDate     = regexp.MustCompile(date)

	// The ways to give a speaker and their text, the first that fits.
	nick     = regexp.MustCompile(`^<[ @+%&~]?([^<>\s]{1,64})>(?:\s+(.*))?$`)
	envelope = regexp.MustCompile(`^From +(.+?)(?: +[Tt]o +(.+?))? ?:\s*(.*)$`)
	tabbed   = regexp.MustCompile(`^[@+%&~]?([^\t:]{1,64})\t(.*)$`)
	colon    = regexp.MustCompile(`^(?:\*\*([^:：]{1,200})[:：]\*\*|([^:：]{1,200})[:：])\s*(.*)$`)

	// decoration is what programs add to a name.
	decoration = regexp.MustCompile(`^(?:~|[-*•] |\*\*)\s*|(?:#\d{4})?(?: \(pinned\))?$|\*\*$|(?: \[[^\[\]]{1,8}\],)? ?Role icon, .*$| \[[^\[\]]{1,8}\],$`)
	// notice is how a program's own line starts or quotes, after its stamp.
	notice = regexp.MustCompile(`^(?:[-*=]|<-)|\s["“„«]|^(?:\S+\s+){5}`)
	// renaming is IRC's notice of a new name. One star would be a player's own "/me".
	renaming = regexp.MustCompile(`^(?:-!-|--+|\*\*\*|==+)\s+(\S+) is now known as (\S+)$`)

	// colours are the codes of terminals and of IRC.
	colours = regexp.MustCompile(`\x1b\[[\d;]*m|\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x1d\x1f]`)
	// invisible holds the marks of writing direction, which phones put around names and numbers.
	invisible = strings.NewReplacer("\u200e", "", "\u200f", "", "\u202a", "", "\u202b", "", "\u202c", "", "\u2066", "", "\u2068", "", "\u2069", "", "\ufeff", "")
)

// A line is one line of a file, taken apart as far as it can be without the others.
type line struct {
	number int
	whole  string
	// indented is whether any space comes first, and inset whether more does than a slip would leave.
	indented, inset bool
	form            form
	// marks is the brackets, slashes and colons of a leading stamp.
	marks string
	// rest is what follows a leading stamp. It is the speaker, in files that put the text on the next line.
	rest string
	// speaker is "" if the line has none. to is whom a message is addressed to, if the line says.
	speaker, to, text string
	// bracketed is whether the speaker is written as in IRC.
	bracketed bool
	// bot is whether the speaker has the badge of a program.
	bot bool
	// single is whether it is of a log that has one line to a message: it has a bare clock or tabs, and is not Zoom's.
	single bool
}

func parseLine(number int, raw string) line {
	raw = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, colours.ReplaceAllString(raw, ""))
	whole := strings.TrimSpace(invisible.Replace(raw))
	l := line{number: number, whole: whole, rest: whole, indented: strings.TrimLeft(raw, " \t") != raw}
	l.inset = strings.HasPrefix(raw, "  ") || strings.HasPrefix(raw, "\t")
	if stamp := leadingStamp.FindString(whole); stamp != "" {
		l.form, l.rest = clocked, whole[len(stamp):]
		if hasDate.MatchString(stamp) {
			l.form = dated
		}
		l.marks = unmarked.ReplaceAllString(stamp, "")
	} else if m := afterName(whole); m != nil {
		l.form, l.speaker, l.text = trailing, m[1], m[2]
		l.single = l.text != ""
		return l
	}
	stamped := l.form != unstamped
	if m := nick.FindStringSubmatch(l.rest); m != nil {
		l.speaker, l.text, l.bracketed = m[1], m[2], true
	} else if m := envelope.FindStringSubmatch(l.rest); m != nil && stamped {
		l.speaker, l.to, l.text = m[1], m[2], m[3]
	} else if m := tabbed.FindStringSubmatch(l.rest); m != nil && stamped {
		l.speaker, l.text, l.single = m[1], m[2], true
	} else if m := colon.FindStringSubmatch(l.rest); m != nil {
		l.speaker, l.text = m[1]+m[2], m[3]
		l.single = l.form == clocked && l.text != "" && !strings.HasPrefix(l.rest, l.speaker+":\t")
	}
	// An iPhone puts a mark of direction before its own words, under a member's name or the group's.
	l.speaker = strings.TrimSpace(l.speaker)
	if stamped && !l.bracketed &&
		(notice.MatchString(l.speaker) || strings.Contains(raw, l.speaker+": \u200e") && l.text != "POLL:") {
		l.speaker = ""
	}
	return l
}

// afterName returns the speaker and the text of a line whose stamp follows the name, as the groups of a match.
func afterName(whole string) []string {
	if m := trailingStamp.FindStringSubmatch(whole); m != nil {
		return m
	}
	// "Ann: see you — at 9:00" is a message.
	if m := dashedStamp.FindStringSubmatch(whole); m != nil && !strings.Contains(m[1], ": ") {
		return m
	}
	return nil
}
