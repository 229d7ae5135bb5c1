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
	"csp4sdg/internal/realdata"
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
	report, err := Run(t.Context(), "transfer", Params{Library: &corpus.Library{Cache: t.TempDir(), Offline: true}, Progress: io.Discard, simulate: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Tables) != 1 || !strings.Contains(strings.Join(report.Tables[0].Notes, " "), "aiwolf could not be had") {
		t.Errorf("got %v", report.Tables)
	}
}

func TestFullLearnedBeatsStrictOnTheNewCorpora(t *testing.T) {
	for _, name := range newCorpora {
		p := Params{Corpora: []string{name}, Settings: []string{"strict", learnedName}, Library: realdata.Library(t)}
		report, err := Compare(t.Context(), name, p)
		if err != nil {
			t.Fatal(err)
		}
		b := blocks(report.Rows, false)[0]
		if c, err := b.compare(b.variants[1], b.variants[0], analysis.LogLoss); err != nil || c.Difference.Value >= 0 {
			t.Errorf("%s: learned changes the log-loss by %v (%v)", name, c.Difference, err)
		}
	}
}
