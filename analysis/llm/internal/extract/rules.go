package extract

import (
	"regexp"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The patterns match the words of a Sentence, with a space before and after each.
const (
	who     = `(@\d+(?: (?:and |nor |, |, and )?@\d+)*)`
	adverbs = `(?:(?:also|both|all|just|very|really|so|pretty|quite|still|indeed|in fact|for sure|kinda|a bit|a little|definitely|clearly|obviously|certainly|actually|probably|likely|maybe) )*`
	what    = adverbs + `(not )?` + adverbs + `((?:a|an|the|your|our) (?:(?:real|true|actual|other|normal|regular|simple|plain|humble|innocent) )?)?(#\d+|evil|bad|sus|suspicious|lying|liar|guilty|good|innocent|clean|trustworthy|human) `

	lookBack = 200 // bytes of a sentence before a match that can bear on it
)

var (
	claim      = regexp.MustCompile(` i am ` + what)
	verdict    = regexp.MustCompile(` ` + who + ` (?:(is|are|s)|seems?|looks?|sounds?|(?:seems?|has|have) to be|(?:must|might|may|could) be) ` + what)
	accusation = regexp.MustCompile(` (?:suspect|accuse|distrust|(?:suspicious|sus) of|not trust|lynch|eliminate|kill) ` + who + ` `)
	trust      = regexp.MustCompile(` i (?:also |do |really |still )?trust ` + who + ` `)

	// These phrases have a word of doubt or denial in them, and mean neither.
	idioms = strings.NewReplacer(" either way ", " , ", " no doubt ", " ", " without a doubt ", " ", " not surprised ", " ", " i said ", " ")

	// These are looked for anywhere in the sentence.
	unsettled = regexp.MustCompile(` (?:if|unless|whether|either|or|one of|suppose|assuming|say|says|said|claims|thinks) `)
	hedged    = regexp.MustCompile(` (?:think|thought|feel|guess|believe|suspect|bet|maybe|probably|likely|perhaps|possible|chance|hope|hopefully|` +
		`assume|assumption|imo|almost|seems|pretty|kinda|bit|little|sus|suspicious|lying|trustworthy) `)
	retracted = regexp.MustCompile(` (?:jk|kidding|joking|(?:is|s) (?:not true|a lie|false|wrong|nonsense)) |, not $`)

	// These are looked for in the clause before a match.
	clauseStart = regexp.MustCompile(`^.* (?:,|but|because|since|so|though|however|then) `)
	lastWords   = regexp.MustCompile(`(?: \S+){0,5} $`)
	doubted     = regexp.MustCompile(` (?:not (?:really )?(?:think|believe)|doubt) (?:that )?$`)
	denied      = regexp.MustCompile(` (?:not|no|never|neither|nor|nobody|none|nothing|hardly|doubt|deny|disagree|false|untrue|wrong|lie|impossible|unlikely) `)
	supposed    = regexp.MustCompile(` (?:if|unless|whether|suppose|assuming|imagine|pretend|wish|either|or) `)
	reported    = regexp.MustCompile(` (?:says|saying|claims|claiming|thinks|believes|insists|told|tells|heard|according to|` +
		`(?:@\d+|you|he|she|they|people|everyone|someone) (?:\S+ )?(?:say|said|claim|claimed|think|thought|believe)) `)
	aside = regexp.MustCompile(` (?:according to @\d+|no way|@\d+ (?:says|said)) , $`)
	// In "the team with Bo is good" and "killing Bo is bad", Bo is not the subject.
	object = regexp.MustCompile(` (?:with|without|for|of|on|to|from|by|against|about|\pL{3,}ing) $`)

	// After a match, these make it another's words or one of two guesses, or make its role an owner: "Merlin's friend".
	withdrawn = regexp.MustCompile(`^ (?:s|or|is what|(?:, )?(?:according to|says|said|claims|thinks) @\d+) `)

	// These are looked for after "good" or "bad", which say nothing of a side in "bad at this" or "a good pick".
	idiom  = regexp.MustCompile(`^ (?:at|with|for|to|about|enough|luck) `)
	plain  = regexp.MustCompile(`^ (?:for (?:sure|certain|now|me)|to me|at (?:this point|the moment|all)) `)
	person = regexp.MustCompile(`^ (?:guys?|persons?|people|ones?|side|,|$)`)
)

// A Frame is what the rest of a sentence makes of a statement in it.
type Frame int

// The frames.
const (
	Meant     Frame = iota // "Bo is evil"
	Unsettled              // in a sentence that has an "if" or an "or" elsewhere
	Doubted                // "I don't think Bo is evil"
	Unmeant                // asked, supposed, reported or denied, or an idiom such as "bad at this"
)

// A Match is a statement whose words are in a sentence, whether or not the speaker means it.
type Match struct {
	Statement
	Frame Frame
}

// ByRules finds role claims, verdicts such as "Bo is evil", and plain accusations and trust, in English.
// It passes over questions, conditionals, denials and hearsay.
func ByRules(b *solver.Board, messages []datasets.Message) []Statement {
	var statements []Statement
	lexicon := NewLexicon(b)
	for i, m := range messages {
		for _, sentence := range lexicon.Sentences(m.Text) {
			for _, match := range Matches(b, m.Speaker, sentence) {
				match.Message = i
				if match.Frame == Meant {
					statements = append(statements, match.Statement)
				}
			}
		}
	}
	return statements
}

// Matches returns what the rules' patterns find in a sentence.
func Matches(b *solver.Board, speaker int, sentence Sentence) []Match {
	text := idioms.Replace(" " + strings.Join(sentence.Words, " ") + " ")
	whole, firm := Meant, Flat
	if sentence.Question && len(sentence.Words) < 10 || retracted.MatchString(text) {
		whole = Unmeant
	} else if sentence.Question || unsettled.MatchString(text) {
		whole = Unsettled
	}
	if hedged.MatchString(text) {
		firm = Hunch
	}
	var found []Match
	each := func(pattern *regexp.Regexp, read func(groups []string, before, after string) (Match, bool)) {
		for _, at := range pattern.FindAllStringIndex(text, -1) {
			before, after := text[max(0, at[0]-lookBack):at[0]+1], text[at[1]-1:]
			if m, ok := read(pattern.FindStringSubmatch(text[at[0]:at[1]]), before, after); ok {
				m.Frame = max(m.Frame, whole, frame(before, pattern == verdict))
				if pattern != accusation && pattern != trust && withdrawn.MatchString(after) {
					m.Frame = Unmeant
				}
				found = append(found, m)
			}
		}
	}
	each(claim, func(g []string, before, _ string) (Match, bool) {
		s := Statement{Players: solver.SeatsOf(speaker), Set: setOf(b, g[3]), Stance: Flat}
		if hedged.MatchString(lastWords.FindString(clauseStart.ReplaceAllString(before, " "))) || hedged.MatchString(g[0]) {
			s.Stance = Hunch
		}
		return Match{Statement: s}, g[1] == "" && g[3][0] == '#'
	})
	each(verdict, func(g []string, _, after string) (Match, bool) {
		not, article, word := g[3] != "", g[4] != "", g[5]
		m := Match{Statement: Statement{Players: seats(g[1]), Set: setOf(b, word), Stance: firm}}
		if g[2] == "" {
			m.Stance = Hunch
		}
		if (word == "good" || word == "bad") && (article && !person.MatchString(after) || idiom.MatchString(after) && !plain.MatchString(after)) {
			m.Frame = Unmeant
		}
		// "Not mafia" names the other side. "Not Merlin" names nothing.
		if side := Side(b, m.Set); not && Narrowest(b, side) != Narrowest(b, m.Set) && b.Role(m.Set) >= 0 {
			m.Frame = Unmeant
		} else if not {
			m.Set = Opposite(side)
		}
		return m, true
	})
	each(accusation, func(g []string, _, _ string) (Match, bool) {
		// "I suspect Bo is good" is a verdict.
		s := Statement{Players: seats(g[1]), Set: solver.Evil, Stance: Hunch}
		return Match{Statement: s}, !slices.ContainsFunc(found, func(m Match) bool { return m.Players == s.Players })
	})
	each(trust, func(g []string, _, _ string) (Match, bool) {
		return Match{Statement: Statement{Players: seats(g[1]), Set: solver.Good, Stance: Hunch}}, true
	})
	return found
}

// frame judges a match by the words before it. A word that is far before it may bear on something else.
func frame(before string, isVerdict bool) Frame {
	clause := clauseStart.ReplaceAllString(before, " ")
	near := lastWords.FindString(clause)
	switch {
	case supposed.MatchString(near), reported.MatchString(near), aside.MatchString(before):
		return Unmeant
	case doubted.MatchString(near):
		return Doubted
	case denied.MatchString(near), isVerdict && object.MatchString(near):
		return Unmeant
	case supposed.MatchString(clause), reported.MatchString(clause), denied.MatchString(clause):
		return Unsettled
	}
	return Meant
}

func seats(list string) solver.Seats {
	var s solver.Seats
	for word := range strings.FieldsSeq(list) {
		if seat, ok := Seat(word); ok {
			s |= solver.SeatsOf(seat)
		}
	}
	return s
}

func setOf(b *solver.Board, word string) string {
	if r, ok := Role(word); ok {
		return b.Roles[r].Name
	}
	if slices.Contains([]string{"good", "innocent", "clean", "trustworthy", "human"}, word) {
		return solver.Good
	}
	return solver.Evil
}
