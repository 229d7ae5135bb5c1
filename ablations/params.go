package ablations

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/exchange"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

// Params are the arguments of a study. Each may be left out; docs/ablations.md has the defaults.
type Params struct {
	// Corpora holds names of corpora, or paths of folders or archives of games.
	Corpora []string
	// Views holds "objective" and names of roles, or is just "all".
	Views []string
	// Split keeps only the "truth" or the "lie" games of a dialogue corpus; "all" keeps both.
	Split string
	// Players keeps only the games of those sizes, and Part only that part of AvalonLogs.
	Players []int
	Part    datasets.Part
	// Settings names methods: the five settings, "random" and "learned".
	Settings []string
	// Methods holds more methods, such as your own, which come after those in Settings.
	Methods []analysis.Method
	// Learned, if not nil, is the model behind "learned", in place of the embedded one.
	Learned *learned.Model
	// Values are those of the parameter that the study varies.
	Values []float64
	// Strong, Mid and Low are the axes of the grid study.
	Strong, Mid, Low []float64
	// Metric is what a figure shows, and what a winner is chosen by.
	Metric analysis.Metric
	// Seed seeds all that is random in a study, but for the bootstrap, whose seed is always 0.
	Seed uint64
	// SampleQuest scores one round of each AvalonLogs game, picked by Seed, as the paper does.
	SampleQuest bool
	// Options holds what only one study takes, by name.
	Options map[string]string

	// Library is where corpora come from: by default, the one that the environment describes.
	Library *corpus.Library
	// Edit, if not nil, replaces each corpus's games, say with relabelled copies.
	Edit func(context.Context, []*datasets.Game) ([]*datasets.Game, error)
	// Workers is how many games are open at once: by default, one a core.
	Workers int
	// Progress, if not nil, is shown how far slow work has come. It gets the warnings too, which
	// else go to standard error.
	Progress io.Writer

	// Omissions collects what is left out, for the report's notes. Set it only if Edit adds to it.
	Omissions *analysis.Omissions
	// Observe, if not nil, is given every belief that the study scores.
	Observe func(analysis.Observation) error

	coverage   *[]string         // if not nil, it collects a note of what was scored in each corpus
	simulate   bool              // whether simulated games stand in for every public corpus
	everyStudy bool              // whether the seed is that of a whole reproduction
	recorded   []analysis.Method // scored too, wherever their answers cover the games
}

var (
	dialogueCorpora = []string{datasets.AvalonNLU, datasets.Mafia}
	defaultLibrary  = sync.OnceValue(corpus.FromEnv)
)

func (p Params) validate() error {
	if !slices.Contains([]string{"", analysis.All, analysis.Truth, analysis.Lie}, p.Split) {
		return fmt.Errorf("unknown split %q: choose truth, lie or all", p.Split)
	}
	if p.Metric != "" && p.Metric.Label() == "" {
		return fmt.Errorf("unknown metric %q: choose %s, %s, %s or %s", p.Metric, analysis.Marginal, analysis.MAP, analysis.LogLoss, analysis.Brier)
	}
	for i, source := range p.Corpora {
		if slices.Contains(p.Corpora[:i], source) {
			return fmt.Errorf("the corpus %s is named twice, which would count each of its games twice", source)
		}
	}
	return nil
}

// or returns values, or the defaults if there are none.
func or[T any](values []T, defaults ...T) []T {
	if len(values) == 0 {
		return defaults
	}
	return values
}

func (p Params) library() *corpus.Library {
	if p.Library != nil {
		return p.Library
	}
	return defaultLibrary()
}

func (p Params) corpus(ctx context.Context, source string) (*corpus.Corpus, error) {
	if p.simulate && slices.Contains(corpus.Names(), source) {
		source = datasets.SimulatedPrefix + source
	}
	return p.library().Load(ctx, source)
}

// sources returns p's corpora, or else those of the defaults that have games of p's sizes.
func (p Params) sources(ctx context.Context, defaults ...string) []string {
	if len(p.Corpora) > 0 || len(p.Players) == 0 {
		return or(p.Corpora, defaults...)
	}
	sized := func(g *datasets.Game) bool { return slices.Contains(p.Players, len(g.Board.Players)) }
	return or(slices.DeleteFunc(slices.Clone(defaults), func(source string) bool {
		c, err := p.corpus(ctx, source) // Games reports the error.
		if err != nil || slices.ContainsFunc(c.Games, sized) {
			return false
		}
		p.warnf("%s is left out: it has no game of %v players", c.Name, p.Players)
		return true
	}), defaults...)
}

func (p Params) warnf(format string, args ...any) {
	fmt.Fprintf(cmp.Or[io.Writer](p.Progress, os.Stderr), "warning: "+format+"\n", args...)
}

// Games returns the games of a source that a study would see, those of p.Players and p.Part,
// after p.Edit, in p.Split.
func (p Params) Games(ctx context.Context, source string) ([]*datasets.Game, error) {
	c, err := p.corpus(ctx, source)
	if err != nil {
		return nil, err
	}
	subset := analysis.Subset{Selection: datasets.Selection{Players: p.Players, Part: p.Part}, Edit: p.Edit, Split: p.Split}
	return subset.Of(ctx, c.Games)
}

// views returns the views to score, with nil for all of them.
func (p Params) views(defaults ...string) []string {
	if views := or(p.Views, defaults...); !slices.Contains(views, analysis.All) {
		return views
	}
	return nil
}

// options returns how to score games, in the given views unless p has its own.
func (p Params) options(games []*datasets.Game, by analysis.Grain, views ...string) analysis.Options {
	o := analysis.Options{By: by, Views: p.views(views...), Workers: p.Workers, Progress: p.Progress, Observe: p.Observe}
	if p.coverage != nil {
		o.Covered = func(c analysis.Coverage) {
			if c.Games < c.GamesGiven || c.Skipped > 0 || slices.ContainsFunc(p.Methods, isPredictions) {
				*p.coverage = append(*p.coverage, fmt.Sprintf("%s: %s.", games[0].Corpus, c))
			}
		}
	}
	if p.SampleQuest && analysis.Split(games[0]) == analysis.All {
		o.SampleQuest = &p.Seed
	}
	return o
}

// rows scores methods on each source, in the given views unless p has its own.
func (p Params) rows(ctx context.Context, sources []string, by analysis.Grain, views []string, methods ...analysis.Method) ([]analysis.Row, error) {
	var all []analysis.Row
	var seen []*datasets.Game
	for _, source := range sources {
		games, err := p.Games(ctx, source)
		if err != nil {
			return nil, err
		}
		seen = append(seen, games...)
		rows, err := rowsBeside(ctx, games, p.options(games, by, views...), methods, p.recorded)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	if len(all) == 0 {
		return nil, nothingScored(seen, or(p.Views, views...))
	}
	return all, nil
}

// nothingScored is the error of a run that gave no rows.
func nothingScored(games []*datasets.Game, views []string) error {
	var corpora []string
	for _, g := range games {
		corpora = include(corpora, g.Corpus)
	}
	return fmt.Errorf("no game of %v could be scored in the views %v: their views are %s, and every method must answer",
		corpora, or(views, analysis.All), strings.Join(analysis.ViewNames(games), ", "))
}

func isPredictions(m analysis.Method) bool {
	_, ok := m.(*exchange.Predictions)
	return ok
}
