package sensitivity

import (
	"math"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// One world meets the assertion and K = 4 do not, so the gap is K/(wA+K): four times the bound.
func TestTheorem1Gap(t *testing.T) {
	b := datasets.Play("mafia", "Ann", "Bo", "Cy", "Di", "Ed").Deal("mafia", "bystander", "bystander", "bystander", "bystander")
	g, err := b.Say("Bo", "Ann", "mafia").Game()
	if err != nil {
		t.Fatal(err)
	}
	configs := study.Vary(analysis.Paper(solver.Assert).Configs, []float64{100, math.Inf(1)}, func(c *solver.Config, wA float64) { c.AssertionWeight = wA }).Configs
	got, err := gaps(g, []string{analysis.Objective}, configs)
	if err != nil || len(got) != 1 || math.Abs(got[0].world-4.0/104) > 1e-12 {
		t.Errorf("got %+v, %v", got, err)
	}
	g.Truth[0], g.Truth[2] = g.Truth[2], g.Truth[0]
	if got, err := gaps(g, nil, configs); err != nil || len(got) != 0 {
		t.Errorf("a false assertion is outside the theorem, but gave %+v, %v", got, err)
	}
}

func TestAGapOfNothingIsZero(t *testing.T) {
	tab := table.New("gaps", "Gaps", "corpus", "split", "beliefs", "assertion_weight", "bound", "largest_gap", "over_bound", "largest_marginal_gap")
	addGaps(tab, "mafia", []gap{{split: analysis.Truth}}, []float64{10})
	if got := tab.Rows[0][5].String(); got != "0.000" {
		t.Errorf("it reads %s", got)
	}
}
