package features

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
)

// A Design says what is observed: all but some topics, with some cues added.
type Design struct {
	Without []*Topic
	cues    map[*Topic][]addedCue
}

// An addedCue is one that a user wrote. It is given the record up to the end of the event's round.
type addedCue struct {
	name     string
	strength func(o *Observation, sofar *datasets.Record, attempt int) float64
}

// DesignWithout returns the design that leaves out the named topics. Without proposals there are no picks.
func DesignWithout(names []string) (Design, error) {
	d := Design{cues: map[*Topic][]addedCue{}}
	for _, name := range names {
		if _, err := TopicNamed(name); err != nil {
			return d, err
		}
	}
	for _, t := range Topics {
		if slices.Contains(names, t.Name) || t == Pick && slices.Contains(names, Proposal.Name) {
			d.Without = append(d.Without, t)
		}
	}
	return d, nil
}

// AddCue gives a topic one more cue.
func (d Design) AddCue(topicName, name string, strength func(*Observation, *datasets.Record, int) float64) error {
	t, err := TopicNamed(topicName)
	switch {
	case err != nil:
		return err
	case d.knows(t, name):
		return fmt.Errorf("the topic %s already has a cue of that name", t.Name)
	case slices.Contains(d.Without, t):
		return fmt.Errorf("its topic, %s, is left out", t.Name)
	}
	d.cues[t] = append(d.cues[t], addedCue{name, strength})
	return nil
}

// knows reports whether events of a topic may have a cue of that name.
func (d Design) knows(t *Topic, cue string) bool {
	added := slices.ContainsFunc(d.cues[t], func(c addedCue) bool { return c.name == cue })
	return cue == Always || slices.Contains(t.cues, cue) || added
}

// RowNamed returns the row that a file names, if the design can have it.
func (d Design) RowNamed(topicName, act, cue string) (Row, error) {
	t, err := TopicNamed(topicName)
	switch {
	case err != nil:
	case slices.Contains(d.Without, t):
		err = errors.New("the model is said to be without that topic")
	case act == anyAct && cue == talkIsRecorded:
	case !slices.Contains(t.acts, act):
		err = fmt.Errorf("unknown act %q: choose from %s", act, strings.Join(t.acts, "; "))
	case !d.knows(t, cue):
		err = fmt.Errorf("unknown cue %q", cue)
	}
	return Row{t, act, cue}, err
}
