package llm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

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

// Rules returns the extractor that only matches patterns. It finds role claims and plain accusations or trust,
// in English. [DefaultTagger] finds far more, and errs more often.
func Rules() Extractor { return rules{} }

type rules struct{}

func (rules) Name() string { return "rules" }

func (rules) Extract(_ context.Context, sofar *datasets.Record) ([]solver.Constraint, error) {
	chat := lastChat(sofar)
	return extract.Constraints(sofar.Board, chat, extract.ByRules(sofar.Board, chat)), nil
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

// An Extraction is a copy of a game whose labels of its chat are an extractor's.
type Extraction struct {
	*datasets.Game
	// Unread, if not nil, names the messages that a model failed on. The labels lack theirs, so such a
	// game must not be scored as if nothing had been said.
	Unread error
}

// Relabel runs an extractor over games. Only a game's events can make a hard constraint,
// so an extractor that returns one is an error.
func Relabel(ctx context.Context, e Extractor, games ...*datasets.Game) ([]Extraction, error) {
	extractions := make([]Extraction, len(games))
	unread := make([][]error, len(games))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(256) // A backbone has its own bound, which is no higher.
	for i, g := range games {
		labelled := *g
		labelled.Rounds = slices.Clone(g.Rounds)
		extractions[i].Game = &labelled
		unread[i] = make([]error, len(g.Rounds))
		for t := range g.Rounds {
			group.Go(func() error {
				labels, err := e.Extract(ctx, g.Until(t+1))
				if isUnread(err) {
					unread[i][t] = err
					err = nil
				}
				if slices.ContainsFunc(labels, func(c solver.Constraint) bool { return c.Kind().Hard() }) {
					err = fmt.Errorf("%s made a hard constraint of chat", e.Name())
				}
				if err != nil {
					return fmt.Errorf("game %s, round %d: %w", g.ID, t+1, err)
				}
				labelled.Rounds[t].Labels = append(untraced(g.Rounds[t]), labels...)
				return nil
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := range extractions {
		extractions[i].Unread = errors.Join(unread[i]...)
	}
	return extractions, nil
}

// ReadInFull is like [Relabel], but leaves out each game of a corpus that e could not read in full.
func ReadInFull(ctx context.Context, e Extractor, games []*datasets.Game, omissions *analysis.Omissions) ([]*datasets.Game, error) {
	extracted, err := Relabel(ctx, e, games...)
	if err != nil {
		return nil, err
	}
	var read []*datasets.Game
	var cause string
	for _, x := range extracted {
		if x.Unread == nil {
			read = append(read, x.Game)
		} else if cause == "" {
			first, _, _ := strings.Cut(x.Unread.Error(), "\n")
			cause = fmt.Sprintf("some chat there went unread, as in game %s (%s)", x.ID, first)
		}
	}
	if len(read) == 0 {
		return nil, fmt.Errorf("%s could read no game in full: %s", e.Name(), cause)
	}
	omissions.AddGames(len(games)-len(read), games, cause)
	return read, nil
}

// untraced returns the labels that belong to no message, such as those typed into a game file.
func untraced(round datasets.Round) []solver.Constraint {
	said := map[int]bool{}
	for _, m := range round.Chat {
		said[m.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(round.Labels), func(c solver.Constraint) bool { return said[c.Ref] })
}
