package extract

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

var (
	sentences = regexp.MustCompile(`[^.!?;\n]+[.!?;]*`)
	words     = regexp.MustCompile(`[\pL\pM]+(?:'[a-z]+)?|\pN+|,`)
	// The stop after a title ends no sentence.
	titles      = regexp.MustCompile(`(?i)\b(mrs?|ms|dr)\.`)
	links       = regexp.MustCompile(`https?://\S+`)
	punctuation = strings.NewReplacer("’", "'", "‘", "'", "&", " and ")
	auxiliaries = WordSet("is are was were do does did has have had would could should")
	longForms   = map[string]string{"can't": "can not", "cant": "can not", "won't": "will not", "wont": "will not", "ain't": "is not",
		"i'm": "i am", "im": "i am", "cannot": "can not",
		"you're": "you are", "youre": "you are", "they're": "they are", "we're": "we are", "u": "you", "lets": "let s", "its": "it s",
		"hes": "he s", "shes": "she s", "thats": "that s"}

	// A number next to one of these counts something, and names nobody.
	beforeCount = WordSet("quest quests round rounds mission missions day days night nights turn game proposal party team " +
		"servant of the all only last first next top need have least")
	afterCount = WordSet("people person players guys good bad evil evils fails fail failed more times quests rounds missions days " +
		"votes out of left minutes min secs seconds st nd rd th percent")
	// One of these is somebody's name only where a name must stand.
	commonWords = WordSet("a i am an as at be do go he hi if in is it me my no of oh ok on or so to up us we the and are any can did for get " +
		"had has her him his how lol man may new not now one our out see she too two was way who why yes you all but let win bad " +
		"been best even evil good hope just king last like long love more most much next nice real some sure team than that them then " +
		"they this time true vote well what when will with young little early day night mrs miss jr")
	afterName = WordSet("is s are seems looks sounds and ,")
)

// WordSet returns the set of the words in a list with spaces between.
func WordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// A Sentence is words in lower case, with contractions written out. A player has become @SEAT and a role #INDEX.
// Chat can't forge those: its words hold only letters or digits.
type Sentence struct {
	Words    []string
	Question bool
}

// Seat returns the player that a word of a [Sentence] stands for, if any.
func Seat(word string) (int, bool) { return marked(word, "@") }

// Role returns the index of the role that a word of a [Sentence] stands for, if any.
func Role(word string) (int, bool) { return marked(word, "#") }

func marked(word, mark string) (int, bool) {
	digits, ok := strings.CutPrefix(word, mark)
	if !ok {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// A Lexicon knows the words that name the players and roles of a board.
type Lexicon struct {
	board *solver.Board
	// marks is by words with spaces between. It is "" for those that could name several.
	marks   map[string]string
	longest int
	// guess, if not nil, gives the mark for a word that marks lacks, or "".
	guess func(word string) string
}

// NewLexicon knows a player by their whole name, and by any word of it that nobody shares.
func NewLexicon(b *solver.Board) *Lexicon {
	l := &Lexicon{board: b, marks: map[string]string{}}
	whole := map[string]string{}
	for seat, player := range b.Players {
		name := split(player)
		l.add(whole, playerMark(seat), name...)
		for _, word := range name {
			if utf8.RuneCountInString(word) > 2 && !isNumber(word) {
				l.add(l.marks, playerMark(seat), word)
			}
		}
	}
	for r, role := range b.Roles {
		l.add(whole, roleMark(r), split(role.Name)...)
	}
	if r := b.Role("servant"); r >= 0 {
		l.add(whole, roleMark(r), "loyal", "servant")
	}
	maps.Copy(l.marks, whole)
	return l
}

func playerMark(seat int) string { return fmt.Sprint("@", seat) }

func roleMark(role int) string { return fmt.Sprint("#", role) }

func (l *Lexicon) add(to map[string]string, mark string, name ...string) {
	key := strings.Join(name, " ")
	if old, taken := to[key]; taken && old != mark {
		mark = ""
	}
	to[key], l.longest = mark, max(l.longest, len(name))
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

func split(text string) []string {
	var all []string
	for _, word := range words.FindAllString(punctuation.Replace(strings.ToLower(text)), -1) {
		if verb, ok := strings.CutSuffix(strings.ReplaceAll(word, "'", ""), "nt"); ok && auxiliaries[verb] {
			word = verb + " not"
		}
		if long := longForms[word]; long != "" {
			word = long
		}
		if utf8.RuneCountInString(word) < len(word) { // A word in ASCII is folded already.
			word = names.Fold(word)
		}
		all = append(all, strings.Fields(strings.ReplaceAll(word, "'", " "))...)
	}
	return all
}

// Sentences cuts a message into sentences, and marks the players and roles in them.
func (l *Lexicon) Sentences(text string) []Sentence {
	var all []Sentence
	for _, sentence := range sentences.FindAllString(titles.ReplaceAllString(links.ReplaceAllString(text, ""), "$1 "), -1) {
		if words := l.mark(split(sentence)); len(words) > 0 {
			all = append(all, Sentence{words, strings.Contains(sentence, "?")})
		}
	}
	return all
}

func (l *Lexicon) mark(rest []string) []string {
	var done []string
	for len(rest) > 0 {
		word, used := rest[0], 1
		if mark, n := l.lookup(rest); mark != "" && (n > 1 || isName(done, word, rest[1:])) {
			word, used = mark, n
		}
		// The "player" of "player 3" belongs to the name.
		if last := len(done) - 1; last >= 0 && word[0] == '@' && done[last] == "player" {
			done = done[:last]
		}
		done, rest = append(done, word), rest[used:]
	}
	return done
}

// lookup returns the mark of the longest name that words start with, and its length.
func (l *Lexicon) lookup(words []string) (string, int) {
	for n := min(l.longest, len(words)); n > 0; n-- {
		if mark, known := l.marks[strings.Join(words[:n], " ")]; mark != "" || known && n == 1 {
			return mark, n
		}
	}
	if l.guess == nil {
		return "", 0
	}
	return l.guess(words[0]), 1
}

// isName tells a name from the number or the common word that is spelt the same, by the words around it.
func isName(before []string, word string, after []string) bool {
	if !isNumber(word) {
		return !commonWords[word] || len(after) == 0 && len(word) > 3 || len(after) > 0 && afterName[after[0]] && word != "it"
	}
	// In "quests 1 and 2" the 1 has stayed a number, so the 2 does.
	for _, w := range slices.Backward(before[max(0, len(before)-2):]) {
		if w != "and" && w != "or" && w != "," {
			if isNumber(w) || (beforeCount[w] || w[0] == '#') && w == before[len(before)-1] {
				return false
			}
			break
		}
	}
	return len(after) == 0 || !afterCount[after[0]] && !isNumber(after[0])
}
