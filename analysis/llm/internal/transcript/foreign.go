package transcript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"csp4sdg/internal/names"
)

const joined = `Joined the server\.|(?:joined|left|was added to) #\S+.*`

// These tell what stands among a speaker's words, and is not theirs.
var (
	// attachment starts what runs to the end of a message: files, previews, forwards, polls, a program's footer.
	attachment = regexp.MustCompile(`^(?:\{\pL[\pL ]*\}|={20,}|\[Forwarded from .*\]|Forwarded|POLL:|\[ Poll ?: .* \]|>>> .*|\d+ repl(?:y|ies)|.*View thread)$`)
	pollOption = regexp.MustCompile(`^\p{Lu}{4,}: .* \(\d+ \pL+\)$`)
	// quotation is a line that repeats another's words.
	quotation = regexp.MustCompile(`^(?:>+ .*|\[In reply to .*\]|(?:Replying to|Reacted to|Removed an? .* reaction from) ["“].*)$`)
	// placeholder is a program's own line in a message, as for a picture.
	placeholder = regexp.MustCompile(`^(?:\[ .* \]|<[^<>]+>|This message was deleted\.?|You deleted this message\.?|Pinned a message\.|` + joined + `|Image|View newer replies)$`)
	joining     = regexp.MustCompile(`^(?:` + joined + `)$`)
	// nickWithin starts a line of IRC that was pasted into a message.
	nickWithin = regexp.MustCompile(`(?:^| +)(?:\[?` + clock + `\]? )?<[ @+%&~]?\pL[^<>\s]*> +\S`)
	// threadReply is Slack's line before the words that are replied to.
	threadReply = regexp.MustCompile(`^replied to a thread:`)
	reaction    = regexp.MustCompile(`^` + emoji + `+$`)
	isCount     = regexp.MustCompile(`^\d+$`)
	edited      = regexp.MustCompile(`\s*(?:<This message was edited>|\(edited\))$`)

	// nextStamp is what Discord puts between two messages by one speaker.
	nextStamp = regexp.MustCompile(`^\[` + clock + meridiem + `\]$`)
	// stampEnd ends a line that is likely a header, whatever its shape.
	stampEnd = regexp.MustCompile(`(?:^|[—|•·] ?` + loose + `|\b(?:Today|Yesterday) at |` + date + `,? (?:at )?)` + clock + meridiem + `[\])]?$`)
	// stampWithin is Discord's stamp, with more after it.
	stampWithin = regexp.MustCompile(`(?:^| )— (?:(?:Today|Yesterday) at |` + date + `,? )` + clock)
	// sentence is what a program writes where it writes a speaker's name at other times.
	sentence = regexp.MustCompile(`^(?:\S+ ){2,}\S+\p{Ll}{2}[.!]$`)
	// timeOnly is a time with nothing but dates and signs beside it.
	timeOnly = regexp.MustCompile(`^(?:[^\pL]|\p{Lu})*` + clock + meridiem + `[^\pL]*$`)
	// note is what a speaker may list beside a name, as a seer does in "Bo: not a wolf".
	note = regexp.MustCompile(`(?i)^(?:not? )?(?:an? |the )?(?:good|evil|bad|sus|spy|human|(?:were)?wolf|villager|town|mafia|scum|guilty|inno(?:cent)?|clean|clear|` +
		`black|white|red|green|blue)(?:[.,;!]| \(.*\))?$`)
	nameShape = regexp.MustCompile(`^\pL\S*(?: \p{Lu}\pL*)?$`)
	// lead is a word that people put before a colon in their own message.
	lead = regexp.MustCompile(`(?i)^(?:edit|update|p\.?s\.?|btw|fyi|also|again|anyway|reason|because|claim|hard ?claim|co|role|tl;?dr|summary|first|second|third|finally|so|ok|look|listen|me|n\d+)$`)
	// ownClaim is what somebody says of themselves.
	ownClaim = regexp.MustCompile(`(?i)\b(?:i am|i['’]?m)\b`)
	death    = regexp.MustCompile(`(?i)\b(?:kill|die|dead|death|attack)`)

	// label is a name that only a notice has, and verb a word that no name has after its first.
	label = regexp.MustCompile(`(?i)^(?:(?:votes?|voting|results?|teams?|roles?|players|approved?|approves|rejected|rejects?|leader|mission|quest|round|day|night|` +
		`winners?|score|proposal|proposed|notes?|set-?up|phase|topic|info|warning|notice|announcement|alive|dead|killed|lynched|game|over|final|current|new|count|the|[\d.#]+)(?: +|$))+$`)
	verb = regexp.MustCompile(` (?:has|have|had|is|are|was|were|chose|picked|proposed|proposes|voted|votes|opened|started|joined|left|created|changed|added|whispers|says|said|wrote)(?: |$)|` +
		` (?:with|by|to|for|on|as|of|are)$`)
	aboutSomebody = regexp.MustCompile(`['’]s | \(dead| to | \p{Ll}+ed(?: |$)`)
)

// isLabel reports whether a name is that of a notice, as in "Mission 1 result: success". A number alone may be a player's.
func isLabel(name string) bool {
	return label.MatchString(name) && strings.ContainsFunc(name, unicode.IsLetter)
}

// isName reports whether what stands before a colon looks like somebody's name.
func isName(name string) bool {
	return nameShape.MatchString(name) && !isLabel(name) && !lead.MatchString(name)
}

// isPasted reports whether a text starts as a message of an export does, with a stamp and a speaker.
func isPasted(text string) bool {
	if text[0] != '[' && !unicode.IsDigit(rune(text[0])) {
		return false
	}
	l := parseLine(0, text)
	return l.form != unstamped && l.speaker != ""
}

// A roll holds the folded names of a file's speakers as true, and their first names as false.
type roll map[string]bool

func (r roll) add(speaker string) {
	name := names.Fold(decoration.ReplaceAllString(speaker, ""))
	r[name] = true
	if first, _, _ := strings.Cut(name, " "); !r[first] {
		r[first] = false
	}
}

// has reports whether a name is a speaker's, or their first.
func (r roll) has(name string) bool {
	_, ok := r[names.Fold(decoration.ReplaceAllString(name, ""))]
	return ok && name != ""
}

func (r roll) namedIn(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) }), r.has)
}

// quotedIn reports whether a line gives somebody's words: with a stamp, as in IRC, or as "Bo: I am Merlin" does.
func (r roll) quotedIn(l line) bool {
	if l.speaker != "" && l.form != unstamped {
		return true
	}
	who := withoutSaid(l.speaker)
	if r.has(who) {
		return l.bracketed || who != l.speaker || !note.MatchString(l.text) || r.has(l.text)
	}
	// Somebody who has no message of their own here may be quoted too.
	return isName(who) && ownClaim.MatchString(l.text)
}

// previewed reports whether a line is a speaker's name with words below it. That is how Discord copies the message
// that is replied to, and Slack one that is shared.
func (r roll) previewed(l line, below []line) bool {
	if !r.has(strings.TrimPrefix(l.whole, "@")) || len(below) == 0 {
		return false
	}
	next := below[0]
	listed := note.MatchString(next.whole) || r.has(strings.TrimPrefix(next.whole, "@"))
	return next.whole != "" && next.form == unstamped && !listed
}

func withoutSaid(speaker string) string {
	return strings.TrimSuffix(strings.TrimSuffix(speaker, " said"), " wrote")
}

// heads reports whether a line looks like the start of a message, in a shape that is not the file's.
func (r roll) heads(l line, below []line) bool {
	if l.form == trailing && l.text == "" || l.form == dated && r.has(l.rest) || discordStamp.MatchString(l.whole) || stampWithin.MatchString(l.whole) {
		return true
	}
	if at := stampEnd.FindStringIndex(l.whole); at != nil && at[0] > 0 {
		return true
	}
	first, rest, _ := strings.Cut(l.whole, " ")
	if r.has(strings.TrimRight(first, ",")) && timeOnly.MatchString(rest) {
		return true
	}
	return r.has(l.whole) && len(below) > 0 && below[0].form != trailing && timeOnly.MatchString(below[0].whole)
}

// isClause reports whether what stands before a colon is no name but a part of a sentence: it has a verb, or it
// goes on after another speaker's name, as "Bo's vote" and "Bo to Ann" do.
func (r roll) isClause(name string) bool {
	if verb.MatchString(name) {
		return true
	}
	at := aboutSomebody.FindStringIndex(name)
	return at != nil && r[names.Fold(name[:at[0]])]
}
