package extract

import (
	"regexp"
	"strings"
)

const (
	roleWord = `(?:(?:a|an|the|your|our) )?(?:(?:real|true|actual|only|one and only|genuine|village|village s|town s|#town) )*(#\S+)`
	// opening is where a sentence or a clause starts, with the words that people put first.
	opening = `(?:^| ,| and| but| so)(?: (?:ok|okay|hi|hey|hello|all|guys|everyone|well|so|fine|alright|yes|yeah|actually|also|btw|fyi|anyway))*`
	toClaim = `(?:(?:hard|counter|full|role) ?)?(?:claim|claiming)|(?:come|coming|came) out|co|cc|reveal(?:ing)?(?: myself)?|declare(?: myself)?`
)

var (
	// claimForms holds the ways to claim a role. Each has the role as its one group.
	claimForms = compile(
		` i (?:am|happen to be) `+adverbs+`(?:(?:playing|playing as|really|truly|honestly|,) )*`+roleWord+` `,
		` i (?:(?:am|will|ll|shall|must|now|hereby|officially|also|already|just|have to|want to|need to|going to) )*(?:`+toClaim+`) (?:now |, )?(?:as |to be )?`+roleWord+` `,
		opening+` (?:let me |time to )?(?:(?:hard|counter|full|role) ?claim(?:ing)?|claiming|coming out|co|cc) (?:, )?(?:as )?`+roleWord+` `,
		`^ (?:my )?(?:claim|role) `+roleWord+` (?:$|,)`,
		`^ (#\S+) claim (?:$|@\d+ )`,
		opening+` (?:this is )?`+roleWord+` (?:here|speaking|co|reporting|hard ?claim) `,
		` my (?:real |true )?(?:role|card|claim) is `+roleWord+` `,
		` my (#\S+) (?:results?|checks?|reports?|co|claim) `,
		` i (?:got|drew|rolled|was dealt|have) (?:the )?(#\S+) (?:card|role) `,
		opening+` (?:speaking )?as `+roleWord+` (?:, )?(?:i|my|let me|here) `,
		` i , `+roleWord+` , `,
		` (?:it s|it is) me (?:, )?`+roleWord+` `,
		` `+roleWord+` (?:is|s) (?:actually |really )?me `,
		` (?:is|s|are) not `+roleWord+` , i am $`,
	)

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
		`might|may|could|would|imo|expect|expected|say|either|tomorrow|tonight|later) `)

	// These are looked for after a match.
	takenBack = regexp.MustCompile(`^ (?:s|or|if|unless|tomorrow|later|tonight|next|when|candidate|claimant|is what|(?:, )?(?:according to|says|said|claims|thinks) @\d+) |` +
		`^ (?:is|has|should|must|can|needs|would|will|please) | (?:jk|kidding|joking) |, not $|^ (?:, )?(?:maybe|probably|i think|i guess|i bet) $`)
	questionNext = regexp.MustCompile(` (?:,|so|and) (?:who|whom|what|why|how|which|any|anyone|does|do|did|is|are|can|could|should|will|shall|would) `)
	questionOpen = regexp.MustCompile(`^ (?:so |and |but )?(?:who|what|why|how|does|do|did|is|are|can|could|should|would|have|has) `)
)

func compile(patterns ...string) []*regexp.Regexp {
	var all []*regexp.Regexp
	for _, p := range patterns {
		all = append(all, regexp.MustCompile(p))
	}
	return all
}

// A phrase is a sentence as the patterns see it, with a space before and after each word.
type phrase struct {
	text     string
	question bool
	// start is where the words begin that bear on a match. In "my check says Bo is human", "says" is no hearsay.
	start int
}

func phraseOf(s Sentence) phrase {
	return phrase{text: assurances.Replace(" " + strings.Join(s.Words, " ") + " "), question: s.Question}
}

// around returns the words before and after those of text[from:to], which starts and ends with a space.
func (p phrase) around(from, to int) (before, after string) {
	return p.text[max(min(p.start, from), from-lookBack) : from+1], p.text[to-1 : min(len(p.text), to+lookBack)]
}

// affirms reports whether the speaker gives the words of text[from:to] as a fact, on their own authority.
func (p phrase) affirms(from, to int) bool {
	before, after := p.around(from, to)
	if p.question && (questionOpen.MatchString(p.text) || !questionNext.MatchString(after)) {
		return false
	}
	turn := lastTurn.ReplaceAllString(before, " ")
	clause := lastClause.ReplaceAllString(before, " ")
	if imagined.MatchString(turn) || cited.MatchString(turn) || strings.HasSuffix(before, " or ") {
		return false
	}
	return !reported.MatchString(clause) && !denied.MatchString(clause) && !unsure.MatchString(clause+p.text[from+1:to])
}

// claimed returns the word of the role that the speaker claims in p, or "".
func (p phrase) claimed() string {
	if !strings.Contains(p.text, "#") {
		return ""
	}
	for _, form := range claimForms {
		for _, at := range form.FindAllStringSubmatchIndex(p.text, -1) {
			// A match that starts with its clause's first comma or conjunction is judged by what follows that.
			from := at[0] + len(joint.FindString(p.text[at[0]:]))
			to := at[3] + strings.LastIndex(p.text[at[3]:at[1]], " ") + 1
			if _, after := p.around(from, to); p.affirms(from, to) && (!takenBack.MatchString(after) || goesOn.MatchString(p.text[:to])) {
				return p.text[at[2]:at[3]]
			}
		}
	}
	return ""
}

var (
	joint = regexp.MustCompile(`^ (?:,|(?:and|but|so)\b)`)
	// goesOn ends a claim that is the subject of more words, as "As the seer, I" and "my seer result" are.
	goesOn = regexp.MustCompile(` (?:i|my|me|,|my \S+ (?:results?|checks?|reports?|co|claim)|as \S+ \S+ (?:, )?here) $`)
)
