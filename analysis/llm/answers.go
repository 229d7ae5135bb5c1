package llm

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"csp4sdg/analysis/llm/internal/chat"
	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/analysis/llm/internal/guess"
)

//go:embed answers/*.jsonl
var shippedAnswers embed.FS

const answersVersion = 1

// ErrNotRecorded means that a recorded model was never given this very prompt.
var ErrNotRecorded = errors.New("no answer to this prompt was recorded")

// A key says what was asked. Its digest keeps an answer from being used once its prompt has changed.
type key struct {
	Model   string `json:"model"`
	Corpus  string `json:"corpus"`
	Game    string `json:"game"`
	Round   int    `json:"round"`
	Segment int    `json:"segment,omitempty"`
	View    string `json:"view,omitempty"`
	Method  string `json:"method"`
	Prompt  int    `json:"prompt"`
	Digest  string `json:"digest"`
}

// An answer is a line of an answer file. It holds no prompt, no chat and no player's name.
type answer struct {
	Version int `json:"version"`
	key
	Failed bool `json:"failed,omitempty"`
	guess.Answer
	Copied     bool                `json:"copied,omitempty"`
	Statements []extract.Statement `json:"statements,omitempty"`
}

func digest(q chat.Question) string {
	sum := sha256.Sum256(fmt.Append(nil, q.Messages))
	return fmt.Sprintf("%x", sum[:6])
}

// Recorded returns the models whose parsed answers ship with this package, by name.
// They call nothing: any question but those recorded gets [ErrNotRecorded].
func Recorded() ([]*Model, error) { return readAnswers(shippedAnswers) }

func readAnswers(files fs.FS) ([]*Model, error) {
	paths, err := fs.Glob(files, "answers/*.jsonl")
	if err != nil {
		return nil, err
	}
	models := map[string]*Model{}
	for _, path := range paths {
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			var a answer
			if err := json.Unmarshal(line, &a); err != nil || a.Version != answersVersion {
				return nil, fmt.Errorf("%s: %.60q is no answer of version %d", path, line, answersVersion)
			}
			if models[a.Model] == nil {
				models[a.Model] = &Model{name: a.Model, recorded: map[key]answer{}, given: map[key]answer{}}
			}
			models[a.Model].recorded[a.key] = a
		}
	}
	return slices.SortedFunc(maps.Values(models), func(a, b *Model) int { return cmp.Compare(a.name, b.name) }), nil
}

// WriteAnswers writes the parsed answers that m has given, one JSON object a line, in a fixed order.
// A file of them in analysis/llm/answers is read by [Recorded].
func (m *Model) WriteAnswers(w io.Writer) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	encoder := json.NewEncoder(w)
	for _, a := range slices.SortedFunc(maps.Values(m.given), func(a, b answer) int {
		return cmp.Or(cmp.Compare(a.Corpus, b.Corpus), cmp.Compare(a.Game, b.Game), a.Round-b.Round, a.Segment-b.Segment,
			cmp.Compare(a.View, b.View), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Digest, b.Digest))
	}) {
		a.Version = answersVersion
		if err := encoder.Encode(a); err != nil {
			return err
		}
	}
	return nil
}
