package main

import (
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"csp4sdg/ablations/lobby"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/full"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/realdata"
)

// command runs a command line from the start, loading included.
func command(b *testing.B, line string) {
	root := newRoot()
	root.SetArgs(strings.Fields(line))
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	if err := root.ExecuteContext(b.Context()); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkAvalonLogs reports each command as a multiple of "gzip -dc" of the archive in the same run.
func BenchmarkAvalonLogs(b *testing.B) {
	for _, c := range []struct{ name, line string }{
		{"eval", "eval avalonlogs --format csv"},
		{"grid-1000", "ablate grid --corpus avalonlogs --values .1,.2,.3,.4,.5,.6,.7,.8,.9,1 --out " + b.TempDir()},
		{"export", "export avalonlogs --out " + b.TempDir()},
		{"learned", "eval avalonlogs --setting learned --format csv"},
	} {
		b.Run(c.name, func(b *testing.B) { againstGzip(b, func() { command(b, c.line) }) })
	}
}

func againstGzip(b *testing.B, work func()) {
	archive := filepath.Join(full.Variable(b, "CSP4SDG_DATA"), "avalonlogs.tar.gz")
	var gzip time.Duration
	for b.Loop() {
		work()
		b.StopTimer()
		start := time.Now()
		if err := exec.Command("gzip", "-dc", archive).Run(); err != nil {
			b.Fatal(err)
		}
		gzip += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(gzip), "x-gzip")
}

// BenchmarkLargeLobbies reports each command under learned as a multiple of what "infer --setting hyp-ig"
// takes to solve the same game in the same run, by the clock and in processor time.
func BenchmarkLargeLobbies(b *testing.B) {
	for _, game := range []string{"werewolf-15-closed", "werewolf-20-open", "werewolf-20-closed"} {
		file := filepath.Join("testdata", "large", game+".yaml")
		b.Run(game, func(b *testing.B) {
			var baseline, infer, explain, advise stopwatch
			for b.Loop() {
				baseline.time(func() { solveByHypIG(b, file) })
				infer.time(func() { command(b, "infer "+file) })
				explain.time(func() { command(b, "explain --player Cy "+file) })
				advise.time(func() { command(b, "advise "+file) })
			}
			b.ReportMetric(baseline.clock.Seconds()/float64(b.N), "s/hyp-ig")
			for name, s := range map[string]stopwatch{"infer": infer, "explain": explain, "advise": advise} {
				b.ReportMetric(float64(s.clock)/float64(baseline.clock), name+"/hyp-ig")
				b.ReportMetric(float64(s.processor)/float64(baseline.processor), name+"/hyp-ig(cpu)")
			}
		})
	}
}

// A stopwatch sums the time that some work takes.
type stopwatch struct{ clock, processor time.Duration }

func (s *stopwatch) time(work func()) {
	start, used := time.Now(), lobby.ProcessorTime()
	work()
	s.clock += time.Since(start)
	s.processor += lobby.ProcessorTime() - used
}

// solveByHypIG is "infer --setting hyp-ig" without its search for a claim to warn of, which learned
// does not need, and which would flatter the ratios.
func solveByHypIG(b *testing.B, file string) {
	cmd := &cobra.Command{}
	cmd.SetContext(b.Context())
	flags := addSubjectFlags(&app{}, cmd)
	if err := cmd.ParseFlags([]string{"--setting", "hyp-ig"}); err != nil {
		b.Fatal(err)
	}
	s, err := flags.read([]string{file})
	if err != nil {
		b.Fatal(err)
	}
	watcher := progress.Watch(io.Discard, "solving")
	defer watcher.Close()
	if _, err := s.infer(b.Context(), watcher); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkDialogueStudies times each ablation on the dialogue corpora, files included.
func BenchmarkDialogueStudies(b *testing.B) {
	realdata.Library(b)
	for _, name := range []string{"lambda", "grid", "assertion-weight", "readings", "sources", "noise", "significance"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				command(b, "ablate "+name+" --corpus avalon-nlu,mafia --out "+b.TempDir())
			}
		})
	}
}

// BenchmarkTenTimesTheGames reports the time to score AvalonLogs ten times over, as a multiple of once.
func BenchmarkTenTimesTheGames(b *testing.B) {
	games := realdata.Corpus(b, datasets.AvalonLogs).Games
	score := func(times int) time.Duration {
		var summary analysis.Summary
		start := time.Now()
		err := analysis.Evaluate(b.Context(), slices.Repeat(games, times), analysis.Options{}, []analysis.Method{analysis.Paper()},
			func(r analysis.Row) error { summary.Add(r); return nil })
		if err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	var once, tenfold time.Duration
	for b.Loop() {
		once, tenfold = once+score(1), tenfold+score(10)
	}
	b.ReportMetric(float64(tenfold)/float64(once), "x-once")
}
