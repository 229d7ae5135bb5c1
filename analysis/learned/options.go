package learned

import (
	"fmt"
	"math"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

// Options describe a variant of the model. The zero value is the model that is shipped.
type Options struct {
	// Name is the model's name in a table: by default, "learned".
	Name string
	// Without lists [Topics] to leave out. Their events go, and so do the cues that other events
	// make of them. Leaving out "proposal" hides who led, and so leaves out "pick" too. The hard
	// constraints stay, the fail cards' among them.
	Without []string
	// Cues holds cues of your own.
	Cues []Cue
}

// A Cue is a public circumstance of an event, which may change what the event says of the roles.
// It gets weights of its own for each act of its topic.
type Cue struct {
	// Topic is one of [Topics], and Name is unlike that topic's other cues.
	Topic, Name string
	// Strength is 0 where the cue does not apply, and else about -1 to 1: it is cut off at -3 and 3.
	// It is called from many goroutines.
	Strength func(Event) float64
}

// strength is Strength, whose slips go on as a panic to whoever observes the game.
func (c Cue) strength(e Event) float64 {
	defer func() {
		if cause := recover(); cause != nil {
			panic(slip.Of(cause, fmt.Sprintf("the cue %q", c.Name), c.Strength).In(len(e.SoFar.Rounds)))
		}
	}()
	strength := c.Strength(e)
	if math.IsNaN(strength) {
		panic(slip.Wrong(c.Strength, "the strength of the cue %q is not a number", c.Name))
	}
	return strength
}

// An Event is one public act, as a [Cue] sees it.
type Event struct {
	// Act is what was done, such as "rejects from aboard": see [Model.Weights].
	Act string
	// Actor is solver.Nobody for a quest or a night.
	Actor int
	// About holds the team less the actor, or the target.
	About solver.Seats
	// SoFar is the record up to the end of the event's round, and Round is that round.
	SoFar *datasets.Record
	Round *datasets.Round
	// Attempt is the index in Round.Proposals of a proposal, a pick or a vote, or of the one that sent a quest.
	Attempt int
}

// newDesign checks what a model is to be without, and its added cues.
func newDesign(without []string, cues []Cue) (features.Design, error) {
	d, err := features.DesignWithout(without)
	if err != nil {
		return d, err
	}
	for _, c := range cues {
		if c.Name == "" || c.Strength == nil {
			return d, fmt.Errorf("cue %q: it needs a Name and a Strength", c.Name)
		}
		err := d.AddCue(c.Topic, c.Name, func(o *features.Observation, sofar *datasets.Record, attempt int) float64 {
			return c.strength(Event{o.Act, o.Actor, o.About(), sofar, &sofar.Rounds[len(sofar.Rounds)-1], attempt})
		})
		if err != nil {
			return d, fmt.Errorf("cue %q: %w", c.Name, err)
		}
	}
	return d, nil
}

// Topics returns the names of the topics, which [Options] and a [Cue] may use.
func Topics() []string { return features.TopicNames(features.Topics) }
