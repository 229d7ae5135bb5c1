package mcmc

import "csp4sdg/solver/internal/deals"

// A cost is the penalty for the constraints that a state fails. It is whole, so that millions of small
// changes leave no rounding error.
type cost int64

// An assertion costs 1, and a hard constraint this much for each seat by which it is missed.
const hardCost cost = 1 << 32

// split returns the two counts in a cost of hard constraints and assertions, or in a difference of two.
func (c cost) split() (off, failed float64) {
	low := cost(int32(c))
	return float64((c - low) >> 32), float64(low)
}

// A charge is a predicate on a state's sets, with the cost of failing it.
type charge struct {
	team, unless deals.Set
	classes      deals.Set // whose holders it counts: if none, evil seats
	each         cost
	least, most  int
	// steps caps the number of seats by which it can be missed. Hard constraints count them all,
	// which gives a search for a feasible world a gradient to follow.
	steps int
}

// cost returns the cost of t, given the seats that it counts and the evil ones.
func (t *charge) cost(counted, evil deals.Set) cost {
	n := (counted & t.team).Len()
	off := min(max(t.least-n, n-t.most, 0), t.steps)
	if evil&t.unless != 0 {
		off = 0
	}
	return cost(off) * t.each
}

// A penalty is a sum of costs that is computed incrementally: the change that a swap makes comes from
// the constraints on its two seats alone.
type penalty struct {
	pt    *deals.Partition
	table [][deals.Max]cost // by seat, then class: all that depends on one free seat
	sides charges           // what depends on who is evil, and no more
	roles charges           // what depends on roles, and on a speaker's side
	rules []rule            // custom constraints, which may depend on any seat
	cache *[1 << cacheBits]sidesCost
}

// charges is a list of charges, with those of each seat.
type charges struct {
	all []charge
	on  [deals.Max][]charge
}

type rule struct {
	deals.Predicate
	cost cost
}

// A sidesCost is the sum of a penalty's sides for one evil team. Chains come back to the same few.
type sidesCost struct {
	evil deals.Set
	cost cost
}

const cacheBits = 14

func newPenalty(pt *deals.Partition) *penalty {
	return &penalty{pt: pt, table: make([][deals.Max]cost, pt.Deck.Seats)}
}

// fork returns a finished penalty for one goroutine to use.
func (f *penalty) fork() *penalty {
	own := *f
	own.cache = new([1 << cacheBits]sidesCost)
	return &own
}

// add charges c for failing p: once, or if hard, for each seat by which it is missed.
func (f *penalty) add(p deals.Predicate, c cost, hard bool) {
	if p.Rule != nil {
		f.rules = append(f.rules, rule{p, c})
		return
	}
	t := f.charge(p, c, hard)
	watched := (t.team | t.unless) & f.pt.Free
	if watched.Len() == 1 {
		f.tabulate(&t, watched.First())
		return
	}
	list := &f.sides
	if t.classes != 0 {
		list = &f.roles
	}
	list.all = append(list.all, t)
	for seat := range watched.All() {
		list.on[seat] = append(list.on[seat], t)
	}
}

func (f *penalty) charge(p deals.Predicate, c cost, hard bool) charge {
	t := charge{team: p.Team, unless: p.Unless, each: c, least: int(p.Least), most: int(p.Most), steps: 1}
	if hard {
		t.steps = deals.Max
	}
	for r := range p.Roles.All() {
		pinned := (f.pt.Pinned[r] & p.Team).Len()
		t.least, t.most = t.least-pinned, t.most-pinned
		if c := f.pt.ClassOf[r]; c >= 0 {
			t.classes |= 1 << c
		}
	}
	if p.Roles != 0 && t.classes == 0 { // Every card is pinned, so there is nothing left to count.
		t.team = 0
	}
	return t
}

// tabulate enters a charge that depends on seat alone.
func (f *penalty) tabulate(t *charge, seat int) {
	for c, class := range f.pt.Classes {
		evil := f.pt.PinnedEvil
		if class.Evil {
			evil |= 1 << seat
		}
		counted := evil
		if t.classes != 0 {
			counted = t.classes >> c & 1 << seat
		}
		f.table[seat][c] += t.cost(counted, evil)
	}
}

// total returns the cost of s from scratch.
func (f *penalty) total(s *state) cost {
	sum := f.sumRules(s) + f.cachedSides(s.evil()) + sumRoles(f.roles.all, s, 0)
	for seat := range f.pt.Free.All() {
		sum += f.table[seat][s.class[seat]]
	}
	return sum
}

// apply makes the move, and returns the change in cost.
func (f *penalty) apply(m move, s *state) cost {
	change := f.swap(s, m.i, m.j)
	if m.j != m.k {
		change += f.swap(s, m.j, m.k)
	}
	return change
}

// swap exchanges the roles of two free seats, and returns the change in cost.
func (f *penalty) swap(s *state, i, j uint8) cost {
	i, j = i%deals.Max, j%deals.Max
	a, b := s.class[i]%deals.Max, s.class[j]%deals.Max
	if a == b {
		return 0
	}
	ti, tj, evil := &f.table[i], &f.table[j], s.evil()
	change := ti[b] - ti[a] + tj[a] - tj[b]
	if len(f.roles.all)+len(f.rules) == 0 {
		s.swap(i, j)
	} else {
		change -= f.rolesAround(s, i, j)
		s.swap(i, j)
		change += f.rolesAround(s, i, j)
	}
	if to := s.evil(); to != evil && len(f.sides.all) > 0 {
		before, after := f.cachedSides(evil), f.entry(to)
		if after.evil != to {
			*after = sidesCost{to, before + f.sidesAround(to, i, j) - f.sidesAround(evil, i, j)}
		}
		change += after.cost - before
	}
	return change
}

func (f *penalty) entry(evil deals.Set) *sidesCost {
	return &f.cache[evil*deals.Golden>>(64-cacheBits)]
}

// cachedSides returns the sum of the sides for an evil team.
func (f *penalty) cachedSides(evil deals.Set) cost {
	e := f.entry(evil)
	if e.evil != evil || evil == 0 {
		*e = sidesCost{evil, sumSides(f.sides.all, evil, 0)}
	}
	return e.cost
}

// sidesAround returns the cost of the sides that a swap of i and j may change.
func (f *penalty) sidesAround(evil deals.Set, i, j uint8) cost {
	return sumSides(f.sides.on[i], evil, 0) + sumSides(f.sides.on[j], evil, 1<<i)
}

// rolesAround returns the same for roles and rules.
func (f *penalty) rolesAround(s *state, i, j uint8) cost {
	return sumRoles(f.roles.on[i], s, 0) + sumRoles(f.roles.on[j], s, 1<<i) + f.sumRules(s)
}

// sumSides and sumRoles add up the charges that are not on a seat in done.
func sumSides(charges []charge, evil, done deals.Set) (sum cost) {
	for i := range charges {
		if t := &charges[i]; (t.team|t.unless)&done == 0 {
			sum += t.cost(evil, evil)
		}
	}
	return sum
}

func sumRoles(charges []charge, s *state, done deals.Set) (sum cost) {
	for i := range charges {
		if t := &charges[i]; (t.team|t.unless)&done == 0 {
			var counted deals.Set
			for c := range t.classes.All() {
				counted |= s.sets[c]
			}
			sum += t.cost(counted, s.evil())
		}
	}
	return sum
}

func (f *penalty) sumRules(s *state) (sum cost) {
	for i := range f.rules {
		if !f.rules[i].Holds(s.deal) {
			sum += f.rules[i].cost
		}
	}
	return sum
}
