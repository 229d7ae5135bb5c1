// Package stats says how sure a result is: bootstrap intervals, paired tests and Holm's correction.
//
// Its unit is the game. Rounds and seats of one game are not independent, so average them first and
// pass one number a game.
package stats

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// An Estimate is a value with its confidence interval. What can't be computed is NaN: everything for
// no games, and the interval for one game or for a value that is not finite.
type Estimate struct {
	Value     float64
	Low, High float64
	N         int // games
}

// A Bootstrap draws percentile intervals by resampling games. The zero value is ready to use.
type Bootstrap struct {
	Seed      uint64
	Resamples int     // 1,000 unless positive
	Level     float64 // 0.95 unless between 0 and 1
}

// Mean returns the mean of one value a game, with the zero Bootstrap's 95% interval.
func Mean(values []float64) Estimate { return Bootstrap{}.Mean(values) }

// Mean returns the mean of one value a game, with its interval. The order of the values doesn't matter.
func (b Bootstrap) Mean(values []float64) Estimate {
	values = slices.Clone(values)
	slices.Sort(values)
	n := len(values)
	rand.New(rand.NewPCG(b.Seed, 1)).Shuffle(n, func(i, j int) { values[i], values[j] = values[j], values[i] })

	// A resample is a count for each game, and so is any rotation of those counts. Among thousands of
	// shuffled games, rotations are all but uncorrelated, and cost a dot product in place of n draws.
	counts := make([]float64, 2*n)
	rotations := min(1+n/100, 50)
	left := 0
	return b.estimate(stat.Mean(values, nil), n, func(random *rand.Rand) float64 {
		if left == 0 {
			clear(counts)
			for range n {
				counts[random.IntN(n)]++
			}
			copy(counts[n:], counts[:n])
			left = rotations
		}
		left--
		return floats.Dot(values, counts[random.IntN(n):][:n]) / float64(n)
	})
}

// Ratio returns the sum of hits over the sum of tries, which each hold one number a game, with the
// zero Bootstrap's 95% interval.
func Ratio(hits, tries []float64) Estimate {
	return Bootstrap{}.Of(len(tries), func(games []int) float64 {
		var hit, tried float64
		for _, g := range games {
			hit, tried = hit+hits[g], tried+tries[g]
		}
		return hit / tried
	})
}

// Of returns any statistic of n games with its interval. The statistic is given the indices of the
// games to use, with repeats, in a slice that it must not keep.
func (b Bootstrap) Of(n int, statistic func(games []int) float64) Estimate {
	if n <= 0 {
		return b.estimate(math.NaN(), 0, nil)
	}
	games := make([]int, n)
	for i := range games {
		games[i] = i
	}
	return b.estimate(statistic(games), n, func(random *rand.Rand) float64 {
		for i := range games {
			games[i] = random.IntN(n)
		}
		return statistic(games)
	})
}

func (b Bootstrap) estimate(value float64, n int, resample func(*rand.Rand) float64) Estimate {
	e := Estimate{Value: value, Low: math.NaN(), High: math.NaN(), N: n}
	if n < 2 || math.IsNaN(value) || math.IsInf(value, 0) {
		return e
	}
	random := rand.New(rand.NewPCG(b.Seed, 0))
	draws := make([]float64, cmp.Or(max(b.Resamples, 0), 1000))
	for i := range draws {
		draws[i] = resample(random)
	}
	slices.Sort(draws)
	tail := 0.025
	if b.Level > 0 && b.Level < 1 {
		tail = (1 - b.Level) / 2
	}
	e.Low = stat.Quantile(tail, stat.LinInterp, draws, nil)
	e.High = stat.Quantile(1-tail, stat.LinInterp, draws, nil)
	return e
}
