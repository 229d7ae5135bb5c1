package learned

import "math"

// An event is one public act, with its circumstances.
type event struct {
	topic  *topic
	act    string
	actor  int
	groups groups
	cues   []cue
}

// A cue is a public circumstance of an event. Its weights start at the index at: a loudness, and
// then one for each of the topic's first few facts.
type cue struct {
	at, facts uint16
	strength  float32
}

// weigh returns w(e, f) for each fact, and the factor that loudness has contributed to them.
func (e *event) weigh(weights []float64) (w [maxFacts]float64, gain float64) {
	loudness := 0.0
	for _, c := range e.cues {
		x, row := float64(c.strength), weights[c.at:][:1+c.facts]
		loudness += x * row[0]
		for j, weight := range row[1:] {
			w[j] += x * weight
		}
	}
	gain = math.Exp(min(loudness, 50)) // Fitted weights stay far below, but a file may hold any.
	for j := range e.topic.facts {
		w[j] *= gain
	}
	return w, gain
}

// blame adds to grad the loss's slope in each weight, given its slope in each w(e, f).
func (e *event) blame(slopes *[maxFacts]float64, weights, grad []float64) {
	w, gain := e.weigh(weights)
	loudness := 0.0
	for j := range e.topic.facts {
		loudness += slopes[j] * w[j]
	}
	for _, c := range e.cues {
		x, row := float64(c.strength), grad[c.at:][:1+c.facts]
		row[0] += x * loudness
		for j := range row[1:] {
			row[1+j] += x * gain * slopes[j]
		}
	}
}

// A row names the weights of one cue of one act.
type row struct {
	topic    *topic
	act, cue string
}

const (
	always = "always" // the cue that every event has
	anyAct = "any"    // the act of a cue that only makes all of a topic louder or quieter
)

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

// A vocabulary places rows in a vector of weights. It grows only while it is being fitted: after
// that, a cue that no training game had counts for nothing.
type vocabulary struct {
	rows    []row
	at      map[row]int
	size    int
	growing bool
}

func (v *vocabulary) add(r row) int {
	if v.at == nil {
		v.at = map[row]int{}
	}
	v.rows, v.at[r] = append(v.rows, r), v.size
	v.size += 1 + len(r.facts())
	return v.at[r]
}

func (v *vocabulary) find(r row) (at int, ok bool) {
	if at, ok = v.at[r]; !ok && v.growing {
		return v.add(r), true
	}
	return at, ok
}
