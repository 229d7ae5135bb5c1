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

// A scorer puts one game's questions to the methods, and holds the scores of their answers.
type scorer struct {
	game    *datasets.Game
	truth   []int
	rounds  []int // those that are scored, which are consecutive
	viewers []viewer
	skipped []bool // by viewer and round: some method has no answer
	// By variant, viewer and round:
	scores    []Scores
	marginals [][][]float64 // only if they are observed
	last      *Scores       // those of the last answer, if it was scored: half of the solver's repeat it
}

func newScorer(g *datasets.Game, o Options, variants int) (*scorer, error) {
	if !g.HasTruth() || len(g.Rounds) == 0 {
		return nil, errors.New("to be scored, a game needs a round and every player's recorded role")
	}
	s := &scorer{game: g, truth: make([]int, len(g.Truth))}
	for seat, name := range g.Truth {
		if s.truth[seat] = g.Board.Role(name); s.truth[seat] < 0 {
			return nil, fmt.Errorf("the recorded role %q is not on the board", name)
		}
	}
	if o.SampleQuest != nil {
		s.rounds = []int{SampledRound(&g.Record, *o.SampleQuest)}
	} else {
		s.rounds = allRounds(&g.Record)
	}
	var err error
	if s.viewers, err = viewers(g, o.Views); err != nil {
		return nil, err
	}
	s.skipped = make([]bool, len(s.viewers)*len(s.rounds))
	s.scores = slices.Repeat([]Scores{{Marginal: math.NaN()}}, variants*len(s.skipped))
	if o.Observe != nil {
		s.marginals = make([][][]float64, len(s.scores))
	}
	return s, nil
}

func allRounds(game *datasets.Record) []int {
	rounds := make([]int, len(game.Rounds))
	for t := range rounds {
		rounds[t] = t + 1
	}
	return rounds
}

// question returns the index of a viewer's question about the t-th scored round.
func (s *scorer) question(viewer, t int) int { return viewer*len(s.rounds) + t }

// answer returns the index of a variant's answer to a question.
func (s *scorer) answer(variant, question int) int { return variant*len(s.skipped) + question }

// ask has each method answer for every viewer. variants holds each method's own.
func (s *scorer) ask(ctx context.Context, methods []Method, variants [][]Variant) error {
	guessers := make([]Guesser, len(methods))
	for i, m := range methods {
		var err error
		if guessers[i], err = m.Open(&s.game.Record); err != nil {
			return err
		}
	}
	var v, m, first int // the viewer and method being asked, and the index of that method's first variant
	var invalid error
	report := func(variant, round int, a Answer) {
		t := round - s.rounds[0]
		if !a.repeats {
			s.last = nil
		}
		if t < 0 || t >= len(s.rounds) || variant < 0 || variant >= len(variants[m]) || invalid != nil {
			return
		}
		if err := s.score(first+variant, s.question(v, t), a, isCSP(methods[m])); err != nil {
			invalid = fmt.Errorf("%s gave no belief for round %d in the %s view: %w", variants[m][variant], round, s.viewers[v].name, err)
		}
	}
	for v = range s.viewers {
		q := Question{Knowledge: s.viewers[v].Knowledge, Rounds: s.rounds}
		for m, first = 0, 0; m < len(methods); m, first = m+1, first+len(variants[m]) {
			if err := errors.Join(guessers[m](ctx, q, report), invalid); err != nil {
				return err
			}
		}
	}
	for i := range s.scores {
		if question := i % len(s.skipped); math.IsNaN(s.scores[i].Marginal) && !s.skipped[question] {
			return fmt.Errorf("%s gave no belief for round %d", slices.Concat(variants...)[i/len(s.skipped)], s.rounds[question%len(s.rounds)])
		}
	}
	return nil
}

// isCSP reports whether m's beliefs come straight from the solver, which spares a sweep checking millions of them.
func isCSP(m Method) bool {
	switch m.(type) {
	case CSP, *CSP:
		return true
	}
	return false
}

func (s *scorer) score(variant, question int, a Answer, checked bool) error {
	if a.Skipped {
		s.skipped[question] = true
		return nil
	}
	if !checked {
		err := checkBelief(s.game.Board, a.Belief)
		if err == nil {
			a.Best, err = legalBest(a.Belief, s.truth)
		}
		if err != nil {
			return err
		}
	}
	i := s.answer(variant, question)
	if checked && s.last != nil {
		s.scores[i] = *s.last
	} else {
		s.scores[i] = score(a.Belief, s.truth)
	}
	if s.last = &s.scores[i]; a.Failed {
		s.scores[i].Failed = 1
	}
	if s.marginals != nil {
		s.marginals[i] = slices.Collect(slices.Chunk(slices.Concat(a.Marginals...), len(s.game.Board.Roles)))
	}
	return nil
}

// answered returns the number of questions that every method answered.
func (s *scorer) answered() (n int) {
	for _, skipped := range s.skipped {
		if !skipped {
			n++
		}
	}
	return n
}

// observe calls visit with each belief that counts.
func (s *scorer) observe(variants []Variant, visit func(Observation) error) error {
	for i, marginals := range s.marginals {
		question := i % len(s.skipped)
		if s.skipped[question] {
			continue
		}
		err := visit(Observation{Game: s.game, Variant: variants[i/len(s.skipped)], View: s.viewers[question/len(s.rounds)].View,
			Round: s.rounds[question%len(s.rounds)], Marginals: marginals, Scores: s.scores[i]})
		if err != nil {
			return err
		}
	}
	return nil
}

// rows emits the scores, averaged to the given grain.
func (s *scorer) rows(by Grain, variants []Variant, emit func(Row) error) error {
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
			if row.Seat = solver.Nobody; by == BySeat && !v.View.Objective() {
				row.Seat = v.View.Seat
			}
			for t := 0; t < len(s.rounds); t += span {
				if by != ByGame {
					row.Round, row.Assassination = s.rounds[t], g.Rounds[s.rounds[t]-1].Assassination
				}
				sum, n := s.sum(variant, from, to, t, t+span)
				if n == 0 {
					continue
				}
				row.Scores = sum.over(n)
				if err := emit(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *scorer) sum(variant, fromViewer, toViewer, fromRound, toRound int) (sum Scores, n int) {
	for v := fromViewer; v < toViewer; v++ {
		for t := fromRound; t < toRound; t++ {
			if question := s.question(v, t); !s.skipped[question] {
				sum.add(s.scores[s.answer(variant, question)])
				n++
			}
		}
	}
	return sum, n
}
