package extract

import (
	"regexp"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

const (
	roleWord = `(?:(?:a|an|the|your|our) )?(?:(?:real|true|actual|only|one and only|genuine|other|normal|regular|simple|plain|humble|innocent|village|village s|town s|#town) )*(#\S+)`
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
		` my (#\S+) (?:results?|checks?|reports?) `,
		` i (?:still )?(?:stand by|maintain|repeat) my (#\S+) (?:co|claim) `,
		` i (?:was|have been|ve been) `+roleWord+` (?:all along|(?:the|this) whole time) `,
		` i (?:drew|rolled|was dealt) `+roleWord+` `,
		` i (?:got|drew|rolled|was dealt|have) (?:the )?(#\S+) (?:card|role) `,
		opening+` (?:speaking )?as `+roleWord+` (?:, )?(?:i|my|let me|here) `,
		` i , `+roleWord+` , `,
		` (?:it s|it is) me (?:, )?`+roleWord+` `,
		` `+roleWord+` (?:is|s) (?:actually |really )?me `,
		` (?:(?:is|s|are) not|can not be) `+roleWord+` (?:, )?(?:,|because|cause|since) i am $`,
	)
	// claimEnds is what may follow a role that ends a claim. Any other word may make it part of something
	// else, as in "cop cleared", "medium sure" or "a cop in real life".
	claimEnds = regexp.MustCompile(`^ (?:$|(?:,|and|but|so|because|cause|since|as|though|tho|which|who|whose|not|do not|i|my|me|we|you|@\d+|` +
		`here|too|also|now|again|role|btw|fyi|lol|lmao|(?:ha)+|ok|okay|guys|folks|everyone|everybody|all|y all|yall|man|bro|dude|sorry|please|` +
		`actually|obviously|really|indeed|honestly|seriously|for (?:real|sure)|by the way|after all|100|` +
		`vote|lynch|listen|trust|let|that s|this is|results?|with (?:an?|my|no|results?)|(?:(?:in|of|for) )?(?:this|the|our) (?:game|village|town)|this (?:time|round)|` +
		when + `|` + checked + ` ` + who + `) )`)
)

func compile(patterns ...string) []*regexp.Regexp {
	var all []*regexp.Regexp
	for _, p := range patterns {
		all = append(all, regexp.MustCompile(p))
	}
	return all
}

// claimed returns the word of the role that the speaker claims in p, or "". If meant is false, the words only look like a claim.
func (p phrase) claimed() (word string, meant bool) {
	if !strings.Contains(p.text, "#") {
		return "", false
	}
	for _, form := range claimForms {
		for _, at := range form.FindAllStringSubmatchIndex(p.text, -1) {
			// A match that starts with its clause's first comma or conjunction is judged by what follows that.
			from := at[0] + len(joint.FindString(p.text[at[0]:]))
			to := at[3] + strings.LastIndex(p.text[at[3]:at[1]], " ") + 1
			_, after := p.around(from, to)
			runsOn := to == at[3]+1 && !claimEnds.MatchString(after)
			if p.idle || runsOn || takenBack.MatchString(after) && !goesOn.MatchString(p.text[:to]) {
				word = p.text[at[2]:at[3]]
			} else if p.affirms(from, to) {
				return p.text[at[2]:at[3]], true
			}
		}
	}
	return word, false
}

// Strays returns a round's claims to roles that are not on the board.
func Strays(b *solver.Board, chat []datasets.Message) []Statement {
	c := newCast(b)
	var strays []Statement
	for i, m := range OwnWords(chat) {
		for _, p := range c.phrases(m.Text) {
			word, meant := p.claimed()
			if role := c.roles[word]; meant && !c.dealt(role) && solver.CardOf(role).Power != solver.NoPower {
				strays = append(strays, Statement{Message: i, Players: solver.SeatsOf(m.Speaker), Set: role, Stance: Flat})
			}
		}
	}
	return strays
}

var (
	joint = regexp.MustCompile(`^ (?:,|(?:and|but|so)\b)`)
	// goesOn ends a claim that is the subject of more words, as "As the seer, I" and "my seer result" are.
	goesOn = regexp.MustCompile(` (?:i|my|me|,|my \S+ (?:results?|checks?|reports?|co|claim)|as \S+ \S+ (?:, )?here) $`)
)
