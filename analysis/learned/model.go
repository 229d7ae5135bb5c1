package learned

import (
	"slices"
	"strings"

	"csp4sdg/datasets"
)

// A Model is a set of fitted weights. It is safe for concurrent use.
type Model struct {
	words     vocabulary
	weights   []float64
	trained   span
	simulated bool
	heldOut   map[string]patch // by game
}

// A span is the run of games, in the order of their names, that votes and quests were fitted to.
type span struct {
	Corpus string `json:"corpus"`
	Games  int    `json:"games"`
	First  string `json:"first"`
	Last   string `json:"last"`
}

func (s span) covers(g *datasets.Record) bool {
	return g.Corpus == s.Corpus && s.First <= g.ID && g.ID <= s.Last
}

// A patch holds the weights from some index on, as fitted without one game.
type patch struct {
	From    int       `json:"from"`
	Weights []float64 `json:"weights"`
}

func keyOf(g *datasets.Record) string { return g.Corpus + "/" + g.ID }

func (m *Model) weightsFor(g *datasets.Record) []float64 {
	p, ok := m.heldOut[keyOf(g)]
	if !ok {
		return m.weights
	}
	weights := slices.Clone(m.weights)
	copy(weights[p.From:], p.Weights)
	return weights
}

// Simulated reports whether any game that the model was fitted to was simulated.
func (m *Model) Simulated() bool { return m.simulated }

// firstTestGame starts the last fifth of AvalonLogs, whose names are times.
const firstTestGame = "2020-12-31T05:16:56.978Z_MWN"

// Split sorts games without chat by name, and parts them into those to fit to and those to test on.
// The test games of AvalonLogs are those from 2020-12-31T05:16:56.978Z_MWN on. Of any other
// corpus, they are the last fifth.
func Split(games []*datasets.Game) (training, test []*datasets.Game) {
	games = byName(games)
	cut := len(games) - len(games)/5
	if len(games) > 0 && games[0].Corpus == datasets.AvalonLogs {
		cut, _ = slices.BinarySearchFunc(games, firstTestGame, func(g *datasets.Game, id string) int { return strings.Compare(g.ID, id) })
	}
	return games[:cut:cut], games[cut:]
}

func byName(games []*datasets.Game) []*datasets.Game {
	return slices.SortedStableFunc(slices.Values(games), func(a, b *datasets.Game) int { return strings.Compare(a.ID, b.ID) })
}

// A Weight is one parameter. When an event is of the Topic and Act and has the Cue, Value is added to
// the log score of each world that makes the Fact true. The fact "loudness" is special: its value is
// added to the logarithm of a factor on all of that event's other weights.
type Weight struct {
	Topic, Act, Cue, Fact string
	Value                 float64
}

const loudness = "loudness"

// Weights returns every parameter.
func (m *Model) Weights() []Weight {
	var all []Weight
	for _, r := range m.words.rows {
		for _, name := range r.names() {
			all = append(all, Weight{r.topic.name, r.act, r.cue, name, m.weights[len(all)]})
		}
	}
	return all
}

// names returns the names of r's weights, in order.
func (r row) names() []string {
	names := []string{loudness}
	for _, f := range r.facts() {
		names = append(names, f.name)
	}
	return names
}
