package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const wins = ` (?:wins?|has won|have won|won)`

// everyone starts a sentence that is addressed to the whole table.
const everyone = `^(?:(?:ok|okay|alright|now|and),? )*(?:(?:everyone|everybody|all|(?:the )?(?:village|town)),? )?(?:please )?`

var (
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten")
	ordinal     = `(\d+|(?:` + strings.Join(numberWords, "|") + `)\b)`

	heading = regexp.MustCompile(`(?i)^([-=#*_\[(\s]*)(round|quest|mission|day|night)\s*#?` + ordinal + `(?:[-=#*_\]):.!\s]*|(\s*[-:.!,(–—]\D.*|\s+.*))$`)
	begins  = regexp.MustCompile(`(?i)^ +(?:has |is )?(?:begins|begun|starts|started|starting|falls|fallen)(?: now)?(?:[.!:,]|$)`)
	// phase is a heading with no number.
	phase = regexp.MustCompile(`(?i)^([-=#*_\[(\s]*)(?:good ?|the |it(?:['’]s| is) (?:now )?)?(night|day|morning|dawn)` +
		`(?: ?time| phase)?(?: (?:has )?(?:falls|fallen|breaks|broken|begins|begun|starts|started|comes|come))?(?:,? (?:all|everyone|everybody))?[-=#*_\]):.!\s]*$`)
	// dusk, dawn and ending are the other ways in which a moderator says that night, day or the end has come.
	// A role is woken only by night.
	dusk = regexp.MustCompile(`(?i)^(?:the )?(?:night (?:has )?(?:falls|fallen)|sun (?:sets|has set|goes down)|end of (?:the )?day|day(?: \w+)? (?:is over|has ended)|` +
		`(?:(?:were)?wol(?:f|ves)|mafia|seer|cop|detective|doctor),? (?:please )?(?:wakes? up|open your eyes))\b|` +
		everyone + `(?:(?:go|goes) to (?:sleep|bed)|falls? asleep|sleeps|closes? (?:your|its|their) eyes)\b`)
	dawn = regexp.MustCompile(`(?i)^(?:good morning|morning,? (?:all|everyone|everybody|village|town)|(?:the )?(?:sun (?:rises|has risen|comes up)|(?:day|dawn) (?:breaks|has broken)|night(?: \w+)? (?:is over|ends|has ended)|` +
		`(?:\w+ )?day (?:begins|starts|dawns)))\b|` + everyone + `(?:wakes? up|awakens?|opens? (?:your|its|their) eyes)\b`)
	// In Avalon a side may be said to win a mere quest.
	ending = regexp.MustCompile(`(?i)^[-=#*_\[(\s]*(?:gg(?: \w+)?, )?(?:the )?(?:game(?: is)? over|that['’]?s (?:the )?game|(?:village|villagers|town|mafia|(?:were)?wolves|werewolf)` + wins + `|(?:\w+ )?\w+` + wins + ` the game)` +
		`(?:[-=#*_\]).!\s]*$|[,:!.] )`)
	// notYet follows the words of a call in a rule or a reminder, such as "Night falls in 5 minutes".
	notYet = regexp.MustCompile(`(?i)^[^,]*\b(?:(?:in|at) (?:\d+|` + strings.Join(numberWords, "|") + `|a (?:few|minute|moment)|an hour)|` +
		`at night|(?:each|every) (?:night|day|morning)|soon|when|once (?:you|we|all|everyone)|if)(?:[ap]m)?\b`)
	// condition makes a rule of an ending, as in "Wolves win, if you mislynch".
	condition = regexp.MustCompile(`(?i)^[^,.!]*, (?:if|when|once)\b`)
	// verdict is news of a day that is over.
	verdict = regexp.MustCompile(`(?i)\b(?:lynched|hanged|executed|voted)\b`)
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
	// bare is whether it has no words after the number but "begins" or the like, and marked whether it has # or the like before it.
	bare, marked bool
	// unnumbered is whether it only says that night or day has come.
	unnumbered bool
	// end is whether it says that the game is over.
	end bool
}

// parseTitle reads "Quest 2", "🌙 Night one", "Night falls", "Day 2: the rematch" or "## Round 2 at last", but not "quest 2 was bad".
func parseTitle(text string) (title, bool) {
	text = strings.TrimSpace(pictures.ReplaceAllString(text, ""))
	if ending.MatchString(text) && !condition.MatchString(text) {
		return title{bare: true, marked: strings.HasPrefix(text, "#"), unnumbered: true, end: true}, true
	}
	if m := phase.FindStringSubmatch(text); m != nil {
		return title{night: strings.EqualFold(m[2], "night"), bare: true, marked: m[1] != "", unnumbered: true}, true
	}
	m := heading.FindStringSubmatch(text)
	if m == nil {
		return title{}, false
	}
	t := title{night: strings.EqualFold(m[2], "night"), bare: m[4] == "", marked: m[1] != ""}
	t.bare = t.bare || begins.MatchString(m[4])
	// "Day one, Bo was quiet" is talk.
	if t.round = slices.Index(numberWords, strings.ToLower(m[3])); t.round >= 0 {
		return t, t.bare
	}
	t.round, _ = strconv.Atoi(m[3]) // out of range, it is the largest int
	return t, t.bare || t.marked || strings.IndexAny(strings.TrimSpace(m[4]), "-:.!,(–—") == 0
}

// saysNow reports whether text starts with a call that is not put off.
func saysNow(call *regexp.Regexp, text string) bool {
	at := call.FindStringIndex(text)
	return at != nil && !notYet.MatchString(text[at[1]:])
}

// announcedIn returns the heading among a moderator's sentences, as in "Good morning! It's day 2." or "D2".
// It is the last one, but that a day keeps its number.
func announcedIn(text string) (found title, ok bool) {
	for _, sentence := range sentenceEnds.Split(pictures.ReplaceAllString(text, ""), -1) {
		t, titled := announced(strings.TrimSpace(sentence))
		sameDay := ok && !found.night && !t.night && t.unnumbered && !t.end
		if titled && !sameDay && !found.end {
			found, ok = t, true
		}
	}
	return found, ok
}

// announced returns the heading that one sentence of a moderator's is.
func announced(sentence string) (title, bool) {
	day := title{bare: true, unnumbered: true}
	short := preamble.ReplaceAllString(sentence, "")
	if m := initial.FindStringSubmatch(short); m != nil {
		short = map[string]string{"d": "day ", "n": "night "}[strings.ToLower(m[1])] + short[1:]
	}
	t, titled := parseTitle(short)
	switch {
	// "Night 1: Ed was killed" is news of the morning.
	case titled && t.night && death.MatchString(short):
		return day, true
	case titled:
		return t, true
	case saysNow(dawn, sentence):
		return day, true
	case saysNow(dusk, sentence):
		return title{night: true, bare: true, unnumbered: true}, true
	}
	return parseTitle(sentence)
}

// call returns the numbered heading that a message is, such as "Night 2", or else the zero title.
func (p post) call() title {
	if len(p.text) == 0 {
		return title{}
	}
	t, _ := announcedIn(p.text[0])
	if !t.bare || t.unnumbered {
		return title{}
	}
	return t
}

// callersIn returns the speakers who call a night, and later the day after it, as only a moderator does.
func callersIn(all []post) map[string]bool {
	callers := map[string]bool{}
	nights := map[string]int{}
	for _, p := range all {
		called := p.call()
		night, calledNight := nights[p.speaker]
		switch {
		case called.night:
			nights[p.speaker] = called.round
		case called.bare && calledNight && (called.round == night || called.round == night+1):
			callers[p.speaker] = true
		}
	}
	return callers
}
