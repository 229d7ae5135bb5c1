package learned

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A Method is a model as an [analysis.Inferrer], for one run.
//
// It is never scored on a game that its weights were fitted to. A game with a fold of its own is
// scored by the weights that were fitted without it, and any other training game is left out.
// Only [Model.InSample] scores those, under a name that says so.
type Method struct {
	model    *Model
	inSample bool

	mu    sync.Mutex
	games map[string]use // by corpus and name
}

// A use is what became of a game that a method was asked to score.
type use struct {
	corpus     string
	players    int
	fold       bool
	asMafia    bool // it is a game of Werewolf, for which the model has no weights of its own
	unweighted bool // it has events, and the model has a weight for none of them
}

// Method returns the model as a method.
func (m *Model) Method() *Method { return &Method{model: m, games: map[string]use{}} }

// InSample returns the method "learned-in-sample", which scores every game with the weights that
// were fitted to all of the training games. Its scores on those games flatter the model.
func (m *Model) InSample() *Method {
	all := *m
	all.name = m.Name() + "-in-sample"
	all.heldOut = nil
	all.foldsByMoves = nil
	return &Method{model: &all, inSample: true, games: map[string]use{}}
}

// Variants returns the one variant, which has the model's name.
func (m *Method) Variants() []analysis.Variant { return []analysis.Variant{{Method: m.model.Name()}} }

// Simulated reports whether the model was fitted to simulated games.
func (m *Method) Simulated() bool { return m.model.Simulated() }

// Model returns the hard constraints of a game, with what k knows, times the likelihood of its
// public events. It serves training games too, unless they are being scored.
func (m *Method) Model(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	record = analysis.ByEvents(ctx, m.model.Name(), record)
	if analysis.Scoring(ctx) {
		if err := m.admit(record); err != nil {
			return nil, err
		}
	}
	strict, err := analysis.NewModel(record, k, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	g, err := m.model.open(record)
	if err != nil {
		return nil, err
	}
	return strict.TimesTerms(likelihood.Terms(g, m.model.weightsFor(g.Record)))
}

// admit declines a game that must not be scored, and counts any other for the note.
func (m *Method) admit(g *datasets.Record) error {
	if !m.inSample {
		if err := m.model.HoldOut(g); err != nil {
			return err
		}
	}
	m.record(g, func(*use) {})
	return nil
}

func (m *Method) record(g *datasets.Record, update func(*use)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	u := m.games[keyOf(g)]
	u.corpus = g.Corpus
	u.players = len(g.Board.Players)
	update(&u)
	m.games[keyOf(g)] = u
}

// Open scores the events of a game, once for all views: BenchmarkEveryView shows what that saves. It declines a training game.
func (m *Method) Open(record *datasets.Record) (analysis.Guesser, error) {
	if err := m.admit(record); err != nil {
		return nil, err
	}
	g, err := m.model.open(record)
	if err != nil {
		return nil, err
	}
	_, fold := m.model.foldOf(g.Record)
	m.record(record, func(u *use) {
		u.fold = fold
		u.asMafia = g.Family != features.FamilyOf(g.Record)
		u.unweighted = g.Unweighted()
	})

	plain := analysis.Open(m, record)
	quick := likelihood.NewForwardBackward(g, m.model.weightsFor(g.Record))
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		analysis.ByEvents(ctx, m.model.Name(), record) // for its warning
		beliefs := quick.Beliefs(q)
		if beliefs == nil {
			return plain(ctx, q, report)
		}
		for i, round := range q.Rounds {
			report(0, round, analysis.Answer{Belief: beliefs[i]})
		}
		return nil
	}, nil
}

// Splits returns a quick way to each view's posterior over who is evil, at the end of a record. It lists
// no world, and gives nil for a view that needs [Method.Model]. It is not safe for concurrent use.
func (m *Method) Splits(record *datasets.Record) (func(solver.View) []solver.Split, error) {
	g, err := m.model.open(record)
	if err != nil {
		return nil, err
	}
	return likelihood.Splits(g, m.model.weightsFor(g.Record)), nil
}

// Note says what the method is.
func (m *Method) Note() string {
	note := m.model.Name() + " is a likelihood fitted to recorded games" + m.model.describe() + "."
	if m.model.Simulated() {
		note += " These weights were fitted to simulated games."
	}
	if m.inSample {
		note += " Warning: it is scored on its training games too, which flatters it."
	}
	return note
}

// NoteOn says how it scored the games of a corpus, if there is anything to say.
func (m *Method) NoteOn(corpus string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	games := slices.DeleteFunc(slices.Collect(maps.Values(m.games)), func(u use) bool { return u.corpus != corpus })
	name, on := m.model.Name(), "On "+label.Corpus(corpus)
	if corpus == "" {
		on = "Here"
	}
	var notes []string
	add := func(applies func(use) bool, format string) {
		if n := len(slices.DeleteFunc(slices.Clone(games), func(u use) bool { return !applies(u) })); n > 0 {
			notes = append(notes, on+fmt.Sprintf(format, name, n))
		}
	}
	add(func(u use) bool { return u.fold }, " %[1]s scores each of %[2]d games by weights fitted without it (leave-one-game-out).")
	add(func(u use) bool { return u.asMafia }, " %[1]s takes %[2]d games of Werewolf for Mafia, for it was fitted to none.")
	add(func(u use) bool { return u.unweighted }, " %[1]s has no weight for any event of %[2]d games, and there repeats Strict.")
	add(func(u use) bool { return !m.model.fittedToSize(u.corpus, u.players) }, " %[2]d games are of sizes that %[1]s was not fitted to.")
	return strings.Join(notes, " ")
}

// fittedToSize is false if the model was fitted to a corpus, but to none of its games of that many players.
func (m *Model) fittedToSize(corpus string, players int) bool {
	sets := slices.DeleteFunc(m.TrainingSets(), func(s TrainingSet) bool { return s.Corpus != corpus })
	return len(sets) == 0 || slices.ContainsFunc(sets, func(s TrainingSet) bool { return s.Players == nil || slices.Contains(s.Players, players) })
}

// describe says how a model differs from the plain one, as the end of a sentence.
func (m *Model) describe() (text string) {
	if without := features.TopicNames(m.design.Without); len(without) > 0 {
		text += ", without the topics " + strings.Join(without, ", ")
	}
	if cues := m.cueNames(); len(cues) > 0 {
		text += ", with added cues (" + strings.Join(cues, "; ") + ")"
	}
	return text
}
