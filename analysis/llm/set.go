package llm

import (
	"path/filepath"
	"strings"

	"csp4sdg/internal/misuse"
	"csp4sdg/internal/names"
)

// A Set is the language models of one run. Each is opened once, whether it guesses, reads chat or does both.
type Set struct {
	Options
	// Results holds the files of a batch, for [Model.ReadBatch].
	Results []string
	// Opened holds the models that have been named so far.
	Opened []*Model
}

// Open returns the model of that name.
func (s *Set) Open(name string) (*Model, error) {
	for _, m := range s.Opened {
		if names.Term(m.name) == names.Term(name) {
			return m, nil
		}
	}
	if len(s.Opened) > 0 && (s.Batch || len(s.Results) > 0) {
		return nil, misuse.Errorf("a batch is for one backbone, and %s and %s are both named", s.Opened[0].name, name)
	}
	m, err := Open(name, s.Options)
	if err != nil {
		return nil, err
	}
	for _, file := range s.Results {
		if err := m.ReadBatch(file); err != nil {
			return nil, err
		}
	}
	s.Opened = append(s.Opened, m)
	return m, nil
}

// Extractor returns the tagger, the rules, none, the tagger in a file, or else the model of that name.
func (s *Set) Extractor(name string) (Extractor, error) {
	for _, builtIn := range []Extractor{DefaultTagger(), Rules(), None()} {
		if strings.EqualFold(name, builtIn.Name()) {
			return builtIn, nil
		}
	}
	if IsTaggerFile(name) {
		return ReadTagger(name)
	}
	return s.Open(name)
}

// IsTaggerFile reports whether an extractor's name is that of a tagger's file.
func IsTaggerFile(name string) bool { return filepath.Ext(name) == ".gz" }
