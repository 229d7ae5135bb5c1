package extract

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// The rules read a sentence as lower-case words with a space before and after each, in which
// a player has become @SEAT and a role #INDEX. Chat can't forge those: words hold only letters or digits.
const (
	who     = `(@\d+(?: (?:and |, |, and )?@\d+)*)`
	adverbs = `(?:(?:also|both|all|just|very|really|so|pretty|quite|kinda|a bit|a little|definitely|clearly|obviously|certainly|actually|probably|likely|maybe) )*`
	what    = adverbs + `(not )?` + adverbs + `(?:(?:a|an|the|your|our) )?(#\d+|evil|bad|sus|suspicious|lying|liar|guilty|good|innocent|clean|trustworthy) `
)

var (
	sentences = regexp.MustCompile(`[^.!?;\n]+[.!?;]*`)
	words     = regexp.MustCompile(`[\pL\pM]+|\pN+|,`)

	unsettled = regexp.MustCompile(` (?:if|unless|whether|either|or|one of|suppose|assuming|say|says|said|claims|thinks) `)
	doubted   = regexp.MustCompile(` (?:(?:don t|dont|not) (?:really )?(?:think|believe|sure|convinced|saying)|doubt) `)
	hedged    = regexp.MustCompile(` (?:think|feel|guess|believe|suspect|bet|maybe|probably|likely|perhaps|hope|pretty|kinda|bit|little|sus|suspicious|lying|trustworthy) `)

	claim      = regexp.MustCompile(` (?:i am|i m|im) ` + what)
	verdict    = regexp.MustCompile(` ` + who + ` (?:(is|are|s)|seems?|looks?|sounds?|(?:seems?|has|have) to be|(?:must|might|may|could) be) ` + what)
	accusation = regexp.MustCompile(` (?:suspect|accuse|distrust|(?:suspicious|sus) of|(?:don t|dont|not|can t|cant) trust|lynch|eliminate|kill) ` + who + ` `)
	trust      = regexp.MustCompile(` i (?:also |do |really |still )?trust ` + who + ` `)
	forbidden  = regexp.MustCompile(` (?:don t|dont|not|never|didn t|didnt|won t|wont|wouldn t) $`)
)

// ByRules finds role claims, verdicts such as "Bo is evil", and plain accusations and trust, in English.
// It passes over questions, conditionals and hearsay.
func ByRules(b *solver.Board, messages []datasets.Message) []Statement {
	var statements []Statement
	lexicon := newLexicon(b)
	for i, m := range messages {
		for _, sentence := range sentences.FindAllString(m.Text, -1) {
			text := lexicon.mark(sentence)
			if strings.Contains(sentence, "?") || unsettled.MatchString(text) || doubted.MatchString(text) {
				continue
			}
			for _, s := range read(b, m.Speaker, text) {
				s.Message = i
				statements = append(statements, s)
			}
		}
	}
	return statements
}

func read(b *solver.Board, speaker int, text string) []Statement {
	var found []Statement
	for _, m := range claim.FindAllStringSubmatch(text, -1) {
		if not, word := m[1], m[2]; not == "" && word[0] == '#' {
			found = append(found, Statement{Players: solver.SeatsOf(speaker), Set: setOf(b, word), Stance: Flat})
		}
	}
	for _, m := range verdict.FindAllStringSubmatch(text, -1) {
		s := Statement{Players: seats(m[1]), Set: setOf(b, m[4]), Stance: Flat}
		if m[2] == "" || hedged.MatchString(text) {
			s.Stance = Hunch
		}
		if m[3] != "" {
			// "Not mafia" names the other side. "Not Merlin" names nothing.
			side := Side(b, s.Set)
			if Narrowest(b, side) != Narrowest(b, s.Set) {
				continue
			}
			s.Set = map[string]string{solver.Good: solver.Evil, solver.Evil: solver.Good}[side]
		}
		found = append(found, s)
	}
	for _, at := range accusation.FindAllStringSubmatchIndex(text, -1) {
		// "I suspect Bo is good" is a verdict.
		if !forbidden.MatchString(text[max(0, at[0]-12):at[0]+1]) && !slices.ContainsFunc(found, func(s Statement) bool { return s.Players == seats(text[at[2]:at[3]]) }) {
			found = append(found, Statement{Players: seats(text[at[2]:at[3]]), Set: solver.Evil, Stance: Hunch})
		}
	}
	for _, m := range trust.FindAllStringSubmatch(text, -1) {
		found = append(found, Statement{Players: seats(m[1]), Set: solver.Good, Stance: Hunch})
	}
	return found
}

func seats(list string) solver.Seats {
	var s solver.Seats
	for word := range strings.FieldsSeq(list) {
		if seat, err := strconv.Atoi(word[1:]); err == nil {
			s |= solver.SeatsOf(seat)
		}
	}
	return s
}

func setOf(b *solver.Board, word string) string {
	if r, err := strconv.Atoi(word[1:]); err == nil {
		return b.Roles[r].Name
	}
	if slices.Contains([]string{"good", "innocent", "clean", "trustworthy"}, word) {
		return solver.Good
	}
	return solver.Evil
}

// A lexicon gives the mark for each run of words that names a player or a role.
type lexicon struct {
	marks   map[string]string
	longest int
}

func split(text string) []string { return words.FindAllString(names.Fold(text), -1) }

// newLexicon knows a player by their whole name, and by any word of it that nobody shares.
func newLexicon(b *solver.Board) lexicon {
	l := lexicon{marks: map[string]string{}}
	add := func(to map[string]string, name []string, mark string) {
		key := strings.Join(name, " ")
		if old, taken := to[key]; taken && old != mark {
			mark = ""
		}
		to[key], l.longest = mark, max(l.longest, len(name))
	}
	whole := map[string]string{}
	for seat, player := range b.Players {
		name, mark := split(player), fmt.Sprint("@", seat)
		add(whole, name, mark)
		for _, word := range name {
			if utf8.RuneCountInString(word) > 2 {
				add(l.marks, []string{word}, mark)
			}
		}
	}
	for r, role := range b.Roles {
		add(whole, split(role.Name), fmt.Sprint("#", r))
	}
	if r := b.Role("servant"); r >= 0 {
		add(whole, split("loyal servant"), fmt.Sprint("#", r))
	}
	maps.Copy(l.marks, whole)
	return l
}

func (l lexicon) mark(sentence string) string {
	var w strings.Builder
	for rest := split(sentence); len(rest) > 0; {
		word, used := rest[0], 1
		for n := min(l.longest, len(rest)); n > 0; n-- {
			if mark := l.marks[strings.Join(rest[:n], " ")]; mark != "" {
				word, used = mark, n
				break
			}
		}
		w.WriteString(" " + word)
		rest = rest[used:]
	}
	return w.String() + " "
}
