package mcmc

import (
	"context"
	"slices"

	"csp4sdg/solver/internal/deals"
)

const (
	scanDraws   = 4    // draws for each scan: sweeps of the cold replica alone are cheap
	blockDraws  = 256  // draws between two snapshots of a trace
	maxKept     = 8192 // whole draws that a trace keeps, evenly spaced
	maxTempered = 512  // states of the other replicas that it keeps
)

// A trace is a chain with the record of its draws.
type trace struct {
	*chain
	// sums[b] says, by class and then seat, how often the seat held the class before block b.
	sums     [][]float64
	kept     []draw // every stride-th
	stride   int
	tempered [][]deals.Set // feasible states of the other replicas
	gibbs    gibbs
	guide    *guide // nil at first, and unless the target is smooth
	best     mode
	// missed says that a far better world than any drawn lies where the chain never went.
	missed bool
}

// A draw is a state of the cold replica.
type draw struct {
	key  uint64
	sets []deals.Set
	score
	unmet cost
}

func (t *trace) blocks() int { return len(t.sums) - 1 }

// extend draws until the trace has the given number of blocks.
func (t *trace) extend(ctx context.Context, blocks int) {
	if t.sums == nil {
		t.sums, t.stride = [][]float64{t.newSums()}, 1
	}
	for b := t.blocks(); b < blocks && ctx.Err() == nil; b++ {
		if b > 0 && b&(b-1) == 0 { // ever more seldom, so that the chain settles
			t.gibbs.reset(t.target, t.kept)
			if t.smooth {
				t.guide = newGuide(t.target, t.sums[b], b*blockDraws)
			}
		}
		sums := slices.Clone(t.sums[b])
		for n := b * blockDraws; n < (b+1)*blockDraws; n++ {
			s := t.next(n)
			s.deal.AddTo(sums, 1)
			t.best.see(t.target, s, t.unmet)
			if n%t.stride == 0 {
				t.kept = append(t.kept, draw{s.key(), slices.Clone(s.sets), s.score, t.unmet})
			}
			if n%32 == 0 && len(t.tempered) < maxTempered {
				t.keepTempered()
			}
		}
		t.sums = append(t.sums, sums)
		if len(t.kept) == maxKept {
			for i := range maxKept / 2 {
				t.kept[i] = t.kept[2*i]
			}
			t.kept, t.stride = t.kept[:maxKept/2], 2*t.stride
		}
	}
}

func (t *trace) keepTempered() {
	for _, r := range t.replicas[:len(t.replicas)-1] {
		if r.cost < hardCost || r.zero {
			t.tempered = append(t.tempered, slices.Clone(r.sets))
		}
	}
}

// next makes draw n.
func (t *trace) next(n int) *state {
	switch {
	case n%scanDraws == 0:
		t.scan()
	case t.guide != nil:
		t.guidedSweep(t.guide)
	default:
		t.sweep(t.cold(), true)
	}
	s := t.cold().state
	if t.gibbs.known[s.key()] {
		to := t.gibbs.quantile(t.rng.Float64())
		s.set(to.sets, to.score)
		t.unmet = to.unmet
	}
	return s
}
