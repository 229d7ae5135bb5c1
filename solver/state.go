package solver

import (
	"math/bits"
	"slices"
)

// A state is one deal of a partition's classes, which the sampler changes a swap at a time.
type state struct {
	class [MaxPlayers]uint8 // by free seat
	sets  []Seats           // the holders of each class, and last the evil seats
	world World             // the same memory, as predicates read it
	loss  loss              // of the hard constraints and assertions
}

// newState deals the classes to the given free seats, in order.
func newState(pt *partition, seats []int) *state {
	k := len(pt.classes)
	s := &state{sets: make([]Seats, k+1)}
	s.world.of = &worlds{partition: *pt, held: s.sets[:k], evil: s.sets[k:]}
	s.sets[k] = pt.pinnedEvil
	for c, cl := range pt.classes {
		s.sets[c], seats = SeatsOf(seats[:cl.count]...), seats[cl.count:]
		if cl.evil {
			s.sets[k] |= s.sets[c]
		}
	}
	s.set(s.sets, 0)
	return s
}

func (s *state) set(sets []Seats, l loss) {
	s.loss = l
	copy(s.sets, sets)
	for c, seats := range sets[:len(sets)-1] {
		for seat := range seats.All() {
			s.class[seat] = uint8(c)
		}
	}
}

func (s *state) evil() Seats { return s.sets[len(s.sets)-1] }

// key tells deals apart, but for one pair in 2^64.
func (s *state) key() uint64 {
	var key uint64
	for _, seats := range s.sets {
		hi, lo := bits.Mul64(key^uint64(seats), golden)
		key = hi ^ lo + golden
	}
	return key
}

// golden is 2^64 over the golden ratio, which scatters the bits of what it multiplies.
const golden = 0x9e3779b97f4a7c15

func (s *state) clone() *state {
	t := newState(&s.world.of.partition, slices.Collect(s.world.of.free.All()))
	t.set(s.sets, s.loss)
	return t
}

// swap exchanges the roles of two free seats.
func (s *state) swap(i, j uint8) {
	i, j = i%MaxPlayers, j%MaxPlayers // which spares bounds checks
	a, b, both := s.class[i], s.class[j], Seats(1)<<i^Seats(1)<<j
	s.class[i], s.class[j] = b, a
	s.sets[a] ^= both
	s.sets[b] ^= both
	evil := &s.sets[len(s.sets)-1]
	*evil ^= both & -((*evil>>i ^ *evil>>j) & 1)
}
