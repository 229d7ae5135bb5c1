package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"csp4sdg/ablations"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/realdata"
)

// The released flags and output columns are in testdata/release. The files that each release stored
// are in a script of its own, such as testdata/release-0.2.0.txtar.

const promise = `
Users rely on it: see "What stays compatible" in CONTRIBUTING.md.`

var record = flag.Bool("record", false, "add today's flags and columns to testdata/release")

// released returns the lines of a file that the releases so far have written. With -record, today's join them first.
func released(t *testing.T, name string, today func() []string) []string {
	t.Helper()
	file := filepath.Join("testdata", "release", name)
	text, err := os.ReadFile(file)
	if err != nil || len(text) == 0 {
		t.Fatal(file, "is empty or unreadable:", err)
	}
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), "\n")
	if *record {
		lines = append(lines, today()...)
		slices.Sort(lines)
		lines = slices.Compact(lines)
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return lines
}

// samples holds a value for each type of flag.
var samples = map[string]string{
	"string": "=x", "stringSlice": "=x,y", "stringArray": "=x", "int": "=1", "intSlice": "=1,2", "uint64": "=1",
	"float64": "=1.5", "float64Slice": "=1.5,2", "duration": "=1s",
}

// flagLines returns a command line for each flag under parent, with a value of its type or each of its choices.
func flagLines(parent *cobra.Command) []string {
	var lines []string
	for _, cmd := range parent.Commands() {
		name := strings.TrimPrefix(cmd.CommandPath(), "csp4sdg ")
		lines = append(lines, name+" --data=x --offline")
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !strings.HasPrefix(fmt.Sprintf("%T", f.Value), "main.choice") {
				lines = append(lines, name+" --"+f.Name+samples[f.Value.Type()])
				return
			}
			for word := range strings.SplitSeq(f.Usage[strings.LastIndex(f.Usage, ": ")+2:], ", ") {
				lines = append(lines, name+" --"+f.Name+"="+word)
			}
		})
		lines = append(lines, flagLines(cmd)...)
	}
	return lines
}

func parseFlags(line string) error {
	cmd, args, err := newRoot().Find(strings.Fields(line))
	if err := errors.Join(err, cmd.ParseFlags(args)); err != nil {
		return err
	}
	if cmd.Flags().NArg() > 0 {
		return fmt.Errorf("%v is no command", cmd.Flags().Args())
	}
	return nil
}

func TestReleasedFlagsRemain(t *testing.T) {
	for _, line := range released(t, "flags.txt", func() []string { return flagLines(newRoot()) }) {
		if err := parseFlags(line); err != nil {
			t.Errorf("%s: %v%s", line, err, promise)
		}
	}
	for _, line := range []string{"gone --offline", "fit gone --check", "eval --gone=1", "eval --by=gone", "eval --labels"} {
		if parseFlags(line) == nil {
			t.Errorf("the check passes %q", line)
		}
	}
}

// outputs holds the commands whose columns are promised. Those of the studies are too.
var outputs = []string{
	"infer game.yaml --format csv",
	"infer game.yaml --format json",
	"infer game.yaml --setting learned --format csv",
	"infer game.yaml --method mcmc --tolerance 0.05 --format csv",
	"infer game.yaml --method mcmc --tolerance 0.05 --format json",
	"explain game.yaml --setting hyp-ig --player Di --assume Ed=good --format json",
	"advise game.yaml --setting hyp-ig --view Cy --format json",
	"eval simulated-mafia --games 2 --format csv",
	"eval simulated-mafia --games 2 --format json",
	"eval simulated-mafia --games 2 --by game --format csv",
	"eval simulated-mafia --games 2 --by round --format csv",
	"eval simulated-mafia --games 2 --by seat --format csv",
	"errors simulated-mafia --format csv",
	"errors simulated-mafia --against strict --format csv",
	"show simulated-mafia game-000001 --round 1 --format json",
	"play --good guesser --evil guesser --games 2 --format csv",
	"play --good guesser --evil guesser --games 2 --format json",
	"play --agents guesser,guesser,guesser,guesser,random --games 2 --format csv",
	"fit simulated-avalonlogs --validate --players 5 --format csv",
	"fit simulated-avalonlogs --validate --players 5 --without vote --format csv",
}

// writers holds the commands that write CSV files to the folder out.
var writers = []string{
	"export simulated-avalon-nlu --out out",
	"eval simulated-mafia --games 2 --beliefs out/beliefs.csv",
}

const outputsGame = `
players: [{name: Ann, role: merlin}, {name: Bo, role: morgana}, {name: Cy, role: assassin}, {name: Di, role: percival}, {name: Ed, role: servant}]
events: [Ann proposes: [Ann, Bo], reject: Di, fails: 1, Di claims: percival]`

// keys adds the path of every key in a JSON value, as in ".rounds.map".
func keys(all map[string]bool, path string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			keys(all, path, item)
		}
	case map[string]any:
		for key, item := range value {
			all[path+"."+key] = true
			keys(all, path+"."+key, item)
		}
	}
}

// columnsOf returns a CSV header, or else the keys of JSON.
func columnsOf(output string) string {
	var value any
	if json.Unmarshal([]byte(output), &value) != nil {
		header, _, _ := strings.Cut(output, "\n")
		return header
	}
	all := map[string]bool{}
	keys(all, "", value)
	return strings.Join(slices.Sorted(maps.Keys(all)), ",")
}

// lost returns the columns that are no longer where they were. CSV may gain columns at its end, and JSON anywhere.
func lost(was, now string) []string {
	var gone []string
	have := strings.Split(now, ",")
	for i, column := range strings.Split(was, ",") {
		if at := slices.Index(have, column); at < 0 || at != i && !strings.HasPrefix(column, ".") {
			gone = append(gone, column)
		}
	}
	return gone
}

// commandColumns returns the columns that commands print and write, by where they come from.
func commandColumns(t *testing.T) map[string]string {
	t.Chdir(t.TempDir())
	t.Setenv("CSP4SDG_OFFLINE", "1")
	if err := os.WriteFile("game.yaml", []byte(outputsGame), 0o666); err != nil {
		t.Fatal(err)
	}
	columns := map[string]string{}
	for _, line := range outputs {
		columns[line] = columnsOf(printedBy(t, line))
	}
	for _, line := range writers {
		printedBy(t, line)
	}
	files, _ := filepath.Glob("out/*.csv")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		columns[filepath.ToSlash(file)] = columnsOf(string(text))
	}
	return columns
}

// studyColumns returns the header of each table of each study, on a few games of the library.
func studyColumns(t *testing.T, library *corpus.Library) map[string]string {
	columns := map[string]string{}
	for _, study := range ablations.Studies() {
		p := ablations.Params{Library: library, Progress: io.Discard}
		p.Edit = func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
			return games[max(0, len(games)-20):], nil // the last, since learned is fitted to the first
		}
		if study.Name == "win-rate" {
			p.Options = map[string]string{"games": "2"}
		}
		report, err := ablations.Run(t.Context(), study.Name, p)
		if err != nil {
			t.Fatal(err)
		}
		for _, tab := range report.Tables {
			var text strings.Builder
			if err := tab.Write(&text, table.CSV); err != nil {
				t.Fatal(err)
			}
			columns["ablate "+study.Name+" --table "+tab.Name] = columnsOf(text.String())
		}
	}
	return columns
}

// checkColumns holds today's columns against the released ones in a file.
func checkColumns(t *testing.T, file string, columns map[string]string) {
	lines := released(t, file, func() (lines []string) {
		for _, source := range slices.Sorted(maps.Keys(columns)) {
			lines = append(lines, source+": "+columns[source])
		}
		return lines
	})
	for _, line := range lines {
		source, was, _ := strings.Cut(line, ": ")
		if gone := lost(was, columns[source]); gone != nil {
			t.Errorf("%s has lost or moved %v: it gives %s%s", source, gone, columns[source], promise)
		}
	}
}

func TestReleasedColumnsRemain(t *testing.T) {
	columns := studyColumns(t, &corpus.Library{Offline: true, Cache: t.TempDir()})
	t.Run("commands", func(t *testing.T) { maps.Copy(columns, commandColumns(t)) })
	checkColumns(t, "columns.txt", columns)
}

// Some tables exist only for the real corpora, and some have other columns there.
func TestFullReleasedColumnsRemain(t *testing.T) {
	checkColumns(t, "columns-real.txt", studyColumns(t, realdata.Library(t)))
}

func TestALostColumnIsFound(t *testing.T) {
	for _, c := range [][3]string{
		{"a,b\n1,2", "a,b,c\n1,2,3", ""},
		{"a,b\n1,2", "a,c,b\n1,2,3", "b"},
		{"a,b\n1,2", "", "a b"},
		{`{"rows": [{"b": 1}]}`, `{"more": 1, "rows": [{"a": 1, "b": 1}]}`, ""},
		{`{"rows": [{"b": 1}]}`, `{"rows": [{"c": 1}], "b": 1}`, ".rows.b"},
	} {
		if got := strings.Join(lost(columnsOf(c[0]), columnsOf(c[1])), " "); got != c[2] {
			t.Errorf("from %q to %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
