package corpus_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/realdata"
)

func TestFullRealCorporaHaveTheirKnownCounts(t *testing.T) {
	type counts struct{ games, skipped, rounds, faults, dayVotes int }
	for name, want := range map[string]counts{
		"avalonlogs": {games: 12695, skipped: 12, rounds: 52644},
		"avalon-nlu": {games: 20, rounds: 82 + 16, faults: 1},
		"mafia":      {games: 44, rounds: 140, faults: 4, dayVotes: 720},
		"aiwolf":     {games: 100, skipped: 22, rounds: 379, dayVotes: 1697},
		"llmafia":    {games: 21, rounds: 62, faults: 5, dayVotes: 338},
	} {
		t.Run(name, func(t *testing.T) {
			c := realdata.Corpus(t, name)
			got := counts{games: len(c.Games), skipped: len(c.Skipped)}
			for _, g := range c.Games {
				got.rounds, got.faults = got.rounds+len(g.Rounds), got.faults+len(g.Faults)
				for _, r := range g.Rounds {
					got.dayVotes += len(r.Votes)
				}
			}
			if got != want {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		})
	}
}

func ExampleLibrary_Load() {
	// "mafia" would give the real corpus, wherever it can be had.
	c, err := corpus.FromEnv().Load(context.Background(), "simulated-mafia")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Name, len(c.Games), c.Games[0].ID)
	// Output: simulated-mafia 44 game-000001
}
