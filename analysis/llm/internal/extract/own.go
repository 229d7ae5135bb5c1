package extract

import (
	"regexp"
	"slices"
	"strings"

	"csp4sdg/datasets"
)

var (
	// quoted is three words or more in quotation marks, or a line that starts with ">".
	quoted = regexp.MustCompile(`["“„«][^"“”„«»\s]+(?: [^"“”„«»\s]+){2,}["”“»]|(?m:^>+ .*$)`)
	// retraction is a sentence that only takes back what came before it.
	retraction = regexp.MustCompile(`^(?:(?:ok|okay|no|nah|lol|(?:ha)+|sorry|wait|actually|oh|oops|but|,) )*(?:i (?:am|was) )?(?:just |only )?` +
		`(?:not|jk|j k|kidding|joking|messing with you|i lied|that was a (?:joke|lie)|scratch that|ignore that|i take (?:that|it) back|i retract (?:that|it|my (?:\S+ )?claim))` +
		`(?: (?:lol|(?:ha)+|guys|all|everyone|of course|obviously|sorry|though))* (?:,|$)`)
)

// retractionReach is the most messages by which a retraction may follow the one that it takes back.
const retractionReach = 4

// OwnWords returns a copy of a round's chat with only the words that each speaker stands by. Quotations go, and so
// does what a retraction such as "Just kidding" takes back: its message so far, or else its speaker's last one.
func OwnWords(chat []datasets.Message) []datasets.Message {
	own := slices.Clone(chat)
	for i := range own {
		text := quoted.ReplaceAllString(own[i].Text, " ")
		own[i].Text = text
		if !containsAny(text, "not", "jk", "j/k", "kidding", "jok", "messing", "lie", "scratch", "ignore", "back", "retract") {
			continue
		}
		for n, at := range sentences.FindAllStringIndex(text, -1) {
			sentence := text[at[0]:at[1]]
			if strings.Contains(sentence, "?") || !retraction.MatchString(strings.Join(split(sentence), " ")+" ") {
				continue
			}
			_, rest, _ := strings.Cut(sentence, ",")
			own[i].Text = rest + text[at[1]:]
			if n == 0 {
				forgetLast(own[max(0, i-retractionReach):i], own[i].Speaker)
			}
		}
	}
	return own
}

// containsAny is a quick test, in any letter case, that spares most messages the slower patterns.
func containsAny(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func forgetLast(chat []datasets.Message, speaker int) {
	for i, m := range slices.Backward(chat) {
		if m.Speaker == speaker {
			chat[i].Text = ""
			return
		}
	}
}
