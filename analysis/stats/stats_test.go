package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"
)

// sawtooth is i*step mod modulus - shift for i = 1..n. A small modulus gives ties, and a whole shift zeros.
func sawtooth(n, step, modulus int, shift float64) []float64 {
	d := make([]float64, n)
	for i := range d {
		d[i] = float64((i+1)*step%modulus) - shift
	}
	return d
}

func compare(t *testing.T, x, y []float64) Comparison {
	t.Helper()
	c, err := Compare(x, y)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The expected values are from scipy.stats.wilcoxon (exact, or by all permutations where there are
// ties, up to 50 pairs; asymptotic beyond) and scipy.stats.ttest_rel.
func TestAgreesWithSciPy(t *testing.T) {
	for _, want := range []struct {
		n, step, modulus   int
		shift, w, pW, t, p float64
	}{
		{19, 37, 101, 30.25, 36.0, 0.0159721374512, 3.0531477967, 0.00684528054361},
		{50, 37, 101, 40.25, 408.0, 0.0261669681712, 2.52445585078, 0.0148766864507},
		{12, 5, 7, 2, 11.0, 0.0595703125, 2.29210194871, 0.0426198769403},
		{200, 5, 7, 2.5, 7310.0, 0.000741548299978, 3.6303183148, 0.000359969771916},
		{300, 3, 11, 4, 11908.0, 1.74894490619e-07, 5.53110071832, 6.94905033771e-08},
		{19, 1, 100, 0, 0.0, 3.81469726562e-06, 7.74596669241, 3.86846685865e-07},
		{2000, 3, 11, 4, 528892.5, 1.01334523325e-40, 14.1576950163, 1.95373025494e-43},
	} {
		x, y := sawtooth(want.n, want.step, want.modulus, want.shift), make([]float64, want.n)
		c, swapped := compare(t, x, y), compare(t, y, x)
		near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }
		if c.Wilcoxon.Statistic != want.w || !near(c.Wilcoxon.P, want.pW) || !near(c.T.Statistic, want.t) || !near(c.T.P, want.p) ||
			!near(c.T.Effect, want.t/math.Sqrt(float64(want.n))) {
			t.Errorf("got %+v, want %+v", c, want)
		}
		if swapped.Wilcoxon.P != c.Wilcoxon.P || swapped.T.P != c.T.P || swapped.Wilcoxon.Effect != -c.Wilcoxon.Effect {
			t.Errorf("the other way round gives %+v, not %+v", swapped, c)
		}
	}
}

func TestRoundingDoesNotBreakTies(t *testing.T) {
	// Ranks 1, 3, 3, 3 with signs - + + -.
	got := compare(t, []float64{.5, .825, .375, .5}, []float64{.525, .775, .325, .55}).Wilcoxon
	if want := (Test{Statistic: 4, P: 1, Effect: 0.2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNoEvidenceGivesOne(t *testing.T) {
	tenth := 0.1
	for name, pair := range map[string][2][]float64{
		"15 wins, 40 zeros, 15 losses": {slices.Concat(slices.Repeat([]float64{1, -1}, 15), make([]float64, 40)), make([]float64, 70)},
		"all zeros":                    {make([]float64, 9), make([]float64, 9)},
		"rounding errors":              {slices.Repeat([]float64{tenth + 0.2}, 9), slices.Repeat([]float64{0.3}, 9)},
	} {
		if c := compare(t, pair[0], pair[1]); c.Wilcoxon.P != 1 || c.T.P != 1 || c.Difference.Value != 0 {
			t.Errorf("%s: %+v", name, c)
		}
	}
}

func TestEdgesOfCompare(t *testing.T) {
	if c := compare(t, nil, nil); !math.IsNaN(c.Wilcoxon.P) || !math.IsNaN(c.T.P) {
		t.Errorf("no games: %+v", c)
	}
	if c := compare(t, []float64{1}, []float64{0}); !math.IsNaN(c.Wilcoxon.P) || !math.IsNaN(c.T.P) {
		t.Errorf("one game: %+v", c)
	}
	if c := compare(t, []float64{0.1, 0.2}, []float64{0.2, 0.3}); !math.IsNaN(c.T.P) || !math.IsNaN(c.T.Effect) {
		t.Errorf("a constant difference: %+v", c)
	}
	for _, y := range [][]float64{nil, {math.NaN()}, {math.Inf(1)}} {
		if _, err := Compare([]float64{1}, y); err == nil {
			t.Errorf("%v was accepted", y)
		}
	}
}

func TestBootstrapAgreesWithSciPy(t *testing.T) {
	values := sawtooth(40, 37, 101, 0)
	for i := range values {
		values[i] *= values[i]
	}
	b := Bootstrap{Resamples: 20000}
	general := b.Of(len(values), meanOf(values))
	// scipy.stats.bootstrap, percentile method, 200,000 resamples.
	for _, e := range []Estimate{b.Mean(values), general} {
		if !scalar.EqualWithinAbs(e.Low, 2550, 30) || !scalar.EqualWithinAbs(e.High, 4422, 30) {
			t.Errorf("got %+v, want 2550 to 4422", e)
		}
	}
	first := Mean(values)
	slices.Reverse(values)
	if Mean(values) != first || (Bootstrap{Seed: 1}).Mean(values) == first {
		t.Error("the interval should depend on the seed, and not on the order of games")
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	random, values, covered := rand.New(rand.NewPCG(1, 2)), make([]float64, 51), 0
	for range 400 {
		for i := range values {
			values[i] = random.Float64()
		}
		if e := (Bootstrap{Level: 0.8, Resamples: 300}).Mean(values); e.Low < 0.5 && 0.5 < e.High {
			covered++
		}
	}
	if covered < 295 || covered > 345 {
		t.Errorf("%d of 400 intervals at 80%% cover the mean", covered)
	}
}

func TestNoIntervalWithoutGames(t *testing.T) {
	for _, values := range [][]float64{nil, {0.5}, {1, math.Inf(1)}} {
		if e := Mean(values); !math.IsNaN(e.Low) || !math.IsNaN(e.High) || math.IsNaN(e.Value) != (values == nil) {
			t.Errorf("%v: %+v", values, e)
		}
	}
}

func TestRotatedResamplesMatchTheStandardError(t *testing.T) {
	values := sawtooth(6000, 1, 5000, 0) // in order, which rotations would notice
	for i := range values {
		values[i] = math.Pow(values[i]/5000, 4)
	}
	mean, sd := stat.MeanStdDev(values, nil)
	reach := 1.96 * stat.StdErr(sd, float64(len(values)))
	e := Bootstrap{Resamples: 5000}.Mean(values)
	if math.Abs(e.Low-(mean-reach)) > 0.06*reach || math.Abs(e.High-(mean+reach)) > 0.06*reach {
		t.Errorf("got %+v, want %v ± %v", e, mean, reach)
	}
}

// BenchmarkMean sets Mean beside plain resampling, on as many games as AvalonLogs has.
func BenchmarkMean(b *testing.B) {
	values := sawtooth(12695, 37, 10007, 0)
	b.Run("rotated", func(b *testing.B) {
		for b.Loop() {
			Mean(values)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			Bootstrap{}.Of(len(values), meanOf(values))
		}
	})
}

func meanOf(values []float64) func([]int) float64 {
	return func(games []int) (sum float64) {
		for _, g := range games {
			sum += values[g]
		}
		return sum / float64(len(games))
	}
}
