package solver

import (
	"math"

	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// changeOfTerms returns the terms that turn the scores of p into those of m, a model of one round and
// config with the same worlds. It reports false if terms are not the whole score of both, or if they
// might raise a world whose score is only the floor that keeps it from 0.
func (p *Posterior) changeOfTerms(m *Model) (change []terms.Term, small bool) {
	was := p.origin.model.after(p.origin.round, p.origin.config)
	if !was.onlyTerms() || !m.onlyTerms() {
		return nil, false
	}
	change = terms.Difference(was.termsUntil(0), m.termsUntil(0))
	most := 0.0
	for _, t := range change {
		most += math.Abs(t.Log)
	}
	return change, most < -floor/2
}

// onlyTerms reports whether terms are the whole score of a model of one round and config.
func (m *Model) onlyTerms() bool {
	return m.terms != nil && len(m.factors)+len(m.assertions())+len(m.soft[0].hypotheses) == 0
}

// tilted returns the probability that seat has one of roles, if the scores of p, which is exact, were
// multiplied by some more terms.
func (p *Posterior) tilted(change []terms.Term, seat int, roles RoleSet) float64 {
	table := terms.Compile(&p.deals.Partition, change)
	var parts [deals.MaxParts]struct{ all, in float64 }
	p.deals.InParts(func(part, from, to int) {
		memo := table.Memo()
		var all, in float64
		for a := from; a < to; a++ {
			deal := p.deals.At(a)
			score := float64(p.scores[a] * memo.Factor(deal.Held()))
			all += score
			in += float64(score * deal.ShareOf(seat, roles))
		}
		parts[part].all = all
		parts[part].in = in
	})
	var all, in float64
	for _, part := range parts {
		all += part.all
		in += part.in
	}
	return in / all
}
