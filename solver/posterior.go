package solver

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A Belief is a guess at everyone's role. Both tables are indexed by seat, then by the index of a
// role in the board.
type Belief struct {
	// Marginals holds the probability that the seat has the role.
	Marginals [][]float64
	// Best holds the share of the best (MAP) worlds in which the seat has the role. Worlds tie when
	// their scores are within a relative 1e-9; counting all of them keeps seat order from leaking.
	Best [][]float64
}

// A Posterior is the distribution of Eq. 2 over the feasible worlds.
type Posterior struct {
	Board *Board
	Belief
	// Diagnostics is nil if the posterior is exact. If a [Sampler] drew it, Marginals are estimates,
	// and the best worlds are the best that it found.
	Diagnostics *Diagnostics

	origin           origin
	parts            *lazyParts // nil if Engine.Again cannot start from it
	deals            *deals.List
	scores           []float64 // by deal; if it is sampled, the number of draws
	total, threshold float64   // the sum of the scores, and the least that is among the best
	ties             int
	sums, cells      []float64 // a buffer, and the memory of Belief
	certain          bool      // Belief is that of the one feasible deal, so no score can change it
	repeats          bool      // Belief is the very one of the last visit
	// If it is sampled:
	first []int   // the roles in the best world
	draws []int32 // indices of deals, in the order drawn
}

// Of returns the probability that the named player is in set: [Good], [Evil] or a role.
// It is NaN if the board has no such player or role.
func (p *Posterior) Of(player, set string) float64 {
	seat := p.Board.Seat(player)
	roles, err := p.Board.set(set)
	if seat < 0 || err != nil {
		return math.NaN()
	}
	sum := 0.0
	for r := range roles.All() {
		sum += p.Marginals[seat][r]
	}
	return min(sum, 1) // Rounding can take a sum past 1.
}

// Feasible returns the number of feasible worlds, or nil if p is sampled.
func (p *Posterior) Feasible() *big.Int { return p.count(len(p.scores)) }

// Ties returns the number of best worlds, or nil if p is sampled.
func (p *Posterior) Ties() *big.Int { return p.count(p.ties) }

func (p *Posterior) count(n int) *big.Int {
	if p.Diagnostics != nil {
		return nil
	}
	return p.deals.Worlds(n)
}

// MAP returns each seat's role in the first of the best worlds, with worlds ordered by the role of
// seat 0, then of seat 1, and so on, and roles as in the board. If p is sampled, it is any one of them.
func (p *Posterior) MAP() []string {
	first := p.first
	for a, s := range p.scores {
		if s < p.threshold || p.Diagnostics != nil {
			continue
		}
		if roles := p.deals.At(a).First(); first == nil || slices.Compare(roles, first) < 0 {
			first = roles
		}
	}
	names := make([]string, len(first))
	for seat, r := range first {
		names[seat] = p.Board.Roles[r].Name
	}
	return names
}

// Worlds yields the feasible worlds, each with its probability. Each stands for equally many deals
// of the roles. Their order is the same under every config of one model, view and round.
// If p is sampled, they are instead some thousands of its draws, each with its share of those.
func (p *Posterior) Worlds() iter.Seq2[World, float64] {
	return func(yield func(World, float64) bool) {
		for a, s := range p.scores {
			if !yield(World{p.deals.At(a)}, s/p.total) {
				return
			}
		}
	}
}

// A Split is a way to divide the table into good and evil, with its probability.
type Split struct {
	Evil        Seats
	Probability float64
}

// Splits returns the posterior over who is evil, in the order of [Posterior.Worlds].
func (p *Posterior) Splits() (all []Split) {
	index := map[Seats]int{}
	for w, probability := range p.Worlds() {
		i, known := index[w.Evil()]
		if !known {
			i = len(all)
			all = append(all, Split{Evil: w.Evil()})
			index[w.Evil()] = i
		}
		all[i].Probability += probability
	}
	return all
}

// Z returns the denominator of Eq. 2 over [Posterior.Worlds], with assertions counted relative to
// the world that meets most, and factors too relative to the greatest.
// A world's probability times Z is its score. It is NaN if p is sampled.
func (p *Posterior) Z() float64 {
	if p.Diagnostics != nil {
		return math.NaN()
	}
	return p.total
}

// Clone returns a copy of p that stays valid.
func (p *Posterior) Clone() *Posterior {
	q := &Posterior{Board: p.Board, Diagnostics: p.Diagnostics, origin: p.origin, deals: p.deals.Clone(), scores: slices.Clone(p.scores),
		total: p.total, threshold: p.threshold, ties: p.ties, first: p.first, draws: p.draws}
	if p.Diagnostics == nil || p.draws != nil {
		q.parts = new(lazyParts)
	}
	q.tables()
	copy(q.cells, p.cells)
	return q
}

// keep is like Clone, for the last posterior of a run. A large run is never reused, so it is not copied.
func (p *Posterior) keep() *Posterior {
	if !p.deals.Long() {
		return p.Clone()
	}
	q := *p
	q.deals, q.parts = p.deals.Slice(0, p.deals.Len()), new(lazyParts)
	return &q
}

// bytes returns about how much memory a clone of p takes.
func (p *Posterior) bytes() int { return 8 * (len(p.deals.Held) + 2*len(p.scores) + len(p.cells)) }

// tables gives Belief the shape of the board, and returns the memory of its two tables.
func (p *Posterior) tables() (marginals, best []float64) {
	seats, roles := len(p.Board.Players), len(p.Board.Roles)
	if len(p.Marginals) != seats || len(p.cells) != 2*seats*roles {
		p.cells = resize(p.cells, 2*seats*roles)
		p.Marginals = resize(p.Marginals, seats)
		p.Best = resize(p.Best, seats)
		for seat := range seats {
			p.Marginals[seat] = p.cells[seat*roles:][:roles:roles]
			p.Best[seat] = p.cells[(seats+seat)*roles:][:roles:roles]
		}
	}
	return p.cells[:seats*roles], p.cells[seats*roles:]
}
