package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Test is the outcome of a two-sided test on paired games.
type Test struct {
	Statistic float64
	P         float64
	Effect    float64 // positive when the first of the pair is larger
}

// A Comparison sets one method against another on the same games.
type Comparison struct {
	Difference Estimate // the mean of x - y

	// T is Student's paired t-test, with Cohen's d_z as its effect. It is NaN for fewer than two games,
	// and if all differ by the same amount, since they then give no estimate of the spread.
	T Test

	// Wilcoxon is the signed-rank test. Its statistic is the smaller rank sum and its effect the
	// rank-biserial correlation, from -1 to 1. Level games are dropped and equal differences share their
	// mean rank. P is exact, ties or not, for up to 50 games that differ; for more it is the normal
	// approximation, corrected for ties but not for continuity.
	Wilcoxon Test
}

// Compare tests x against y, where x[i] and y[i] are two methods' scores in game i, with the zero Bootstrap.
func Compare(x, y []float64) (Comparison, error) { return Bootstrap{}.Compare(x, y) }

// Compare tests x against y, where x[i] and y[i] are two methods' scores in game i. Methods that never
// differ have p = 1, and with fewer than two games p is NaN. Differences are equal when they are within 1e-12 of
// the largest score, so that rounding errors neither make a difference nor break a tie.
func (b Bootstrap) Compare(x, y []float64) (Comparison, error) {
	if len(x) != len(y) {
		return Comparison{}, fmt.Errorf("a paired test needs the same games on both sides, not %d and %d", len(x), len(y))
	}
	tolerance := 0.0
	for i := range x {
		if d := x[i] - y[i]; math.IsNaN(d) || math.IsInf(d, 0) {
			return Comparison{}, fmt.Errorf("a paired test needs finite scores, and pair %d is %v and %v", i+1, x[i], y[i])
		}
		tolerance = max(tolerance, 1e-12*math.Abs(x[i]), 1e-12*math.Abs(y[i]))
	}
	differences := floats.SubTo(make([]float64, len(x)), x, y)
	for i, d := range differences {
		if math.Abs(d) <= tolerance {
			differences[i] = 0
		}
	}
	return Comparison{b.Mean(differences), pairedT(differences, tolerance), wilcoxon(differences, tolerance)}, nil
}

func untestable() Test { return Test{math.NaN(), math.NaN(), math.NaN()} }

func pairedT(differences []float64, tolerance float64) Test {
	n := float64(len(differences))
	if n < 2 {
		return untestable()
	}
	mean, sd := stat.MeanStdDev(differences, nil)
	switch {
	case math.Abs(mean) <= tolerance:
		return Test{P: 1}
	case sd <= tolerance:
		return untestable()
	}
	t := mean / sd * math.Sqrt(n)
	return Test{Statistic: t, P: 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-math.Abs(t)), Effect: mean / sd}
}

// exactUpTo is where SciPy too changes to the normal approximation.
const exactUpTo = 50

func wilcoxon(differences []float64, tolerance float64) Test {
	if len(differences) < 2 {
		return untestable()
	}
	d := slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
	if len(d) == 0 {
		return Test{P: 1}
	}
	slices.SortFunc(d, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })

	ranks := make([]float64, 0, len(d))
	var above float64
	for first, end := 0, 0; first < len(d); first = end {
		for end < len(d) && math.Abs(d[end])-math.Abs(d[first]) <= tolerance {
			end++
		}
		rank := float64(first+1+end) / 2
		for _, tied := range d[first:end] {
			ranks = append(ranks, rank)
			if tied > 0 {
				above += rank
			}
		}
	}
	total := floats.Sum(ranks)
	test := Test{Statistic: min(above, total-above), Effect: (2*above - total) / total}
	if len(d) <= exactUpTo {
		test.P = min(1, 2*chanceOfAtMost(test.Statistic, ranks))
	} else {
		// Each rank counts with probability 1/2, so this variance allows for ties as it stands.
		test.P = 2 * distuv.Normal{Mu: total / 2, Sigma: floats.Norm(ranks, 2) / 2}.CDF(test.Statistic)
	}
	return test
}

// chanceOfAtMost is the chance that the ranks chosen by coin flips add up to no more than limit.
// It counts in halves, which makes mean ranks whole.
func chanceOfAtMost(limit float64, ranks []float64) float64 {
	ways := make([]float64, int(2*limit)+1)
	ways[0] = 1
	for _, rank := range ranks {
		step := int(2 * rank)
		for sum := len(ways) - 1; sum >= step; sum-- {
			ways[sum] += ways[sum-step]
		}
	}
	return math.Ldexp(floats.Sum(ways), -len(ranks))
}

// Holm adjusts a family of p-values for their number by Holm's step-down method, keeping their order.
// A NaN, for a test that could not be made, stays NaN and does not count.
func Holm(p []float64) []float64 {
	var order []int
	for i := range p {
		if !math.IsNaN(p[i]) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, floor := slices.Clone(p), 0.0
	for k, i := range order {
		floor = max(floor, min(1, float64(len(order)-k)*p[i]))
		adjusted[i] = floor
	}
	return adjusted
}
