package fitted

import (
	"context"
	"math"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/datasets"
)

// only returns params under which every corpus is the given games.
func only(games ...*datasets.Game) study.Params {
	return study.Params{Corpora: []string{"simulated-mafia"}, Edit: func(context.Context, []*datasets.Game) ([]*datasets.Game, error) { return games, nil }}
}

func fivePlayers(t *testing.T, play func(*datasets.Builder)) *datasets.Game {
	t.Helper()
	b := datasets.Play("avalon", "A", "B", "C", "D", "E").Deal("merlin", "percival", "servant", "assassin", "morgana")
	play(b)
	g, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestShots(t *testing.T) {
	// Only Merlin turns down the teams with evil on them, and the assassin shoots Percival.
	plain := fivePlayers(t, func(b *datasets.Builder) {
		b.Propose("D", "D", "A").Reject("A").Quest(0).Propose("E", "E", "A", "D").Reject("A").Quest(0)
	})
	plain.Shot = &datasets.Shot{Target: 1}
	// Nothing tells the three good players apart, and the assassin is lucky.
	blank := fivePlayers(t, func(b *datasets.Builder) { b.Propose("D", "D", "E").Reject().Quest(1) })
	blank.Shot = &datasets.Shot{Target: 0}
	shots := studytest.Table(t, studytest.Run(t, Merlin, only(plain, blank)), "merlin-shots")
	for column, want := range map[string]float64{"shots": 2, "chance": 1.0 / 3, "human": 0.5, "learned": (1 + 1.0/3) / 2} {
		if got := studytest.LookUp(t, shots, column, "all"); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", column, got, want)
		}
	}
	if err := Merlin(t.Context(), study.New(only(fivePlayers(t, func(b *datasets.Builder) { b.Propose("A", "A", "B").Quest(0) })))); err == nil {
		t.Error("games with no shot gave no error")
	}
}
