// Package deals enumerates worlds for package solver.
//
// Roles that nothing tells apart form a class, and a [Deal] gives each seat a class. So it stands for
// many worlds, and each deal of one [Partition] for equally many. A [List] holds the deals that meet
// the hard constraints, each of which is a [Predicate].
package deals

import (
	"iter"
	"math/bits"
)

// Max is the most seats, and the most roles, that a [Set] holds.
const Max = 64

// A Set is a set of seats, or of roles or classes by index: bit i stands for i.
type Set uint64

// Has reports whether i is in s.
func (s Set) Has(i int) bool { return s>>uint(i)&1 != 0 }

// Len returns the size of s.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the least member of s.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// All yields the members of s in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}

// Golden is 2^64 over the golden ratio. It scatters the bits of a set that it multiplies, for hashing.
const Golden = 0x9e3779b97f4a7c15

// Mix adds s to the key of a list of sets. Keys tell lists apart, but for one pair in 2^64.
func Mix(key uint64, s Set) uint64 {
	hi, lo := bits.Mul64(key^uint64(s), Golden)
	return hi ^ lo + Golden
}

// A Deck is the cards to deal, one to each seat.
type Deck struct {
	Seats int
	Roles []Role
	Evil  Set // of roles
}

// A Role is a kind of card, with the number of them.
type Role struct {
	Name  string
	Count int
}

// Role returns the index of the named role, or -1.
func (d *Deck) Role(name string) int {
	for r := range d.Roles {
		if d.Roles[r].Name == name {
			return r
		}
	}
	return -1
}

// Everyone returns the set of all seats.
func (d *Deck) Everyone() Set { return 1<<d.Seats - 1 }

// AllRoles returns the set of all roles.
func (d *Deck) AllRoles() Set { return 1<<len(d.Roles) - 1 }

// Cards returns the number of cards of the given roles.
func (d *Deck) Cards(roles Set) int {
	n := 0
	for r := range roles.All() {
		n += d.Roles[r].Count
	}
	return n
}

// Domains holds the roles that each seat may still have.
type Domains [Max]Set
