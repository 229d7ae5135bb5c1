package deals

import (
	"slices"
	"sync"
)

// A List is some deals of a partition's classes.
type List struct {
	Partition
	Evil []Set // by deal: the evil seats
	Held []Set // by deal, then class: the free seats that hold it

	reserved int // bytes of the memory budget
}

// Len returns the number of deals.
func (l *List) Len() int { return len(l.Evil) }

// At returns the deal of index i.
func (l *List) At(i int) Deal { return Deal{l, i} }

// Clone returns a copy of l that shares no memory with it.
func (l *List) Clone() *List {
	own := &List{Partition: l.Partition, Evil: slices.Clone(l.Evil), Held: slices.Clone(l.Held)}
	own.Classes, own.open = slices.Clone(l.Classes), slices.Clone(l.open)
	return own
}

// Slice returns the deals from index i up to j, in l's own memory. They outlast [List.Release].
func (l *List) Slice(i, j int) *List {
	k := len(l.Classes)
	return &List{Partition: l.Partition, Evil: l.Evil[i:j], Held: l.Held[i*k : j*k]}
}

// MaxParts is the most parts that [List.InParts] makes.
const MaxParts = 16

// InParts calls work on all the parts of l at once, each with its number and its range of indices.
// The parts depend on the length alone, so that sums over them are the same on any number of cores.
func (l *List) InParts(work func(part, from, to int)) {
	const shortest = 1 << 15
	parts := min(l.Len()/shortest, MaxParts)
	if parts < 2 {
		work(0, 0, l.Len())
		return
	}
	var wg sync.WaitGroup
	for part := range parts {
		wg.Go(func() {
			work(part, part*l.Len()/parts, (part+1)*l.Len()/parts)
			l.Progress()
		})
	}
	wg.Wait()
}

// Add appends the deal in which class c is held by held[c], if it meets hard, and reports whether it does.
func (l *List) Add(held []Set, hard []Predicate) bool {
	evil, i := l.PinnedEvil, l.Len()
	for c, seats := range held {
		if l.Classes[c].Evil {
			evil |= seats
		}
	}
	l.Evil, l.Held = append(l.Evil, evil), append(l.Held, held...)
	for h := range hard {
		if !hard[h].Holds(l.At(i)) {
			l.Evil, l.Held = l.Evil[:i], l.Held[:i*len(held)]
			return false
		}
	}
	return true
}

// Keep drops all but the deals at the given rising indices.
func (l *List) Keep(indices []int32) {
	k := len(l.Classes)
	for to, from := range indices {
		copy(l.Held[to*k:(to+1)*k], l.Held[int(from)*k:])
	}
	l.Evil, l.Held = Gather(l.Evil, indices), l.Held[:len(indices)*k]
}

// Gather keeps the values at the given rising indices, in place.
func Gather[T any](values []T, indices []int32) []T {
	for to, from := range indices {
		values[to] = values[from]
	}
	return values[:len(indices)]
}

// Sum returns, by class and then seat, the sum of the weights of the deals in which the seat holds the
// class. It reuses the memory of buffer.
func (l *List) Sum(weights, buffer []float64) []float64 {
	k, seats := len(l.Classes), l.Deck.Seats
	sums := slices.Grow(buffer[:0], k*seats+Max)[:k*seats] // The spare room saves bounds checks.
	clear(sums)
	if len(weights) >= 1<<14 {
		l.sumByBytes(sums, weights)
		return sums
	}
	for c := range k {
		bySeat, held := (*[Max]float64)(sums[c*seats:][:Max]), l.Held[c:]
		for i, weight := range weights {
			for holders := held[i*k]; holders != 0; holders &= holders - 1 {
				bySeat[holders.First()%Max] += weight
			}
		}
	}
	return sums
}

// sumByBytes is Sum for a long list. It sums by each pattern of eight seats, and only then by seat.
func (l *List) sumByBytes(sums, weights []float64) {
	k, seats := len(l.Classes), l.Deck.Seats
	bytes := (seats + 7) / 8
	patterns := make([][256]float64, k*bytes) // by class, then byte
	for i, weight := range weights {
		if i%(1<<16) == 0 {
			l.Progress()
		}
		for c, held := range l.Held[i*k:][:k] {
			own := patterns[c*bytes:][:bytes]
			for b := range own {
				own[b][uint8(held)] += weight
				held >>= 8
			}
		}
	}
	for i := range patterns {
		c, b := i/bytes, i%bytes
		for pattern, sum := range &patterns[i] {
			for seat := range (Set(pattern) << (8 * b) & l.Free).All() {
				sums[c*seats+seat] += sum
			}
		}
	}
}

// A Deal is one way to deal the classes. It is valid for as long as its list stays as it is.
type Deal struct {
	list *List
	i    int
}

// Partition returns what d is a deal of.
func (d Deal) Partition() *Partition { return &d.list.Partition }

// Held returns the free seats that hold each class.
func (d Deal) Held() []Set {
	k := len(d.list.Classes)
	return d.list.Held[d.i*k:][:k]
}

// Evil returns the evil seats.
func (d Deal) Evil() Set { return d.list.Evil[d.i] }

// Holding returns the seats that may have the role: those that do, if it is named.
func (d Deal) Holding(role int) Set {
	seats := d.list.Pinned[role]
	if c := d.list.ClassOf[role]; c >= 0 {
		seats |= d.list.Held[d.i*len(d.list.Classes)+c]
	}
	return seats
}

// Among returns the seats of team that have one of roles, and whether d settles that.
func (d Deal) Among(team, roles Set) (seats Set, settled bool) {
	for r := range roles.All() {
		holding := d.Holding(r) & team
		if holding&d.list.Free != 0 && d.list.Classes[d.list.ClassOf[r]].Roles&^roles != 0 {
			return 0, false
		}
		seats |= holding
	}
	return seats, true
}

// In appends to held the seats of each class of pt, an unrestricted partition that names no role which d's does not.
func (d Deal) In(pt *Partition, held []Set) []Set {
	unnamed := pt.Free
	for r := range pt.Named.All() {
		unnamed &^= d.Holding(r)
	}
	for _, class := range pt.Classes {
		switch {
		case class.Roles&pt.Named != 0:
			held = append(held, d.Holding(class.Roles.First()))
		case class.Evil:
			held = append(held, unnamed&d.Evil())
		default:
			held = append(held, unnamed&^d.Evil())
		}
	}
	return held
}

// Share returns the share of the worlds that d stands for in which seat has the role.
func (d Deal) Share(seat, role int) float64 {
	switch {
	case d.list.Pinned[role].Has(seat):
		return 1
	case d.Holding(role).Has(seat):
		return d.list.Share[role]
	}
	return 0
}

// ShareOf is [Deal.Share] for any of several roles.
func (d Deal) ShareOf(seat int, roles Set) (share float64) {
	if roles == d.list.Deck.Evil {
		return float64(int(d.Evil() >> uint(seat) & 1))
	}
	for r := range roles.All() {
		share += d.Share(seat, r)
	}
	return share
}

// AddTo adds weight to sums, which is by class and then seat, wherever the seat holds the class.
func (d Deal) AddTo(sums []float64, weight float64) {
	k, seats := len(d.list.Classes), d.list.Deck.Seats
	for c, holders := range d.list.Held[d.i*k:][:k] {
		for ; holders != 0; holders &= holders - 1 {
			sums[c*seats+holders.First()] += weight
		}
	}
}

// First returns each seat's role in the first of the worlds that d stands for.
func (d Deal) First() []int {
	l := d.list
	roles := make([]int, l.Deck.Seats)
	var dealt Set
	for r := range l.Deck.Roles {
		for seat := range l.Pinned[r].All() {
			roles[seat] = r
		}
		for range l.left[r] {
			seat := (d.Holding(r) & l.Free &^ dealt).First()
			roles[seat], dealt = r, dealt|1<<seat
		}
	}
	return roles
}
