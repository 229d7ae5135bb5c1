package corpus

import (
	"embed"
	"errors"
	"fmt"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/textfile"
)

// The shipped labels are model-labelled: see docs/datasets.md.
//
//go:embed labels/*.jsonl
var shippedFiles embed.FS

var shipped = map[string]func() (*gamefile.Labels, error){
	datasets.AvalonNLU: shippedOnce(datasets.AvalonNLU),
	datasets.Mafia:     shippedOnce(datasets.Mafia),
}

func shippedOnce(corpus string) func() (*gamefile.Labels, error) {
	return sync.OnceValues(func() (*gamefile.Labels, error) {
		name := "labels/" + corpus + ".jsonl"
		data, err := shippedFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return gamefile.ParseLabels("the shipped "+name, data)
	})
}

// withShippedLabels labels a game that was read from a dialogue corpus's own log. A game file is never
// labelled so, even if it names that corpus: it means what it says.
func withShippedLabels(g *datasets.Game) (*datasets.Game, error) {
	load := shipped[g.Corpus]
	if load == nil {
		return g, nil
	}
	l, err := load()
	if err != nil {
		return nil, err
	}
	return l.Apply(g)
}

// ErrNoLabels is what [Library.WithLabels] wraps if the file covers none of the games.
var ErrNoLabels = errors.New("it has no label")

// WithLabels returns copies of those games that a file of [gamefile.Labels] covers, with its labels in place of
// their own. The log is told how many labels are of no game or message here.
func (l *Library) WithLabels(games []*datasets.Game, file string) ([]*datasets.Game, error) {
	data, err := textfile.ReadFile(file, gamefile.MaxBytes)
	if err != nil {
		return nil, err
	}
	read, err := gamefile.ParseLabels(file, data)
	if err != nil {
		return nil, err
	}
	var covered []*datasets.Game
	for _, g := range games {
		if !read.Covers(g) {
			continue
		}
		labelled, err := read.Apply(g)
		if err != nil {
			return nil, err
		}
		covered = append(covered, labelled)
	}
	if len(covered) == 0 {
		return nil, fmt.Errorf("%s: %w for any of these %d games", file, ErrNoLabels, len(games))
	}
	read.ReportUnused(l.log(), games)
	return covered, nil
}
