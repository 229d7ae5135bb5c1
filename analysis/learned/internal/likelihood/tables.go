package likelihood

import (
	"slices"
	"sync"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/solver"
)

// A feature is what some facts need of a world: whether the actor is of certain kinds, and which
// seats are of certain others. Its part of a world's log score is therefore a table of cells, by
// actor and by those seats, however many events there are.
type feature struct {
	actor, holders features.Kinds
	rows           int            // one a seat, or one in all if any actor will do
	masks          []solver.Seats // every way to seat the holders, by rank
	cell, pair     int            // where it starts among all cells and pairs
}

// A layout places the features of one board among the cells.
type layout struct {
	counts       features.KindCounts
	players      int
	features     []feature
	of           map[*features.Topic][]int // each fact's feature, or -1 if it cannot hold on this board
	cells, pairs int
}

// maxCells is the size past which tables cost too much to fill.
const maxCells = 1 << 18

var layouts sync.Map // by boardKey

// layoutOf returns the layout of a board, or nil if it has too many cells.
func layoutOf(b features.BoardKey) *layout {
	l, ok := layouts.Load(b)
	if !ok {
		l, _ = layouts.LoadOrStore(b, newLayout(b.Family.Topics, b.Counts))
	}
	return l.(*layout)
}

func newLayout(topics []*features.Topic, c features.KindCounts) *layout {
	l := &layout{counts: c, players: c.Players(), of: map[*features.Topic][]int{}}
	for _, t := range topics {
		for _, f := range t.Facts {
			r := feature{actor: c.Present(f.Actor), holders: c.Present(f.Holders), rows: l.players, cell: l.cells, pair: l.pairs}
			at := slices.IndexFunc(l.features, func(s feature) bool { return s.actor == r.actor && s.holders == r.holders })
			if f.Actor != features.Anyone && r.actor == 0 || c.Count(r.holders) < f.Least {
				at = -1
			} else if at < 0 {
				if f.Actor == features.Anyone {
					r.rows = 1
				}
				masks := features.Binomial[l.players][c.Count(r.holders)]
				if masks > (maxCells-l.cells)/r.rows {
					return nil
				}
				at = len(l.features)
				l.features = append(l.features, r)
				l.cells += r.rows * masks
				l.pairs += r.rows * l.players
			}
			l.of[t] = append(l.of[t], at)
		}
	}
	for i := range l.features {
		l.features[i].masks = slices.Collect(features.Subsets(features.Everyone(l.players), c.Count(l.features[i].holders)))
	}
	return l
}

// appendCells appends the cells of r that count in world d.
func (r *feature) appendCells(cells []int32, d *features.Deal) []int32 {
	at := r.cell + features.Rank(d.Seats(r.holders))
	if r.actor == features.Anyone {
		return append(cells, int32(at))
	}
	for s := d.Seats(r.actor); s != 0; s &= s - 1 {
		cells = append(cells, int32(at+s.First()*len(r.masks)))
	}
	return cells
}

// row returns the part of cells, and of pairs, that belongs to one actor.
func (l *layout) row(r *feature, actor int, cells, pairs []float64) (byMask, bySeat []float64) {
	if r.actor == features.Anyone {
		actor = 0
	}
	return cells[r.cell+actor*len(r.masks):][:len(r.masks)], pairs[r.pair+actor*l.players:][:l.players]
}

// addEvents adds to cells the weight of every fact about the events. Facts about a single seat, which
// are most, are summed in pairs, by actor and seat, and spread over the cells once.
func (l *layout) addEvents(cells, pairs []float64, events []features.Observation, weights []float64) {
	clear(pairs)
	for i := range events {
		e := &events[i]
		w, _ := e.Weigh(weights)
		for j, at := range l.of[e.Topic] {
			f := &e.Topic.Facts[j]
			group := e.Groups[f.Among]
			if at < 0 || group.Len() < f.Least {
				continue
			}
			r := &l.features[at]
			byMask, bySeat := l.row(r, e.Actor, cells, pairs)
			if group.Len() == 1 {
				bySeat[group.First()] += w[j]
				continue
			}
			added := [2]float64{w[j], 0}
			for m, mask := range r.masks {
				byMask[m] += added[fewerThan(mask&group, f.Least)]
			}
		}
	}
	for i := range l.features {
		r := &l.features[i]
		for actor := range r.rows {
			byMask, bySeat := l.row(r, actor, cells, pairs)
			for m, mask := range r.masks {
				for ; mask != 0; mask &= mask - 1 {
					byMask[m] += bySeat[mask.First()]
				}
			}
		}
	}
}

// fewerThan is 1 if s has fewer than n seats, and else 0. A branch here would be mispredicted.
func fewerThan(s solver.Seats, n int) uint64 { return uint64(s.Len()-n) >> 63 }

// gradient is addEvents in reverse: given the loss's derivative in each cell, it adds that in each weight to grad.
func (l *layout) gradient(cells, pairs []float64, events []features.Observation, weights, grad []float64) {
	clear(pairs)
	for i := range l.features {
		r := &l.features[i]
		for actor := range r.rows {
			byMask, bySeat := l.row(r, actor, cells, pairs)
			for m, mask := range r.masks {
				for ; mask != 0; mask &= mask - 1 {
					bySeat[mask.First()] += byMask[m]
				}
			}
		}
	}
	holds := [2]float64{1, 0}
	for i := range events {
		e := &events[i]
		var partials [features.MaxFacts]float64
		for j, at := range l.of[e.Topic] {
			f := &e.Topic.Facts[j]
			group := e.Groups[f.Among]
			if at < 0 || group.Len() < f.Least {
				continue
			}
			r := &l.features[at]
			byMask, bySeat := l.row(r, e.Actor, cells, pairs)
			if group.Len() == 1 {
				partials[j] = bySeat[group.First()]
				continue
			}
			partial := 0.0
			for m, mask := range r.masks {
				partial += holds[fewerThan(mask&group, f.Least)] * byMask[m]
			}
			partials[j] = partial
		}
		e.Gradient(&partials, weights, grad)
	}
}
