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
	"csp4sdg/analysis/table"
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
	models := func(name, source string) int {
		return len(study.Where(studytest.Table(t, report, name).Rows, func(row []table.Cell) bool {
			return row[0].String() == source && strings.HasPrefix(row[2].String(), "llm")
		}))
	}
	sample := studytest.Table(t, report, "backbones-sample")
	if models(sample.Name, "measured") < 4 || sample.Simulated || !strings.Contains(sample.String(), "not computed in this run") {
		t.Errorf("want two real models' stored scores, said to be so:\n%v", sample)
	}
	if models("table-4", "published") != 10 || models("table-4", "measured") != 0 {
		t.Errorf("want only the paper's five:\n%v", studytest.Table(t, report, "table-4"))
	}
}

func TestFullTable4IsOverEveryGame(t *testing.T) {
	report := studytest.Run(t, Backbones, study.Params{Library: realdata.Library(t)})
	whole := studytest.Table(t, report, "table-4")
	if games := studytest.LookUp(t, whole, "games", "large-model"); games != 20 || strings.Contains(whole.String(), "smollm") {
		t.Errorf("want large-model alone, on 20 games:\n%v", whole)
	}
	if games := studytest.LookUp(t, studytest.Table(t, report, "backbones-sample"), "games", "smollm2-135m"); games != recordedGames {
		t.Errorf("the sample has %v games", games)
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
