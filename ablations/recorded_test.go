package ablations

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
)

// This fails when a prompt changes, or anything in one: a corpus's events, or the solver's advice.
func TestFullRecordedLargeModelAnswersEveryQuestion(t *testing.T) {
	p := Params{Library: realdata.Library(t)}
	methods, err := p.recordedMethods(llm.LargeModel)
	if err != nil {
		t.Fatal(err)
	}
	for corpus, want := range map[string]struct {
		views     []string
		questions int
		logLoss   [2]float64 // of the objective view: alone, and with advice
	}{
		datasets.AvalonNLU: {nil, 1372, [2]float64{1.197, 1.190}},
		datasets.Mafia:     {[]string{analysis.Objective}, 280, [2]float64{0.421, 0.420}},
	} {
		games, err := p.Games(t.Context(), corpus)
		if err != nil {
			t.Fatal(err)
		}
		if rows, err := analysis.Rows(t.Context(), games, analysis.Options{By: analysis.BySeat, Views: want.views}, methods...); len(rows) != want.questions {
			t.Fatalf("%s: %d answers of %d: %v", corpus, len(rows), want.questions, err)
		}
		for i, m := range methods {
			rows, _ := analysis.Rows(t.Context(), games, analysis.Options{Views: []string{analysis.Objective}}, m)
			if got := mean(rows, analysis.LogLoss); math.Abs(got-want.logLoss[i]) > 5e-4 {
				t.Errorf("%s, %v: log-loss %.4f, want %.3f", corpus, m.Variants(), got, want.logLoss[i])
			}
		}
	}
}

func TestFullRecordedRowsStandOnlyWhereTheyCoverEveryGame(t *testing.T) {
	settings := func(p Params) (measured, published []string) {
		p.Library, p.Corpora = realdata.Library(t), []string{datasets.Mafia}
		report, err := Run(t.Context(), "tables", p)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range report.Table("table-2").Rows {
			if name := row[0].String(); strings.HasSuffix(name, "(published)") {
				published = append(published, name)
			} else if measured = append(measured, name); modelRow(name) && (row[1].Numbers() == nil || row[2].Numbers() != nil) {
				t.Errorf("the model answered from the objective view alone, but has %v", row)
			}
		}
		return measured, published
	}
	if measured, published := settings(Params{}); len(measured) != 8 || measured[6] != largeAlone.String() || len(published) != 7 {
		t.Errorf("by default: %v and %v", measured, published)
	}
	if measured, published := settings(Params{Settings: []string{"strict"}}); len(measured) != 1 || published != nil {
		t.Errorf("with a setting named: %v and %v", measured, published)
	}
	oneMore := func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		unasked := *games[0]
		unasked.ID = "unasked"
		return append(games, &unasked), nil
	}
	if measured, _ := settings(Params{Edit: oneMore}); slices.ContainsFunc(measured, modelRow) {
		t.Errorf("with a game that the model never saw: %v", measured)
	}
}

func modelRow(name string) bool { return strings.HasPrefix(name, "llm") }

func TestTable5SaysWhyItHasNoModel(t *testing.T) {
	report, err := Run(t.Context(), "significance", Params{Corpora: []string{"simulated-mafia"}, Views: []string{analysis.Objective}})
	if err != nil {
		t.Fatal(err)
	}
	if text := report.Table("table-5").String(); !strings.Contains(text, "hyp-ig against strict") || !strings.Contains(text, "No language model") {
		t.Errorf("on simulated games:\n%s", text)
	}
}

func TestFullTable5IsAgainstTheRecordedModel(t *testing.T) {
	report := runStudy(t, "significance", Params{Library: realdata.Library(t), Corpora: []string{datasets.Mafia}})
	if got := report.Table("table-5"); !strings.HasSuffix(got.Title, "hyp-ig against "+largeAlone.String()) || len(got.Rows) != 4 {
		t.Errorf("want two metrics in the objective view of two splits:\n%v", got)
	}
}

func TestFullPooledIsNoWorseThanItsBetterPart(t *testing.T) {
	report, err := Run(t.Context(), "pooled", Params{Library: realdata.Library(t), Views: []string{analysis.Objective}})
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range blocks(report.Rows, false) {
		logLoss := map[string]float64{}
		for v, rows := range b.rows {
			logLoss[v.Method] = mean(rows, analysis.LogLoss)
		}
		if got := logLoss["pooled"]; got == 0 || got > min(logLoss["learned"], logLoss[modelAlone], 1.18) {
			t.Errorf("%s: %v", b.corpus, logLoss)
		}
	}
}
