// Package calibration measures whether a method's probabilities mean what they say: of all that it
// calls 70% likely, about 70% should be true.
//
// A forecast is the probability that a belief gives to one seat having one role. Forecasts are
// sorted into ten bins of equal width. Every game weighs the same, as in all other metrics.
package calibration

import (
	"context"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
)

const numBins = 10

// A Result is the calibration of one variant.
type Result struct {
	analysis.Variant
	LogLoss, Brier stats.Estimate
	// All is of every forecast. Most of those are small and easy, so Top is of the likeliest role of
	// each seat alone, with tied roles sharing its weight.
	All, Top Reliability
}

// A Reliability is the data of a reliability diagram.
type Reliability struct {
	// Bins holds those that are not empty, in rising order.
	Bins []Bin
	// ECE is the expected calibration error: the mean over bins, by weight, of the distance between
	// forecast and frequency. Noise adds to it, so with few games it and its interval lie too high.
	ECE stats.Estimate
}

// A Bin is the forecasts within a tenth of the scale.
type Bin struct {
	// Weight is its share of all forecasts, and Forecast their mean.
	Weight, Forecast float64
	// Frequency is how often they came true. Its N counts the games that have any.
	Frequency stats.Estimate
}

// Measure scores methods as [analysis.Evaluate] does, and returns a result for each variant that is
// not left out. The views that o asks for are pooled, but for those in which some variant is left out.
func Measure(ctx context.Context, games []*datasets.Game, o analysis.Options, methods ...analysis.Method) ([]Result, error) {
	results, err := measure(ctx, games, o, methods, []string{analysis.All})
	return results[analysis.All], err
}

// ByView is [Measure] for each of o.Views apart.
func ByView(ctx context.Context, games []*datasets.Game, o analysis.Options, methods ...analysis.Method) (map[string][]Result, error) {
	return measure(ctx, games, o, methods, o.Views)
}

// totals sums up one variant's beliefs about one game.
type totals struct {
	beliefs        float64
	logLoss, brier float64
	all, top       histogram
}

type histogram [numBins]struct{ weight, forecast, hits float64 }

func (h *histogram) add(forecast, weight float64, hit bool) {
	// Rounding must not decide on which side of an edge a forecast such as 2/5 falls.
	bin := &h[max(0, min(int(forecast*numBins+1e-9), numBins-1))]
	bin.weight += weight
	bin.forecast += weight * forecast
	if hit {
		bin.hits += weight
	}
}

func (t *totals) add(b analysis.Observation) {
	t.beliefs++
	t.logLoss += b.LogLoss
	t.brier += b.Brier
	for seat, forecasts := range b.Marginals {
		truth, seats := b.Game.Board.Role(b.Game.Truth[seat]), len(b.Marginals)
		top, ties := slices.Max(forecasts)*(1-1e-9), 0.0
		for _, p := range forecasts {
			if p >= top {
				ties++
			}
		}
		for role, p := range forecasts {
			t.all.add(p, 1/float64(seats*len(forecasts)), role == truth)
			if p >= top {
				t.top.add(p, 1/(float64(seats)*ties), role == truth)
			}
		}
	}
}

func (t *totals) merge(other *totals) {
	t.beliefs += other.beliefs
	t.logLoss += other.logLoss
	t.brier += other.brier
	t.all.merge(&other.all)
	t.top.merge(&other.top)
}

func (h *histogram) merge(other *histogram) {
	for i, bin := range other {
		h[i].weight += bin.weight
		h[i].forecast += bin.forecast
		h[i].hits += bin.hits
	}
}

func summarise(v analysis.Variant, games []*totals) Result {
	var logLoss, brier []float64
	var all, top []histogram
	for _, t := range games {
		logLoss = append(logLoss, t.logLoss/t.beliefs)
		brier = append(brier, t.brier/t.beliefs)
		all = append(all, t.all.over(t.beliefs))
		top = append(top, t.top.over(t.beliefs))
	}
	return Result{v, stats.Mean(logLoss), stats.Mean(brier), reliability(all), reliability(top)}
}

func (h histogram) over(count float64) histogram {
	for i := range h {
		h[i].weight /= count
		h[i].forecast /= count
		h[i].hits /= count
	}
	return h
}

func reliability(games []histogram) (r Reliability) {
	r.ECE = stats.Bootstrap{}.Of(len(games), func(chosen []int) (ece float64) {
		var gaps [numBins]float64
		for _, g := range chosen {
			for i := range gaps {
				gaps[i] += games[g][i].forecast - games[g][i].hits
			}
		}
		for _, gap := range gaps {
			ece += math.Abs(gap)
		}
		return ece / float64(len(chosen))
	})
	for i := range numBins {
		var weights, hits []float64
		var bin Bin
		for _, h := range games {
			if h[i].weight > 0 {
				weights = append(weights, h[i].weight)
				hits = append(hits, h[i].hits)
				bin.Weight += h[i].weight
				bin.Forecast += h[i].forecast
			}
		}
		if len(weights) > 0 {
			r.Bins = append(r.Bins, Bin{bin.Weight / float64(len(games)), bin.Forecast / bin.Weight, stats.Ratio(hits, weights)})
		}
	}
	return r
}
