package llm

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/analysis/llm/internal/tagger"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/solver"
)

// A Tagger is the [Reporter] that is built in: logistic regression over the words around each player and team
// that a message may speak of. It reads English, and calls no server.
//
// It never labels a game with weights that saw that game: those that it was fitted to are cross-validated.
type Tagger struct {
	name  string
	model func() *tagger.Model
}

const taggerName = "tagger"

// TaggerFile is the kind of file that [Tagger.Write] writes.
var TaggerFile = atomicfile.Starting(`\{"version":\d+,"folds":`)

//go:embed tagger.json.gz
var taggerWeights []byte

var defaultTagger = &Tagger{taggerName, sync.OnceValue(func() *tagger.Model {
	m, err := tagger.Read(bytes.NewReader(taggerWeights))
	if err != nil {
		panic(err) // a test reads the embedded file
	}
	return m
})}

// DefaultTagger returns the tagger that learned from the model-labelled chat of Avalon-NLU and Mafia.
func DefaultTagger() *Tagger { return defaultTagger }

// FitTagger fits a tagger to the labels of the games' chat. The same games in the same order give the same weights.
func FitTagger(ctx context.Context, games []*datasets.Game) (*Tagger, error) {
	m, err := tagger.Fit(ctx, games)
	if err != nil {
		return nil, err
	}
	return &Tagger{taggerName, func() *tagger.Model { return m }}, nil
}

// ReadTagger returns the tagger that [Tagger.Write] wrote to a file. It is named after the file.
func ReadTagger(file string) (*Tagger, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := tagger.Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return &Tagger{filepath.Base(file), func() *tagger.Model { return m }}, nil
}

// Write writes the weights, as gzipped JSON that holds no word or name.
func (t *Tagger) Write(w io.Writer) error { return t.model().Write(w) }

// Equal reports whether two taggers have the same weights, but for rounding, and left out the same games.
func (t *Tagger) Equal(other *Tagger) bool { return t.model().Equal(other.model()) }

// Name returns "tagger", or the name of the file that it was read from.
func (t *Tagger) Name() string { return t.name }

// FittedTo reports whether the game is one of the tagger's labelled games, by its name or by its chat.
func (t *Tagger) FittedTo(game *datasets.Record) bool { return t.model().LeftOutOf(game) >= 0 }

// Extract labels each message of the last round from that message and the earlier ones, unless a later one takes it back.
func (t *Tagger) Extract(ctx context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	return byPatterns(t, sofar).Extract(ctx, sofar)
}

// Reports returns the results that the last round's messages announce. They are found by patterns, with no weights.
func (t *Tagger) Reports(sofar *datasets.Record) []datasets.Report {
	return byPatterns(t, sofar).Reports(sofar)
}

func (t *Tagger) statements(sofar *datasets.Record) []extract.Statement {
	return t.model().Statements(sofar)
}
