package simulate_test

import (
	"fmt"
	"log"
	"reflect"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
)

func play(t *testing.T, o simulate.Options) []*datasets.Game {
	t.Helper()
	games, err := simulate.Games(o)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestGamesDependOnTheSeedAlone(t *testing.T) {
	for _, like := range []string{datasets.AvalonLogs, datasets.AvalonNLU, datasets.Mafia} {
		few := play(t, simulate.Options{Like: like, Games: 3, Seed: 1})
		if more := play(t, simulate.Options{Like: like, Games: 9, Seed: 1}); !reflect.DeepEqual(few, more[:3]) {
			t.Errorf("%s: games depend on their number", like)
		}
		if other := play(t, simulate.Options{Like: like, Games: 3, Seed: 2}); reflect.DeepEqual(few, other) {
			t.Errorf("%s: the seed changes nothing", like)
		}
	}
}

func TestGamesKeepTheRules(t *testing.T) {
	for _, o := range []simulate.Options{{Like: datasets.AvalonLogs}, {Like: datasets.AvalonNLU}, {Like: datasets.AvalonNLU, Players: 10},
		{Like: datasets.Mafia}, {Like: datasets.Mafia, Players: 4}, {Like: datasets.Mafia, Players: 64, Games: 2}} {
		for _, g := range play(t, o) {
			if !g.Simulated() || !g.HasTruth() || len(g.Rounds) == 0 {
				t.Fatalf("%+v: %s cannot be scored", o, g.ID)
			}
			for i, r := range g.Rounds {
				if q := r.Quest; q != nil {
					last := r.Proposals[len(r.Proposals)-1]
					if q.Fails > (q.Team&g.Evil()).Len() || last.Team != q.Team || last.Approved.Len() <= last.Rejected.Len() || len(r.Proposals) > 5 {
						t.Errorf("%+v: %s, round %d breaks a rule: %+v", o, g.ID, i+1, r)
					}
				}
				for _, shown := range r.Reveals {
					if g.Truth[shown.Seat] != shown.Role {
						t.Errorf("%+v: %s reveals a false role", o, g.ID)
					}
				}
				for _, c := range r.Labels {
					if err := g.Board.Check(c); err != nil {
						t.Errorf("%+v: %s: %v", o, g.ID, err)
					}
				}
			}
		}
	}
}

func ExampleGames() {
	games, err := simulate.Games(simulate.Options{Like: "avalonlogs", Games: 1, Players: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(games[0].Corpus, games[0].Board.Players)
	_, err = simulate.Games(simulate.Options{Like: "avalonlogs", Players: 11})
	fmt.Println(err)
	// Output:
	// simulated-avalonlogs [Ann Bo Cy Di Ed]
	// games like avalonlogs take 5 to 10 players, not 11
}
