package advice

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/solver"
)

// Only the sums over sets let a large lobby's teams be ranked within the limit of steps.
func TestSumsOverSetsCountAsTheSplitsDo(t *testing.T) {
	all := splits{
		{Evil: solver.SeatsOf(0, 1, 5), Probability: 0.5},
		{Evil: solver.SeatsOf(1, 2, 3), Probability: 0.3},
		{Evil: solver.SeatsOf(3, 4, 5), Probability: 0.2},
	}
	plainly, _ := all.counter(6, 3, 20)
	sums := all.setSums(6, 3)
	for team := range solver.Seats(1 << 6) {
		if team.Len() != 3 {
			continue
		}
		got, want := make([]float64, 4), make([]float64, 4)
		sums.distribution(team, got)
		plainly(team, want)
		if !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("team %b: got %v, want %v", team, got, want)
		}
	}
}
