package ablations

import (
	"encoding/json"
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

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
	fresh, err := scoreBackbones(t.Context(), Params{})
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
	}) || stored.table().String() != fresh.table().String() {
		t.Errorf("stored:\n%v\ncomputed from the answers:\n%v", stored.table(), fresh.table())
	}
}

func TestBackbonesNeedNoModelAndNoCorpus(t *testing.T) {
	report, err := Run(t.Context(), "backbones", Params{Library: &corpus.Library{Offline: true, Cache: t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	table, lines := report.Table("table-4"), map[string]int{}
	for _, row := range table.Rows {
		if strings.HasPrefix(row[2].String(), "llm") {
			lines[row[0].String()]++
		}
	}
	if lines["measured"] < 4 || lines["published"] != 10 || report.Simulated() || !strings.Contains(table.String(), "not computed in this run") {
		t.Errorf("want two real models' stored scores, said to be so, and the paper's five:\n%v", table)
	}
}

func TestExtractorsAreScoredOnTheSameGamesAsTheLabels(t *testing.T) {
	report, err := Run(t.Context(), "extractors", Params{Corpora: []string{"simulated-mafia"}, Settings: []string{"strict", "assert"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range report.Table("extractors-accuracy").Rows {
		// Strict hears no chat, and assert does.
		if unchanged := row[7].Numbers()[0] == 0; row[2].String() == "strict" && !unchanged || row[2].String() == "assert" && row[3].String() == noChat && unchanged {
			t.Errorf("%v", row)
		}
	}
	if _, err := Run(t.Context(), "extractors", Params{Corpora: []string{"simulated-avalonlogs"}}); err == nil || !strings.Contains(err.Error(), "no chat") {
		t.Errorf("got %v for a corpus with no chat", err)
	}
}

// A recorded model whose prompts have changed would just drop out of the table.
func TestFullRecordedExtractionStillFitsItsPrompts(t *testing.T) {
	report, err := Run(t.Context(), "extractors", Params{Library: realdata.Library(t), Corpora: []string{"mafia"}})
	if err != nil {
		t.Fatal(err)
	}
	if games := lookUp(t, report.Tables[0], "games", "granite-4.0-350m"); games != 4 {
		t.Errorf("answers for %v of the 4 recorded games still fit: run make record-answers", games)
	}
}
