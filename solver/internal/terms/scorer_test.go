package terms

import (
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/solver/internal/deals"
)

func TestChangesAddUpToTheTotal(t *testing.T) {
	deck := &deals.Deck{Seats: 9, Roles: []deals.Role{{Count: 1}, {Count: 2}, {Count: 3}, {Count: 1}, {Count: 2}}, Evil: 0b11000}
	rng := rand.New(rand.NewPCG(25, 11))
	few := func(n int) deals.Set { return deals.Set(rng.IntN(1<<n) & rng.IntN(1<<n)) }
	for range 300 {
		var all []Term
		for range rng.IntN(30) {
			team := []deals.Set{few(9), 1 << rng.IntN(9)}[rng.IntN(2)]
			all = append(all, Term{Actor: rng.IntN(9), ActorRoles: few(5), Team: team, Roles: few(5), Least: rng.IntN(3), Log: rng.NormFloat64()})
		}
		var domains deals.Domains
		copy(domains[:], slices.Repeat([]deals.Set{deck.AllRoles()}, deck.Seats))
		domains[rng.IntN(deck.Seats)] = 1 << rng.IntN(len(deck.Roles))
		var pt deals.Partition
		pt.Restrict(deck, domains, nil, Named(deck, all))

		seats, held := slices.Collect(pt.Free.All()), make([]deals.Set, len(pt.Classes))
		var classes []int // of each of seats
		for c, class := range pt.Classes {
			for range class.Count {
				held[c] |= 1 << seats[len(classes)]
				classes = append(classes, c)
			}
		}
		s := Compile(&pt, all).Scorer()
		running := s.Total(held)
		for range 40 {
			x, y := rng.IntN(len(seats)), rng.IntN(len(seats))
			i, a, j, b := seats[x], classes[x], seats[y], classes[y]
			if a == b {
				continue
			}
			running += s.Change(held, i, a, j, b)
			held[a] ^= 1<<i | 1<<j
			held[b] ^= 1<<i | 1<<j
			classes[x], classes[y] = b, a
			if want := s.Table.Scorer().Total(held); running != want {
				t.Fatalf("the running sum is %v, want %v", s.Log(running), s.Log(want))
			}
		}
	}
}
