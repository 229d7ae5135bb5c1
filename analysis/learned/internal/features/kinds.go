package features

import (
	"iter"
	"math/bits"

	"csp4sdg/solver"
)

// A Kind is a class of roles that behave alike, as far as the model knows.
type Kind uint8

const (
	Servant Kind = iota // and any good role without a kind of its own
	Merlin
	Percival
	Seer
	Minion // and the assassin, the mafia and any other evil role
	Morgana
	Mordred
	Oberon
	Accomplice // on the werewolves' side, but not one of them
	NumKinds
)

// Kinds is a set of kinds.
type Kinds uint16

const (
	isMerlin     Kinds = 1 << Merlin
	isPercival   Kinds = 1 << Percival
	isSeer       Kinds = 1 << Seer
	isWerewolf   Kinds = 1 << Minion
	isMorgana    Kinds = 1 << Morgana
	isMordred    Kinds = 1 << Mordred
	isOberon     Kinds = 1 << Oberon
	isAccomplice Kinds = 1 << Accomplice

	IsGood            = 1<<Servant | isMerlin | isPercival | isSeer
	IsEvil            = 1<<Minion | isMorgana | isMordred | isOberon | isAccomplice
	isAlly            = IsEvil &^ isOberon // shown to each other in Avalon
	IsShownToMerlin   = IsEvil &^ isMordred
	isShownToPercival = isMerlin | isMorgana
)

func (ks Kinds) Has(k Kind) bool { return ks>>k&1 != 0 }

// Singles reports whether ks tells k from the plain kind of its side.
func (ks Kinds) Singles(k Kind) bool { return ks.Has(k) != ks.Has(k.Plain()) }

// Plain is the kind on k's side that has no power of its own.
func (k Kind) Plain() Kind {
	if IsEvil.Has(k) {
		return Minion
	}
	return Servant
}

// KindCounts is a board, as the number of seats of each kind.
type KindCounts [NumKinds]int

func (c KindCounts) Count(ks Kinds) (n int) {
	for k := range NumKinds {
		if ks.Has(k) {
			n += c[k]
		}
	}
	return n
}

func (c KindCounts) Players() int { return c.Count(IsGood | IsEvil) }

// Present drops from ks the kinds that the board lacks.
func (c KindCounts) Present(ks Kinds) Kinds {
	for k := range NumKinds {
		if c[k] == 0 {
			ks &^= 1 << k
		}
	}
	return ks
}

// A Deal is a world, as the seats of each kind.
type Deal [NumKinds]solver.Seats

func (d *Deal) Seats(ks Kinds) (s solver.Seats) {
	for ; ks != 0; ks &= ks - 1 {
		s |= d[bits.TrailingZeros16(uint16(ks))]
	}
	return s
}

// Seat returns the set of one seat, which is empty for solver.Nobody.
func Seat(i int) solver.Seats { return 1 << uint(i) }

// Everyone returns all the seats of so many players.
func Everyone(players int) solver.Seats { return Seat(players) - 1 }

// Subsets yields every choice of k seats among from, in the order of [rank].
func Subsets(from solver.Seats, k int) iter.Seq[solver.Seats] {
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

// Binomial is Pascal's triangle.
var Binomial = func() (c [solver.MaxPlayers + 1][solver.MaxPlayers + 1]int) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= n; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// Rank is the place of s among the subsets of its size.
func Rank(s solver.Seats) (r int) {
	for k := 1; s != 0; s, k = s&(s-1), k+1 {
		r += Binomial[s.First()][k]
	}
	return r
}

// FewWorlds is as many worlds as can be gone through one by one. It admits every board of Avalon.
const FewWorlds = 200_000

// Multinomial is the number of ways to deal cards with those counts.
func Multinomial(counts []int) float64 {
	ways, dealt := 1.0, 0
	for _, n := range counts {
		dealt += n
		ways *= float64(Binomial[dealt][n])
	}
	return ways
}
