package gamefile_test

import (
	"os"
	"reflect"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

func TestGamesOfEveryCorpusReadBack(t *testing.T) {
	library := corpus.FromEnv()
	library.Offline = true
	for _, name := range []string{datasets.AvalonLogs, datasets.AvalonNLU, datasets.Mafia} {
		sources := []string{datasets.SimulatedPrefix + name}
		if os.Getenv("CSP4SDG_DATA") != "" {
			sources = append(sources, name)
		}
		for _, source := range sources {
			c, err := library.Load(t.Context(), source)
			if err != nil {
				t.Fatal(err)
			}
			for i := 0; i < len(c.Games); i += 1 + len(c.Games)/20 {
				g := c.Games[i]
				back := parse(t, "g.json", string(marshal(t, g)))
				if !reflect.DeepEqual(back.Board, g.Board) || !reflect.DeepEqual(back.Truth, g.Truth) ||
					!reflect.DeepEqual(analysis.Constraints(&back.Record), analysis.Constraints(&g.Record)) {
					t.Fatalf("%s %s changed", source, g.ID)
				}
			}
		}
	}
}
