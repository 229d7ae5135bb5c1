// Package studytest holds what the tests of studies share.
package studytest

import (
	"context"
	"io"
	"os"
	"slices"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

// simulated has no real corpus, so that simulated games stand in for the paper's.
var simulated = &corpus.Library{Offline: true, Cache: os.DevNull}

// FirstGames returns parameters that cut each simulated corpus to its first n games.
func FirstGames(n int) study.Params {
	return study.Params{Library: simulated, Progress: io.Discard, Edit: func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		return games[:min(n, len(games))], nil
	}}
}

// Run runs a study, which must not fail.
func Run(t *testing.T, run study.Func, p study.Params) study.Run {
	t.Helper()
	r := study.New(p)
	if err := run(t.Context(), r); err != nil {
		t.Fatal(err)
	}
	return r
}

// Table returns the named table of a run, which must have it.
func Table(t *testing.T, r study.Run, name string) *table.Table {
	t.Helper()
	i := slices.IndexFunc(r.Tables, func(tab *table.Table) bool { return tab.Name == name })
	if i < 0 {
		t.Fatalf("there is no table %s", name)
	}
	return r.Tables[i]
}

// LookUp returns the first number in a column, on the first line that has all the words as cells.
func LookUp(t *testing.T, tab *table.Table, column string, words ...string) float64 {
	t.Helper()
	at := slices.IndexFunc(tab.Columns, func(c table.Column) bool { return c.Name == column })
	for _, line := range tab.Rows {
		lacks := func(word string) bool {
			return !slices.ContainsFunc(line, func(c table.Cell) bool { return c.String() == word })
		}
		if at >= 0 && !slices.ContainsFunc(words, lacks) {
			return line[at].Numbers()[0]
		}
	}
	t.Fatalf("no %s for %v in\n%v", column, words, tab)
	return 0
}
