package language

import (
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/internal/realdata"
)

func TestFullPooledIsNoWorseThanItsBetterPart(t *testing.T) {
	report := studytest.Run(t, Pooled, study.Params{Library: realdata.Library(t), Views: []string{analysis.Objective}})
	for _, b := range study.Blocks(report.Rows, study.ByCorpus) {
		logLoss := map[string]float64{}
		for _, l := range b {
			logLoss[l.Method] = l.Mean(analysis.LogLoss)
		}
		if got := logLoss["pooled"]; got == 0 || got > min(logLoss["learned"], logLoss[study.Alone], 1.18) {
			t.Errorf("%s: %v", b[0].Corpus, logLoss)
		}
	}
}
