package paper

import (
	"context"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
)

// This fails when a prompt changes, or anything in one: a corpus's events, or the solver's advice.
func TestFullRecordedLargeModelAnswersEveryQuestion(t *testing.T) {
	r := study.New(study.Params{Library: realdata.Library(t)})
	methods, err := study.LargeModel()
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
		games, err := r.Games(t.Context(), corpus)
		if err != nil {
			t.Fatal(err)
		}
		if rows, err := analysis.Rows(t.Context(), games, analysis.Options{By: analysis.BySeat, Views: want.views}, methods...); len(rows) != want.questions {
			t.Fatalf("%s: %d answers of %d: %v", corpus, len(rows), want.questions, err)
		}
		for i, m := range methods {
			rows, _ := analysis.Rows(t.Context(), games, analysis.Options{Views: []string{analysis.Objective}}, m)
			if got := stat.Mean(analysis.LogLoss.Values(rows), nil); math.Abs(got-want.logLoss[i]) > 5e-4 {
				t.Errorf("%s, %v: log-loss %.4f, want %.3f", corpus, m.Variants(), got, want.logLoss[i])
			}
		}
	}
}

func TestFullRecordedRowsStandOnlyWhereTheyCoverEveryGame(t *testing.T) {
	settings := func(p study.Params) (measured, published []string) {
		p.Library, p.Corpora = realdata.Library(t), []string{datasets.Mafia}
		report := studytest.Run(t, WithLargeModel(Tables), p)
		for _, row := range studytest.Table(t, report, "table-2").Rows {
			if name := row[0].String(); strings.HasSuffix(name, "(published)") {
				published = append(published, name)
			} else if measured = append(measured, name); modelRow(name) && (row[1].Numbers() == nil || row[2].Numbers() != nil) {
				t.Errorf("the model answered from the objective view alone, but has %v", row)
			}
		}
		return measured, published
	}
	if measured, published := settings(study.Params{}); len(measured) != 8 || measured[6] != study.LargeAlone.String() || len(published) != 13 {
		t.Errorf("by default: %v and %v", measured, published)
	}
	if measured, published := settings(study.Params{Settings: []string{"strict"}}); len(measured) != 1 || published != nil {
		t.Errorf("with a setting named: %v and %v", measured, published)
	}
	oneMore := func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		unasked := *games[0]
		unasked.ID = "unasked"
		return append(games, &unasked), nil
	}
	if measured, _ := settings(study.Params{Edit: oneMore}); slices.ContainsFunc(measured, modelRow) {
		t.Errorf("with a game that the model never saw: %v", measured)
	}
}

func modelRow(name string) bool { return strings.HasPrefix(name, "llm") }

func TestFullANamedModelTakesNoViewFromTheOthers(t *testing.T) {
	p := study.Params{Library: realdata.Library(t), Progress: io.Discard, Corpora: []string{datasets.Mafia}, Settings: []string{"hyp-ig", "large-model"}}
	means := studytest.Run(t, Perspectives, p).Tables[0]
	for _, view := range []string{analysis.Objective, "bystander", "mafia"} {
		if games := studytest.LookUp(t, means, "games", view, "hyp-ig"); games != 41 {
			t.Errorf("%s: %v games", view, games)
		}
	}
	if len(means.Rows) != 4 || !strings.Contains(means.String(), "Left out: GChat") {
		t.Errorf("got\n%v", means)
	}
	for _, row := range studytest.Run(t, QuestTrend, p).Tables[0].Rows {
		if row[2].String() != "bystander" {
			t.Errorf("the trend has the line %v", row)
		}
	}
}
