package grid

import (
	"slices"

	"csp4sdg/analysis/stats"
)

// maxBatches bounds a fold's memory, and the cost of its intervals.
const maxBatches = 256

// A Fold sums one view's scores over games, in batches: game i goes to batch i mod 256. With games
// in random order the batches are independent, so resampling them is a bootstrap over games.
// The zero Fold is empty.
type Fold struct {
	sums  [maxBatches][]Scores // by batch, then point
	games [maxBatches]int
}

// Add counts the scores, by point, of game i.
func (f *Fold) Add(i int, scores []Scores) {
	i %= maxBatches
	f.games[i]++
	if f.sums[i] == nil {
		f.sums[i] = slices.Clone(scores)
		return
	}
	for point, s := range scores {
		for metric, x := range s {
			f.sums[i][point][metric] += x
		}
	}
}

// Mean returns the mean of a metric at a point, and the number of games.
func (f *Fold) Mean(point, metric int) (float64, int) {
	sum, games := 0.0, 0
	for i := range maxBatches {
		if f.games[i] > 0 {
			sum, games = sum+f.sums[i][point][metric], games+f.games[i]
		}
	}
	return sum / float64(games), games
}

// Estimate returns the mean of a metric at a point over all games, with its interval.
func (f *Fold) Estimate(point, metric int) stats.Estimate {
	mean, games := f.Mean(point, metric)
	var batches []float64
	for i, n := range f.games {
		if n > 0 {
			batches = append(batches, f.sums[i][point][metric]-float64(float64(n)*mean))
		}
	}
	// Centred first, or batches of unequal size would seem to differ.
	for i, excess := range batches {
		batches[i] = mean + excess*float64(len(batches))/float64(games)
	}
	e := stats.Mean(batches)
	e.Value, e.N = mean, games
	return e
}
