package terms

import (
	"math/bits"

	"csp4sdg/solver/internal/deals"
)

// A Scorer reads a table for one goroutine. It takes a deal as held: the free seats of each class.
type Scorer struct {
	*Table
	// caches holds the latest sums of each block, which few seats decide: many deals share them.
	caches [][]cached
	shift  int            // from a hash to a place in a cache
	seen   [deals.Max]int // a buffer of cells
}

type cached struct {
	actors, holders deals.Set
	sum             Sum
}

// Scorer returns a new one.
func (t *Table) Scorer() *Scorer {
	const largest = 1 << 13
	size := bits.Len(uint(min(t.pt.Bound(), largest)))
	s := &Scorer{Table: t, shift: 64 - size}
	for range t.blocks {
		s.caches = append(s.caches, make([]cached, 1<<size))
	}
	return s
}

// Fill sets logs to the logarithm of the factor of each deal in list.
func (t *Table) Fill(logs []float64, list *deals.List) {
	list.InParts(func(_, from, to int) {
		s := t.Scorer()
		for a := from; a < to; a++ {
			logs[a] = t.Log(s.Total(list.At(a).Held()))
		}
	})
}

// Total returns the sum of the terms that hold in a deal.
func (s *Scorer) Total(held []deals.Set) Sum {
	sum := s.constant
	seen := s.seen[:0]
	for classes := s.counted; classes != 0; classes &= classes - 1 {
		c := classes.First()
		for seats := held[c]; seats != 0; seats &= seats - 1 {
			cell := s.cell(seats.First(), c)
			sum += s.singles[cell]
			if s.paired.Has(c) {
				sum += sumAt(s.row(cell), seen)
				seen = append(seen, cell)
			}
		}
	}
	for i := range s.blocks {
		b := &s.blocks[i]
		sum += s.block(i, union(held, b.actors), union(held, b.holders))
	}
	return sum
}

func sumAt(row []Sum, cells []int) (sum Sum) {
	for _, cell := range cells {
		sum += row[cell]
	}
	return sum
}

// Change returns what is added to a deal's total if seat i, of class a, swaps with seat j, of another class b.
func (s *Scorer) Change(held []deals.Set, i, a, j, b int) Sum {
	ia, ib, ja, jb := s.cell(i, a), s.cell(i, b), s.cell(j, a), s.cell(j, b)
	change := s.singles[ib] - s.singles[ia] + s.singles[ja] - s.singles[jb]
	if s.paired.Has(a) || s.paired.Has(b) {
		change += s.pairsChange(held, ia, ib, ja, jb)
	}
	both := deals.Set(1)<<i | deals.Set(1)<<j
	for n := range s.blocks {
		block := &s.blocks[n]
		// Each is both seats if just one of them is in the set, and else empty.
		movedActors := both & -((block.actors>>a ^ block.actors>>b) & 1)
		movedHolders := both & -((block.holders>>a ^ block.holders>>b) & 1)
		if movedActors|movedHolders != 0 {
			actors, holders := union(held, block.actors), union(held, block.holders)
			change += s.block(n, actors^movedActors, holders^movedHolders) - s.block(n, actors, holders)
		}
	}
	return change
}

// pairsChange is the part of Change that is in pairs. Seat i goes from cell ia to ib, and j from jb to ja.
func (t *Table) pairsChange(held []deals.Set, ia, ib, ja, jb int) Sum {
	iWas, iIs, jWas, jIs := t.row(ia), t.row(ib), t.row(jb), t.row(ja)
	// The loop pairs each of the two with the other's old cell, which this puts right.
	change := iIs[ja] - iIs[jb] + jWas[ia] - jIs[ia]
	for classes := t.paired; classes != 0; classes &= classes - 1 {
		first := t.cell(0, classes.First())
		for seats := held[classes.First()]; seats != 0; seats &= seats - 1 {
			other := first + seats.First()
			change += iIs[other] - iWas[other] + jIs[other] - jWas[other]
		}
	}
	return change
}

// row returns the pairs of one cell, by the other.
func (t *Table) row(cell int) []Sum { return t.pairs[cell*t.cells:][:t.cells] }

func union(held []deals.Set, classes deals.Set) (seats deals.Set) {
	for ; classes != 0; classes &= classes - 1 {
		seats |= held[classes.First()]
	}
	return seats
}

// block returns the sum of block n, given the seats of its actors' and its holders' classes.
func (s *Scorer) block(n int, actors, holders deals.Set) Sum {
	entry := &s.caches[n][(actors*deals.Golden+holders)*deals.Golden>>s.shift]
	if entry.actors != actors || entry.holders != holders {
		b := &s.blocks[n]
		sum := sumCounts(b.anyone, holders)
		for actor := range actors.All() {
			sum += sumCounts(b.byActor[actor], holders)
		}
		*entry = cached{actors, holders, sum}
	}
	return entry.sum
}

func sumCounts(counts []count, holders deals.Set) (sum Sum) {
	for _, c := range counts {
		// All ones if too few hold. A branch here would be mispredicted.
		short := Sum((c.team&holders).Len()-c.least) >> 63
		sum += c.weight &^ short
	}
	return sum
}
