package explorer

import (
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Round is what happened in one, in words.
type Round struct {
	Events []string `json:"events"`
	// Private holds, by seat, what only that player learned.
	Private map[int][]string `json:"private"`
	Chat    []Message        `json:"chat"`
	// Players holds everyone's name, marked if they are dead by the end of the round.
	Players []string `json:"players"`
}

// A Message is a line of chat with the statements that were read in it. A statement that came with
// no chat has no text.
type Message struct {
	Speaker    string   `json:"speaker"`
	Text       string   `json:"text"`
	Statements []string `json:"statements"`
}

func rounds(game *datasets.Game) []Round {
	b, all := game.Board, make([]Round, len(game.Rounds))
	for t := range game.Rounds {
		r := &game.Rounds[t]
		all[t] = Round{Events: narrate.Round(game, r), Chat: chat(b, r), Private: map[int][]string{}}
		dead := game.Until(t + 1).Dead()
		for seat, player := range b.Players {
			all[t].Players = append(all[t].Players, label.Player(player, dead.Has(seat)))
		}
		for _, c := range r.Given {
			all[t].Events = append(all[t].Events, narrate.Statement(b, c))
		}
	}
	for _, f := range game.Findings {
		if t := max(1, min(f.Round, len(all))) - 1; t < len(all) {
			all[t].Private[f.Player] = append(all[t].Private[f.Player], narrate.Learned(b, f.Player, f.Fact()))
		}
	}
	return all
}

func chat(b *solver.Board, r *datasets.Round) (messages []Message) {
	for _, m := range narrate.Chat(r) {
		shown := Message{Text: m.Text}
		if m.Text != "" {
			shown.Speaker = b.Players[m.Speaker]
		}
		for _, c := range m.Labels {
			shown.Statements = append(shown.Statements, narrate.Statement(b, c))
		}
		messages = append(messages, shown)
	}
	return messages
}
