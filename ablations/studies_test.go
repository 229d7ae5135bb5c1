package ablations

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
)

func firstGames(n int) Params { return Params(studytest.FirstGames(n)) }

func runStudy(t *testing.T, name string, p Params) *Report {
	t.Helper()
	r, err := Run(t.Context(), name, p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestStudiesAreStampedAndRepeatable(t *testing.T) {
	for _, name := range []string{"tables", "quest-trend", "perspectives", "significance", "lambda", "grid", "assertion-weight", "readings", "sources", "noise"} {
		t.Run(name, func(t *testing.T) {
			one, many := firstGames(6), firstGames(6)
			one.Workers, many.Workers = 1, 5
			a, b := runStudy(t, name, one), runStudy(t, name, many)
			if len(a.Tables) == 0 || len(a.Figures) == 0 && name != "tables" {
				t.Fatalf("%d tables and %d figures", len(a.Tables), len(a.Figures))
			}
			for i, tab := range a.Tables {
				var first, second bytes.Buffer
				if err := errors.Join(tab.Write(&first, table.CSV), b.Tables[i].Write(&second, table.CSV)); err != nil {
					t.Fatal(err)
				}
				if first.String() != second.String() || !strings.Contains(first.String(), "simulated") || len(tab.Rows) == 0 {
					t.Errorf("%s is empty, unstamped or differs between runs:\n%s", tab.Name, &first)
				}
			}
			for _, f := range a.Figures {
				if !f.Simulated {
					t.Errorf("%s is not stamped", f.Name)
				}
			}
		})
	}
}

func TestStudiesAgreeWhereTheyMeet(t *testing.T) {
	p := firstGames(8)
	p.Corpora, p.Split = []string{datasets.AvalonNLU}, analysis.All
	sources, noise := runStudy(t, "sources", p).Tables[0], runStudy(t, "noise", p).Tables[0]
	paper := studytest.LookUp(t, sources, "log_loss", "hyp-ig", "all sources")
	for what, pair := range map[string][2]float64{
		"no noise":      {paper, studytest.LookUp(t, noise, "log_loss", "corrupt", "0.000")},
		"all dropped":   {studytest.LookUp(t, sources, "log_loss", "hyp-ig", "without chat"), studytest.LookUp(t, noise, "log_loss", "drop", "1.000")},
		"lambda of 1":   {paper, studytest.LookUp(t, runStudy(t, "lambda", p).Tables[0], "log_loss", "hyp-ig", "1.000")},
		"paper's wA":    {paper, studytest.LookUp(t, runStudy(t, "assertion-weight", p).Tables[0], "log_loss", "1e4")},
		"first reading": {paper, studytest.LookUp(t, runStudy(t, "readings", p).Tables[0], "log_loss", "literal, entropy-drop")},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: %v", what, pair)
		}
	}
	if spoilt := studytest.LookUp(t, noise, "log_loss", "corrupt", "1.000"); spoilt == paper {
		t.Error("corruption changes nothing")
	}
}

func TestBadParamsAreNamed(t *testing.T) {
	for _, c := range []struct {
		study, want string
		p           Params
	}{
		{"lamda", "unknown study", Params{}},
		{"lambda", "lambda is -1", Params{Values: []float64{-1}}},
		{"lambda", "random is not one: choose from strict, assert", Params{Settings: []string{"random"}}},
		{"noise", "learned is not one", Params{Settings: []string{"learned"}}},
		{"lambda", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"sources", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"quest-trend", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"grid", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"calibration", "no merlin view", Params{Corpora: []string{datasets.Mafia}, Views: []string{"merlin"}}},
		{"noise", "from 0 to 1", Params{Values: []float64{2}}},
		{"noise", "no chat", Params{Corpora: []string{datasets.AvalonLogs}}},
		{"grid", "mid weight is NaN", Params{Mid: []float64{math.NaN()}}},
		{"significance", "two methods, not 1", Params{Settings: []string{"strict"}}},
		{"backbones", "positive number or all", Params{Options: map[string]string{"games": "every"}}},
		{"tables", "unknown split", Params{Split: "lies"}},
	} {
		c.p.Library, c.p.Progress = firstGames(0).Library, io.Discard
		if _, err := Run(t.Context(), c.study, c.p); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.study, err, c.want)
		}
	}
}

func TestACorpusCannotBeCountedTwice(t *testing.T) {
	p := firstGames(3)
	p.Corpora = []string{datasets.Mafia, datasets.Mafia}
	if _, err := Run(t.Context(), "significance", p); err == nil || !strings.Contains(err.Error(), "named twice") {
		t.Errorf("got %v", err)
	}
}
