package terms

import (
	"math"

	"csp4sdg/solver/internal/deals"
)

// Difference returns the terms that turn the sum of before into that of after: those that after
// adds, and the negatives of those that it lacks.
func Difference(before, after []Term) (change []Term) {
	surplus := make(map[Term]int, len(after))
	for _, t := range before {
		surplus[t]++
	}
	for _, t := range after {
		if surplus[t] > 0 {
			surplus[t]--
		} else {
			change = append(change, t)
		}
	}
	for _, t := range before {
		if surplus[t] > 0 {
			surplus[t]--
			t.Log = -t.Log
			change = append(change, t)
		}
	}
	return change
}

// A Memo gives the factor of a table that is about few seats or classes, such as that of one clue.
// Most deals agree on those, so it remembers each factor by them. One goroutine uses it.
type Memo struct {
	scorer  *Scorer
	classes []int
	seats   deals.Set
	known   [1 << memoBits]struct {
		key    uint64
		factor float64
	}
}

const memoBits = 12

// Memo returns a new one.
func (t *Table) Memo() *Memo {
	classes := t.counted
	for _, b := range t.blocks {
		classes |= b.actors | b.holders
	}
	m := &Memo{scorer: t.Scorer(), seats: t.about}
	for c := range classes.All() {
		m.classes = append(m.classes, c)
	}
	return m
}

// Factor returns e to the sum of the terms that hold in a deal.
func (m *Memo) Factor(held []deals.Set) float64 {
	key := uint64(deals.Golden)
	for _, c := range m.classes {
		key = deals.Mix(key, held[c]&m.seats)
	}
	entry := &m.known[key>>(64-memoBits)]
	if entry.key != key {
		entry.key = key
		entry.factor = math.Exp(m.scorer.Log(m.scorer.Total(held)))
	}
	return entry.factor
}
