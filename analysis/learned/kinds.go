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
	seer
	minion // and the assassin, the mafia and any other evil role
	morgana
	mordred
	oberon
	accomplice // on the werewolves' side, but not one of them
	numKinds
)

// kinds is a set of kinds.
type kinds uint16

const (
	isMerlin     kinds = 1 << merlin
	isPercival   kinds = 1 << percival
	isSeer       kinds = 1 << seer
	isWerewolf   kinds = 1 << minion
	isMorgana    kinds = 1 << morgana
	isMordred    kinds = 1 << mordred
	isOberon     kinds = 1 << oberon
	isAccomplice kinds = 1 << accomplice

	isGood            = 1<<servant | isMerlin | isPercival | isSeer
	isEvil            = 1<<minion | isMorgana | isMordred | isOberon | isAccomplice
	isAlly            = isEvil &^ isOberon // shown to each other in Avalon
	isShownToMerlin   = isEvil &^ isMordred
	isShownToPercival = isMerlin | isMorgana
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

// kindCounts is a board, as the number of seats of each kind.
type kindCounts [numKinds]int

func (c kindCounts) count(ks kinds) (n int) {
	for k := range numKinds {
		if ks.has(k) {
			n += c[k]
		}
	}
	return n
}

func (c kindCounts) players() int { return c.count(isGood | isEvil) }

// present drops from ks the kinds that the board lacks.
func (c kindCounts) present(ks kinds) kinds {
	for k := range numKinds {
		if c[k] == 0 {
			ks &^= 1 << k
		}
	}
	return ks
}

// A deal is a world, as the seats of each kind.
type deal [numKinds]solver.Seats

func (d *deal) seats(ks kinds) (s solver.Seats) {
	for ; ks != 0; ks &= ks - 1 {
		s |= d[bits.TrailingZeros16(uint16(ks))]
	}
	return s
}

// seat returns the set of one seat, which is empty for solver.Nobody.
func seat(i int) solver.Seats { return 1 << uint(i) }

func everyone(players int) solver.Seats { return seat(players) - 1 }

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
		r += binomial[s.First()][k]
	}
	return r
}

// fewWorlds is as many worlds as can be gone through one by one. It admits every board of Avalon.
const fewWorlds = 200_000

// multinomial is the number of ways to deal cards with those counts.
func multinomial(counts []int) float64 {
	ways, dealt := 1.0, 0
	for _, n := range counts {
		dealt += n
		ways *= float64(binomial[dealt][n])
	}
	return ways
}
