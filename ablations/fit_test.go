package ablations

import (
	"io"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

func TestACueIsJudgedOnHeldOutGames(t *testing.T) {
	p := Params{Corpora: []string{datasets.SimulatedPrefix + datasets.AvalonLogs}, Players: []int{5}, Progress: io.Discard}
	cue := learned.Cue{Topic: "vote", Name: "second attempt", Strength: func(e learned.Event) float64 { return float64(min(e.Attempt, 2) % 2) }}
	report, err := TryCue(t.Context(), p, cue)
	if err != nil {
		t.Fatal(err)
	}
	p.Part = datasets.Validation
	validation, err := p.Games(t.Context(), p.Corpora[0])
	if err != nil {
		t.Fatal(err)
	}
	rows := report.Rows
	if len(rows) != 2*len(validation) || rows[0].Game != validation[0].ID || rows[1].Method != "with second attempt" ||
		slices.Equal(analysis.LogLoss.Values(rows[:1]), analysis.LogLoss.Values(rows[1:2])) {
		t.Errorf("got %d rows of %d validation games, starting %v", len(rows), len(validation), rows[:2])
	}
}

func TestTransferNamesAMissingCorpus(t *testing.T) {
	report, err := Run(t.Context(), "transfer", Params{Library: &corpus.Library{Cache: t.TempDir(), Offline: true}, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Tables) != 1 || !strings.Contains(strings.Join(report.Tables[0].Notes, " "), "AIWolf, since it cannot be had") {
		t.Errorf("got %v", report.Tables)
	}
}
