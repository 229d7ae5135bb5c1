package solver

import (
	"maps"
	"math"
	"slices"
	"sync"

	"csp4sdg/solver/internal/deals"
)

// parts are what makes up the score of each deal in a list, under a model of one round and config.
type parts struct {
	sums       []float64 // 1 + the sum of the weights of the hypotheses met
	met        []int32   // assertions
	logFactors []float64 // empty if there is no factor

	hypotheses []deals.Predicate
	weights    []float64 // by hypothesis
	assertions []deals.Predicate
	shares     map[deals.Predicate]float64
}

// lazyParts holds a posterior's parts, which are found when Again first needs them.
type lazyParts struct {
	once  sync.Once
	parts *parts
	err   error
}

func (l *lazyParts) get(p *Posterior) (*parts, error) {
	l.once.Do(func() {
		m := p.origin.model.after(p.origin.round, p.origin.config)
		none := &parts{met: make([]int32, p.deals.Len()), shares: p.origin.shares}
		if none.shares == nil {
			none.shares = map[deals.Predicate]float64{}
			var meeting []int32
			for _, h := range m.soft[0].hypotheses {
				meeting = p.deals.Where(&h, meeting)
				none.shares[h] = float64(len(meeting)) / float64(p.deals.Len())
			}
		}
		l.parts, l.err = none.change(p.deals, m)
	})
	return l.parts, l.err
}

// maxSubtracted is the most weight that is taken back out of a sum. More would leave rounding errors
// large enough to break ties.
const maxSubtracted = 1e4

// A difference is what turns some parts into those of another model.
type difference struct {
	weights    []float64 // of the other model's hypotheses
	afresh     bool      // whether the sums start again from 1
	hypotheses []deals.Predicate
	gained     []float64 // weight, by each of those
	assertions map[deals.Predicate]int32
}

func (t *parts) difference(m *Model) (*difference, error) {
	weights, err := m.weights(t.shares)
	if err != nil {
		return nil, err
	}
	d := &difference{weights: weights, assertions: moreTimes(m.assertions(), t.assertions),
		afresh: t.sums == nil || len(t.weights) > 0 && slices.Max(t.weights) > maxSubtracted}
	gained := map[deals.Predicate]float64{}
	for h, wH := range t.weights {
		if !d.afresh {
			gained[t.hypotheses[h]] = -wH
		}
	}
	for h, wH := range weights {
		gained[m.soft[0].hypotheses[h]] += wH
	}
	for _, h := range slices.Concat(t.hypotheses, m.soft[0].hypotheses) { // in a fixed order, unlike the map's
		if gained[h] != 0 {
			d.hypotheses, d.gained = append(d.hypotheses, h), append(d.gained, gained[h])
			delete(gained, h)
		}
	}
	return d, nil
}

// apply fills sums and met for list, which is t's deals from the given index on.
func (d *difference) apply(t *parts, list *deals.List, from int, sums []float64, met []int32) {
	if d.afresh {
		ones(sums, len(sums))
	} else {
		copy(sums, t.sums[from:])
	}
	for i := range d.hypotheses {
		deals.AddWhere(list, &d.hypotheses[i], sums, d.gained[i])
	}
	copy(met, t.met[from:])
	for assertion, n := range d.assertions {
		deals.AddWhere(list, &assertion, met, n)
	}
}

// change returns the parts of m, going only through the constraints that differ.
func (t *parts) change(list *deals.List, m *Model) (*parts, error) {
	d, err := t.difference(m)
	if err != nil {
		return nil, err
	}
	u := &parts{sums: make([]float64, list.Len()), met: make([]int32, list.Len()),
		hypotheses: m.soft[0].hypotheses, weights: d.weights, assertions: m.assertions(), shares: t.shares}
	d.apply(t, list, 0, u.sums, u.met)
	u.logFactors, err = m.logFactors(0, list, nil)
	return u, err
}

// chance returns the probability under m, which has no factor, that seat has one of roles. It goes
// through the deals a few thousand at a time, which stay in the processor's cache.
func (t *parts) chance(list *deals.List, m *Model, seat int, roles RoleSet) (float64, error) {
	d, err := t.difference(m)
	if err != nil {
		return 0, err
	}
	const chunk = 2048
	sums, met := make([]float64, chunk), make([]int32, chunk)
	levels := make([]struct{ all, in float64 }, len(m.assertions())+1) // by assertions met
	for from := 0; from < list.Len(); from += chunk {
		part := list.Slice(from, min(from+chunk, list.Len()))
		d.apply(t, part, from, sums[:part.Len()], met[:part.Len()])
		for a := range part.Len() {
			share := part.At(a).ShareOf(seat, roles)
			level := &levels[met[a]]
			level.all, level.in = level.all+sums[a], level.in+float64(sums[a]*share)
		}
	}
	var all, in float64
	most := -1
	for n, level := range slices.Backward(levels) {
		if level.all > 0 {
			most = max(most, n)
			power := math.Pow(m.configs[0].wA(), float64(n-most))
			all, in = all+float64(power*level.all), in+float64(power*level.in)
		}
	}
	if !isWeight(all) {
		return 0, errOverflow
	}
	return in / all, nil
}

// moreTimes returns how many more times each predicate is in a than in b, unless that is 0.
func moreTimes(a, b []deals.Predicate) map[deals.Predicate]int32 {
	more := map[deals.Predicate]int32{}
	for _, p := range a {
		more[p]++
	}
	for _, p := range b {
		more[p]--
	}
	maps.DeleteFunc(more, func(_ deals.Predicate, n int32) bool { return n == 0 })
	return more
}
