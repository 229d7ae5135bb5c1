package llm

import (
	"context"
	"errors"
	"fmt"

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

func (rules) Extract(_ context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	return withClaims(sofar, extract.ByRules(sofar.Board, extract.OwnWords(lastChat(sofar)))), nil
}

func (rules) Reports(sofar *datasets.Record) []datasets.Report {
	return extract.Disclosed(sofar).Reports
}

// withClaims returns the constraints of a built-in reader's statements about the last round, and of that round's claims.
func withClaims(sofar *datasets.Record, statements []extract.Statement) []solver.Constraint {
	return extract.Constraints(sofar.Board, lastChat(sofar), extract.Disclosed(sofar).With(statements))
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
