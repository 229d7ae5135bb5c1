package llm

import (
	"errors"
	"os"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
)

// Release 0.1.0 wrote these answers for one simulated game, and scored them so. Never write them anew.
func TestReleasedAnswersOpen(t *testing.T) {
	const path = "testdata/release/answers/mine.jsonl"
	r := recording{}
	if err := r.read(path, must(os.ReadFile(path))); err != nil {
		t.Fatal(err)
	}
	model := r.backbones()[0]
	score := func(seed uint64) ([]analysis.Row, error) {
		games := must(simulate.Games(simulate.Options{Like: datasets.AvalonNLU, Games: 1, Seed: seed}))
		games[0].ID = "game-000001" // as that release named it
		return analysis.Rows(t.Context(), games, analysis.Options{Views: []string{analysis.Objective}, By: analysis.ByRound}, model.WithCSP(analysis.Paper("hyp-ig")))
	}
	if rows := must(score(5)); len(rows) != 6 || int(1e6*rows[5].Marginal) != 669461 {
		t.Errorf("got %+v", rows)
	}
	if _, err := score(6); !errors.Is(err, analysis.ErrNothingScored) {
		t.Errorf("for another game, got %v", err)
	}
}
