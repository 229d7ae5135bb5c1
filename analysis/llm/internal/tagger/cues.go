package tagger

import (
	"strings"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/solver"
)

// The classes of words that the code itself looks for.
const (
	negation  = "NOT"
	assenting = "YES"
	accusing  = "EVIL"
	trusting  = "GOOD"
	keeping   = "KEEP"
	dropping  = "DROP"
	boundary  = "BUT"
	filler    = "FILLER"
)

// classes groups words that do the same work, so that what is learned of one holds for the others,
// including those that the labelled games never use.
var classes = byStem(map[string]string{
	negation: "not no never neither nor nobody none nothing hardly",
	accusing: "evil bad sus suss suspicious suspicion suspect lie lying liar guilty shady sketchy fishy weird odd strange off doubt distrust " +
		"accuse blame fake bluff traitor spy spies wolf wolves mafia scum killer impostor imposter quiet silent defensive eager quick cahoots " +
		"questionable inconsistent wary worried nervous hiding sabotage evilness suspiciously doubtful curious wonder concern unconvincing " +
		"illogical pretend trick fool manipulate accusation allegation deflect skeptical dodgy culprit teammate",
	trusting: "good innocent clean clear trust trustworthy safe honest genuine legit reliable believe vouch faith confirmed loyal truth " +
		"credible credibility logical consistent solid sincere",
	dropping: "lynch kill eliminate kick hang execute exclude remove replace swap drop rid without out against",
	keeping:  "include add keep take bring send put pick choose select propose suggest prefer",
	boundary: ", but because since so though although however while then cause",
	filler: "a an the very really just also too quite pretty kinda bit little still both all definitely clearly obviously certainly " +
		"actually totally super somewhat slightly that lol",
	assenting: "yes yeah yea yep yup agree approve accept fine ok okay alright sure happy support cool great reasonable works same exactly true right",
	"NAY":     "reject disagree disapprove oppose refuse decline nope nah object",
	"VOTE":    "vote voting",
	"TEAM":    "team party proposal quest mission group lineup composition configuration",
	"FAIL":    "fail failure",
	"PASS":    "succeed success successful pass win",
	"BE":      "is are am s be being was were been seem look sound act",
	"THINK":   "think feel guess bet lean assume hunch gut",
	"MAYBE":   "maybe probably likely perhaps might may could possibly",
	"IF":      "if unless whether either or suppose",
	"SAY":     "say said claim told mention point",
	"I":       "i me my myself",
	"WE":      "we us our let",
	"HE":      "he she him her his himself herself they them",
	"YOU":     "you your yourself",
	"WHY":     "why what who how",
	"GREETS":  "hi hello hey thanks thank ty sorry welcome rip",
})

// echoes holds the stems of the words by which a message joins in what was just said.
var echoes = extract.WordSet("yes yeah yea yep yup agre sam exactly tru too second")

// phrases turns a phrase into one word that does the same work. Its words have two spaces between them, so that
// neighbouring phrases don't share one.
var phrases = func() *strings.Replacer {
	var pairs []string
	for _, p := range [][2]string{
		{"approve", "vote yes,voting yes,say yes,vote for this,vote for it,vote for the,on board,go with this,go with it,go with the,go for this," +
			"a shot,a try,let s go,let s do,let s try,let s see,go ahead,no objection,no objections,no problem,no issue,no issues,not mind," +
			"good with,looks good,sounds good,seems good,good to me,good choice,good party,good team,good idea,i like,in favor,in favour"},
		{"reject", "vote no,voting no,say no,vote against,voting against"},
		{"not approve", "not like,not vote"},
		{"logical", "makes sense,make sense,good point,good points"},
		{"illogical", "no sense,not make sense"},
		{"unknown", "no info,no information,no idea,no clue,not know,not sure,not much,nothing to"},
		{"eliminate", "vote out,vote off,voting out,get rid"},
		{",", "either way"},
	} {
		for phrase := range strings.SplitSeq(p[1], ",") {
			pairs = append(pairs, " "+strings.ReplaceAll(phrase, " ", "  ")+" ", " "+p[0]+" ")
		}
	}
	return strings.NewReplacer(pairs...)
}()

func byStem(lists map[string]string) map[string]string {
	byStem := map[string]string{}
	for class, list := range lists {
		for word := range strings.FieldsSeq(list) {
			byStem[stem(word)] = class
		}
	}
	return byStem
}

// stem strips the endings of English verbs and plurals, so that "votes", "voted" and "voting" are one word.
func stem(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 2 && rest != "not" && word != "this" {
			return rest
		}
	}
	return word
}

// A token is a word, or a list of players, as the features see it. No name is left in it.
type token struct {
	stem, class string
	// players is whom it names, and how says by what: a name, "he" or "you".
	players solver.Seats
	how     string
	// or is whom else a "he" may mean.
	or solver.Seats
	// negated is whether a negation comes shortly before it in its clause.
	negated bool
}

const (
	someone = "@"
	byName  = "name"
	// negationReach is the most words that a negation bears on.
	negationReach = 6
)

// tokens turns a sentence into tokens. "Ann, Bo and me" becomes one.
func tokens(b *solver.Board, speaker int, words []string) []token {
	var all []token
	for word := range strings.FieldsSeq(phrases.Replace(" " + strings.Join(words, "  ") + " ")) {
		t := token{stem: stem(word)}
		t.class = classes[t.stem]
		if seat, ok := extract.Seat(word); ok {
			t = token{stem: someone, class: someone, players: solver.SeatsOf(seat), how: byName}
		} else if r, ok := extract.Role(word); ok {
			t = roleToken(b.Roles[r])
		} else if word == "me" || word == "myself" || word == "i" {
			t.players = solver.SeatsOf(speaker)
		}
		if t.class == "" {
			t.class = t.stem
		}
		all = join(all, t)
	}
	reach := 0
	for i := range all {
		all[i].negated, reach = reach > 0, reach-1
		switch all[i].class {
		case negation:
			reach = negationReach
		case boundary:
			reach = 0
		}
	}
	return all
}

// roleToken gives one word to the roles that play the same part, whatever the game.
func roleToken(role solver.Role) token {
	switch {
	case role.Evil:
		return token{stem: "#evil", class: accusing}
	case role.Count > 1:
		return token{stem: "#plain", class: trusting}
	}
	return token{stem: "#special", class: "#special"}
}

// join appends t, or merges it into the list of players that it continues.
func join(all []token, t token) []token {
	last := len(all) - 1
	for last >= 0 && last >= len(all)-2 && (all[last].stem == "and" || all[last].stem == ",") {
		last--
	}
	if t.players == 0 || last < 0 || all[last].players == 0 {
		return append(all, t)
	}
	// "I" more often starts a clause than it ends a list.
	if t.stem == "i" && (last != len(all)-2 || all[last+1].stem != "and") || all[last].stem == "i" || t.how == "" && all[last].how == "" {
		return append(all, t)
	}
	all[last] = token{stem: someone, class: someone, players: all[last].players | t.players, how: byName}
	return all[:last+1]
}
