package solver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
)

// Again returns the posterior of m after its last round, as [Engine.Last] does, given the posterior p
// of a model much like it, such as one with a clue more. p must stay valid: from Last, or a clone.
//
// If the two differ only in their factors, and in soft constraints that m leaves out or weighs
// otherwise, Again corrects the scores of p's worlds, or reweights its draws. It solves afresh if the
// view or a hard constraint differs, if a hypothesis is new, or if m would give much weight to worlds that
// p seldom drew, as leaving out an assertion does. The correction is exact, since information gain depends
// on the hard constraints alone. If p is sampled then so is the result, unless e's algorithm is [Exact].
// Since Again is called for many clues, a fresh sample gets a quarter of the moves, and twice the
// tolerance. A [Custom] constraint is the same only as its own copies, so make it once.
// Again is safe for concurrent use.
func (e Engine) Again(ctx context.Context, p *Posterior, m *Model, view View) (*Posterior, error) {
	if err := e.Validate(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.Diagnostics != nil && e.Algorithm != Exact {
		e.Algorithm = MCMC
	}
	e.Sampler.Moves = max(1, cmp.Or(e.Sampler.Moves, DefaultMoves)/4)
	e.Sampler.Tolerance = 2 * cmp.Or(e.Sampler.Tolerance, DefaultTolerance)
	q, err := e.again(ctx, p, m.last(), view)
	if err == nil && q.Diagnostics != nil && q.deals != p.deals {
		q.Diagnostics.ChangeErr = q.Diagnostics.StdErr
		if p.Diagnostics != nil {
			q.Diagnostics.ChangeErr = math.Hypot(p.Diagnostics.StdErr, q.Diagnostics.StdErr)
		}
	}
	return q, err
}

// AgainOf is [Engine.Again] for one number: what [Posterior.Of] would give, and the
// [Diagnostics.ChangeErr] that goes with it, which is 0 if it is exact. Over millions of worlds it is
// several times as quick, unless m has a [Factor], or both terms and soft constraints.
func (e Engine) AgainOf(ctx context.Context, p *Posterior, m *Model, view View, player, set string) (chance, changeErr float64, err error) {
	defer slip.Catch(&err, new(m.skipped+len(m.hard)))
	if err := cmp.Or(e.Validate(), ctx.Err()); err != nil {
		return 0, 0, err
	}
	seat := m.board.Seat(player)
	roles, err := m.board.set(set)
	if last := m.last(); err == nil && seat >= 0 && p.Diagnostics == nil && e.canReuse(p, last, view) {
		if change, small := p.changeOfTerms(last); small {
			return p.tilted(change, seat, roles), 0, nil
		}
		if !m.multiplied() {
			before, err := p.parts.get(p)
			if err != nil {
				return 0, 0, err
			}
			chance, err := before.chance(p.deals, last, seat, roles)
			return chance, 0, err
		}
	}
	q, err := e.Again(ctx, p, m, view)
	if err != nil {
		return 0, 0, err
	}
	if q.Diagnostics != nil {
		changeErr = q.Diagnostics.ChangeErr
	}
	return q.Of(player, set), changeErr, nil
}

func (e Engine) again(ctx context.Context, p *Posterior, m *Model, view View) (_ *Posterior, err error) {
	defer slip.Catch(&err, new(m.skipped+1))
	sampled := p.Diagnostics != nil
	if !e.canReuse(p, m, view) {
		return e.Last(ctx, m, view)
	}
	before, err := p.parts.get(p)
	if err != nil {
		return nil, err
	}
	after, err := before.change(p.deals, m)
	if sampled && errors.Is(err, ErrNoScore) { // A world that was not drawn may still have one.
		return e.Sampler.sample(ctx, m, view, before.shares)
	} else if err != nil {
		return nil, err
	}
	q := &Posterior{Board: m.board, deals: p.deals, origin: origin{model: m, view: view}}
	if sampled {
		if q.reweight(p, before, after) {
			return q, nil
		}
		return e.Sampler.sample(ctx, m, view, before.shares)
	}
	S := after.sums
	if len(m.assertions()) > 0 || len(after.logFactors) > 0 {
		multiply(S, m.configs[0].wA(), after.met, after.logFactors)
	}
	q.parts = new(lazyParts)
	if err := q.normalise(S); err != nil {
		return nil, err
	}
	return q, nil
}

// An origin says what a posterior is the posterior of.
type origin struct {
	model         *Model
	view          View
	round, config int
	shares        map[deals.Predicate]float64 // if it is sampled, the p of each hypothesis
}

// canReuse reports whether p's deals are the feasible worlds of m, a model of one round and config,
// and tell apart all that it does; and whether the p of m's hypotheses is known.
func (e Engine) canReuse(p *Posterior, m *Model, view View) bool {
	if p.parts == nil || view != p.origin.view || (p.Diagnostics != nil) != (e.Algorithm == MCMC) {
		return false
	}
	was := p.origin.model.after(p.origin.round, p.origin.config)
	old, now := &was.configs[0], &m.configs[0]
	known := setOf(was.soft[0].hypotheses)
	return m.deck.Seats == was.deck.Seats && m.deck.Evil == was.deck.Evil && slices.Equal(m.deck.Roles, was.deck.Roles) &&
		(m.board == was.board || p.origin.view.Objective()) && m.named&^p.deals.Named == 0 &&
		maps.Equal(setOf(predicates(nil, m.hard[0])), setOf(predicates(nil, was.hard[0]))) &&
		!slices.ContainsFunc(m.soft[0].hypotheses, func(h deals.Predicate) bool { return !known[h] }) &&
		(p.Diagnostics == nil || old.wA() == now.wA() && old.needsShares() == now.needsShares())
}

func setOf(all []deals.Predicate) map[deals.Predicate]bool {
	set := make(map[deals.Predicate]bool, len(all))
	for _, p := range all {
		set[p] = true
	}
	return set
}
