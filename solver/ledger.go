package solver

// A loss is the cost of the constraints that a state fails. It is whole, so that millions of small
// changes leave no rounding error.
type loss int64

// An assertion costs 1, and a hard constraint this much for each seat by which it is missed.
const hardCost loss = 1 << 32

// split returns the two counts in a loss of hard constraints and assertions, or in a difference of two.
func (l loss) split() (off, missed float64) {
	low := loss(int32(l))
	return float64((l - low) >> 32), float64(low)
}

// A term is a predicate on a state's sets, with the cost of failing it.
type term struct {
	team, unless Seats
	cost         loss
	set          int
	least, most  int
	// steps caps the number of seats by which it can be missed. Hard constraints count them all,
	// which gives a search for a feasible world a slope to follow.
	steps int
}

// loss returns the cost of t, given the holders of its set and the evil seats.
func (t *term) loss(holders, evil Seats) loss {
	n := (holders & t.team).Len()
	off := min(max(t.least-n, n-t.most, 0), t.steps)
	if evil&t.unless != 0 {
		off = 0
	}
	return loss(off) * t.cost
}

// A ledger scores states incrementally: a swap is priced by the constraints on its two seats alone.
type ledger struct {
	pt    *partition
	table [][MaxRoles]loss // by seat, then class: all that depends on one free seat
	sides terms            // what depends on who is evil, and no more
	roles terms            // what depends on a role and its speaker's side
	rules []costed         // custom constraints, which may depend on any seat
	memo  *[1 << memoBits]sideLoss
}

// terms is a list of terms, with those of each seat.
type terms struct {
	all []term
	on  [MaxPlayers][]term
}

type costed struct {
	predicate
	cost loss
}

// A sideLoss is the sum of a ledger's sides for one evil team. Chains come back to the same few.
type sideLoss struct {
	evil Seats
	loss loss
}

const memoBits = 14

func newLedger(pt *partition) *ledger {
	return &ledger{pt: pt, table: make([][MaxRoles]loss, len(pt.board.Players))}
}

// fork returns a finished ledger for one goroutine to use, or nil for nil.
func (l *ledger) fork() *ledger {
	if l == nil {
		return nil
	}
	own := *l
	own.memo = new([1 << memoBits]sideLoss)
	return &own
}

// add charges cost for failing p: once, or if hard, for each seat by which it is missed.
func (l *ledger) add(p predicate, cost loss, hard bool) {
	if p.rule != nil {
		l.rules = append(l.rules, costed{p, cost})
		return
	}
	t := l.term(p, cost, hard)
	watched := (t.team | t.unless) & l.pt.free
	if watched.Len() == 1 {
		l.tabulate(&t, watched.first())
		return
	}
	list := &l.sides
	if t.set < len(l.pt.classes) {
		list = &l.roles
	}
	list.all = append(list.all, t)
	for seat := range watched.All() {
		list.on[seat] = append(list.on[seat], t)
	}
}

func (l *ledger) term(p predicate, cost loss, hard bool) term {
	t := term{team: p.team, unless: p.unless, cost: cost, set: len(l.pt.classes), least: int(p.least), most: int(p.most), steps: 1}
	if hard {
		t.steps = MaxPlayers
	}
	if p.role != anyEvil {
		pinned := (l.pt.pinned[p.role] & p.team).Len()
		t.least, t.most, t.team = t.least-pinned, t.most-pinned, 0
		if c := l.pt.classOf[p.role]; c >= 0 {
			t.set, t.team = c, p.team&l.pt.free
		}
	}
	return t
}

// tabulate enters a term that depends on seat alone.
func (l *ledger) tabulate(t *term, seat int) {
	k := len(l.pt.classes)
	sets := make([]Seats, k+1)
	for c, cl := range l.pt.classes {
		clear(sets)
		sets[c], sets[k] = 1<<seat, l.pt.pinnedEvil
		if cl.evil {
			sets[k] |= 1 << seat
		}
		l.table[seat][c] += t.loss(sets[t.set], sets[k])
	}
}

// total scores s from scratch.
func (l *ledger) total(s *state) loss {
	sum := l.custom(s) + l.recall(s.evil()) + sumRoles(l.roles.all, s, 0)
	for seat := range l.pt.free.All() {
		sum += l.table[seat][s.class[seat]]
	}
	return sum
}

// swap exchanges the roles of two free seats, and returns the change in loss.
func (l *ledger) swap(s *state, i, j uint8) loss {
	i, j = i%MaxPlayers, j%MaxPlayers
	a, b := s.class[i]%MaxRoles, s.class[j]%MaxRoles
	if a == b {
		return 0
	}
	ti, tj, evil := &l.table[i], &l.table[j], s.evil()
	change := ti[b] - ti[a] + tj[a] - tj[b]
	if len(l.roles.all)+len(l.rules) == 0 {
		s.swap(i, j)
	} else {
		change -= l.around(s, i, j)
		s.swap(i, j)
		change += l.around(s, i, j)
	}
	if to := s.evil(); to != evil && len(l.sides.all) > 0 {
		before, after := l.recall(evil), l.slot(to)
		if after.evil != to {
			*after = sideLoss{to, before + l.sidesAround(to, i, j) - l.sidesAround(evil, i, j)}
		}
		change += after.loss - before
	}
	return change
}

func (l *ledger) slot(evil Seats) *sideLoss { return &l.memo[evil*golden>>(64-memoBits)] }

// recall returns the sum of the sides for an evil team.
func (l *ledger) recall(evil Seats) loss {
	m := l.slot(evil)
	if m.evil != evil || evil == 0 {
		*m = sideLoss{evil, sumSides(l.sides.all, evil, 0)}
	}
	return m.loss
}

func (l *ledger) sidesAround(evil Seats, i, j uint8) loss {
	return sumSides(l.sides.on[i], evil, 0) + sumSides(l.sides.on[j], evil, 1<<i)
}

// around returns the loss of the roles and rules that a swap of i and j may change.
func (l *ledger) around(s *state, i, j uint8) loss {
	return sumRoles(l.roles.on[i], s, 0) + sumRoles(l.roles.on[j], s, 1<<i) + l.custom(s)
}

// sumSides and sumRoles add up the terms that are not on the seat in counted.
func sumSides(terms []term, evil, counted Seats) (sum loss) {
	for i := range terms {
		if t := &terms[i]; (t.team|t.unless)&counted == 0 {
			sum += t.loss(evil, evil)
		}
	}
	return sum
}

func sumRoles(terms []term, s *state, counted Seats) (sum loss) {
	for i := range terms {
		if t := &terms[i]; (t.team|t.unless)&counted == 0 {
			sum += t.loss(s.sets[t.set], s.evil())
		}
	}
	return sum
}

func (l *ledger) custom(s *state) loss {
	var sum loss
	for i := range l.rules {
		if !l.rules[i].holds(s.world) {
			sum += l.rules[i].cost
		}
	}
	return sum
}
