package learned

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
)

// A design says what is observed: all but some topics, with some cues added.
type design struct {
	without []*topic
	cues    map[*topic][]addedCue
}

// An addedCue is one that a user wrote. It is given the record up to the end of the event's round.
type addedCue struct {
	name     string
	strength func(o *observation, sofar *datasets.Record, attempt int) float64
}

// designWithout returns the design that leaves out the named topics. Without proposals there are no picks.
func designWithout(names []string) (design, error) {
	d := design{cues: map[*topic][]addedCue{}}
	for _, name := range names {
		if _, err := topicNamed(name); err != nil {
			return d, err
		}
	}
	for _, t := range topics {
		if slices.Contains(names, t.name) || t == pick && slices.Contains(names, proposal.name) {
			d.without = append(d.without, t)
		}
	}
	return d, nil
}

// addCue gives a topic one more cue.
func (d design) addCue(topicName, name string, strength func(*observation, *datasets.Record, int) float64) error {
	t, err := topicNamed(topicName)
	switch {
	case err != nil:
		return err
	case d.knows(t, name):
		return fmt.Errorf("the topic %s already has a cue of that name", t.name)
	case slices.Contains(d.without, t):
		return fmt.Errorf("its topic, %s, is left out", t.name)
	}
	d.cues[t] = append(d.cues[t], addedCue{name, strength})
	return nil
}

// knows reports whether events of a topic may have a cue of that name.
func (d design) knows(t *topic, cue string) bool {
	added := slices.ContainsFunc(d.cues[t], func(c addedCue) bool { return c.name == cue })
	return cue == always || slices.Contains(t.cues, cue) || added
}

// rowNamed returns the row that a file names, if the design can have it.
func (d design) rowNamed(topicName, act, cue string) (row, error) {
	t, err := topicNamed(topicName)
	switch {
	case err != nil:
	case slices.Contains(d.without, t):
		err = errors.New("the model is said to be without that topic")
	case act == anyAct && cue == talkIsRecorded:
	case !slices.Contains(t.acts, act):
		err = fmt.Errorf("unknown act %q: choose from %s", act, strings.Join(t.acts, "; "))
	case !d.knows(t, cue):
		err = fmt.Errorf("unknown cue %q", cue)
	}
	return row{t, act, cue}, err
}
