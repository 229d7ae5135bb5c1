package learned

import (
	"math"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func TestQuickSplitsAreTheSolvers(t *testing.T) {
	m, quick := Default().Method(), 0
	for _, players := range []int{5, 7, 10} {
		g := must(simulate.Games(simulate.Options{Like: datasets.AvalonLogs, Games: 1, Players: players}))[0]
		for _, record := range []*datasets.Record{g.Until(0), g.Until(3)} {
			splitsFrom := must(m.Splits(record))
			for seat := solver.Nobody; seat < players; seat++ {
				k := must(analysis.KnowledgeOf(g, seat))
				got := splitsFrom(k.View)
				if got == nil {
					continue
				}
				quick++
				differences := map[solver.Seats]float64{}
				for _, s := range got {
					differences[s.Evil] += s.Probability
				}
				for _, s := range must(solver.Engine{}.Last(t.Context(), must(m.Model(t.Context(), record, k)), k.View)).Splits() {
					differences[s.Evil] -= s.Probability
				}
				for evil, difference := range differences {
					if !(math.Abs(difference) < 1e-9) {
						t.Errorf("%d players, seat %d: the split %b is off by %v", players, seat, evil, difference)
					}
				}
			}
		}
	}
	if quick < 45 {
		t.Errorf("only %d views of 50 took the quick way", quick)
	}
}
