package solver

import (
	"context"
	"slices"
)

const (
	scanDraws  = 4    // draws for each scan: sweeps of the last rung alone are cheap
	blockDraws = 256  // draws between two snapshots of a trace
	maxKept    = 8192 // whole draws that a trace keeps, evenly spaced
)

// A trace is a chain with the record of its draws.
type trace struct {
	*chain
	// counts[b] says, by class and then seat, how often the seat held the class before block b.
	counts [][]float64
	kept   []draw // every stride-th
	stride int
	atlas  atlas
	best   peak
}

// A draw is a state of the last rung.
type draw struct {
	key          uint64
	sets         []Seats
	loss, failed loss
}

func (t *trace) blocks() int { return len(t.counts) - 1 }

// extend draws until the trace has the given number of blocks.
func (t *trace) extend(ctx context.Context, blocks int) {
	if t.counts == nil {
		t.counts, t.stride = [][]float64{make([]float64, len(t.classes)*len(t.board.Players))}, 1
	}
	for b := t.blocks(); b < blocks && ctx.Err() == nil; b++ {
		if b > 0 && b&(b-1) == 0 { // ever more seldom, so that the chain settles
			t.atlas.chart(&t.target, t.kept)
		}
		counts := slices.Clone(t.counts[b])
		for n := b * blockDraws; n < (b+1)*blockDraws; n++ {
			s := t.next(n)
			t.count(counts, s)
			t.best.see(&t.target, s, t.failed)
			if n%t.stride == 0 {
				t.kept = append(t.kept, draw{s.key(), slices.Clone(s.sets), s.loss, t.failed})
			}
		}
		t.counts = append(t.counts, counts)
		if len(t.kept) == maxKept {
			for i := range maxKept / 2 {
				t.kept[i] = t.kept[2*i]
			}
			t.kept, t.stride = t.kept[:maxKept/2], 2*t.stride
		}
	}
}

// next makes draw n.
func (t *trace) next(n int) *state {
	if n%scanDraws == 0 {
		t.scan()
	} else {
		t.sweep(t.ladder[len(t.ladder)-1], t.unmet != nil)
	}
	s := t.cold()
	if t.atlas.known[s.key()] {
		to := t.atlas.pick(t.rng.Float64())
		s.set(to.sets, to.loss)
		t.failed = to.failed
	}
	return s
}

// count adds s to counts, which are by class and then seat.
func (t *target) count(counts []float64, s *state) {
	seats := len(t.board.Players)
	for _, seat := range t.seats {
		counts[int(s.class[seat])*seats+int(seat)]++
	}
}
