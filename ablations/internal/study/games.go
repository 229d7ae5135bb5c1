package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/own"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/solver"
)

// DialogueCorpora are the paper's corpora that have chat.
var DialogueCorpora = []string{datasets.AvalonNLU, datasets.Mafia}

var defaultLibrary = sync.OnceValue(corpus.FromEnv)

// Corpus returns all of a source, and records that it was read.
func (r Run) Corpus(ctx context.Context, source string) (*corpus.Corpus, error) {
	if r.Simulate && slices.Contains(corpus.Names(), source) {
		source = datasets.SimulatedPrefix + source
	}
	c, err := r.Library.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	r.Read = Include(r.Read, c)
	return c, nil
}

// Games returns the games of a source that the run is about.
func (r Run) Games(ctx context.Context, source string) ([]*datasets.Game, error) {
	c, err := r.Corpus(ctx, source)
	if err != nil {
		return nil, err
	}
	subset := analysis.Subset{Selection: datasets.Selection{Players: r.Players, Part: r.Part}, Edit: r.Edit, Split: r.Split}
	if r.Constraints != "" {
		if subset.Own, err = r.ownFolder(); err != nil {
			return nil, err
		}
	}
	games, err := subset.Of(ctx, c.Games)
	if err != nil {
		return nil, err
	}
	if r.Constraints != "" {
		r.noteOn(games[0].Corpus, own.Note(games))
	}
	if extractor := r.Options["extractor"]; extractor != "" && r.Edit != nil {
		r.noteOn(games[0].Corpus, extractorNote(extractor))
	}
	// Other labels, like other constraints, are given to copies of the games.
	if slices.Contains(DialogueCorpora, source) && !c.Simulated() && slices.Contains(c.Games, games[0]) {
		r.noteOn(c.Name, "The shipped chat constraints are model-labelled.")
	}
	return games, nil
}

func extractorNote(extractor string) string {
	if extractor == llm.None().Name() {
		return "All talk is left out."
	}
	return fmt.Sprintf("The chat is read by %s, whose labels also decide which games have a lie.", extractor)
}

func (r Run) ownFolder() (_ *own.Folder, err error) {
	if r.own == nil {
		r.own, err = own.Open(r.Constraints, r.Omissions)
	}
	return r.own, err
}

// ReportUnusedFiles says which files of Constraints are for no game of the corpora that the run has read.
func (r Run) ReportUnusedFiles() {
	if r.own != nil {
		r.own.ReportUnused()
	}
}

// Sources returns the corpora that were asked for, or else those of the defaults that have games for the run.
func (r Run) Sources(ctx context.Context, defaults ...string) []string {
	if len(r.Corpora) > 0 {
		return r.Corpora
	}
	available := Where(defaults, func(source string) bool { return r.available(ctx, source) })
	sized := Where(available, func(source string) bool { return r.hasSizes(ctx, source) })
	return Or(sized, available...) // If none has such games, Games says which there are.
}

func (r Run) available(ctx context.Context, source string) bool {
	if slices.Contains(corpus.Names(), source) {
		return true
	}
	if r.Simulate {
		r.Omissions.Add(source, "this run is of simulated games")
		return false
	}
	if _, err := r.Corpus(ctx, source); errors.Is(err, corpus.ErrUnavailable) {
		r.Omissions.Add(source, "it cannot be had here")
		return false
	}
	return true
}

func (r Run) hasSizes(ctx context.Context, source string) bool {
	if len(r.Players) == 0 {
		return true
	}
	c, err := r.Corpus(ctx, source) // Games reports the error.
	if err != nil || slices.ContainsFunc(c.Games, func(g *datasets.Game) bool { return slices.Contains(r.Players, len(g.Board.Players)) }) {
		return true
	}
	r.Omissions.Add(c.Name, fmt.Sprintf("it has no game of %v players", r.Players))
	return false
}

// ViewsIn returns those of the named views that any of the games has. No names stand for all views.
func ViewsIn(games []*datasets.Game, names []string) []string {
	return Where(analysis.ViewNames(games), func(view string) bool {
		return names == nil || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, view) })
	})
}

// AnyRound reports whether has is true of a round of any of the games.
func AnyRound(games []*datasets.Game, has func(datasets.Round) bool) bool {
	return slices.ContainsFunc(games, func(g *datasets.Game) bool { return slices.ContainsFunc(g.Rounds, has) })
}

// HasLabels reports whether a round has chat constraints.
func HasLabels(r datasets.Round) bool { return len(r.Labels) > 0 }

// HasSource reports whether a constraint that the solver is given for any of the games is from that source.
func HasSource(games []*datasets.Game, source solver.Source) bool {
	from := func(c solver.Constraint) bool { return c.Source == source }
	return slices.ContainsFunc(games, func(g *datasets.Game) bool {
		return slices.ContainsFunc(slices.Concat(analysis.Constraints(&g.Record)...), from)
	})
}

// origins holds the source of each game that a run has taken, by corpus and then name.
type origins map[string]map[string]string

// add refuses a game that another source gave, which would count twice. It says so if two sources share a corpus' rows.
func (o origins) add(r Run, source string, games []*datasets.Game) error {
	name := games[0].Corpus
	for _, g := range games {
		if other, ok := o[name][g.ID]; ok {
			return fmt.Errorf("%s and %s both have the game %s of %s, which would count twice: name one of them, or rename its games", other, source, g.ID, name)
		}
	}
	if o[name] == nil {
		o[name] = map[string]string{}
	} else {
		r.Warnf("the games of %s are scored as %s, like those of an earlier source", source, name)
		r.noteOn(name, name+" stands for more than one source.")
	}
	for _, g := range games {
		o[name][g.ID] = source
	}
	return nil
}
