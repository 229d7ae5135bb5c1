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

// BenchmarkOwnFunctions scores simulated games by functions that do next to nothing, so that the
// time of calling them, with the guard against slips, shows as much as it can.
func BenchmarkOwnFunctions(b *testing.B) {
	logs, err := new(corpus.Library).Load(b.Context(), datasets.SimulatedPrefix+datasets.AvalonLogs)
	if err != nil {
		b.Fatal(err)
	}
	rule := analysis.Rule{Name: "rule", Log: func(_ *analysis.SoFar, w solver.World) float64 { return float64(w.Evil() & 1) }}
	scheme := analysis.Paper(solver.HypIG)
	scheme.Name = "scheme"
	scheme.Configs[0].Scheme = func(_ solver.Constraint, p float64, _ int) float64 { return p }
	custom := analysis.Paper(solver.HypIG)
	custom.Name = "custom"
	custom.Rules.Edit = func(_ *datasets.Record, round []solver.Constraint) []solver.Constraint {
		return append(round, solver.Custom(solver.Assertion, "seat 0 is good", func(w solver.World) bool { return !w.Evil().Has(0) }))
	}
	for _, m := range []analysis.Method{rule, scheme, custom} {
		b.Run(m.Variants()[0].Method, func(b *testing.B) {
			for b.Loop() {
				if _, err := analysis.Rows(b.Context(), logs.Games, analysis.Options{Workers: 1}, m); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
