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
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

// An Extraction is a copy of a game whose labels and reports from its chat are an extractor's.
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
	defer progress.Stage("labelling chat").Close()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(256) // A backbone has its own bound, which is no higher.
	for i, g := range games {
		if _, off := e.(none); off {
			extractions[i].Game = g.Silent()
			if g.SplitByLies() { // A lie that goes unheard was still told.
				extractions[i].FiledUnder = analysis.Split(g)
			}
			continue
		}
		labelled := *g
		labelled.Rounds = slices.Clone(g.Rounds)
		extractions[i].Game = &labelled
		unread[i] = make([]error, len(g.Rounds))
		e := forGame(e, &g.Record)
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
				labelled.Rounds[t].Reports = reportsOf(e, g.Until(t+1))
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

// reportsOf returns the last round's reports that no reader made, and then any others that e finds.
func reportsOf(e Extractor, sofar *datasets.Record) []datasets.Report {
	typed := slices.DeleteFunc(slices.Clone(sofar.Rounds[len(sofar.Rounds)-1].Reports), func(r datasets.Report) bool { return r.Read })
	reporter, ok := e.(Reporter)
	if !ok {
		return typed
	}
	read := slices.DeleteFunc(reporter.Reports(sofar), func(r datasets.Report) bool {
		return slices.Contains(typed, datasets.Report{Result: r.Result})
	})
	return append(typed, read...)
}

// A StrayClaim is a message's claim to a role that is not on the board. No extractor can make a label of it.
type StrayClaim struct {
	datasets.Message
	Role string
}

// StrayClaims returns those that the built-in patterns find in a game: the first by each speaker to each role.
func StrayClaims(game *datasets.Record) []StrayClaim {
	var all []StrayClaim
	for _, round := range game.Rounds {
		for _, s := range extract.Strays(game.Board, round.Chat) {
			claim := StrayClaim{round.Chat[s.Message], s.Set}
			if !slices.ContainsFunc(all, func(c StrayClaim) bool { return c.Speaker == claim.Speaker && c.Role == claim.Role }) {
				all = append(all, claim)
			}
		}
	}
	return all
}
