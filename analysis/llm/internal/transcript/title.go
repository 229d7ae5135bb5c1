package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten")
	ordinal     = `(\d+|(?:` + strings.Join(numberWords, "|") + `)\b)`

	heading = regexp.MustCompile(`(?i)^([-=#*_\[(\s]*)(round|quest|mission|day|night)\s*#?` + ordinal + `(?:[-=#*_\]):.!\s]*|(\s*[-:.!,(–—]\D.*|\s+.*))$`)
	begins  = regexp.MustCompile(`(?i)^ +(?:has |is )?(?:begins|begun|starts|started|starting|falls|fallen)(?:[.!:,]|$)`)
	// phase is a heading with no number.
	phase = regexp.MustCompile(`(?i)^([-=#*_\[(\s]*)(?:good |the |it(?:['’]s| is) (?:now )?)?(night|day|morning|dawn)` +
		`(?: ?time| phase| (?:has )?(?:falls|fallen|breaks|broken|begins|begun|starts|comes|come))?(?:,? (?:all|everyone|everybody))?[-=#*_\]):.!\s]*$`)
	// pictures are emoji, as such or by their names.
	pictures = regexp.MustCompile(`[\p{So}\x{fe0f}\x{200d}]|:[a-z_]+:`)

	// preamble is what a moderator may say before a heading, in the same sentence.
	preamble = regexp.MustCompile(`(?i)^(?:(?:good (?:morning|evening|night)|morning|wake up|everyone|everybody|all|ok|okay|alright|so|and|now|` +
		`it['’]?s|it is|this is|welcome to|time for|(?:the )?(?:start|beginning) of)\b[\s,:–—-]*)+`)
	initial      = regexp.MustCompile(`(?i)^([dn])(\d)`)
	sentenceEnds = regexp.MustCompile(`[.!]\s+`)
)

// A title is the heading of a round.
type title struct {
	round int
	night bool
	// bare is whether it has no words after the number, and marked whether it has # or the like before it.
	bare, marked bool
	// unnumbered is whether it only says that night or day has come.
	unnumbered bool
}

// parseTitle reads "Quest 2", "🌙 Night one", "Night falls", "Day 2: the rematch" or "## Round 2 at last", but not "quest 2 was bad".
func parseTitle(text string) (title, bool) {
	text = strings.TrimSpace(pictures.ReplaceAllString(text, ""))
	if m := phase.FindStringSubmatch(text); m != nil {
		return title{night: strings.EqualFold(m[2], "night"), bare: true, marked: m[1] != "", unnumbered: true}, true
	}
	m := heading.FindStringSubmatch(text)
	if m == nil {
		return title{}, false
	}
	t := title{night: strings.EqualFold(m[2], "night"), bare: m[4] == "", marked: m[1] != ""}
	alone := t.bare || begins.MatchString(m[4])
	// "Day one, Bo was quiet" is talk.
	if t.round = slices.Index(numberWords, strings.ToLower(m[3])); t.round >= 0 {
		return t, alone
	}
	t.round, _ = strconv.Atoi(m[3]) // out of range, it is the largest int
	return t, alone || t.marked || strings.IndexAny(strings.TrimSpace(m[4]), "-:.!,(–—") == 0
}

// announcedIn returns the heading among a moderator's sentences, as in "Good morning! It's day 2." or "D2".
// It is the first with a number, or else the last without.
func announcedIn(text string) (found title, ok bool) {
	for _, sentence := range sentenceEnds.Split(pictures.ReplaceAllString(text, ""), -1) {
		if t, titled := parseTitle(sentence); titled && t.unnumbered {
			found, ok = t, true
		}
		sentence = preamble.ReplaceAllString(strings.TrimSpace(sentence), "")
		if m := initial.FindStringSubmatch(sentence); m != nil {
			sentence = map[string]string{"d": "day ", "n": "night "}[strings.ToLower(m[1])] + sentence[1:]
		}
		if t, titled := parseTitle(sentence); titled && !t.unnumbered {
			return t, true
		}
	}
	return found, ok
}
