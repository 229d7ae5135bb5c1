package language

import (
	"encoding/json"
	"flag"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/realdata"
)

var storeBackbones = flag.Bool("store-backbones", false, "write backbones.json from the recorded answers")

// This fails when a prompt, a corpus loader or the solver's advice changes: "make record-answers" mends it.
func TestFullStoredBackboneScores(t *testing.T) {
	if !*storeBackbones {
		realdata.Library(t)
	}
	_, fresh, err := scoreBackbones(t.Context(), study.New(study.Params{}))
	if err != nil {
		t.Fatal(err)
	}
	if *storeBackbones {
		data, err := json.Marshal(fresh)
		if err == nil {
			err = atomicfile.Write("backbones.json", []byte(strings.ReplaceAll(string(data), `{"Corpus"`, "\n"+`{"Corpus"`)+"\n"))
		}
		if err != nil {
			t.Fatal(err)
		}
		return
	}
	var stored backboneScores
	if err := json.Unmarshal(storedBackbones, &stored); err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(stored.Rows, fresh.Rows, func(a, b analysis.Row) bool {
		return a.Game == b.Game && a.View == b.View && a.Variant == b.Variant && a.Failed == b.Failed &&
			math.Abs(a.Marginal-b.Marginal)+math.Abs(a.MAP-b.MAP)+math.Abs(a.LogLoss-b.LogLoss) < 1e-9
	}) || stored.Sample != fresh.Sample || !maps.Equal(stored.Copied, fresh.Copied) {
		t.Errorf("stored:\n%+v\ncomputed from the answers:\n%+v", stored, fresh)
	}
}

func TestBackbonesNeedNoModelAndNoCorpus(t *testing.T) {
	report := studytest.Run(t, Backbones, study.Params{Library: &corpus.Library{Offline: true, Cache: t.TempDir()}})
	table, lines := studytest.Table(t, report, "table-4"), map[string]int{}
	for _, row := range table.Rows {
		if strings.HasPrefix(row[2].String(), "llm") {
			lines[row[0].String()]++
		}
	}
	if lines["measured"] < 4 || lines["published"] != 10 || table.Simulated || !strings.Contains(table.String(), "not computed in this run") {
		t.Errorf("want two real models' stored scores, said to be so, and the paper's five:\n%v", table)
	}
}

func TestEqualDifferencesGetNoTTest(t *testing.T) {
	var s backboneScores
	for _, game := range []string{"a", "b", "c"} {
		s.Rows = append(s.Rows, analysis.Row{Game: game, Variant: study.HypIG, Scores: analysis.Scores{Marginal: 0.5, MAP: 0.5}},
			analysis.Row{Game: game, Variant: study.LargeAlone, Scores: analysis.Scores{Marginal: 0.25, MAP: 0.25}})
	}
	r := study.New(study.Params{})
	s.addTests(r, study.Blocks(s.Rows, study.ByCorpus))
	if p := studytest.LookUp(t, r.Tables[0], "t_p"); !math.IsNaN(p) || studytest.LookUp(t, r.Tables[0], "wilcoxon_p") != 0.25 {
		t.Errorf("got\n%v", r.Tables[0])
	}
}
