package likelihood

import (
	"slices"
	"sync"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// A lattice is the trellis of the forward-backward algorithm over the worlds of a board. A world is a
// path: the first stage chooses the evil team, and each later one the seats of one kind of role. A
// node is a state, which is a deal of the kinds so far, with every other seat counted as the plain
// kind of its side. States are merged once no later feature tells them apart, so a sum over 151,200
// worlds takes a third as many steps.
type lattice struct {
	*layout
	stages []stage        // the first has an edge for each evil team, by rank
	nodes  int            // node 0 is the start
	last   int            // the first node at which paths end
	teams  []solver.Seats // who is evil at each of those
	// leaves holds each world's last edge, if the lattice is a tree. The rules of night and day
	// need one, for they rule out single worlds, and not whole evil teams as fail cards do.
	leaves map[features.Deal]int
}

// A stage is the edges that seat one kind, each with the cells that it settles.
// Edges from one node are adjacent.
type stage struct {
	kind     features.Kind
	from, to []int32
	// chosen holds the seats that each edge gives to the kind, and rest those that it leaves on
	// their side. On the first stage they are the evil and the good.
	chosen, rest []solver.Seats
	cells        []int32
	width        int // cells an edge
	fan          int // edges a node
}

var lattices sync.Map // by boardKey, a function that builds its lattice once

// latticeOf returns the lattice of a board, or nil if that is too large.
func latticeOf(b features.BoardKey) *lattice {
	if features.Multinomial(b.Counts[:]) > features.FewWorlds || layoutOf(b) == nil {
		return nil
	}
	build, _ := lattices.LoadOrStore(b, sync.OnceValue(func() *lattice { return newLattice(layoutOf(b), b.Family != features.AvalonFamily) }))
	return build.(func() *lattice)()
}

// newLattice builds a lattice. In a tree no paths rejoin before they end.
func newLattice(l *layout, tree bool) *lattice {
	t := &lattice{layout: l, nodes: 1, leaves: map[features.Deal]int{}}
	order := []features.Kind{features.Minion}
	for _, k := range []features.Kind{features.Oberon, features.Morgana, features.Mordred, features.Accomplice, features.Merlin, features.Percival, features.Seer} {
		if l.counts[k] > 0 {
			order = append(order, k)
		}
	}
	// A feature is settled at the last stage whose kind it tells from the plain one.
	singles := func(r *feature, k features.Kind) bool { return r.actor.Singles(k) || r.holders.Singles(k) }
	settledAt := make([]int, len(l.features))
	needed := make([]features.Kinds, len(order)) // what the stages after each must remember
	for i := range l.features {
		for depth, k := range order {
			if singles(&l.features[i], k) {
				settledAt[i] = depth
			}
		}
		for depth := range settledAt[i] {
			for _, k := range order {
				if singles(&l.features[i], k) {
					needed[depth] |= 1 << k
				}
			}
		}
	}

	deals := []features.Deal{{features.Servant: features.Everyone(l.players)}}
	for depth, k := range order {
		st := stage{kind: k}
		source, count := k.Plain(), l.counts[k]
		if depth == 0 {
			source, count = features.Servant, l.counts.Count(features.IsEvil)
		}
		var next []features.Deal
		index := map[features.Deal]int{}
		for i, before := range deals {
			for chosen := range features.Subsets(before[source], count) {
				d := before
				d[source] &^= chosen
				d[k] = chosen
				st.chosen = append(st.chosen, chosen)
				st.rest = append(st.rest, d[source])
				for j := range l.features {
					if settledAt[j] == depth {
						st.cells = l.features[j].appendCells(st.cells, &d)
					}
				}
				last := depth == len(order)-1
				if tree && last {
					t.leaves[d] = len(st.from)
				}
				if !tree || last {
					forget(&d, needed[depth], order[depth+1:])
				}
				if _, ok := index[d]; !ok {
					index[d] = len(next)
					next = append(next, d)
				}
				st.from = append(st.from, int32(t.last+i))
				st.to = append(st.to, int32(t.nodes+index[d]))
			}
		}
		st.width = len(st.cells) / len(st.from)
		st.fan = len(st.from) / len(deals)
		t.stages = append(t.stages, st)
		t.last = t.nodes
		t.nodes += len(next)
		deals = next
	}
	for _, d := range deals {
		t.teams = append(t.teams, d.Seats(features.IsEvil))
	}
	return t
}

// forget makes plain again the kinds that are not needed, on each side that has
// none left to seat.
func forget(d *features.Deal, needed features.Kinds, unseated []features.Kind) {
	var busy features.Kinds
	for _, k := range unseated {
		busy |= 1 << k.Plain()
	}
	for k := range features.NumKinds {
		if k != k.Plain() && !needed.Has(k) && !busy.Has(k.Plain()) {
			d[k.Plain()] |= d[k]
			d[k] = 0
		}
	}
}

// potential is the factor by which an edge multiplies the score.
func (st *stage) potential(edge int, factors []float64) float64 {
	potential := 1.0
	for _, c := range st.cells[edge*st.width:][:st.width] {
		potential *= factors[c]
	}
	return potential
}

// expect sums the scores of the feasible worlds, given each cell's factor, and sets usage to the
// probability that each cell counts. feasible is by evil team or, in a tree, by leaf.
func (t *lattice) expect(factors []float64, feasible []bool, usage []float64, s *Scratch) (total float64) {
	forward, backward := zeroed(&s.forward, t.nodes), zeroed(&s.backward, t.nodes)
	forward[0] = 1
	pruned := 0
	if len(t.leaves) > 0 {
		pruned = len(t.stages) - 1
	}
	var potentials [features.NumKinds][]float64
	for depth, st := range t.stages {
		potentials[depth] = zeroed(&s.potentials[depth], len(st.from))
		for e, from := range st.from {
			if forward[from] == 0 || depth == pruned && !feasible[e] {
				continue
			}
			potential := st.potential(e, factors)
			potentials[depth][e] = potential
			forward[st.to[e]] += forward[from] * potential
		}
	}
	for _, f := range forward[t.last:] {
		total += f
	}
	for n := t.last; n < t.nodes; n++ {
		backward[n] = 1 / total
	}
	clear(usage)
	for depth := len(t.stages) - 1; depth >= 0; depth-- {
		st := t.stages[depth]
		for e, potential := range potentials[depth] {
			if potential == 0 {
				continue
			}
			onward := potential * backward[st.to[e]]
			backward[st.from[e]] += onward
			p := forward[st.from[e]] * onward
			for _, c := range st.cells[e*st.width:][:st.width] {
				usage[c] += p
			}
		}
	}
	return total
}

// Scratch is the memory that a fit reuses from game to game.
type Scratch struct {
	forward, backward               []float64
	potentials                      [features.NumKinds][]float64
	cells, factors, pairs, partials []float64
}

func zeroed(buffer *[]float64, n int) []float64 {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	clear(*buffer)
	return *buffer
}
