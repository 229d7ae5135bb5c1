package language

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
)

func TestExtractorsAreScoredOnTheSameGamesAsTheLabels(t *testing.T) {
	report := studytest.Run(t, Extractors, study.Params{Corpora: []string{"simulated-mafia"}, Settings: []string{"strict", "assert"}})
	for _, row := range studytest.Table(t, report, "extractors-accuracy").Rows {
		// Strict hears no chat, and assert does.
		if unchanged := row[7].Numbers()[0] == 0; row[2].String() == "strict" && !unchanged || row[2].String() == "assert" && row[3].String() == noChat && unchanged {
			t.Errorf("%v", row)
		}
	}
	if err := Extractors(t.Context(), study.New(study.Params{Corpora: []string{"simulated-avalonlogs"}})); err == nil || !strings.Contains(err.Error(), "no chat") {
		t.Errorf("got %v for a corpus with no chat", err)
	}
}

// A recorded model whose prompts have changed would just drop out of the table.
func TestFullRecordedExtractionStillFitsItsPrompts(t *testing.T) {
	report := studytest.Run(t, Extractors, study.Params{Library: realdata.Library(t), Corpora: []string{"mafia"}})
	if games := studytest.LookUp(t, report.Tables[0], "games", "granite-4.0-350m"); games != 4 {
		t.Errorf("answers for %v of the 4 recorded games still fit: run make record-answers", games)
	}
}

func TestFullTaggerIsScoredOnBothHalves(t *testing.T) {
	report := studytest.Run(t, Extractors, study.Params{Library: realdata.Library(t), Corpora: []string{"avalon-nlu"}, Settings: []string{"strict"}})
	halves := studytest.Table(t, report, "extractors-tagger")
	if games, f1 := studytest.LookUp(t, halves, "games", "held back"), studytest.LookUp(t, halves, "f1", "held back"); games != 10 || f1 < 0.62 {
		t.Errorf("F1 is %v on %v games that were held back", f1, games)
	}
	losses := studytest.Table(t, report, "extractors-learned")
	none, shipped := studytest.LookUp(t, losses, "log_loss", noChat), studytest.LookUp(t, losses, "log_loss", "shipped")
	if gain := studytest.LookUp(t, losses, "gain", "shipped"); none == shipped || math.Abs(gain-(none-shipped)) > 1e-9 {
		t.Errorf("log-loss goes from %v to %v, but the gain is %v", none, shipped, gain)
	}
}

func TestEachLabellingsBeliefsHaveTheirOwnName(t *testing.T) {
	p := studytest.FirstGames(3)
	p.Corpora = []string{datasets.Mafia}
	p.Settings = []string{"assert", "learned"}
	var names []string
	given := map[string]bool{}
	p.Observe = func(b analysis.Observation) error {
		belief := fmt.Sprint(b.Variant, b.Game.ID, b.Round)
		if given[belief] {
			t.Errorf("%s is given twice", belief)
		}
		given[belief] = true
		if b.Method == "learned" {
			names = study.Include(names, b.Params)
		}
		return nil
	}
	studytest.Run(t, Extractors, p)
	if want := []string{"labels=shipped", "labels=none", "labels=rules", "labels=tagger", "labels=" + noLabels, "labels=" + opinionsOnly, "labels=" + claimsOnly}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestFullClaimsAndReportsAreScoredOnAIWolf(t *testing.T) {
	realdata.Corpus(t, datasets.AIWolf)
	report := studytest.Run(t, Extractors, study.Params{Library: realdata.Library(t), Corpora: []string{datasets.AIWolf}})
	claims := studytest.Table(t, report, "extractors-claims")
	without, with := studytest.LookUp(t, claims, "log_loss", noLabels), studytest.LookUp(t, claims, "log_loss", claimsOnly)
	games, change := studytest.LookUp(t, claims, "games", claimsOnly), studytest.LookUp(t, claims, "change", claimsOnly)
	if games != 20 || with == without || math.Abs(change-(with-without)) > 1e-9 {
		t.Errorf("on %v games log-loss goes from %v to %v, but the change is %v", games, without, with, change)
	}
}
