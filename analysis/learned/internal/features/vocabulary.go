package features

import (
	"fmt"
	"math"
	"slices"
)

// A Row names the weights of one cue of one act.
type Row struct {
	Topic    *Topic
	Act, Cue string
}

const (
	Always = "always" // the cue that every event has
	anyAct = "any"    // the act of a cue that only sets the gain of a whole topic

	saidBefore = "said before"
	bandwagon  = "size of the bandwagon"
	blind      = "before any talk or vote"

	talkIsRecorded = "talk is recorded" // the one such cue
	LogGain        = "loudness"         // the name of a row's first weight, as files spell it
)

// MaxWeight is far past any fitted weight, and keeps every score finite.
const MaxWeight = 8

// Silent is the least loudness. An event that has a cue so quiet counts for nothing.
const Silent = -MaxWeight

// OutOfRange reports whether a weight is past that, or is no number.
func OutOfRange(weight float64) bool { return !(math.Abs(weight) <= MaxWeight) }

// Facts returns the facts that r has a weight for.
func (r Row) Facts() []Fact {
	switch {
	case r.Act == anyAct:
		return nil
	case r.Cue == Always:
		return r.Topic.Facts
	}
	return r.Topic.Facts[:r.Topic.main]
}

// Names returns the names of r's weights, in order.
func (r Row) Names() []string {
	names := []string{LogGain}
	for _, f := range r.Facts() {
		names = append(names, f.name)
	}
	return names
}

// A Vocabulary places rows in a vector of weights. It grows only while it is being fitted: after
// that, a cue that no training game had counts for nothing.
type Vocabulary struct {
	Rows    []Row
	acts    map[act]cueIndex
	Size    int
	Growing bool
}

type act struct {
	topic *Topic
	name  string
}

// A cueIndex finds the weights of one act's cues, by name.
type cueIndex map[string]cue

// cuesOf returns the index of an act, which is nil if the act has no weights and cannot get any.
func (v *Vocabulary) cuesOf(t *Topic, name string) cueIndex {
	key := act{t, name}
	if v.acts[key] == nil && v.Growing {
		v.acts[key] = cueIndex{}
	}
	return v.acts[key]
}

// Add gives a row the next weights of a growing vocabulary.
func (v *Vocabulary) Add(r Row) cue {
	c := cue{at: uint16(v.Size), facts: uint16(len(r.Facts()))}
	v.Rows = append(v.Rows, r)
	v.cuesOf(r.Topic, r.Act)[r.Cue] = c
	v.Size += 1 + len(r.Facts())
	return c
}

// At returns the index of a row's first weight.
func (v *Vocabulary) At(r Row) int { return int(v.acts[act{r.Topic, r.Act}][r.Cue].at) }

// Has reports whether any row is of one of the topics.
func (v *Vocabulary) Has(topics ...*Topic) bool {
	return slices.ContainsFunc(v.Rows, func(r Row) bool { return slices.Contains(topics, r.Topic) })
}

// Prefix returns a growing vocabulary of the rows that lie within the first size weights.
func (v *Vocabulary) Prefix(size int) Vocabulary {
	part := Vocabulary{acts: map[act]cueIndex{}, Growing: true}
	for _, r := range v.Rows {
		if part.Size < size {
			part.Add(r)
		}
	}
	return part
}

// StandIn returns the family whose weights serve for f. A model that has seen no Werewolf takes it for Mafia.
func (v *Vocabulary) StandIn(f *Family) *Family {
	if f == werewolfFamily && !v.Growing && !v.Has(village, attack) {
		return mafiaFamily
	}
	return f
}

// Check refuses a vocabulary whose weights a cue could not point to.
func (v *Vocabulary) Check() error {
	if v.Size > math.MaxUint16 {
		return fmt.Errorf("past the limit of %d weights", math.MaxUint16)
	}
	return nil
}
