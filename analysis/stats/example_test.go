package stats_test

import (
	"fmt"
	"log"
	"math"

	"csp4sdg/analysis/stats"
)

func ExampleCompare() {
	c, err := stats.Compare([]float64{.5, .6, .7, .4, .9, .8}, []float64{.4, .4, .4, .4, .5, .3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+.2f; Wilcoxon p = %.4f, t-test p = %.4f\n", c.Difference.Value, c.Wilcoxon.P, c.T.P)
	// Output: +0.25; Wilcoxon p = 0.0625, t-test p = 0.0221
}

func ExampleHolm() {
	fmt.Printf("%.3f\n", stats.Holm([]float64{0.04, 0.01, math.NaN(), 0.03, 0.6}))
	// Output: [0.090 0.040 NaN 0.090 0.600]
}

func ExamplePoissonBinomial() {
	fmt.Printf("%.2f\n", stats.PoissonBinomial([]float64{0.5, 0.2}))
	// Output: [0.40 0.50 0.10]
}
