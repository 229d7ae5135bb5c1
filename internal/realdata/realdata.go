// Package realdata gives tests the public corpora, from the folder that CSP4SDG_DATA names or else from the cache.
package realdata

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/full"
)

var (
	offline = sync.OnceValue(func() *corpus.Library { return &corpus.Library{Dir: os.Getenv("CSP4SDG_DATA"), Offline: true} })
	online  = sync.OnceValue(corpus.FromEnv)
)

func load(t testing.TB, library *corpus.Library, name string) (*corpus.Corpus, error) {
	c, err := library.Load(t.Context(), name)
	if err == nil && c.Simulated() {
		return nil, fmt.Errorf("%s: %w: set CSP4SDG_DATA, or let make reproduce download it", name, corpus.ErrUnavailable)
	}
	return c, err
}

// Corpus returns a real corpus, or skips the test. It never downloads.
func Corpus(t testing.TB, name string) *corpus.Corpus {
	t.Helper()
	c, err := load(t, offline(), name)
	if err != nil && !errors.Is(err, corpus.ErrUnavailable) {
		t.Fatal(err)
	}
	full.Needs(t, err)
	return c
}

// Library returns a library that has the paper's real corpora and never downloads, or skips the test.
func Library(t testing.TB) *corpus.Library {
	t.Helper()
	for _, name := range corpus.Names() {
		Corpus(t, name)
	}
	return offline()
}

// ToFit returns the games that a stored fit is made from, and may download them. It never skips a test,
// since a fit that was not checked must not pass.
func ToFit(t testing.TB, name string) []*datasets.Game {
	t.Helper()
	c, err := load(t, online(), name)
	if err != nil {
		t.Fatal(err)
	}
	return c.Games
}
