package analysis_test

import (
	"math"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/full"
	"csp4sdg/solver"
)

// BenchmarkRule reports the time to read AvalonLogs and score it in the objective view, by a rule
// that asks about every constraint in every world, as a multiple of "gzip -dc" of the archive.
func BenchmarkRule(b *testing.B) {
	doubling := analysis.Rule{Name: "doubling", Log: func(sofar *analysis.SoFar, w solver.World) (log float64) {
		for _, c := range sofar.Constraints {
			if c.Kind() == solver.Hypothesis && c.Holds(w) {
				log += math.Ln2
			}
		}
		return log
	}}
	var ours, gzip time.Duration
	for b.Loop() {
		library, start := &corpus.Library{Dir: full.Variable(b, "CSP4SDG_DATA"), Offline: true}, time.Now()
		logs, err := library.Load(b.Context(), datasets.AvalonLogs)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := analysis.Rows(b.Context(), logs.Games, analysis.Options{Views: []string{analysis.Objective}}, doubling); err != nil {
			b.Fatal(err)
		}
		ours, start = ours+time.Since(start), time.Now()
		if err := exec.Command("gzip", "-dc", filepath.Join(library.Dir, "avalonlogs.tar.gz")).Run(); err != nil {
			b.Fatal(err)
		}
		gzip += time.Since(start)
	}
	b.ReportMetric(float64(ours)/float64(gzip), "x-gzip")
}
