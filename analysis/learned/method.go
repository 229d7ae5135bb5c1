package learned

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Method is a model as the [analysis.Method] "learned", for one run.
//
// It is not scored on what it was fitted to without saying so. Given all of its AvalonLogs training
// games it leaves them out, and given only some it scores them, with a warning in its note. A
// dialogue game that it was fitted to is scored by the weights that were fitted without that game.
type Method struct {
	model *Model
	mu    sync.Mutex
	notes map[string]bool
}

// Method returns the model as a method.
func (m *Model) Method() *Method { return &Method{model: m, notes: map[string]bool{}} }

// Variants returns the one variant, "learned".
func (*Method) Variants() []analysis.Variant { return []analysis.Variant{{Method: "learned"}} }

// Select says which games to score.
func (m *Method) Select(games []*datasets.Record) (keep func(*datasets.Record) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	trained := m.model.trained
	unseen := slices.DeleteFunc(slices.Clone(games), trained.covers)
	if slices.ContainsFunc(games, func(g *datasets.Record) bool { return m.model.heldOut[keyOf(g)].Weights != nil }) {
		m.notes["Each dialogue game is scored by weights fitted without it (leave-one-game-out)."] = true
	}
	switch seen := len(games) - len(unseen); {
	case seen >= trained.Games && seen > 0 && len(unseen) > 0:
		m.notes[fmt.Sprintf("On %s every setting is scored only on the %d test games, which follow the %d that learned was fitted to.",
			trained.Corpus, len(unseen), trained.Games)] = true
		return func(g *datasets.Record) bool { return !trained.covers(g) }
	case seen > 0:
		m.notes[fmt.Sprintf("Warning: by their names, %d of these %d games are among its training games, which flatters it.", seen, len(games))] = true
	}
	return func(*datasets.Record) bool { return true }
}

// Note says whose method this is, and what became of its training games.
func (m *Method) Note() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	notes := []string{"learned is our method, not the paper's."}
	if m.model.Simulated() {
		notes = append(notes, "These weights were fitted to simulated games.")
	}
	return strings.Join(append(notes, slices.Sorted(maps.Keys(m.notes))...), " ")
}

// Open scores the events of a game, once for all views.
func (m *Method) Open(record *datasets.Record) (analysis.Guesser, error) {
	g, err := m.model.open(record)
	if err != nil {
		return nil, err
	}
	quick := g.shortcut()
	return func(_ context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		if beliefs := quick.beliefs(q); beliefs != nil {
			for i, round := range q.Rounds {
				report(0, round, analysis.Answer{Belief: beliefs[i]})
			}
			return nil
		}
		round := 0
		return g.solve(q.View, func(s *slate, _ *solver.Posterior) {
			if round++; slices.Contains(q.Rounds, round) {
				belief, _ := s.believe()
				report(0, round, analysis.Answer{Belief: belief})
			}
		})
	}, nil
}
