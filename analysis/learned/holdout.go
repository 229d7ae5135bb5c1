package learned

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
)

// A TrainingSet describes the games of one corpus that one stage of a model was fitted to.
type TrainingSet struct {
	Corpus string `json:"corpus"`
	Games  int    `json:"games"`
	// First and Last are the first and last of the games' names, in sorted order.
	First string `json:"first"`
	Last  string `json:"last"`
	// Players lists the sizes of its boards. A file of version 1 does not say.
	Players []int `json:"players,omitempty"`
	// Folds says that the stage was fitted once more for each game, without it.
	Folds bool `json:"folds,omitempty"`
	// From is the index of the stage's first weight.
	From int `json:"from,omitempty"`
}

// String reads like "10156 games of avalonlogs, of 5-10 players".
func (s TrainingSet) String() string {
	text := narrate.Count(s.Games, "game")
	if s.Corpus != "" {
		text += " of " + s.Corpus
	}
	if n := len(s.Players); n > 2 && s.Players[n-1]-s.Players[0] == n-1 {
		text += fmt.Sprintf(", of %d-%d players", s.Players[0], s.Players[n-1])
	} else if n > 0 {
		text += ", of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Players), "[]"), " ", ", ") + " players"
	}
	return text
}

// describe returns the training sets of games, which are in the order of their names.
func describe(games []*datasets.Game, folds bool, from int) []TrainingSet {
	var sets []TrainingSet
	for _, g := range games {
		i := slices.IndexFunc(sets, func(s TrainingSet) bool { return s.Corpus == g.Corpus })
		if i < 0 {
			i = len(sets)
			sets = append(sets, TrainingSet{Corpus: g.Corpus, First: g.ID, Folds: folds, From: from})
		}
		s := &sets[i]
		s.Games++
		s.Last = g.ID
		if at, found := slices.BinarySearch(s.Players, len(g.Board.Players)); !found {
			s.Players = slices.Insert(s.Players, at, len(g.Board.Players))
		}
	}
	return sets
}

// TrainingSets says what the model was fitted to, stage by stage.
func (m *Model) TrainingSets() []TrainingSet { return slices.Clone(m.sets) }

// A digest stands for a game's name or for its moves. With six bytes, a game is mistaken for one of
// 20,000 digests once in 10^10.
type digest [6]byte

func digestOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(sum[:])
}

func keyOf(g *datasets.Record) string { return g.Corpus + "/" + g.ID }

// digests returns what a game is known by. Its name finds it again once its events are edited, and
// its moves once it is renamed or exported. A game with no name, or with so few moves that another
// might share them, is not known by those.
func digests(g *datasets.Record) (all []digest) {
	if g.ID != "" {
		all = append(all, digestOf([]byte(keyOf(g))))
	}
	if d, ok := movesOf(g); ok {
		all = append(all, d)
	}
	return all
}

// movesOf returns the digest of a restored record's proposals and votes, by seat.
func movesOf(g *datasets.Record) (d digest, distinctive bool) {
	// A proposal, a vote against one and a vote to lynch are each a choice. Of AvalonLogs' games with
	// this many, no two are alike.
	const enough = 8
	data := make([]byte, 0, 256)
	choices := 0
	add := func(values ...uint64) {
		for _, v := range values {
			data = binary.AppendUvarint(data, v)
		}
	}
	add(uint64(len(g.Board.Players)))
	for t, r := range g.Rounds {
		for _, p := range r.Proposals {
			if p.Voters() != 0 {
				add(0, uint64(t), uint64(features.Seat(p.Leader)), uint64(p.Team), uint64(p.Rejected))
				choices += 1 + p.Rejected.Len()
			}
		}
		for _, v := range r.Votes {
			if v.Voter != v.Target {
				add(1, uint64(t), uint64(v.Voter), uint64(v.Target))
				choices++
			}
		}
	}
	return digestOf(data), choices >= enough
}

// A fold holds the weights of one stage, as fitted without one game.
type fold struct {
	From    int       `json:"from"`
	Moves   []byte    `json:"moves,omitempty"` // the game's digest
	Weights []float64 `json:"weights"`
}

// foldOf returns the fold that leaves out a restored record, if there is one.
func (m *Model) foldOf(g *datasets.Record) (fold, bool) {
	if f, ok := m.heldOut[keyOf(g)]; ok && g.ID != "" {
		return f, true
	}
	d, distinctive := movesOf(g)
	f, ok := m.foldsByMoves[d]
	return f, ok && distinctive
}

// weightsFor returns the weights for a restored record: those fitted without it, if there are any.
func (m *Model) weightsFor(g *datasets.Record) []float64 {
	f, ok := m.foldOf(g)
	if !ok {
		return m.weights
	}
	weights := slices.Clone(m.weights)
	copy(weights[f.From:], f.Weights)
	return weights
}

// FittedTo reports whether the weights that the model would use for a game were fitted to that game,
// so that a score on it would flatter the model. It knows a game by its name and by its moves.
func (m *Model) FittedTo(g *datasets.Record) bool {
	if s := m.span; s.Games > 0 && g.Corpus == s.Corpus && s.First <= g.ID && g.ID <= s.Last {
		return true
	}
	return slices.ContainsFunc(digests(features.Restore(g)), func(d digest) bool { return m.seen[d] })
}

// HoldOut returns an [analysis.NoAnswer] for a game that the model was fitted to, and else nil.
func (m *Model) HoldOut(g *datasets.Record) error {
	if m.FittedTo(g) {
		return analysis.NoAnswer(m.Name() + " is never scored on a game that it was fitted to (learned-in-sample is)")
	}
	return nil
}

func isTestGame(g *datasets.Game) bool {
	return g.Corpus == datasets.AvalonLogs && datasets.Parts([]*datasets.Game{g})[g] == datasets.Test
}

func byName(games []*datasets.Game) []*datasets.Game {
	return slices.SortedStableFunc(slices.Values(games), func(a, b *datasets.Game) int { return strings.Compare(a.ID, b.ID) })
}
