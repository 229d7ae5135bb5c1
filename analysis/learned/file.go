package learned

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"csp4sdg/internal/textfile"
)

// version changes whenever a fact or a cue comes to mean something else.
const version = 1

// A file is a model as JSON.
type file struct {
	Version   int              `json:"version"`
	Simulated bool             `json:"simulated"`
	Trained   span             `json:"trained"`
	Rows      []fileRow        `json:"rows"`
	HeldOut   map[string]patch `json:"held_out"`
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
	m, err := parse(embedded)
	if err != nil {
		panic("learned: parameters.json: " + err.Error())
	}
	return m
})

// Default returns the model that "csp4sdg fit" makes of the three public corpora.
func Default() *Model { return defaultModel() }

// Read reads a model that [Model.Write] wrote. A weight that the file leaves out is 0.
func Read(path string) (*Model, error) {
	data, err := textfile.ReadFile(path, 16<<20)
	if err != nil {
		return nil, err
	}
	m, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// maxWeight is far past any fitted weight, and keeps every score finite.
const maxWeight = 8

func parse(data []byte) (*Model, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, fmt.Errorf("not a file of parameters: %w", err)
	}
	if f.Version != version {
		return nil, fmt.Errorf("the parameters are of version %d, not %d: make them anew with csp4sdg fit", f.Version, version)
	}
	m := &Model{trained: f.Trained, simulated: f.Simulated, heldOut: f.HeldOut}
	for i, r := range f.Rows {
		if err := m.addRow(r); err != nil {
			return nil, fmt.Errorf("row %d (%s, %s, %s): %w", i+1, r.Topic, r.Act, r.Cue, err)
		}
	}
	for _, game := range slices.Sorted(maps.Keys(f.HeldOut)) {
		if p := f.HeldOut[game]; p.From < 0 || p.From > len(m.weights)-len(p.Weights) || slices.ContainsFunc(p.Weights, wild) {
			return nil, fmt.Errorf("the weights held out for %s do not fit the rows: restore the rows, or remove held_out", game)
		}
	}
	return m, nil
}

func wild(weight float64) bool { return !(math.Abs(weight) <= maxWeight) }

func (m *Model) addRow(in fileRow) error {
	t := slices.IndexFunc(topics, func(t *topic) bool { return t.name == in.Topic })
	if t < 0 {
		return fmt.Errorf("unknown topic %q", in.Topic)
	}
	r := row{topics[t], in.Act, in.Cue}
	if _, again := m.words.at[r]; again {
		return fmt.Errorf("the cue %q is given twice", in.Cue)
	}
	names := r.names()
	for _, name := range slices.Sorted(maps.Keys(in.Weights)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown fact %q", name)
		}
		if wild(in.Weights[name]) {
			return fmt.Errorf("the weight of %q is not between -%d and %[2]d", name, maxWeight)
		}
	}
	if m.words.add(r); m.words.size > math.MaxUint16 {
		return fmt.Errorf("past the limit of %d weights", math.MaxUint16)
	}
	for _, name := range names {
		m.weights = append(m.weights, in.Weights[name])
	}
	return nil
}

// Write writes the model as JSON, with a line for each cue and for each game held out.
func (m *Model) Write(w io.Writer) error {
	f := file{Version: version, Simulated: m.simulated, Trained: m.trained, HeldOut: m.heldOut}
	for _, r := range m.words.rows {
		weights := map[string]float64{}
		for i, name := range r.names() {
			if weight := m.weights[m.words.at[r]+i]; weight != 0 {
				weights[name] = weight
			}
		}
		f.Rows = append(f.Rows, fileRow{r.topic.name, r.act, r.cue, weights})
	}
	data, err := json.Marshal(f)
	if err != nil {
		return err
	}
	// Neither pattern can occur inside a string, where quotes are escaped.
	data = bytes.ReplaceAll(data, []byte(`{"topic":`), []byte("\n"+`{"topic":`))
	data = bytes.ReplaceAll(data, []byte(`{"from":`), []byte("\n"+`{"from":`))
	_, err = w.Write(append(data, '\n'))
	return err
}
