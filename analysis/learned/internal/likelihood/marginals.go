package likelihood

import (
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// ForwardBackward gives the solver's beliefs by the forward-backward algorithm on the board's lattice,
// with no world listed, and with all views sharing each edge's potential. It is the fast path for whole
// corpora of Avalon, where fail cards are the only hard constraints.
type ForwardBackward struct {
	*lattice
	board      *solver.Board
	kinds      []features.Kind                // by role
	sees       []solver.RoleSet               // by role
	potentials [][features.NumKinds][]float64 // by round, stage and edge; 0 for an evil team that is ruled out
	nodes      []node
}

// A node sums up the paths that reach it (forward) and those that leave it (backward).
type node struct {
	forward, backward float64
	best              float64 // the highest score of a path that reaches it
	ties, onward      float64 // how many have that score, and how many go on from it to a best world
}

// NewForwardBackward returns nil if the game needs the solver.
func NewForwardBackward(g *features.Game, weights []float64) *ForwardBackward {
	return newForwardBackward(g, weights, g.Events, analysis.Constraints(g.Record))
}

func newForwardBackward(g *features.Game, weights []float64, rounds [][]features.Observation, constraints [][]solver.Constraint) *ForwardBackward {
	const (
		mostRounds = 12  // whose potentials are kept
		mostLog    = 300 // within which scores can be multiplied, and divided, with no overflow
	)
	if g.Family != features.AvalonFamily || len(rounds) > mostRounds || !g.Stated().Empty() {
		return nil
	}
	t := latticeOf(g.BoardKey)
	unusual := func(c solver.Constraint) bool {
		return c.Kind().Hard() && (c.Type != solver.TypeEvilAtLeast || g.Board.Check(c) != nil)
	}
	if t == nil || slices.ContainsFunc(constraints, func(cs []solver.Constraint) bool { return slices.ContainsFunc(cs, unusual) }) {
		return nil
	}
	s := &ForwardBackward{lattice: t, board: g.Board}
	for r, role := range g.Board.Roles {
		s.kinds = append(s.kinds, g.Family.KindOf(role))
		s.sees = append(s.sees, g.Board.SeenBy(r))
	}
	cells, factors, pairs := make([]float64, t.cells), make([]float64, t.cells), make([]float64, t.pairs)
	feasible, reached := slices.Repeat([]bool{true}, t.stages[0].fan), make([]bool, t.nodes)
	for round, events := range rounds {
		t.addEvents(cells, pairs, events, weights)
		if t.bound(cells) > mostLog {
			return nil
		}
		for i, cell := range cells {
			factors[i] = math.Exp(cell)
		}
		prune(feasible, t.stages[0].chosen, g.Board, constraints[round])
		clear(reached)
		var potentials [features.NumKinds][]float64
		for depth := range t.stages {
			st := &t.stages[depth]
			potentials[depth] = make([]float64, len(st.from))
			for e, from := range st.from {
				if reached[from] || depth == 0 && feasible[e] {
					potentials[depth][e] = st.potential(e, factors)
					reached[st.to[e]] = true
				}
			}
		}
		s.potentials = append(s.potentials, potentials)
	}
	return s
}

// bound returns a number that no world's log score, nor any part of it, exceeds in size.
func (l *layout) bound(cells []float64) (bound float64) {
	for _, r := range l.features {
		most := 0.0
		for _, cell := range cells[r.cell:][:r.rows*len(r.masks)] {
			if size := math.Abs(cell); size > most {
				most = size
			}
		}
		bound += most * float64(max(1, l.counts.Count(r.actor)))
	}
	return bound
}

// Beliefs returns one for each round asked for, or nil if the view needs the solver: to tell roles
// of one kind apart, or to say why it is impossible.
func (s *ForwardBackward) Beliefs(q analysis.Question) []solver.Belief {
	if s == nil || len(q.Private) > 0 {
		return nil
	}
	allowed, shares := s.domains(q.View)
	if shares == nil {
		return nil
	}
	excluded := s.exclusions(&allowed)
	var beliefs []solver.Belief
	for _, round := range q.Rounds {
		if round < 1 || round > len(s.potentials) || !s.forward(&s.potentials[round-1], &excluded) {
			return nil
		}
		marginals, best := s.backward(&s.potentials[round-1], &excluded)
		b := solver.Belief{Marginals: grid(s.players, len(s.kinds)), Best: grid(s.players, len(s.kinds))}
		for player := range shares {
			for r, k := range s.kinds {
				b.Marginals[player][r] = shares[player][r] * marginals[k][player]
				b.Best[player][r] = shares[player][r] * best[k][player]
			}
		}
		beliefs = append(beliefs, b)
	}
	return beliefs
}

// domains returns the seats that a view allows each kind and, by seat and role, the role's share of
// its kind. The shares are nil if the view is not one of kinds.
func (s *ForwardBackward) domains(view solver.View) (allowed features.Deal, shares [][]float64) {
	b, all := s.board, features.Everyone(s.players)
	own, me := -1, solver.Seats(0)
	if !view.Objective() {
		own = b.Role(view.Role)
		me = features.Seat(view.Seat) & all
		if own < 0 || me == 0 || b.Roles[own].Count == 0 || view.Shown&^(all&^me) != 0 {
			return allowed, nil
		}
	}
	var seen, unseen features.Kinds
	var shown solver.RoleSet
	if own >= 0 {
		shown = s.sees[own]
	}
	shares = grid(s.players, len(s.kinds))
	for r, k := range s.kinds {
		cards, ofKind := b.Roles[r].Count, s.counts[k]
		if r == own {
			cards--
		}
		if own >= 0 && k == s.kinds[own] {
			ofKind--
		}
		for player := range (all &^ me).All() {
			shares[player][r] = float64(cards) / float64(max(ofKind, 1))
		}
		switch {
		case cards == 0:
		case own < 0:
			allowed[k] = all
		case shown.Has(r):
			seen |= 1 << k
			allowed[k] = view.Shown
		default:
			unseen |= 1 << k
			allowed[k] = all &^ me &^ view.Shown
		}
	}
	if seen&unseen != 0 {
		return allowed, nil
	}
	if own >= 0 {
		allowed[s.kinds[own]] |= me
		shares[view.Seat][own] = 1
	}
	return allowed, shares
}

// An exclusion holds the seats that a stage's edges must not have among their chosen and their rest.
type exclusion struct{ chosen, rest solver.Seats }

func (s *ForwardBackward) exclusions(allowed *features.Deal) (exclusions [features.NumKinds]exclusion) {
	unseated := features.IsGood | features.IsEvil
	for depth, st := range s.stages {
		if depth == 0 {
			exclusions[0] = exclusion{^allowed.Seats(features.IsEvil), ^allowed.Seats(features.IsGood)}
			continue
		}
		side := features.IsGood
		if features.IsEvil.Has(st.kind) {
			side = features.IsEvil
		}
		unseated &^= 1 << st.kind
		exclusions[depth] = exclusion{^allowed[st.kind], ^allowed.Seats(side & unseated)}
	}
	return exclusions
}

// forward fills in what reaches each node, and reports whether any world is feasible.
func (s *ForwardBackward) forward(potentials *[features.NumKinds][]float64, exclusions *[features.NumKinds]exclusion) bool {
	s.nodes = slices.Grow(s.nodes[:0], s.lattice.nodes)[:s.lattice.nodes]
	clear(s.nodes)
	s.nodes[0] = node{forward: 1, best: 1, ties: 1}
	for depth := range s.stages {
		st, out := &s.stages[depth], exclusions[depth]
		for start := 0; start < len(st.from); start += st.fan {
			from := s.nodes[st.from[start]]
			for e := start; from.forward > 0 && e < start+st.fan; e++ {
				potential := potentials[depth][e]
				if potential == 0 || st.chosen[e]&out.chosen|st.rest[e]&out.rest != 0 {
					continue
				}
				to := &s.nodes[st.to[e]]
				to.forward += from.forward * potential
				if score := from.best * potential; score > to.best*(1+tie) {
					to.best, to.ties = score, from.ties
				} else if score >= to.best*(1-tie) {
					to.ties += from.ties
				}
			}
		}
	}
	return slices.ContainsFunc(s.nodes[s.last:], func(n node) bool { return n.forward > 0 })
}

// A tableByKind holds a number for each kind and seat.
type tableByKind [features.NumKinds][solver.MaxPlayers]float64

func (t *tableByKind) add(k features.Kind, seats solver.Seats, x float64) {
	for ; seats != 0; seats &= seats - 1 {
		t[k][seats.First()] += x
	}
}

// backward returns the probability that each seat is of each kind, and its share of the best worlds.
func (s *ForwardBackward) backward(potentials *[features.NumKinds][]float64, exclusions *[features.NumKinds]exclusion) (marginals, best *tableByKind) {
	marginals, best = new(tableByKind), new(tableByKind)
	ends := s.nodes[s.last:]
	var total, top, ties float64
	for _, n := range ends {
		total += n.forward
		top = max(top, n.best)
	}
	for _, n := range ends {
		if n.best >= top*(1-tie) {
			ties += n.ties
		}
	}
	for i := range ends {
		ends[i].backward = 1 / total
		if ends[i].best >= top*(1-tie) {
			ends[i].onward = 1 / ties
		}
	}
	// The last stage of each side leaves its plain seats.
	var closed features.Kinds
	for depth := len(s.stages) - 1; depth >= 0; depth-- {
		st, out := &s.stages[depth], exclusions[depth]
		chosenKind, restKind := st.kind, st.kind.Plain()
		if depth == 0 {
			restKind = features.Servant
		}
		credit := func(t *tableByKind, e int, x float64) {
			if !closed.Has(chosenKind) {
				t.add(chosenKind, st.chosen[e], x)
			}
			if !closed.Has(restKind) {
				t.add(restKind, st.rest[e], x)
			}
		}
		for start := 0; start < len(st.from); start += st.fan {
			from := &s.nodes[st.from[start]]
			for e := start; from.forward > 0 && e < start+st.fan; e++ {
				potential := potentials[depth][e]
				if potential == 0 || st.chosen[e]&out.chosen|st.rest[e]&out.rest != 0 {
					continue
				}
				to := &s.nodes[st.to[e]]
				from.backward += potential * to.backward
				credit(marginals, e, from.forward*potential*to.backward)
				if to.onward > 0 && from.best*potential >= to.best*(1-tie) {
					from.onward += to.onward
					credit(best, e, from.ties*to.onward)
				}
			}
		}
		closed |= 1 << restKind
	}
	return marginals, best
}

// tie is how near, relatively, two scores must be to tie, as in the solver.
const tie = 1e-9

func grid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}
