package fitted

import (
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func TestFullLearnedBeatsStrictOnTheNewCorpora(t *testing.T) {
	r := study.New(study.Params{Library: realdata.Library(t)})
	rows, err := r.Score(t.Context(), newCorpora, analysis.Paper(solver.Strict), r.Likelihood().Method())
	pairs := study.Pairs(study.Blocks(rows, study.ByCorpus), study.Learned, study.Strict)
	if err != nil || len(pairs) != len(newCorpora) {
		t.Fatalf("%d corpora were scored: %v", len(pairs), err)
	}
	for _, l := range pairs {
		if change := lossChange(l); change.Value >= 0 {
			t.Errorf("%s: learned changes the log-loss by %v", l.Corpus, change)
		}
	}
}
