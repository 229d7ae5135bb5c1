package extract

import (
	"regexp"
	"strings"
)

var (
	// A long dash parts two clauses, and a coloured dot is a verdict.
	signs    = strings.NewReplacer("—", ", ", "🟢", " green ", "🔴", " red ")
	wolfFace = regexp.MustCompile(`(\b(?:a|is|was|s)|[:=]) *🐺`)
	loneRole = regexp.MustCompile(`^ #\S+ $`)
	nightly  = regexp.MustCompile(`^ ` + night + ` @\d+ `)

	// assurances have words of hearsay, belief or denial in them, and only add force.
	assurances = strings.NewReplacer(" i told you ", " , ", " believe me ", " , ", " as i said ", " , ", " like i said ", " , ", " not gonna lie ", " , ",
		" i must say ", " , ", " let me say ", " , ", " no doubt ", " ", " no i am ", " no , i am ",
		" not kidding ", " ", " not joking ", " ", " not lying i ", " , i ", " would like to ", " want to ", " d like to ", " want to ")

	// These are looked for before a match: in what follows the last "but", and in its own clause.
	lastTurn   = regexp.MustCompile(`^.* (?:but|however) `)
	lastClause = regexp.MustCompile(`^.* (?:,|but|however|because|since|so|though|and) `)
	imagined   = regexp.MustCompile(` (?:if|unless|whether|suppose|supposing|assuming|assume|imagine|pretend|pretending|hypothetically|wish|in case|let s say|otherwise) `)
	cited      = regexp.MustCompile(` (?:says|said|wrote|writes|typed|claims|claimed|according to \S+(?: \S+)?) (?:, )?$| (?:wrote|writes|typed|apparently|supposedly|allegedly) `)
	unsure     = regexp.MustCompile(` (?:think|thinks|thought|feel|felt|guess|believe|suspect|suspected|bet|maybe|probably|likely|perhaps|possible|possibly|hope|hoping|hopefully|` +
		`might|may|could|would|imo|expect|expected|say|either|tomorrow|tonight|later|retract|withdraw|take back) `)

	// elsewhere is looked for in the whole sentence, and puts it outside this game, or in jest.
	elsewhere = regexp.MustCompile(` (?:(?:last|previous|earlier|other|another|next) (?:game|match|week)|last time i|real life|irl|yeah right) | @\d+ (?:just )?(?:said|wrote) (?:that|this) $`)

	// opensAside is a line such as "Ann said:" or "Suppose I'm the cop", after which the words are not the speaker's own, or not meant.
	opensAside = regexp.MustCompile(`^ (?:\S+ )?@\d+ (?:(?:just )?(?:said|says|wrote)|s (?:claim|results|checks)) (?:, )?$|` +
		`^ (?:\S+ )?(?:, )?(?:suppose|imagine|assume|pretend|let s (?:say|assume|pretend)|what if|hypothetically)(?: ,| that)?(?: $| i (?:am|was|were) ` + roleWord + ` )`)

	// namedBefore has a player, and then a check of them by a pronoun. namedAfter has the name after the pronoun.
	namedBefore = regexp.MustCompile(`^[^@]*(@\d+) [^@]*?(?:so i ` + checked + ` (him|her|them)|i ` + checked + ` (you)) `)
	namedAfter  = regexp.MustCompile(` i ` + checked + ` you (?:, )?(@\d+) `)
	// datedList is "Bo night 1 and Cy", whose verdict is still to come.
	datedList = regexp.MustCompile(`(@\d+) ` + night + ` (and @\d+)`)

	// These are looked for after a match.
	takenBack = regexp.MustCompile(`^ (?:s|or|if|unless|tomorrow|later|tonight|next|when|candidate|claimant|is what|(?:, )?(?:according to|says|said|claims|thinks) @\d+) |` +
		`^ (?:is|has|should|must|can|needs|would|will|please) | (?:jk|kidding|joking) |, not $|^ (?:, )?(?:maybe|probably|i think|i guess|i bet|imo|imho) $`)
	questionNext = regexp.MustCompile(` (?:,|so|and) (?:who|whom|what|why|how|which|any|anyone|does|do|did|is|are|can|could|should|will|shall|would) `)
	questionOpen = regexp.MustCompile(`^ (?:so |and |but )?(?:who|what|why|how|does|do|did|is|are|can|could|should|would|have|has) `)
)

// A phrase is a sentence as the patterns see it, with a space before and after each word.
type phrase struct {
	text     string
	question bool
	// idle is whether nothing in it is meant of this game.
	idle bool
	// start is where the words begin that bear on a match. In "my check says Bo is human", "says" is no hearsay.
	start int
}

// longestMessage is the most words of a message that are heard, which bounds the work on a pasted page.
const longestMessage = 1000

// phrases returns the sentences of a message.
func (c cast) phrases(text string) []phrase {
	ironic := containsAny(text, "🙄", "🙃", "upside_down", "roll_eyes", "rolling_eyes") || strings.HasSuffix(text, " /s")
	text = signs.Replace(text)
	if strings.Contains(text, "🐺") {
		text = wolfFace.ReplaceAllString(text, "$1 wolf ")
	}
	var all []phrase
	words := 0
	aside := false
	for _, s := range c.Sentences(text) {
		if words += len(s.Words); words > longestMessage {
			break
		}
		p := phrase{text: plainly(" " + strings.Join(s.Words, " ") + " "), question: s.Question}
		aside = aside || opensAside.MatchString(p.text)
		p.idle = ironic || aside || elsewhere.MatchString(p.text)
		all = append(all, p)
	}
	// A role alone is a claim if it heads a list of nights: "Cop. N1: Bo town."
	if len(all) > 1 && loneRole.MatchString(all[0].text) && nightly.MatchString(all[1].text) {
		all[0].text += "here "
	}
	return all
}

// plainly rewrites a sentence in the words that the patterns know. "Bo, I checked you" becomes "Bo, I checked Bo".
func plainly(text string) string {
	text = assurances.Replace(text)
	if !strings.Contains(text, "@") {
		return text
	}
	if g := namedAfter.FindStringSubmatch(text); g != nil {
		text = strings.ReplaceAll(text, " you ", " "+g[1]+" ")
	} else if g := namedBefore.FindStringSubmatch(text); g != nil {
		text = strings.ReplaceAll(text, " "+g[2]+g[3]+" ", " "+g[1]+" ")
	}
	return datedList.ReplaceAllString(text, "$1 $2")
}

// around returns the words before and after those of text[from:to], which starts and ends with a space.
func (p phrase) around(from, to int) (before, after string) {
	return p.text[max(min(p.start, from), from-lookBack) : from+1], p.text[to-1 : min(len(p.text), to+lookBack)]
}

// affirms reports whether the speaker gives the words of text[from:to] as a fact, on their own authority.
func (p phrase) affirms(from, to int) bool {
	before, after := p.around(from, to)
	if p.idle || p.question && (questionOpen.MatchString(p.text) || !questionNext.MatchString(after)) {
		return false
	}
	turn := lastTurn.ReplaceAllString(before, " ")
	clause := lastClause.ReplaceAllString(before, " ")
	if imagined.MatchString(turn) || cited.MatchString(turn) || strings.HasSuffix(before, " or ") {
		return false
	}
	return !reported.MatchString(clause) && !denied.MatchString(clause) && !unsure.MatchString(clause+p.text[from+1:to])
}
