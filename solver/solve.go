package solver

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
)

// ErrTooLarge is the error of a game whose worlds, even by class, are too many to enumerate.
var ErrTooLarge = deals.ErrTooLarge

// Infer returns the posterior after each round, from one view and under one config.
// With no rounds it returns the prior alone. If no world is feasible the error is a [*ConflictError].
func Infer(board *Board, rounds [][]Constraint, view View, config Config) ([]*Posterior, error) {
	m, err := NewModel(board, rounds, config)
	if err != nil {
		return nil, err
	}
	var posteriors []*Posterior
	kept := 0
	err = m.Solve(view, func(_, _ int, p *Posterior) {
		kept += p.bytes()
		if kept <= deals.Budget {
			posteriors = append(posteriors, p.Clone())
		}
	})
	switch {
	case err != nil:
		return nil, err
	case kept > deals.Budget:
		return nil, fmt.Errorf("%w; Model.Solve keeps only one round at a time", ErrTooLarge)
	}
	return posteriors, nil
}

// Solve calls visit with the posterior of view after each round and under each config, both given
// as indices, round by round. p is valid only during the call: [Posterior.Clone] keeps it.
// If no world is feasible the error is a [*ConflictError]; if too many are, it is [ErrTooLarge].
//
// All the solving in a process shares 1 GiB of memory, so a large game may wait for others to end.
// Posteriors that a caller keeps are not counted.
func (m *Model) Solve(view View, visit func(round, config int, p *Posterior)) error {
	return m.solve(context.Background(), view, visit)
}

// Beliefs is [Model.Solve] for a caller who needs only each belief. repeats says that it is the very
// one that the last visit was given, so that whatever was computed from it still holds. A view that
// has one deal left, as most evil seats do, is then scored no further.
func (m *Model) Beliefs(view View, visit func(round, config int, b *Belief, repeats bool)) error {
	return m.walk(context.Background(), view, true, func(round, config int, p *Posterior) { visit(round, config, &p.Belief, p.repeats) })
}

func (m *Model) solve(ctx context.Context, view View, visit func(round, config int, p *Posterior)) error {
	return m.walk(ctx, view, false, visit)
}

func (m *Model) walk(ctx context.Context, view View, beliefsOnly bool, visit func(round, config int, p *Posterior)) (err error) {
	round := m.skipped + 1
	defer slip.Catch(&err, &round)
	r := runs.Get().(*run)
	defer r.finish()
	if err := r.start(ctx, m, view); err != nil {
		return err
	}
	for t := range m.hard {
		round = m.skipped + t + 1
		err := ctx.Err()
		if err != nil {
			return err
		}
		if t > 0 {
			r.prune(t)
		}
		if r.feasible.Len() == 0 {
			return m.conflict(view, t)
		}
		// A factor may still rule the last deal out.
		if beliefsOnly && r.feasible.Len() == 1 && len(m.factors) == 0 {
			err = r.visitCertain(t, visit)
		} else {
			err = r.visitRound(t, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A run is the state of one view's walk through the rounds. Small runs are reused, so that a
// posterior allocates nothing.
type run struct {
	model      *Model
	feasible   deals.List
	soFar      []soFar     // by softSet
	logFactors []float64   // by deal
	scores     [][]float64 // by config, then deal
	posterior  Posterior

	// Buffers:
	meeting []int32
	hard    []deals.Predicate
}

// soFar sums up the soft constraints of the rounds so far, under one reading.
type soFar struct {
	anyAssertion  bool
	assertionsMet []int32 // by deal
	allRounds     []tally // by hypothesis
	lastRound     []tally // by hypothesis
}

var runs = sync.Pool{New: func() any { return new(run) }}

// start enumerates the worlds that are feasible after the first round.
func (r *run) start(ctx context.Context, m *Model, view View) error {
	domains, err := view.domains(m.board)
	if err != nil {
		return err
	}
	r.model = m
	r.hard = predicates(r.hard[:0], m.hard[0])
	rest, possible := r.feasible.Restrict(m.deck, domains, r.hard, m.named)
	if !possible {
		return m.conflict(view, 0)
	}
	if err := r.feasible.Enumerate(ctx, rest, m.bytesEach()); err != nil {
		return err
	}
	r.soFar, r.scores = resize(r.soFar, len(m.soft)), resize(r.scores, len(m.configs))
	for i := range r.soFar {
		s := &r.soFar[i]
		*s = soFar{assertionsMet: zeroed(s.assertionsMet, r.feasible.Len()), allRounds: s.allRounds[:0], lastRound: s.lastRound[:0]}
	}
	p := &r.posterior
	p.Board = m.board
	p.deals = &r.feasible
	p.origin = origin{model: m, view: view}
	p.certain = false
	return nil
}

// bytesEach returns the memory that a run spends on each deal, beside the deal itself.
func (m *Model) bytesEach() int {
	bytes := 4 + 8*len(m.configs) + 4*len(m.soft)
	if m.multiplied() {
		bytes += 8
	}
	return bytes
}

// finish keeps r for reuse if it is small, and else frees its memory.
func (r *run) finish() {
	if !r.feasible.Long() {
		runs.Put(r)
		return
	}
	*r = run{feasible: r.feasible}
	r.feasible.Release()
}

// where returns the indices of the feasible deals that meet p, until the next call.
func (r *run) where(p *deals.Predicate) []int32 {
	r.meeting = r.feasible.Where(p, r.meeting)
	return r.meeting
}

// prune filters the last round's survivors by the hard constraints of round t.
func (r *run) prune(t int) {
	for i := range r.model.hard[t] {
		survivors := r.where(&r.model.hard[t][i].Predicate)
		if len(survivors) == r.feasible.Len() {
			continue
		}
		r.feasible.Keep(survivors)
		for s := range r.soFar {
			r.soFar[s].assertionsMet = deals.Gather(r.soFar[s].assertionsMet, survivors)
		}
	}
}

// visitRound scores the feasible worlds after round t, and visits the posterior of each config.
func (r *run) visitRound(t int, visit func(round, config int, p *Posterior)) error {
	m, p := r.model, &r.posterior
	var err error
	if r.logFactors, err = m.logFactors(t, &r.feasible, r.logFactors); err != nil {
		return err
	}
	hardOnly := false // whether p counts no soft constraint, so that other such configs can share it
	for i, soft := range m.soft {
		said := &r.soFar[i]
		r.addRound(said, &soft.rounds[t])
		if err := r.score(soft, said, t); err != nil {
			return err
		}
		for _, c := range soft.configs {
			countsNone := !said.matters(&m.configs[c])
			if countsNone && hardOnly {
				p.repeats = true
			} else if err := p.normalise(r.scores[c]); err != nil {
				return err
			}
			hardOnly = countsNone
			p.origin.round, p.origin.config = t, c
			visit(t, c, p)
		}
	}
	return nil
}

// visitCertain visits the belief of the one feasible deal, which no score can change.
func (r *run) visitCertain(t int, visit func(round, config int, p *Posterior)) error {
	r.scores[0] = ones(r.scores[0], 1)
	for c := range r.model.configs {
		if err := r.posterior.normalise(r.scores[0]); err != nil {
			return err
		}
		visit(t, c, &r.posterior)
	}
	return nil
}

// addRound adds a round's soft constraints to said.
func (r *run) addRound(said *soFar, round *softRound) {
	for i := range round.assertions {
		said.anyAssertion = true
		for _, a := range r.where(&round.assertions[i]) {
			said.assertionsMet[a]++
		}
	}
	clear(said.lastRound)
	for i := range round.mentions {
		m := &round.mentions[i]
		if int(m.hypothesis) == len(said.allRounds) { // hypotheses are numbered as they first appear
			said.allRounds, said.lastRound = append(said.allRounds, tally{}), append(said.lastRound, tally{})
		}
		said.allRounds[m.hypothesis].add(&m.tally)
		said.lastRound[m.hypothesis] = m.tally
	}
}

// matters reports whether c counts anything that has been said.
func (s *soFar) matters(c *Config) bool {
	return s.anyAssertion && c.Setting.Counts(Assertion) || len(s.allRounds) > 0 && c.Setting.Counts(Hypothesis)
}

// resize returns s with length n, keeping its memory and whatever that holds.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func zeroed[T any](s []T, n int) []T {
	s = resize(s, n)
	clear(s)
	return s
}
