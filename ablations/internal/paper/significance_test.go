package paper

import (
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
)

func TestTable5SaysWhyItHasNoModel(t *testing.T) {
	report := studytest.Run(t, Significance, study.Params{Corpora: []string{"simulated-mafia"}, Views: []string{analysis.Objective}})
	if text := studytest.Table(t, report, "table-5").String(); !strings.Contains(text, "+HypIG against Strict") || !strings.Contains(text, "No language model") {
		t.Errorf("on simulated games:\n%s", text)
	}
}

func TestFullTable5IsAgainstTheRecordedModel(t *testing.T) {
	report := studytest.Run(t, Significance, study.Params{Library: realdata.Library(t), Corpora: []string{datasets.Mafia}})
	if got := studytest.Table(t, report, "table-5"); !strings.HasSuffix(got.Title, "+HypIG against GChat (large-model)") || len(got.Rows) != 4 {
		t.Errorf("want two metrics in the objective view of two splits:\n%v", got)
	}
}
