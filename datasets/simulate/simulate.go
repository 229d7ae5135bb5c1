// Package simulate invents games of Avalon and Mafia. Its players follow a few noisy habits, so its
// games exercise every kind of constraint, but they say nothing of how people play.
// Every game's corpus starts with "simulated-".
//
// [Avalon] is its referee, who knows the rules and the deal, and seats any [Player]. [Habit] is one
// of its own players, and package analysis/agents has others.
package simulate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/seeded"
)

// Options says what to simulate.
type Options struct {
	// Like is the corpus to take after: avalonlogs (Avalon for 5 to 10, with no chat), avalon-nlu
	// (Avalon for 6, with chat and the assassination round) or mafia (for 7 to 10, with chat).
	Like string
	// Games is their number. Zero means 600 like avalonlogs, 20 like avalon-nlu and 44 like mafia.
	Games int
	// Players, unless zero, fixes the size: 5 to 10 for Avalon, 4 to 64 for Mafia.
	Players int
	Seed    uint64
}

type style struct {
	games       int
	usual, fits [2]int // ranges of players
	play        func(t *table, players int)
}

var styles = map[string]style{
	datasets.AvalonLogs: {600, [2]int{5, 10}, [2]int{5, 10}, func(t *table, n int) { t.avalon(n, false) }},
	datasets.AvalonNLU:  {20, [2]int{6, 6}, [2]int{5, 10}, func(t *table, n int) { t.avalon(n, true) }},
	datasets.Mafia:      {44, [2]int{7, 10}, [2]int{4, 64}, (*table).mafia},
}

// Games plays the games. The same options always give the same games, and game i does not depend
// on how many there are.
func Games(o Options) ([]*datasets.Game, error) {
	games, err := Each(o)
	if err != nil {
		return nil, err
	}
	return slices.Collect(games), nil
}

// Each is like [Games], but plays each game only when it is wanted, and keeps none.
func Each(o Options) (iter.Seq[*datasets.Game], error) {
	s, ok := styles[o.Like]
	switch {
	case !ok:
		return nil, fmt.Errorf("cannot simulate %q: choose avalonlogs, avalon-nlu or mafia", o.Like)
	case o.Games < 0:
		return nil, fmt.Errorf("cannot simulate %d games", o.Games)
	case o.Players != 0 && (o.Players < s.fits[0] || o.Players > s.fits[1]):
		return nil, fmt.Errorf("games like %s take %d to %d players, not %d", o.Like, s.fits[0], s.fits[1], o.Players)
	}
	return func(yield func(*datasets.Game) bool) {
		for i := range cmp.Or(o.Games, s.games) {
			corpus := datasets.SimulatedPrefix + o.Like
			number := fmt.Sprintf("game-%06d", i+1)
			g := &datasets.Game{Record: datasets.Record{Corpus: corpus, ID: number + o.suffix()}}
			t := &table{Game: g, habit: habit{Rand: seeded.Rand(o.Seed, corpus+number)}, fibber: i%10 == 3}
			s.play(t, cmp.Or(o.Players, s.usual[0]+i%(s.usual[1]-s.usual[0]+1)))
			if !yield(g) {
				return
			}
		}
	}, nil
}

// suffix ends the games' names with the options that make them other games. Fitted models, labels and
// predictions know a game by its name.
func (o Options) suffix() string {
	var suffix string
	if o.Players != 0 {
		suffix += fmt.Sprintf("-players-%d", o.Players)
	}
	if o.Seed != 0 {
		suffix += fmt.Sprintf("-seed-%d", o.Seed)
	}
	return suffix
}
