package llm

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// An Extractor turns chat into assertions and hypotheses.
type Extractor interface {
	Name() string
	// Extract returns the constraints of the last round's chat, each with the ID of its message as Ref.
	// With [ErrInvalidReply] or an [analysis.NoAnswer] it returns those of the messages that it could read.
	Extract(ctx context.Context, sofar *datasets.Record) ([]solver.Constraint, error)
}

// A Reporter is an [Extractor] that also finds the results that players say they got, as both built-in readers do.
type Reporter interface {
	Extractor
	// Reports returns those of the last round's chat. Extract makes no constraint of the same words.
	Reports(sofar *datasets.Record) []datasets.Report
}

// None returns the extractor that switches talk off. [Relabel] leaves nothing of it, not even who spoke: see [datasets.Game.Silent].
func None() Extractor { return none{} }

type none struct{}

func (none) Name() string { return "none" }

func (none) Extract(context.Context, *datasets.Record) ([]solver.Constraint, error) { return nil, nil }

// Rules returns the [Reporter] that only matches patterns. It finds claims, results and plain accusations or trust,
// in English. [DefaultTagger] finds far more, and errs more often.
func Rules() Reporter { return rules{} }

type rules struct{}

func (rules) Name() string { return "rules" }

func (r rules) Extract(ctx context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	return byPatterns(r, sofar).Extract(ctx, sofar)
}

func (r rules) Reports(sofar *datasets.Record) []datasets.Report {
	return byPatterns(r, sofar).Reports(sofar)
}

func (rules) statements(sofar *datasets.Record) []extract.Statement {
	return extract.ByRules(sofar.Board, extract.OwnWords(lastChat(sofar)))
}

// A builtIn reader finds the statements of the last round, and leaves claims and results to the shared patterns.
type builtIn interface {
	Name() string
	statements(sofar *datasets.Record) []extract.Statement
}

// A gameReader is a built-in reader for the rounds of one game, whose claims and results it finds only once.
type gameReader struct {
	builtIn
	rounds func() []extract.Disclosures
}

func byPatterns(reader builtIn, game *datasets.Record) gameReader {
	return gameReader{reader, sync.OnceValue(func() []extract.Disclosures { return extract.Disclosed(game) })}
}

// forGame returns an extractor that reads the rounds of game as e does, and faster if e is built in.
func forGame(e Extractor, game *datasets.Record) Extractor {
	// A type that embeds one of these may have its own Extract.
	switch reader := e.(type) {
	case rules:
		return byPatterns(reader, game)
	case *Tagger:
		return byPatterns(reader, game)
	}
	return e
}

func (g gameReader) Extract(ctx context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	statements := g.statements(sofar)
	return extract.Constraints(sofar.Board, lastChat(sofar), g.last(sofar).With(statements)), ctx.Err()
}

func (g gameReader) Reports(sofar *datasets.Record) []datasets.Report { return g.last(sofar).Reports }

func (g gameReader) last(sofar *datasets.Record) extract.Disclosures {
	if len(sofar.Rounds) == 0 {
		return extract.Disclosures{}
	}
	return g.rounds()[len(sofar.Rounds)-1]
}

func lastChat(game *datasets.Record) []datasets.Message {
	if len(game.Rounds) == 0 {
		return nil
	}
	return game.Rounds[len(game.Rounds)-1].Chat
}

// Extract makes a model an [Extractor]. It reads the chat in segments, with a few-shot prompt.
func (m *Model) Extract(ctx context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	var constraints []solver.Constraint
	var failures []error
	for i, s := range extract.Segments(lastChat(sofar)) {
		a := answer{key: key{Corpus: sofar.Corpus, Game: sofar.ID, Round: len(sofar.Rounds), Segment: i + 1, Method: "extract", Prompt: extract.Version}}
		err := m.ask(ctx, s.Question(sofar.Board, &a.Statements), &a)
		if err == nil {
			m.keep(a)
		}
		if a.Failed && !m.dryRun {
			err = ErrInvalidReply
		}
		if isUnread(err) {
			failures = append(failures, fmt.Errorf("%s on messages %d to %d: %w", m.name, s.Messages[0].ID, s.Messages[len(s.Messages)-1].ID, err))
			continue
		}
		if err != nil {
			return nil, err
		}
		constraints = append(constraints, extract.Constraints(sofar.Board, s.Messages, a.Statements)...)
	}
	return constraints, errors.Join(failures...)
}

// isUnread reports whether err is only about some messages, so that the others can still be read.
func isUnread(err error) bool { return errors.Is(err, ErrInvalidReply) || analysis.IsNoAnswer(err) }
