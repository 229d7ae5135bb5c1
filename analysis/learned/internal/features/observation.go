package features

import (
	"math"

	"csp4sdg/solver"
)

// An Observation is one public event, with its circumstances.
type Observation struct {
	Topic  *Topic
	Act    string
	Actor  int
	Groups groups
	cues   []cue
}

// A cue is a public circumstance of an event. Its weights start at the index at: one for the
// logarithm of the event's gain, and then one for each of the topic's first few facts.
type cue struct {
	at, facts uint16
	strength  float32
}

// About returns whom the event is about: a team less the actor, or a target.
func (e *Observation) About() solver.Seats { return e.Groups[others] }

// Weigh returns w(e, f) for each fact, and the event's gain, by which they have been multiplied.
func (e *Observation) Weigh(weights []float64) (w [MaxFacts]float64, gain float64) {
	logOfGain := 0.0
	for _, c := range e.cues {
		x, row := float64(c.strength), weights[c.at:][:1+c.facts]
		if row[0] == Silent {
			return [MaxFacts]float64{}, 0
		}
		logOfGain += x * row[0]
		for j, weight := range row[1:] {
			w[j] += x * weight
		}
	}
	gain = math.Exp(min(logOfGain, 50)) // Fitted weights stay far below, but a file may hold any.
	for j := range e.Topic.Facts {
		w[j] *= gain
	}
	return w, gain
}

// Gradient adds to grad the loss's derivative in each weight, given that in each w(e, f).
func (e *Observation) Gradient(partials *[MaxFacts]float64, weights, grad []float64) {
	w, gain := e.Weigh(weights)
	logOfGain := 0.0
	for j := range e.Topic.Facts {
		logOfGain += partials[j] * w[j]
	}
	for _, c := range e.cues {
		x, row := float64(c.strength), grad[c.at:][:1+c.facts]
		row[0] += x * logOfGain
		for j := range row[1:] {
			row[1+j] += x * gain * partials[j]
		}
	}
}

// AsMerlin is what e adds to a world's log score if its actor is Merlin rather than a servant,
// with every other good player taken for a servant.
func (e *Observation) AsMerlin(d Deal, weights []float64) (change float64) {
	d[Servant] = d.Seats(IsGood)
	d[Merlin], d[Percival] = 0, 0
	asMerlin := d
	asMerlin[Servant], asMerlin[Merlin] = d[Servant]&^Seat(e.Actor), Seat(e.Actor)
	w, _ := e.Weigh(weights)
	for j, f := range e.Topic.Facts {
		if f.Holds(e, &asMerlin) {
			change += w[j]
		}
		if f.Holds(e, &d) {
			change -= w[j]
		}
	}
	return change
}
