package analysis_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/realdata"
)

func readCSV(t *testing.T, data []byte, err error) [][]string {
	t.Helper()
	check(t, err)
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	check(t, err)
	return records[1:]
}

func number(t *testing.T, s string) float64 {
	x, err := strconv.ParseFloat(s, 64)
	check(t, err)
	return x
}

// The expected numbers come from an independent brute-force implementation, to six decimals.
func TestFullRealCorporaMatchTheReference(t *testing.T) {
	var summary analysis.Summary
	byGame := map[string]analysis.Scores{}
	for _, name := range corpus.Names() {
		check(t, analysis.Evaluate(t.Context(), realdata.Corpus(t, name).Games, analysis.Options{}, []analysis.Method{analysis.Paper()},
			func(r analysis.Row) error {
				summary.Add(r)
				byGame[r.Game+","+r.Method+","+r.View] = r.Scores
				return nil
			}))
	}
	var out bytes.Buffer
	err := summary.Table().Write(&out, table.CSV)
	means := map[string]float64{}
	for _, r := range readCSV(t, out.Bytes(), err) {
		means[strings.Join(r[:6], ",")] = number(t, r[6])
	}
	data, err := os.ReadFile("testdata/expected.csv")
	for _, want := range readCSV(t, data, err) {
		if got := means[strings.Join(want[:6], ",")]; math.Abs(got-number(t, want[6])) > 1e-6 {
			t.Errorf("%v: got %v", want, got)
		}
	}
	data, err = os.ReadFile("testdata/expected-games.csv")
	for _, want := range readCSV(t, data, err) {
		got := byGame[strings.Join(want[:3], ",")]
		if math.Abs(got.Marginal-number(t, want[3])) > 1e-6 || math.Abs(got.MAP-number(t, want[4])) > 1e-6 {
			t.Errorf("%v: got %+v", want, got)
		}
	}
}
