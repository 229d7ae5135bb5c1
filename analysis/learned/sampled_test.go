package learned

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

const rivalSeers = `board: werewolf
players: [Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo]
events:
- killed: Jo
- Ann claims: seer
- Ann reports: {Bo: werewolf}
- Bo reports: {Cy: not werewolf}
- Di accuses: Ann
- Ann votes: Bo
- Bo votes: Ann
- Cy votes: Bo
- Di votes: Ann
- Ed votes: Bo
- lynched: Bo
- killed: Cy
- Ann reports: {Di: werewolf}
- Ed claims: doctor
- Flo trusts: Ann
- Ann votes: Di
- Di votes: Ed
- Flo votes: Di
- lynched: Di
`

func TestSampledBeliefsAgreeWithExactOnes(t *testing.T) {
	record := &must(gamefile.Parse("game.yaml", []byte(rivalSeers))).Record
	// A user's own fit may give every fact a weight.
	dense, random := *Default(), rand.New(rand.NewPCG(5, 6))
	dense.weights = slices.Clone(dense.weights)
	for i := range dense.weights {
		dense.weights[i] += random.NormFloat64() / 5
	}
	for name, m := range map[string]*Model{"shipped": Default(), "dense": &dense} {
		model := must(m.Method().Model(t.Context(), record, analysis.Knowledge{}))
		exact := must(solver.Engine{Algorithm: solver.Exact}.Last(t.Context(), model, solver.View{}))
		sampled := must(solver.Engine{Algorithm: solver.MCMC, Sampler: solver.Sampler{Tolerance: 0.004}}.Last(t.Context(), model, solver.View{}))
		d := sampled.Diagnostics
		if d.Warning() != "" || d.StdErr > 0.004 {
			t.Errorf("%s: the standard error is %.4f. %s", name, d.StdErr, d.Warning())
		}
		for seat, row := range exact.Marginals {
			for r, want := range row {
				if got := sampled.Marginals[seat][r]; !(math.Abs(got-want) <= 4*d.StdErrs[seat][r]+1e-3) {
					t.Errorf("%s: seat %d has role %d with %.4f, want %.4f", name, seat, r, got, want)
				}
			}
		}
	}
}
