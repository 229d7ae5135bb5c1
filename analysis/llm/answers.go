package llm

import (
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
	"sync"

	"csp4sdg/analysis/llm/internal/chat"
	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/analysis/llm/internal/guess"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/textfile"
)

//go:embed answers/*.jsonl
var shippedAnswers embed.FS

const answersVersion = 1

// AnswerFile is the kind of file that [Model.WriteAnswers] writes.
var AnswerFile = atomicfile.Starting(`\{"version":\d+,"model":`)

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

// LargeModel names the recorded answers of a large hosted model: alone and with hyp-ig's advice, for every
// round and view of Avalon-NLU, and every round of Mafia's objective view.
const LargeModel = "large-model"

const largeModelNote = LargeModel + " is one recorded run of a large hosted model, from December 2026, which can't be repeated. " +
	"It could think first and saw its own earlier answers, and these public games may be in its training data."

// A recording holds answers by model.
type recording map[string]map[key]answer

// shipped reads the shipped answers when they are first needed.
var shipped = sync.OnceValues(func() (recording, error) {
	paths, err := fs.Glob(shippedAnswers, "answers/*.jsonl")
	r := recording{}
	for _, path := range paths {
		data, unread := shippedAnswers.ReadFile(path)
		err = errors.Join(err, unread, r.read(path, data))
	}
	return r, err
})

// Recorded returns the models whose parsed answers ship with this package, by name.
// They call nothing: to any question but those recorded they have no answer.
func Recorded() ([]*Model, error) {
	r, err := shipped()
	if err != nil {
		return nil, err
	}
	return r.backbones(), nil
}

func (r recording) read(path string, data []byte) error {
	for number, line := range textfile.Lines(data) {
		var a answer
		if err := json.Unmarshal([]byte(line), &a); err != nil || a.Version != answersVersion || a.Model == "" {
			return fmt.Errorf("%s, line %d: %.60q is no recorded answer of version %d", path, number, line, answersVersion)
		}
		if r[a.Model] == nil {
			r[a.Model] = map[key]answer{}
		}
		r[a.Model][a.key] = a
	}
	return nil
}

func (r recording) backbones() []*Model {
	var backbones []*Model
	for _, name := range slices.Sorted(maps.Keys(r)) {
		backbones = append(backbones, &Model{name: name, recorded: r[name], given: map[key]answer{}})
	}
	return backbones
}

// WriteAnswers writes the parsed answers that m has given, one JSON object a line, in a fixed order.
// [Options.Answers] replays such a file, and one in analysis/llm/answers is read by [Recorded].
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
