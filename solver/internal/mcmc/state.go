package mcmc

import (
	"slices"

	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// A state is one deal of a partition's classes, which a chain changes a swap at a time.
type state struct {
	class [deals.Max]uint8 // by free seat
	sets  []deals.Set      // the holders of each class, and last the evil seats
	deal  deals.Deal       // the same memory, as predicates read it
	score
}

// A score is what tempering sees of a state, or of the difference between two.
type score struct {
	// cost is that of the hard constraints and assertions. A factor of 0 counts as one more hard
	// constraint, and sets zero.
	cost      cost
	logFactor float64 // 0 unless the state is feasible and its factor over 0
	zero      bool
	terms     terms.Sum // of any state, feasible or not
}

func (s score) minus(t score) score {
	return score{cost: s.cost - t.cost, logFactor: s.logFactor - t.logFactor, terms: s.terms - t.terms}
}

// newState deals the classes to the given free seats, in order.
func newState(pt *deals.Partition, seats []int) *state {
	k := len(pt.Classes)
	s := &state{sets: make([]deals.Set, k+1)}
	s.deal = (&deals.List{Partition: *pt, Held: s.sets[:k], Evil: s.sets[k:]}).At(0)
	s.sets[k] = pt.PinnedEvil
	for c, class := range pt.Classes {
		for _, seat := range seats[:class.Count] {
			s.sets[c] |= 1 << seat
		}
		seats = seats[class.Count:]
		if class.Evil {
			s.sets[k] |= s.sets[c]
		}
	}
	s.set(s.sets, score{})
	return s
}

func (s *state) set(sets []deals.Set, to score) {
	s.score = to
	copy(s.sets, sets)
	for c, seats := range sets[:len(sets)-1] {
		for seat := range seats.All() {
			s.class[seat] = uint8(c)
		}
	}
}

func (s *state) evil() deals.Set { return s.sets[len(s.sets)-1] }

// key tells deals apart, but for one pair in 2^64.
func (s *state) key() uint64 {
	var key uint64
	for _, seats := range s.sets {
		key = deals.Mix(key, seats)
	}
	return key
}

func (s *state) clone() *state {
	pt := s.deal.Partition()
	t := newState(pt, slices.Collect(pt.Free.All()))
	t.set(s.sets, s.score)
	return t
}

// swap exchanges the roles of two free seats.
func (s *state) swap(i, j uint8) {
	i, j = i%deals.Max, j%deals.Max // which spares bounds checks
	a, b, both := s.class[i], s.class[j], deals.Set(1)<<i^deals.Set(1)<<j
	s.class[i], s.class[j] = b, a
	s.sets[a] ^= both
	s.sets[b] ^= both
	evil := &s.sets[len(s.sets)-1]
	*evil ^= both & -((*evil>>i ^ *evil>>j) & 1)
}

// A move swaps the roles of seats i and j, then of j and k. Mostly j is k. If not, three roles
// rotate, which links worlds that single swaps join only by way of a worse one.
type move struct{ i, j, k uint8 }

func (m move) reverse() move {
	if m.j == m.k {
		return m
	}
	return move{m.k, m.j, m.i}
}

func (m move) apply(s *state) {
	s.swap(m.i, m.j)
	if m.j != m.k {
		s.swap(m.j, m.k)
	}
}
