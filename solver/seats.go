package solver

import (
	"iter"
	"math/bits"

	"csp4sdg/solver/internal/deals"
)

// Seats is a set of seats: bit i stands for seat i.
type Seats uint64

// SeatsOf returns the set of the given seats, each from 0 to 63.
func SeatsOf(seats ...int) Seats {
	var s Seats
	for _, seat := range seats {
		s |= 1 << seat
	}
	return s
}

// Has reports whether seat is in s.
func (s Seats) Has(seat int) bool { return s>>uint(seat)&1 != 0 }

// Len returns the number of seats in s.
func (s Seats) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the seats of s in rising order.
func (s Seats) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}

// First returns the lowest seat of s, which must have one.
func (s Seats) First() int { return bits.TrailingZeros64(uint64(s)) }

// A RoleSet is a set of a board's roles: bit i stands for the role of index i.
type RoleSet = deals.Set
