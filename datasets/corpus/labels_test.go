package corpus

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"csp4sdg/datasets"
)

// The files are invented, but take the names of a game and a message that have shipped labels.
func TestAGameFileGetsNoShippedLabels(t *testing.T) {
	l, err := shipped[datasets.AvalonNLU]()
	if err != nil {
		t.Fatal(err)
	}
	data, err := shippedFiles.ReadFile("labels/avalon-nlu.jsonl")
	must(t, err)
	id := gjson.GetBytes(data, "game").Str
	message := gjson.GetBytes(data, "message").Int()
	game := fmt.Sprintf(`{"id": %q, "corpus": "avalon-nlu", "players": [
		{"name": "player-1", "role": "merlin"}, {"name": "player-2", "role": "percival"}, {"name": "player-3", "role": "servant"},
		{"name": "player-4", "role": "servant"}, {"name": "player-5", "role": "morgana"}, {"name": "player-6", "role": "assassin"}],
		"rounds": [{"chat": [{"id": %d, "speaker": "player-1", "text": "Hello."}]}]}`, id, message)
	folder := files{"game.json": game}.folder(t)
	alone, err := ReadGame(filepath.Join(folder, "game.json"))
	if err != nil {
		t.Fatal(err)
	}
	c, err := new(Library).Load(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range []*datasets.Game{alone, c.Games[0]} {
		if round := g.Rounds[0]; len(round.Chat) != 1 || len(round.Labels) > 0 {
			t.Errorf("got %+v", round)
		}
	}
	if labelled, err := l.Apply(alone); err != nil || len(labelled.Rounds[0].Labels) == 0 {
		t.Errorf("the shipped labels would not fit this game anyway: %v", err)
	}
}
