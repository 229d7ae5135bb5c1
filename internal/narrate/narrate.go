// Package narrate says events and constraints in the words of the game. What it returns is a clause
// in the past tense, of which [Sentence] makes a sentence.
package narrate

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// List returns items as in "Ann, Bo and Cy".
func List(items []string) string {
	switch last := len(items) - 1; last {
	case -1:
		return "nobody"
	case 0:
		return items[0]
	default:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
}

// Count returns a number with its noun, as in "2 fail cards".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Sentence ends a clause. It gives a capital only to our own first words, since a name keeps its spelling.
func Sentence(clause string) string {
	for _, word := range []string{"nobody ", "someone ", "the assassin ", "there is "} {
		if strings.HasPrefix(clause, word) {
			clause = strings.ToUpper(word[:1]) + clause[1:]
		}
	}
	return clause + "."
}

func player(b *solver.Board, seat int) string {
	if seat == solver.Nobody {
		return "someone"
	}
	return b.Players[seat]
}

// View says what a seat knew before play.
func View(b *solver.Board, v solver.View) string {
	return fmt.Sprintf("%s is %s and was shown %s", b.Players[v.Seat], v.Role, List(b.Names(v.Shown)))
}

// Event says what happened.
func Event(b *solver.Board, e datasets.Event) string {
	who, whom := player(b, e.Actor), List(b.Names(e.Seats))
	were := whom + " was"
	if e.Seats.Len() > 1 {
		were = whom + " were"
	}
	switch e.Type {
	case datasets.Killed:
		return were + " killed in the night"
	case datasets.Died:
		return whom + " died in the night"
	case datasets.DiedByDay:
		return whom + " died by day"
	case datasets.Lynched:
		return were + " lynched"
	case datasets.Examined:
		return who + " examined " + whom
	case datasets.Reported:
		return who + " reported that " + whom + " is " + e.Role
	case datasets.Proposed:
		return who + " proposed " + whom
	case datasets.Voted:
		return who + " voted to lynch " + whom
	case datasets.Revealed:
		return whom + " was shown to be " + e.Role
	case datasets.Quested:
		return whom + " " + failCards(e.Quest)
	}
	return "the assassin shot"
}

func failCards(q *datasets.Quest) string {
	switch {
	case q.Uncounted:
		return "failed their quest"
	case q.Fails == 0:
		return "played no fail card"
	}
	return "played " + Count(q.Fails, "fail card")
}

// Round returns a sentence for each event of a round, with the vote on a team and how a quest or a shot went.
func Round(game *datasets.Game, r *datasets.Round) (sentences []string) {
	b := game.Board
	for _, e := range r.Events() {
		clause := Event(b, e)
		switch {
		case e.Proposal != nil && e.Proposal.Voters() != 0:
			clause += fmt.Sprintf(". For: %s. Against: %s", List(b.Names(e.Proposal.Approved)), List(b.Names(e.Proposal.Rejected)))
		case e.Quest != nil && !e.Quest.Failed:
			clause += ", and the quest succeeded"
		case e.Quest != nil && !e.Quest.Uncounted:
			clause += ", and the quest failed"
		case e.Type == datasets.Assassination && game.Shot != nil:
			clause += " " + b.Players[game.Shot.Target]
		}
		sentences = append(sentences, Sentence(clause))
	}
	return sentences
}

// A Message is a line of chat with the labels that were read in it. A label that came with no chat has no text.
type Message struct {
	datasets.Message
	Labels []solver.Constraint
}

// Chat returns a round's messages with their labels.
func Chat(r *datasets.Round) (messages []Message) {
	for _, m := range r.Chat {
		messages = append(messages, Message{Message: m})
	}
	for _, c := range r.Labels {
		at := slices.IndexFunc(r.Chat, func(m datasets.Message) bool { return m.ID == c.Ref && m.Speaker == c.Speaker })
		if at < 0 {
			at = len(messages)
			messages = append(messages, Message{Message: datasets.Message{Speaker: c.Speaker}})
		}
		messages[at].Labels = append(messages[at].Labels, c)
	}
	return messages
}
