package pooled

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"strings"
	"testing"

	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/realdata"
)

var (
	store   = flag.Bool("store", false, "fit the large model's weights anew, and write weights.json")
	compare = flag.Bool("compare", false, "fit the large model's weights anew, and fail unless they are the stored ones")
)

var corpora = []string{datasets.AvalonNLU, datasets.Mafia}

func weightsAnew(t *testing.T, m *Method) []byte {
	weights := Weights{}
	for _, corpus := range corpora {
		maps.Copy(weights, must(Fit(t.Context(), m.guesser, m.learned, realdata.ToFit(t, corpus))))
	}
	return []byte(strings.ReplaceAll(string(must(json.Marshal(weights))), "},", "},\n") + "\n")
}

// With no flag this fits one game's exponents again. It fails when learned's weights or the labels change: -store mends it.
func TestFullStoredWeights(t *testing.T) {
	m := must(Large(learned.Default()))
	if *store {
		must(0, atomicfile.Write("weights.json", weightsAnew(t, m)))
		return
	}
	if *compare {
		if !bytes.Equal(weightsAnew(t, m), weightsFile) {
			t.Error("a new fit differs from weights.json: -store writes it")
		}
		return
	}
	for _, corpus := range corpora {
		games := realdata.Corpus(t, corpus).Games
		for _, g := range games {
			if _, ok := m.weights[corpus+"/"+g.ID]; !ok {
				t.Errorf("%s has no exponents of its own", g.ID)
			}
		}
		got, want := m.weights.of(&games[0].Record), must(must(newFit(t.Context(), m.guesser, m.learned, games)).without(t.Context(), games[0]))
		if math.Abs(got.Learned-want.Learned)+math.Abs(got.Guess-want.Guess) > 0.005 {
			t.Errorf("%s: stored %v, fitted %v", corpus, got, want)
		}
	}
}
