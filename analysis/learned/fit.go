package learned

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/analysis/learned/internal/train"
	"csp4sdg/datasets"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

// Training is what a model is fitted to, in stages. Each fits the weights that its games are the first
// to need, and leaves those of earlier stages as they are. Any may be empty.
type Training struct {
	// Avalon holds many games without chat, for votes, picks and quests.
	Avalon []*datasets.Game
	// Dialogue holds a few games of Avalon with labelled chat, and Mafia a few of Mafia. Each is
	// fitted once more for every game, without it, if it has from 2 to 200 games.
	Dialogue, Mafia []*datasets.Game
	// Progress, if not nil, is shown how far the work has come.
	Progress io.Writer
	// Further holds more stages like Mafia's: of Mafia where the roles of the lynched are shown, or of Werewolf.
	Further [][]*datasets.Game

	// Options choose a variant of the model.
	Options
	// Base, if not nil, is a model whose stages come first. See [Model.Before].
	Base *Model
	// UseTestGames allows the test games of AvalonLogs. The model then cannot be scored on them.
	UseTestGames bool
	// NoFolds saves the fits without each game. The model then cannot be scored on any of its games.
	NoFolds bool
}

// Add puts each game in the stage that suits it.
func (t *Training) Add(games ...*datasets.Game) {
	for _, g := range games {
		talk := slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Labels)+len(r.Chat) > 0 })
		stage := &t.Avalon
		switch family := g.Family(); {
		case family == solver.Werewolf:
			stage = t.further(1)
		case family == solver.Mafia && slices.ContainsFunc(g.Rounds, features.ShowsLynched):
			stage = t.further(0)
		case family == solver.Mafia:
			stage = &t.Mafia
		case talk:
			stage = &t.Dialogue
		}
		*stage = append(*stage, g)
	}
}

func (t *Training) further(i int) *[]*datasets.Game {
	for len(t.Further) <= i {
		t.Further = append(t.Further, nil)
	}
	return &t.Further[i]
}

// Fit returns the model under which the true worlds are likeliest, given what was public after each
// round and a prior on every weight. The same games always give the same model, on any
// number of cores. The model records them, and is never scored on them with weights fitted to them.
func Fit(ctx context.Context, t Training) (*Model, error) {
	m, err := t.start()
	if err != nil {
		return nil, err
	}
	defer progress.Stage("fitting").Close()
	if err := m.fitMany(ctx, byName(t.Avalon), t.Progress); err != nil {
		return nil, err
	}
	for i, games := range append([][]*datasets.Game{t.Dialogue, t.Mafia}, t.Further...) {
		if err := m.fitFew(ctx, byName(games), i == 0, t.NoFolds, t.Progress); err != nil {
			return nil, err
		}
	}
	m.vocab.Growing = false
	if len(m.weights) == 0 {
		return nil, errors.New("there is nothing to fit: no game has an event of the model's topics")
	}
	for _, c := range m.cues {
		if !slices.ContainsFunc(m.vocab.Rows, func(r features.Row) bool { return r.Topic.Name == c.Topic && r.Cue == c.Name }) {
			return nil, fmt.Errorf("the cue %q never applies to an event of the topic %s in these games", c.Name, c.Topic)
		}
	}
	return m, nil
}

// start checks t, and returns the model that its stages add to.
func (t *Training) start() (m *Model, err error) {
	base := cmp.Or(t.Base, new(Model))
	m = base.prefix(len(base.weights))
	m.cues = slices.Concat(base.cues, t.Cues)
	if m.design, err = newDesign(slices.Concat(features.TopicNames(base.design.Without), t.Without), m.cues); err != nil {
		return nil, err
	}
	if len(m.weights) > 0 && len(t.Avalon) > 0 || m.vocab.Has(m.design.Without...) {
		return nil, errors.New("a fit from a base model keeps its weights: it cannot take Avalon games without chat, or leave out a topic that the base has")
	}
	m.name = t.Name
	for _, g := range slices.Concat(t.Avalon, t.Dialogue, t.Mafia, slices.Concat(t.Further...)) {
		if isTestGame(g) && !t.UseTestGames {
			return nil, fmt.Errorf("game %s is a test game, and must not be fitted to: choose the train and validation parts", g.ID)
		}
		m.simulated = m.simulated || g.Simulated()
	}
	return m, nil
}

// examples observes games, and gives each cue that is new a weight of 0.
func (m *Model) examples(games []*datasets.Game, quests bool) ([]*likelihood.Example, error) {
	var examples []*likelihood.Example
	for _, g := range games {
		switch avalon := g.Family() == solver.Avalon; {
		case quests && !avalon:
			return nil, fmt.Errorf("game %s is not one of Avalon", g.ID)
		case avalon && !quests:
			return nil, fmt.Errorf("game %s is not one of Mafia or Werewolf", g.ID)
		}
		x, err := likelihood.NewExample(g, m.read)
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		examples = append(examples, x)
	}
	m.vocab.AddExpected()
	m.weights = append(m.weights, make([]float64, m.vocab.Size-len(m.weights))...)
	return examples, m.vocab.Check()
}

// remember records games that a stage was fitted to with no folds.
func (m *Model) remember(games []*datasets.Game, from int) {
	m.sets = append(m.sets, describe(games, false, from)...)
	for _, g := range games {
		for _, d := range digests(features.Restore(&g.Record)) {
			m.seen[d] = true
		}
	}
}

// fitMany fits the first stage.
func (m *Model) fitMany(ctx context.Context, games []*datasets.Game, log io.Writer) error {
	examples, err := m.examples(games, true)
	if err != nil || len(games) == 0 {
		return err
	}
	m.remember(games, 0)
	m.weights, err = train.Descend(ctx, examples, &m.vocab, log)
	return err
}

// fitFew fits the weights that games are the first to need: to all of them, and to all but each.
func (m *Model) fitFew(ctx context.Context, games []*datasets.Game, quests, noFolds bool, log io.Writer) error {
	from := len(m.weights)
	examples, err := m.examples(games, quests)
	if err != nil || len(m.weights) == from {
		return err
	}
	keys := map[string]bool{}
	for _, g := range games {
		keys[keyOf(&g.Record)] = g.ID != ""
	}
	folds := len(games)
	if noFolds || folds < 2 || folds > train.FewGames || len(keys) < folds || slices.Contains(slices.Collect(maps.Values(keys)), false) {
		folds = 0 // A fold is stored under its game's name, which must be its own.
	}
	fits, err := train.FitFolds(ctx, examples, &m.vocab, m.weights[:from], folds, log)
	if err != nil {
		return err
	}
	copy(m.weights[from:], fits[folds])
	if folds == 0 {
		m.remember(games, from)
		return nil
	}
	m.sets = append(m.sets, describe(games, true, from)...)
	for i, g := range games {
		f := fold{From: from, Weights: fits[i]}
		if d, distinctive := movesOf(features.Restore(&g.Record)); distinctive {
			f.Moves = d[:]
		}
		m.addFold(keyOf(&g.Record), f)
	}
	return nil
}
