package learned

import (
	"fmt"
	"math"
	"slices"
)

// A row names the weights of one cue of one act.
type row struct {
	topic    *topic
	act, cue string
}

const (
	always = "always" // the cue that every event has
	anyAct = "any"    // the act of a cue that only makes all of a topic louder or quieter

	talkIsRecorded = "talk is recorded" // the one such cue
	logGain        = "loudness"         // the name of a row's first weight, as files spell it
)

// maxWeight is far past any fitted weight, and keeps every score finite.
const maxWeight = 8

// outOfRange reports whether a weight is past that, or is no number.
func outOfRange(weight float64) bool { return !(math.Abs(weight) <= maxWeight) }

// facts returns the facts that r has a weight for.
func (r row) facts() []fact {
	switch {
	case r.act == anyAct:
		return nil
	case r.cue == always:
		return r.topic.facts
	}
	return r.topic.facts[:r.topic.main]
}

// names returns the names of r's weights, in order.
func (r row) names() []string {
	names := []string{logGain}
	for _, f := range r.facts() {
		names = append(names, f.name)
	}
	return names
}

// A vocabulary places rows in a vector of weights. It grows only while it is being fitted: after
// that, a cue that no training game had counts for nothing.
type vocabulary struct {
	rows    []row
	acts    map[act]cueIndex
	size    int
	growing bool
}

type act struct {
	topic *topic
	name  string
}

// A cueIndex finds the weights of one act's cues, by name.
type cueIndex map[string]cue

// cuesOf returns the index of an act, which is nil if the act has no weights and cannot get any.
func (v *vocabulary) cuesOf(t *topic, name string) cueIndex {
	key := act{t, name}
	if v.acts[key] == nil && v.growing {
		v.acts[key] = cueIndex{}
	}
	return v.acts[key]
}

// add gives a row the next weights of a growing vocabulary.
func (v *vocabulary) add(r row) cue {
	c := cue{at: uint16(v.size), facts: uint16(len(r.facts()))}
	v.rows = append(v.rows, r)
	v.cuesOf(r.topic, r.act)[r.cue] = c
	v.size += 1 + len(r.facts())
	return c
}

// at returns the index of a row's first weight.
func (v *vocabulary) at(r row) int { return int(v.acts[act{r.topic, r.act}][r.cue].at) }

// has reports whether any row is of one of the topics.
func (v *vocabulary) has(topics ...*topic) bool {
	return slices.ContainsFunc(v.rows, func(r row) bool { return slices.Contains(topics, r.topic) })
}

// prefix returns a growing vocabulary of the rows that lie within the first size weights.
func (v *vocabulary) prefix(size int) vocabulary {
	part := vocabulary{acts: map[act]cueIndex{}, growing: true}
	for _, r := range v.rows {
		if part.size < size {
			part.add(r)
		}
	}
	return part
}

// standIn returns the family whose weights serve for f. A model that has seen no Werewolf takes it for Mafia.
func (v *vocabulary) standIn(f *family) *family {
	if f == werewolfFamily && !v.growing && !v.has(village, attack) {
		return mafiaFamily
	}
	return f
}

// check refuses a vocabulary whose weights a cue could not point to.
func (v *vocabulary) check() error {
	if v.size > math.MaxUint16 {
		return fmt.Errorf("past the limit of %d weights", math.MaxUint16)
	}
	return nil
}
