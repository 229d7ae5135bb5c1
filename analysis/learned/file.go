package learned

import (
	"bytes"

	"csp4sdg/analysis/learned/internal/features"

	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"csp4sdg/internal/textfile"
)

// version is that of the files written. Version 1 had no name, without, cues, training or seen, and
// none of Werewolf's topics.
const version = 2

// A file is a model as JSON.
type file struct {
	Version   int             `json:"version"`
	Name      string          `json:"name,omitempty"`
	Simulated bool            `json:"simulated"`
	Without   []string        `json:"without,omitempty"`
	Cues      []string        `json:"cues,omitempty"` // those of the user's own, as "topic: name"
	Training  []TrainingSet   `json:"training,omitempty"`
	Span      TrainingSet     `json:"trained,omitzero"`
	Rows      []fileRow       `json:"rows"`
	HeldOut   map[string]fold `json:"held_out,omitempty"`
	Seen      []byte          `json:"seen,omitempty"` // sorted digests, end to end
}

type fileRow struct {
	Topic   string             `json:"topic"`
	Act     string             `json:"act"`
	Cue     string             `json:"cue"`
	Weights map[string]float64 `json:"weights"`
}

//go:embed parameters.json
var embedded []byte

var defaultModel = sync.OnceValue(func() *Model {
	m, err := parse(embedded, nil)
	if err != nil {
		panic("learned: parameters.json: " + err.Error())
	}
	return m
})

// Default returns the model that "csp4sdg fit" makes of the public corpora.
func Default() *Model { return defaultModel() }

// Read reads a model that [Model.Write] wrote. A weight that the file leaves out is 0.
func Read(path string) (*Model, error) { return ReadWith(path) }

// ReadWith reads a model that was fitted with cues of your own. They are code, so a file holds only their names.
func ReadWith(path string, cues ...Cue) (*Model, error) {
	data, err := textfile.ReadFile(path, 16<<20)
	if err != nil {
		return nil, err
	}
	m, err := parse(data, cues)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func decode(data []byte) (f file, err error) {
	// The version comes first, so that a later file is not refused for its new keys.
	var head struct{ Version int }
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return f, fmt.Errorf("not a file of parameters: %w", err)
	case head.Version < 1:
		return f, errors.New("not a file of parameters: it has no version")
	case head.Version > version:
		return f, fmt.Errorf("the parameters are of version %d, and this csp4sdg reads up to version %d", head.Version, version)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f); err != nil {
		return f, fmt.Errorf("not a file of parameters, which csp4sdg fit writes: %w", err)
	}
	return f, nil
}

func parse(data []byte, cues []Cue) (*Model, error) {
	f, err := decode(data)
	if err != nil {
		return nil, err
	}
	m := new(Model).prefix(0)
	m.name = f.Name
	m.simulated = f.Simulated
	m.sets, m.span = f.Training, f.Span
	m.cues = cues
	if m.design, err = newDesign(f.Without, cues); err != nil {
		return nil, err
	}
	if given := m.cueNames(); !slices.Equal(given, f.Cues) {
		return nil, fmt.Errorf("the model was fitted with the added cues %q, and is given %q: they are Go code, to be passed to learned.ReadWith", f.Cues, given)
	}
	for i, r := range f.Rows {
		if err := m.addRow(r); err != nil {
			return nil, fmt.Errorf("row %d (%s, %s, %s): %w", i+1, r.Topic, r.Act, r.Cue, err)
		}
	}
	m.vocab.Growing = false
	if !slices.ContainsFunc(m.Weights(), func(w Weight) bool { return w.Value != 0 && w.Fact != features.LogGain }) {
		return nil, errors.New("it holds no weights, and would only repeat strict: csp4sdg fit writes a file of parameters")
	}
	return m, m.addTraining(&f)
}

// addTraining checks and adds what a file says of the games that it was fitted to.
func (m *Model) addTraining(f *file) error {
	for _, game := range slices.Sorted(maps.Keys(f.HeldOut)) {
		p := f.HeldOut[game]
		if p.From < 0 || len(p.Weights) == 0 || p.From > len(m.weights)-len(p.Weights) || slices.ContainsFunc(p.Weights, features.OutOfRange) {
			return fmt.Errorf("the weights held out for %s do not fit the rows: restore the rows, or remove held_out", game)
		}
		m.addFold(game, p)
	}
	for _, s := range m.sets {
		if s.From < 0 || s.From > len(m.weights) || m.vocab.Prefix(s.From).Size != s.From {
			return fmt.Errorf("the stage fitted to %s does not start at a row: restore the rows, or remove training", s)
		}
	}
	if len(f.Seen)%len(digest{}) != 0 {
		return errors.New("seen, the list of training games, is cut short")
	}
	for d := range slices.Chunk(f.Seen, len(digest{})) {
		m.seen[digest(d)] = true
	}
	if len(m.sets) == 0 && m.span.Games > 0 {
		m.sets = []TrainingSet{m.span}
	}
	return nil
}

func (m *Model) cueNames() []string {
	var names []string
	for _, c := range m.cues {
		names = append(names, c.Topic+": "+c.Name)
	}
	slices.Sort(names)
	return names
}

func (m *Model) addRow(in fileRow) error {
	r, err := m.design.RowNamed(in.Topic, in.Act, in.Cue)
	if err != nil {
		return err
	}
	if slices.Contains(m.vocab.Rows, r) {
		return fmt.Errorf("the cue %q is given twice", in.Cue)
	}
	names := r.Names()
	for _, name := range slices.Sorted(maps.Keys(in.Weights)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown fact %q", name)
		}
		if features.OutOfRange(in.Weights[name]) {
			return fmt.Errorf("the weight of %q is not between -%d and %[2]d", name, features.MaxWeight)
		}
	}
	m.vocab.Add(r)
	for _, name := range names {
		m.weights = append(m.weights, in.Weights[name])
	}
	return m.vocab.Check()
}

// Write writes the model as JSON, with a line for each cue and for each game held out.
func (m *Model) Write(w io.Writer) error {
	f := file{Version: version, Name: m.name, Simulated: m.simulated, Cues: m.cueNames(), Training: m.sets, Span: m.span, HeldOut: m.heldOut}
	f.Without = features.TopicNames(m.design.Without)
	for _, d := range slices.SortedFunc(maps.Keys(m.seen), func(a, b digest) int { return bytes.Compare(a[:], b[:]) }) {
		f.Seen = append(f.Seen, d[:]...)
	}
	for _, r := range m.vocab.Rows {
		weights := map[string]float64{}
		for i, name := range r.Names() {
			if weight := m.weights[m.vocab.At(r)+i]; weight != 0 {
				weights[name] = weight
			}
		}
		f.Rows = append(f.Rows, fileRow{r.Topic.Name, r.Act, r.Cue, weights})
	}
	data, err := json.Marshal(f)
	if err != nil {
		return err
	}
	// None of these can occur inside a string, where quotes are escaped.
	for _, start := range []string{`{"corpus":`, `{"topic":`, `{"from":`, `"seen":"`} {
		data = bytes.ReplaceAll(data, []byte(start), []byte("\n"+start))
	}
	_, err = w.Write(append(data, '\n'))
	return err
}
