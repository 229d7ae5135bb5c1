package ablations_test

import (
	"context"
	"fmt"
	"log"

	"csp4sdg/ablations"
	"csp4sdg/analysis"
	"csp4sdg/solver"
)

// A weight scheme of your own, set against the paper's manual weights.
func ExampleCompare() {
	fading := solver.Paper(solver.HypM)
	fading.Scheme = func(_ solver.Constraint, _ float64, age int) float64 { return 0.2 / float64(1+age) }
	p := ablations.Params{Corpora: []string{"simulated-avalon-nlu"}, Settings: []string{"hyp-m"}}
	report, err := ablations.Compare(context.Background(), "fading", p, analysis.CSP{Name: "fading", Configs: []solver.Config{fading}})
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range report.Table("fading").Rows {
		fmt.Println(line[0], line[3], line[4])
	}
	// Output:
	// simulated-avalon-nlu 20 hyp-m
	// simulated-avalon-nlu 20 fading
}
