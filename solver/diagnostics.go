package solver

import (
	"fmt"
	"math"
	"slices"
)

// Chains have converged when R-hat and the effective sample size are within these.
const (
	maxRHat = 1.01
	minESS  = 400
)

// Diagnostics say how far to trust a sampled [Posterior]. RHat, ESS and StdErr are each the worst
// over every seat's chance of every role, and of being evil.
type Diagnostics struct {
	// Chains ran apart, on ladders of up to Rungs temperatures, and gave Draws draws after warm-up.
	Chains, Rungs, Draws int
	// RHat is the split R-hat: near 1 when the halves of all chains agree, and
	// +Inf when each stays in a place of its own.
	RHat float64
	// ESS is the effective sample size: as many independent draws would be as precise. It leaves out
	// chances within 0.01 of 0 or 1.
	ESS float64
	// StdErr is the standard error, by batch means, and StdErrs that of each of the marginals.
	StdErr  float64
	StdErrs [][]float64

	lost int // chains that found no feasible world, and started from another's
}

// Warning says why the sample is not to be trusted. It is empty if the chains converged, or d is nil.
func (d *Diagnostics) Warning() string {
	switch {
	case d == nil:
		return ""
	case d.RHat > maxRHat:
		return fmt.Sprintf("the chains disagree (R-hat %.3f, over %v), so the marginals may be far off", d.RHat, maxRHat)
	case d.ESS < minESS:
		return fmt.Sprintf("the chains mix slowly (effective sample size %.0f, under %d), so the marginals are rough", d.ESS, minESS)
	case d.lost > 0:
		return fmt.Sprintf("%d of %d chains found no feasible world by themselves, so some worlds may have been missed", d.lost, d.Chains)
	}
	return ""
}

// A trace is cut into ten equal parts. The first two are warm-up, however long it grows, and the
// others are its batches.
const (
	parts   = 10
	warmUp  = 2
	batches = parts - warmUp
)

// diagnose compares traces of equal length.
func diagnose(traces []*trace) *Diagnostics {
	t := &traces[0].target
	seats, per := len(t.board.Players), traces[0].blocks()/parts
	d := &Diagnostics{Chains: len(traces), Draws: len(traces) * batches * per * blockDraws, RHat: 1}
	d.ESS = float64(d.Draws)
	for _, tr := range traces {
		d.Rungs = max(d.Rungs, len(tr.ladder))
	}
	means, evil := make([]float64, len(traces)*batches), make([]float64, len(traces)*batches)
	for seat := range seats {
		errs := make([]float64, len(t.board.Roles))
		d.StdErrs = append(d.StdErrs, errs)
		clear(evil)
		for c, cl := range t.classes {
			for i := range means {
				counts, from := traces[i/batches].counts, (warmUp+i%batches)*per
				means[i] = (counts[from+per][c*seats+seat] - counts[from][c*seats+seat]) / float64(per*blockDraws)
				if cl.evil {
					evil[i] += means[i]
				}
			}
			stdErr := d.judge(means)
			for r := range cl.roles.All() {
				errs[r] = stdErr * t.share[r]
			}
		}
		d.StdErr = max(d.StdErr, slices.Max(errs), d.judge(evil))
	}
	return d
}

// judge takes one chance's mean in each batch of each chain, counts it towards RHat and ESS, and
// returns its standard error.
func (d *Diagnostics) judge(means []float64) float64 {
	p, variance := meanVariance(means)
	if variance < 1e-24 { // all alike, but for rounding
		return 0
	}
	halves, within := pool(means, batches/2), 0.0
	for _, h := range halves {
		within += max(0, h*(1-h)) / float64(len(halves)) // the variance of draws that are 0 or 1
	}
	_, between := meanVariance(halves)
	rHat, squared := math.Sqrt(1+between/within), variance/float64(len(means))
	if rHat > maxRHat { // Batches of one chain are then no independent evidence.
		_, apart := meanVariance(pool(means, batches))
		squared = max(squared, apart/float64(d.Chains))
	}
	d.RHat = max(d.RHat, rHat)
	if p > 0.01 && p < 0.99 {
		d.ESS = min(d.ESS, p*(1-p)/squared)
	}
	return math.Sqrt(squared)
}

// pool returns the mean of each run of n values.
func pool(values []float64, n int) []float64 {
	var means []float64
	for run := range slices.Chunk(values, n) {
		mean, _ := meanVariance(run)
		means = append(means, mean)
	}
	return means
}

func meanVariance(values []float64) (mean, variance float64) {
	for _, v := range values {
		mean += v
	}
	mean /= float64(len(values))
	for _, v := range values {
		variance += float64((v - mean) * (v - mean))
	}
	return mean, variance / float64(len(values)-1)
}
