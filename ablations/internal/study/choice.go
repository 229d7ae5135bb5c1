package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
)

// A Choice says which of some candidates each held-out game of a corpus gets.
type Choice struct {
	Choosing, HeldOut []*datasets.Game
	// Nested says that each game is chosen for by all the others, and not by a validation part.
	Nested bool
	// Games counts the choosing games that have scores, and Means holds each candidate's mean over them.
	Games int
	Means []float64
	Best  int

	metric analysis.Metric
	chosen map[gameKey]int // for each held-out game
}

// A gameKey is the same for a game and its copies.
type gameKey struct{ corpus, id string }

func keyOf(game *datasets.Record) gameKey { return gameKey{game.Corpus, game.ID} }

// NewChoice divides the games of a source into those that choose, by the run's metric, and those that are held out.
func (r Run) NewChoice(ctx context.Context, source string) (*Choice, error) {
	whole, err := r.Corpus(ctx, source)
	if err != nil {
		return nil, err
	}
	parts := datasets.Parts(whole.Games)
	validates := func(g *datasets.Game) bool { return parts[g] == datasets.Validation }
	c := &Choice{Nested: len(parts) < len(whole.Games) || !slices.ContainsFunc(whole.Games, validates), metric: r.Shown()}
	if c.Nested {
		c.Choosing, err = r.Games(ctx, source)
		c.HeldOut = c.Choosing
		return c, err
	}
	if r.Part == datasets.Validation || r.Part == datasets.Whole {
		return nil, errors.New("the validation part chooses the winner, so only the test or the train part can score it")
	}
	if r.Constraints != "" {
		return c, c.divideCovered(ctx, r, source, parts)
	}
	r.Part = cmp.Or(r.Part, datasets.Test)
	if c.HeldOut, err = r.Games(ctx, source); err != nil {
		return nil, err
	}
	r.Part = datasets.Validation
	c.Choosing, err = r.Games(ctx, source)
	return c, err
}

// divideCovered divides the games that a folder of constraints covers. If it lacks either part, the choice is nested.
func (c *Choice) divideCovered(ctx context.Context, r Run, source string, parts map[*datasets.Game]datasets.Part) error {
	partOf := map[string]datasets.Part{}
	for g, part := range parts {
		partOf[g.ID] = part
	}
	scored := cmp.Or(r.Part, datasets.Test)
	r.Part = ""
	covered, err := r.Games(ctx, source)
	c.HeldOut = Where(covered, func(g *datasets.Game) bool { return partOf[g.ID] == scored })
	c.Choosing = Where(covered, func(g *datasets.Game) bool { return partOf[g.ID] == datasets.Validation })
	if len(c.HeldOut) == 0 || len(c.Choosing) == 0 {
		c.Nested = true
		c.HeldOut = covered
		c.Choosing = covered
	}
	return err
}

// ErrOneGame is what [Choice.Choose] wraps if no game can be held out. Best is then still set.
var ErrOneGame = errors.New("one game here, but it takes one to choose a winner and another to try it")

// Choose makes the choice, given every candidate's score in each choosing game, by the game's name.
func (c *Choice) Choose(scores map[string][]float64) error {
	var totals []float64
	for _, g := range c.Choosing {
		if own := scores[g.ID]; own != nil {
			totals = Or(totals, make([]float64, len(own))...)
			floats.Add(totals, own)
			c.Games++
		}
	}
	if c.Games == 0 {
		return fmt.Errorf("none of the games of %s that choose could be scored", c.Choosing[0].Corpus)
	}
	c.Means = floats.ScaleTo(make([]float64, len(totals)), 1/float64(c.Games), totals)
	c.Best = c.firstBest(totals)
	if c.Games == 1 && c.Nested {
		return fmt.Errorf("%s has %w", c.Choosing[0].Corpus, ErrOneGame)
	}
	c.chosen = map[gameKey]int{}
	others := make([]float64, len(totals))
	for _, g := range c.HeldOut {
		c.chosen[keyOf(&g.Record)] = c.Best
		if c.Nested && scores[g.ID] != nil {
			c.chosen[keyOf(&g.Record)] = c.firstBest(floats.SubTo(others, totals, scores[g.ID]))
		}
	}
	return nil
}

func (c *Choice) firstBest(scores []float64) int {
	top := slices.Max(scores)
	if !c.metric.HigherIsBetter() {
		top = slices.Min(scores)
	}
	return slices.IndexFunc(scores, func(s float64) bool { return math.Abs(s-top) < 1e-9 })
}

// Times returns the number of held-out games that get a candidate.
func (c *Choice) Times(candidate int) (n int) {
	for _, i := range c.chosen {
		if i == candidate {
			n++
		}
	}
	return n
}

// Method returns the method that answers for each held-out game by the candidate chosen for it.
// It declines the validation games, which chose, and gives any other game the best candidate.
// Its parameters are best, which should name the best candidate, and how often that was chosen.
func (c *Choice) Method(name, best string, candidate func(int) analysis.Method) analysis.Method {
	if n := c.Times(c.Best); n < len(c.chosen) {
		best += fmt.Sprintf(" in %d of %d games", n, len(c.chosen))
	}
	m := tuned{analysis.Variant{Method: name, Params: best}, c, candidate, map[gameKey]bool{}}
	for _, g := range c.Choosing {
		m.chose[keyOf(&g.Record)] = true
	}
	return m
}

type tuned struct {
	variant   analysis.Variant
	choice    *Choice
	candidate func(int) analysis.Method
	chose     map[gameKey]bool
}

func (m tuned) Variants() []analysis.Variant { return []analysis.Variant{m.variant} }

func (m tuned) Open(game *datasets.Record) (analysis.Guesser, error) {
	if i, heldOut := m.choice.chosen[keyOf(game)]; heldOut {
		return m.candidate(i).Open(game)
	}
	if m.chose[keyOf(game)] {
		return nil, analysis.NoAnswer(m.variant.Method + " was tuned on them")
	}
	return m.candidate(m.choice.Best).Open(game)
}

// Note says how the choice was made.
func (c *Choice) Note() string {
	corpus := label.Corpus(c.HeldOut[0].Corpus)
	if c.Nested {
		return fmt.Sprintf("On %s, each game is scored with the value that has the best %s on the other %d.", corpus, c.metric.InWords(), c.Games-1)
	}
	return fmt.Sprintf("On %s, the value with the best %s on the %d validation games is scored on other games.", corpus, c.metric.InWords(), c.Games)
}
