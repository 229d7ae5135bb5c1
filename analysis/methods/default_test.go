package methods_test

import (
	"testing"

	"csp4sdg/analysis/methods"
	"csp4sdg/datasets/gamefile"
)

func TestDefault(t *testing.T) {
	const (
		table  = "board: avalon\nplayers: [Ann, Bo, Cy, Di, Ed]\n"
		events = "events: [Bo says: {Ann: evil}]\n"
		chat   = "quests: [{chat: [{id: 1, speaker: Bo, text: Ann is evil}, Bo says: {Ann: evil}]}]\n"
		stated = "quests: [{constraints: {evidence: [{type: role_is, args: {player: Bo, role: merlin}}]}}]\n"
	)
	for text, want := range map[string]string{
		"":                                "learned",
		events:                            "learned",
		chat:                              "learned",
		events + "corpus: friday club":    "learned",
		stated + "setting: Learned":       "learned",
		events + "setting: strict":        "strict",
		stated:                            "hyp-ig",
		stated + events:                   "hyp-ig",
		events + "rules: paper":           "hyp-ig",
		events + "corpus: aiwolf":         "hyp-ig",
		events + "corpus: simulated-game": "hyp-ig",
	} {
		game, err := gamefile.Parse("game.yaml", []byte(table+text))
		if err != nil {
			t.Fatal(err)
		}
		if got := methods.Default(game); got != want {
			t.Errorf("%q gets %s, want %s", text, got, want)
		}
	}
}
