package features

import "slices"

// expected holds what common sense expects of the acts that only a few games show, by fact. A fit to
// few games may scale these values, and never changes a sign. Any other fact of these rows counts
// for nothing, and so do these acts' other cues, but for their loudness.
//
// A weight on who acts, such as "is Merlin", is there to offset the others, so that an act says
// little of its actor until something is known of its target.
var expected = []struct {
	Row
	weights map[string]float64
}{
	// Opinions are right far more often than chance, but the votes repeat most of that.
	{Row{opinion, "accuses", Always}, map[string]float64{
		"is good, target is evil": 0.1, "is Merlin, sees target": 0.3, "is evil, sees target": -0.05, "is Merlin": -0.13, "is evil": 0.06}},
	{Row{opinion, "vouches for", Always}, map[string]float64{
		"is good, target is evil": -0.1, "is Merlin, sees target": -0.3, "is evil, sees target": 0.05, "is Merlin": 0.13, "is evil": -0.06}},
	{Row{opinion, "accuses", saidBefore}, silenced},
	{Row{opinion, "vouches for", saidBefore}, silenced},

	// Percival has most reason to name himself, and evil some reason to pose as him.
	{Row{naming, "claims to be Percival", Always}, map[string]float64{"target is Percival": 2, "target is evil": 1}},
	{Row{naming, "claims to be Merlin", Always}, map[string]float64{"target is Merlin": 0.5}},
	{Row{naming, "claims to be good", Always}, map[string]float64{"target is Percival": -0.3, "target is evil": -0.2}},
	{Row{naming, "claims to be evil", Always}, map[string]float64{"target is evil": 1}},
	{Row{naming, "calls another Merlin", Always}, map[string]float64{"target is Merlin": 0.2}},
	{Row{naming, "calls another Percival", Always}, map[string]float64{"target is Percival": 0.2}},

	// A quest with two evil aboard is a little likelier to fail than with one.
	{Row{quest, "fails, cards uncounted", Always}, map[string]float64{"two evil aboard": 0.2}},

	// The town's guesses beat chance a little, and the mafia spare each other and keep quiet.
	{Row{day, "votes against", Always}, map[string]float64{"is good, target is evil": 0.1, "is evil, target is evil": -0.5, "is evil": 0.1}},
	// On a large bandwagon each vote says less. Even the mafia join it, so the whole of it says less too.
	{Row{day, "votes against", bandwagon}, map[string]float64{LogGain: -2}},
	{Row{day, "accuses", Always}, map[string]float64{"is good, target is evil": 0.15, "is evil, target is evil": -0.05, "is evil": 0.05}},
	{Row{day, "vouches for", Always}, map[string]float64{"is good, target is evil": -0.15, "is evil, target is evil": 0.05, "is evil": -0.05}},
	{Row{day, "claims to be good", Always}, map[string]float64{"is evil": -0.1}},
	{Row{day, "claims to be evil", Always}, map[string]float64{"is evil": 1}},
	{Row{day, "accuses", saidBefore}, silenced},
	{Row{day, "vouches for", saidBefore}, silenced},
	{Row{day, "claims to be good", saidBefore}, silenced},
	{Row{day, "claims to be evil", saidBefore}, silenced},
	{Row{day, "speaks", "more than others"}, map[string]float64{"is evil": -0.1}},
	{Row{day, "stays silent", Always}, nil},

	// That play goes on matters only under the paper's rules, which make no hard constraint of it.
	{Row{night, "play goes on among the living", Always}, map[string]float64{"one of them is evil": 1}},
	{Row{night, "the victim had voted against them", Always}, map[string]float64{"one of them is evil": 0.2}},

	// So it is in Werewolf, where the seer knows more than the rest, and is hunted for it.
	{Row{village, "votes against", Always}, map[string]float64{
		"target is a werewolf": 0.1, "is a werewolf, target is a werewolf": -0.5, "is the seer, target is a werewolf": 0.4, "is the seer": -0.1}},
	{Row{village, "votes against", bandwagon}, map[string]float64{LogGain: -1}},
	{Row{village, "speaks", Always}, nil},
	{Row{village, "stays silent", Always}, nil},
	{Row{attack, "play goes on among the living", Always}, map[string]float64{"one of them is a werewolf": 1}},
	{Row{attack, "the victim had voted against them", Always}, map[string]float64{"one of them is a werewolf": 0.2}},
	{Row{attack, "is killed", Always}, map[string]float64{"one of them is the seer": 0.5}},
	{Row{attack, "is killed", blind}, silenced},
}

var silenced = map[string]float64{LogGain: Silent}

// Expected returns what is expected of each of r's weights. It returns nil if nothing is: of an act that
// is not listed, or of a user's own cue.
func (r Row) Expected() []float64 {
	builtIn := r.Cue == Always || slices.Contains(r.Topic.cues, r.Cue)
	var values []float64
	for _, e := range expected {
		if !builtIn || e.Topic != r.Topic || e.Act != r.Act {
			continue
		}
		if values == nil {
			values = make([]float64, len(r.Names()))
		}
		if e.Cue == r.Cue {
			for name, value := range e.weights {
				values[slices.Index(r.Names(), name)] = value
			}
		}
	}
	return values
}

// AddExpected adds the rows that are expected of the topics in v, and that no game has shown.
// The quest's row waits for a game that has it, or the first stage would take it.
func (v *Vocabulary) AddExpected() {
	for _, e := range expected {
		if v.Has(e.Topic) && e.Topic != quest && !slices.Contains(v.Rows, e.Row) {
			v.Add(e.Row)
		}
	}
}
