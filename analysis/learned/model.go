package learned

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Model is a set of fitted weights. It is safe for concurrent use.
type Model struct {
	name    string
	design  features.Design
	cues    []Cue // those that were added
	vocab   features.Vocabulary
	weights []float64

	sets      []TrainingSet
	simulated bool
	// seen holds the digests of the training games that have no fold. A file of version 1 has none,
	// and gives the span of their names in their place.
	seen         map[digest]bool
	span         TrainingSet
	heldOut      map[string]fold // by the game's corpus and name
	foldsByMoves map[digest]fold
}

// Name returns the model's name in a table: "learned", unless it was given another.
func (m *Model) Name() string { return cmp.Or(m.name, analysis.Learned) }

// Named returns the same model under another name, so that two can share a table.
func (m *Model) Named(name string) *Model {
	named := *m
	named.name = name
	return &named
}

// Simulated reports whether any game that the model was fitted to was simulated.
func (m *Model) Simulated() bool { return m.simulated }

// Factor returns the likelihood of a game's public events, as a factor on the score of each world.
// A game that has a fold of its own gets the weights that were fitted without it.
func (m *Model) Factor(record *datasets.Record) (solver.Factor, error) {
	g, err := m.open(record)
	if err != nil {
		return solver.Factor{}, err
	}
	return g.Board.Factor(likelihood.Terms(g, m.weightsFor(g.Record)))
}

func (m *Model) read(record *datasets.Record) (*features.Game, error) {
	return features.Read(record, m.design, &m.vocab)
}

// open reads a record that is to be scored.
func (m *Model) open(record *datasets.Record) (*features.Game, error) {
	g, err := m.read(record)
	if err == nil && !m.vocab.Has(g.Family.Topics...) {
		return nil, analysis.NoAnswer(fmt.Sprintf("%s has no weights for games of %s, and would only repeat strict (fit it to some, or choose another setting)",
			m.Name(), record.Family()))
	}
	return g, err
}

// Before returns the model as it stood before the stage that was fitted to a corpus, with no weight
// of that stage or a later one. It returns m itself if no stage was.
func (m *Model) Before(corpus string) *Model {
	i := slices.IndexFunc(m.sets, func(s TrainingSet) bool { return s.Corpus == corpus })
	if i < 0 {
		return m
	}
	from := m.sets[i].From
	early := m.prefix(from)
	early.vocab.Growing = false
	return early
}

// prefix returns a copy of the stages that hold the first size weights, ready to be fitted further.
func (m *Model) prefix(size int) *Model {
	early := &Model{name: m.name, design: m.design, cues: m.cues, vocab: m.vocab.Prefix(size), weights: slices.Clone(m.weights[:size]),
		simulated: m.simulated, span: m.span, seen: map[digest]bool{}, heldOut: map[string]fold{}, foldsByMoves: map[digest]fold{}}
	early.sets = slices.DeleteFunc(slices.Clone(m.sets), func(s TrainingSet) bool { return s.From >= size })
	maps.Copy(early.seen, m.seen)
	for key, f := range m.heldOut {
		if f.From < size {
			early.addFold(key, f)
		}
	}
	return early
}

func (m *Model) addFold(key string, f fold) {
	m.heldOut[key] = f
	if len(f.Moves) == len(digest{}) {
		m.foldsByMoves[digest(f.Moves)] = f
	}
}

// A Weight is one parameter. When an event is of the Topic and Act and has the Cue, Value is added to
// the log score of each world that makes the Fact true. The fact "loudness" is special: its value is
// added to the logarithm of the event's gain, which multiplies all of its other weights.
type Weight struct {
	Topic, Act, Cue, Fact string
	Value                 float64
}

// Weights returns every parameter.
func (m *Model) Weights() []Weight {
	var all []Weight
	for _, r := range m.vocab.Rows {
		for _, name := range r.Names() {
			all = append(all, Weight{r.Topic.Name, r.Act, r.Cue, name, m.weights[len(all)]})
		}
	}
	return all
}
