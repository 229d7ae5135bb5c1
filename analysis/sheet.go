package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A sheet holds the scores of one game.
type sheet struct {
	game    *datasets.Game
	truth   []int
	rounds  []int // those that are scored, which are consecutive
	viewers []viewer
	scores  []Scores // by variant, viewer and round
}

func newSheet(g *datasets.Game, o Options, variants int) (*sheet, error) {
	if !g.HasTruth() || len(g.Rounds) == 0 {
		return nil, errors.New("to be scored, a game needs a round and every player's recorded role")
	}
	s := &sheet{game: g, truth: make([]int, len(g.Truth))}
	for seat, name := range g.Truth {
		if s.truth[seat] = g.Board.Role(name); s.truth[seat] < 0 {
			return nil, fmt.Errorf("the recorded role %q is not on the board", name)
		}
	}
	if o.SampleQuest != nil {
		s.rounds = []int{SampledRound(&g.Record, *o.SampleQuest)}
	} else {
		for t := range g.Rounds {
			s.rounds = append(s.rounds, t+1)
		}
	}
	var err error
	if s.viewers, err = viewers(g, o.Views); err != nil {
		return nil, err
	}
	s.scores = slices.Repeat([]Scores{{Marginal: math.NaN()}}, variants*len(s.viewers)*len(s.rounds))
	return s, nil
}

func (s *sheet) at(variant, viewer, round int) *Scores {
	return &s.scores[(variant*len(s.viewers)+viewer)*len(s.rounds)+round]
}

// fill asks each method, which has counts[i] variants, for every viewer's beliefs, and scores them.
func (s *sheet) fill(ctx context.Context, methods []Method, counts []int) error {
	guessers := make([]Guesser, len(methods))
	for i, m := range methods {
		var err error
		if guessers[i], err = m.Open(&s.game.Record); err != nil {
			return err
		}
	}
	var first, count, v int // whose answers are being reported
	report := func(variant, round int, a Answer) {
		if round -= s.rounds[0]; round < 0 || round >= len(s.rounds) || variant < 0 || variant >= count || !s.fits(a.Belief) {
			return
		}
		scores := s.at(first+variant, v, round)
		if *scores = Score(a.Belief, s.truth); a.Failed {
			scores.Failed = 1
		}
	}
	for v = range s.viewers {
		q := Question{View: s.viewers[v].View, Rounds: s.rounds}
		first = 0
		for i, guess := range guessers {
			count = counts[i]
			if err := guess(ctx, q, report); err != nil {
				return err
			}
			first += count
		}
	}
	if i := slices.IndexFunc(s.scores, func(s Scores) bool { return math.IsNaN(s.Marginal) }); i >= 0 {
		return fmt.Errorf("%s gave no belief for round %d that has a number for every seat and role",
			Variants(methods...)[i/len(s.rounds)/len(s.viewers)], s.rounds[i%len(s.rounds)])
	}
	return nil
}

func (s *sheet) fits(b solver.Belief) bool {
	fits := func(table [][]float64) bool {
		for _, row := range table {
			if len(row) != len(s.game.Board.Roles) {
				return false
			}
		}
		return len(table) == len(s.truth)
	}
	return fits(b.Marginals) && (b.Best == nil || fits(b.Best))
}

// rows emits the sheet's scores, averaged to the given grain.
func (s *sheet) rows(by Grain, variants []Variant, emit func(Row) error) error {
	g := s.game
	row := Row{Corpus: g.Corpus, Split: Split(g), Game: g.ID, Players: len(g.Truth)}
	span := 1 // rounds in a row
	if by == ByGame {
		span = len(s.rounds)
	}
	for variant := range variants {
		for from, to := 0, 0; from < len(s.viewers); from = to {
			v := s.viewers[from]
			for to++; by != BySeat && to < len(s.viewers) && s.viewers[to].name == v.name; to++ {
			}
			row.Variant, row.View, row.Evil = variants[variant], v.name, v.evil
			if row.Seat = solver.Nobody; by == BySeat && !v.Objective() {
				row.Seat = v.Seat
			}
			for t := 0; t < len(s.rounds); t += span {
				if by != ByGame {
					row.Round, row.Assassination = s.rounds[t], g.Rounds[s.rounds[t]-1].Assassination
				}
				row.Scores = s.mean(variant, from, to, t, t+span)
				if err := emit(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *sheet) mean(variant, fromViewer, toViewer, fromRound, toRound int) Scores {
	var sum Scores
	for v := fromViewer; v < toViewer; v++ {
		for t := fromRound; t < toRound; t++ {
			sum.add(*s.at(variant, v, t))
		}
	}
	return sum.over((toViewer - fromViewer) * (toRound - fromRound))
}
