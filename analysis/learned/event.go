package learned

import (
	"math"

	"csp4sdg/solver"
)

// An observation is one public event, with its circumstances.
type observation struct {
	topic  *topic
	act    string
	actor  int
	groups groups
	cues   []cue
}

// A cue is a public circumstance of an event. Its weights start at the index at: one for the
// logarithm of the event's gain, and then one for each of the topic's first few facts.
type cue struct {
	at, facts uint16
	strength  float32
}

// about returns whom the event is about: a team less the actor, or a target.
func (e *observation) about() solver.Seats { return e.groups[others] }

// weigh returns w(e, f) for each fact, and the event's gain, by which they have been multiplied.
func (e *observation) weigh(weights []float64) (w [maxFacts]float64, gain float64) {
	logOfGain := 0.0
	for _, c := range e.cues {
		x, row := float64(c.strength), weights[c.at:][:1+c.facts]
		logOfGain += x * row[0]
		for j, weight := range row[1:] {
			w[j] += x * weight
		}
	}
	gain = math.Exp(min(logOfGain, 50)) // Fitted weights stay far below, but a file may hold any.
	for j := range e.topic.facts {
		w[j] *= gain
	}
	return w, gain
}

// gradient adds to grad the loss's derivative in each weight, given that in each w(e, f).
func (e *observation) gradient(partials *[maxFacts]float64, weights, grad []float64) {
	w, gain := e.weigh(weights)
	logOfGain := 0.0
	for j := range e.topic.facts {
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

// asMerlin is what e adds to a world's log score if its actor is Merlin rather than a servant,
// with every other good player taken for a servant.
func (e *observation) asMerlin(d deal, weights []float64) (change float64) {
	d[servant], d[merlin], d[percival] = d.seats(isGood), 0, 0
	asMerlin := d
	asMerlin[servant], asMerlin[merlin] = d[servant]&^seat(e.actor), seat(e.actor)
	w, _ := e.weigh(weights)
	for j, f := range e.topic.facts {
		if f.holds(e, &asMerlin) {
			change += w[j]
		}
		if f.holds(e, &d) {
			change -= w[j]
		}
	}
	return change
}
