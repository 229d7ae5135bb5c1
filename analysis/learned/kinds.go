package learned

import (
	"iter"
	"math/bits"

	"csp4sdg/solver"
)

// A kind is a class of roles that behave alike, as far as the model knows.
type kind uint8

const (
	servant kind = iota // and any good role without a kind of its own
	merlin
	percival
	minion // and the assassin, the mafia and any other evil role
	morgana
	mordred
	oberon
	numKinds
)

// kinds is a set of kinds.
type kinds uint8

const (
	isMerlin   kinds = 1 << merlin
	isPercival kinds = 1 << percival
	isMorgana  kinds = 1 << morgana
	isMordred  kinds = 1 << mordred
	isOberon   kinds = 1 << oberon
	isGood           = 1<<servant | isMerlin | isPercival
	isEvil           = 1<<minion | isMorgana | isMordred | isOberon
	isSeen           = isEvil &^ isMordred  // shown to Merlin
	isPlotter        = isEvil &^ isOberon   // shown to each other
	isWizard         = isMerlin | isMorgana // shown to Percival
)

func (ks kinds) has(k kind) bool { return ks>>k&1 != 0 }

// singles reports whether ks tells k from the plain kind of its side.
func (ks kinds) singles(k kind) bool { return ks.has(k) != ks.has(k.plain()) }

// plain is the kind on k's side that has no power of its own.
func (k kind) plain() kind {
	if isEvil.has(k) {
		return minion
	}
	return servant
}

var special = map[string]kind{"merlin": merlin, "percival": percival, "morgana": morgana, "mordred": mordred, "oberon": oberon}

// kindOf goes by a role's name, unless a board has put that name on the other side.
func kindOf(r solver.Role) kind {
	if k, ok := special[r.Name]; ok && isEvil.has(k) == r.Evil {
		return k
	}
	if r.Evil {
		return minion
	}
	return servant
}

// A cast is a board, as the number of seats of each kind.
type cast [numKinds]int

func castOf(b *solver.Board) (c cast) {
	for _, r := range b.Roles {
		c[kindOf(r)] += r.Count
	}
	return c
}

func (c cast) count(ks kinds) (n int) {
	for k := range numKinds {
		if ks.has(k) {
			n += c[k]
		}
	}
	return n
}

func (c cast) players() int { return c.count(isGood | isEvil) }

// present drops from ks the kinds that the board lacks.
func (c cast) present(ks kinds) kinds {
	for k := range numKinds {
		if c[k] == 0 {
			ks &^= 1 << k
		}
	}
	return ks
}

// A deal is a world, as the seats of each kind.
type deal [numKinds]solver.Seats

// dealOf returns the world in which each seat has the named role of b.
func dealOf(b *solver.Board, roles []string) (d deal) {
	for i, name := range roles {
		d[kindOf(b.Roles[b.Role(name)])] |= seat(i)
	}
	return d
}

func (d *deal) seats(ks kinds) (s solver.Seats) {
	for ; ks != 0; ks &= ks - 1 {
		s |= d[bits.TrailingZeros8(uint8(ks))]
	}
	return s
}

// seat returns the set of one seat, which is empty for solver.Nobody.
func seat(i int) solver.Seats { return 1 << uint(i) }

func everyone(players int) solver.Seats { return seat(players) - 1 }

func first(s solver.Seats) int { return bits.TrailingZeros64(uint64(s)) }

// subsets yields every choice of k seats among from, in the order of [rank].
func subsets(from solver.Seats, k int) iter.Seq[solver.Seats] {
	return func(yield func(solver.Seats) bool) { choose(from, k, 0, yield) }
}

func choose(from solver.Seats, k int, chosen solver.Seats, yield func(solver.Seats) bool) bool {
	if k == 0 {
		return yield(chosen)
	}
	for rest := from; rest != 0; rest &= rest - 1 {
		top := rest & -rest
		if below := from & (top - 1); below.Len() >= k-1 && !choose(below, k-1, chosen|top, yield) {
			return false
		}
	}
	return true
}

// binomial is Pascal's triangle.
var binomial = func() (c [solver.MaxPlayers + 1][solver.MaxPlayers + 1]int) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= n; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// rank is the place of s among the subsets of its size.
func rank(s solver.Seats) (r int) {
	for k := 1; s != 0; s, k = s&(s-1), k+1 {
		r += binomial[first(s)][k]
	}
	return r
}
