package mcmc

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
)

// The reasons why the chains cannot start.
var (
	ErrInfeasible = errors.New("no world is feasible")
	ErrNoStart    = errors.New("the sampler found no feasible world: the hard constraints conflict, or leave very few")
	ErrNoScore    = errors.New("the factors give a score of 0 to every feasible world that the sampler found")
)

// Options say how to sample. Results depend on them and the target alone.
type Options struct {
	// Seed and Stream, which is below 2^32, choose the random numbers.
	Seed, Stream uint64
	Chains       int
	// Tolerance is the standard error at which to stop.
	Tolerance float64
	// Moves is about how many moves all chains together may try. Chains that have not converged by
	// then get four times as many.
	Moves int
}

// A Run is the chains of one target.
type Run struct {
	Options
	traces   []*trace
	borrowed int // chains that found no feasible world, and started from another's
}

// Start gives every chain its replicas, by ever slower annealing.
func Start(ctx context.Context, target Target, o Options) (*Run, error) {
	t := compile(target)
	if t == nil {
		return nil, ErrInfeasible
	}
	r := &Run{Options: o}
	for i := range o.Chains {
		r.traces = append(r.traces, &trace{chain: newChain(t, o.Seed, o.Stream<<32|uint64(i))})
	}
	// A short run looks about as hard for a start as a default one, or it might fail where that has succeeded.
	const fewest, enough = 512, 32768
	most, started := min(max(enough, o.Moves/o.Chains/max(1, len(t.seats))/4), 1<<20), -1
	for sweeps := fewest; sweeps <= most; sweeps *= 4 {
		err := r.each(ctx, func(_ int, t *trace) {
			if t.replicas == nil {
				t.build(sweeps)
			}
		})
		if err != nil {
			return nil, err
		}
		started = slices.IndexFunc(r.traces, func(t *trace) bool { return t.replicas != nil })
		if started < 0 && sweeps == fewest && !deals.Feasible(t.Target.Deck, t.Domains, t.Hard) {
			return nil, ErrInfeasible
		}
	}
	if started < 0 && r.traces[0].factor.sawZero() {
		return nil, ErrNoScore
	} else if started < 0 {
		return nil, ErrNoStart
	}
	for _, t := range r.traces {
		if t.replicas == nil {
			r.borrowed++
			for _, from := range r.traces[started].replicas {
				t.replicas = append(t.replicas, replica{from.beta, from.clone()})
			}
		}
	}
	return r, nil
}

// each calls f on all traces at once. A slip in a user's constraint goes on as a panic in the caller's goroutine.
func (r *Run) each(ctx context.Context, f func(int, *trace)) error {
	var wg sync.WaitGroup
	slips := make([]error, len(r.traces))
	for i, t := range r.traces {
		wg.Go(func() {
			defer slip.Catch(&slips[i], nil)
			f(i, t)
		})
	}
	wg.Wait()
	if err := cmp.Or(slips...); err != nil {
		panic(err)
	}
	for _, t := range r.traces {
		if t.factor != nil && t.factor.err != nil {
			return t.factor.err
		}
	}
	return ctx.Err()
}

// scans returns how many scans of every chain the given number of moves pays for.
func (r *Run) scans(moves float64) int {
	cost := 0.0
	for _, t := range r.traces {
		hot := float64(len(t.replicas) - 1)
		if t.smooth {
			hot /= softEvery
		}
		cost += float64((hot + scanDraws) * float64(max(1, len(t.seats))))
	}
	return int(min(moves/cost, 1<<40))
}

// A Sample is the pooled draws of a run. Its sums are by class and then seat.
type Sample struct {
	Diagnostics
	// Sums counts how often the seat held the class, in all Draws draws.
	Sums []float64
	// BestSums counts the same in BestVisits visits to the best worlds found, of which First is one.
	BestSums   []float64
	BestVisits float64
	First      []int
	// Deals starts with some thousands of the draws, evenly spaced, of which the distinct deal i was
	// drawn Counts[i] times. The rest of it is feasible deals from all temperatures.
	Deals  *deals.List
	Counts []float64
	// Order holds the index in Deals of each of those draws, chain after chain.
	Order []int32
}

// Sample draws from the posterior in which the target's hypotheses have the given weights, whose
// sum must be finite. It may be called once.
func (r *Run) Sample(ctx context.Context, weights []float64) (*Sample, error) {
	t := r.traces[0].target
	t.weigh(weights)
	for _, tr := range r.traces {
		tr.countHypotheses()
	}
	d, err := r.draw(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.each(ctx, func(_ int, t *trace) { t.searchMode(ctx) }); err != nil {
		return nil, err
	}
	d.Caveat = r.caveat()
	return r.pool(d), nil
}

// draw lengthens the traces until they are precise enough, or out of moves.
func (r *Run) draw(ctx context.Context) (Diagnostics, error) {
	budget := max(1, r.scans(float64(r.Moves))*scanDraws/(parts*blockDraws))
	for per := min(3, budget); ; {
		if err := r.each(ctx, func(_ int, t *trace) { t.extend(ctx, per*parts) }); err != nil {
			return Diagnostics{}, err
		}
		d, limit := diagnose(r.traces), budget
		converged := Warning(d.RHat, d.ESS) == ""
		if !converged {
			limit *= 4
		}
		if converged && d.StdErr <= r.Tolerance || per >= limit {
			return d, nil
		}
		per = min(per+1+per/4, limit)
	}
}

func (r *Run) pool(d Diagnostics) *Sample {
	t := r.traces[0].target
	k := len(t.Classes)
	s := &Sample{Diagnostics: d, Sums: t.newSums(), Deals: &deals.List{Partition: t.Partition}}
	index := map[uint64]int32{}
	var best mode
	for _, tr := range r.traces {
		from := tr.blocks() / parts * warmUp
		for i := range s.Sums {
			s.Sums[i] += tr.sums[tr.blocks()][i] - tr.sums[from][i]
		}
		best.merge(t, &tr.best)
		for _, d := range tr.kept[from*blockDraws/tr.stride:] {
			i, known := index[d.key]
			if !known {
				i, index[d.key] = int32(len(s.Counts)), int32(len(s.Counts))
				s.Deals.Add(d.sets[:k], nil)
				s.Counts = append(s.Counts, 0)
			}
			s.Counts[i]++
			s.Order = append(s.Order, i)
		}
	}
	for _, tr := range r.traces {
		for _, sets := range tr.tempered {
			s.Deals.Add(sets[:k], nil)
		}
	}
	s.BestSums = best.sums
	s.BestVisits = best.visits
	s.First = best.first
	return s
}
