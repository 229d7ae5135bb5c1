// Package realdata gives tests the public corpora, where CSP4SDG_DATA says that they are.
package realdata

import (
	"errors"
	"os"
	"sync"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/full"
)

var library = sync.OnceValue(func() *corpus.Library {
	return &corpus.Library{Dir: os.Getenv("CSP4SDG_DATA"), Offline: true}
})

// Library returns a library of the real corpora that never downloads, or skips the test.
func Library(t testing.TB) *corpus.Library {
	t.Helper()
	full.Variable(t, "CSP4SDG_DATA")
	return library()
}

// Corpus returns a real corpus, or skips the test.
func Corpus(t testing.TB, name string) *corpus.Corpus {
	t.Helper()
	c, err := Library(t).Load(t.Context(), name)
	if errors.Is(err, corpus.ErrUnavailable) {
		t.Skip(err) // a folder that holds only the paper's corpora
	}
	if err != nil {
		t.Fatal(err)
	}
	if c.Simulated() {
		t.Fatalf("CSP4SDG_DATA is set, but does not hold %s", name)
	}
	return c
}

// Games returns the games that a stored fit is made from, wherever the command would find them. It never skips a test,
// since a fit that was not checked must not pass.
func Games(t testing.TB, name string) []*datasets.Game {
	t.Helper()
	c, err := forFits().Load(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	if c.Simulated() {
		t.Fatalf("the stored fits come from the real corpora, and %s cannot be had here", name)
	}
	return c.Games
}

var forFits = sync.OnceValue(corpus.FromEnv)
