package ablations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/label"
)

// Params are the arguments of a study. Each may be left out; docs/ablations.md has the defaults.
type Params struct {
	// Corpora holds names of corpora, or paths of folders or archives of games.
	Corpora []string
	// Views holds "objective" and names of roles, or is just "all".
	Views []string
	// Split keeps only the "truth" or the "lie" games of a dialogue corpus; "all" keeps both.
	// "none" keeps both too, and reports them as one group, whose split is "all".
	Split string
	// Constraints names a folder that has GAME.json for some games: all their constraints under the
	// paper's settings. Only those games are scored. docs/own-constraints.md has the files.
	Constraints string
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
	// Published says which formats of the paper's tables have its published rows: by default all for people but LaTeX.
	Published table.Audience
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

	// Omissions collects what is left out, for the report's notes. By default each run has its own,
	// which warns as Progress does. Set it if Edit adds to it.
	Omissions *analysis.Omissions
	// Observe, if not nil, is given every belief that the study scores, once.
	Observe func(analysis.Observation) error
}

// start returns a run with these parameters and an empty report.
func (p Params) start() study.Run { return study.New(study.Params(p.typed())) }

// typed returns p with the names that programs use, in place of the paper's.
func (p Params) typed() Params {
	p.Corpora = each(p.Corpora, corpus.Typed)
	p.Settings = each(p.Settings, methods.Typed)
	p.Views = analysis.TypedViews(p.Views)
	p.Split = label.TypedSplit(p.Split)
	p.Metric = analysis.Metric(label.TypedMetric(string(p.Metric)))
	return p
}

func each(names []string, change func(string) string) []string {
	var changed []string
	for _, name := range names {
		changed = append(changed, change(name))
	}
	return changed
}

func (p Params) validate() error {
	if !slices.Contains([]string{"", analysis.All, analysis.Truth, analysis.Lie, analysis.NoSplit}, p.Split) {
		return fmt.Errorf("unknown split %q: choose truth, lie, all or none", p.Split)
	}
	if p.Constraints != "" && p.Options["extractor"] != "" {
		return errors.New("give constraints or an extractor, not both: the constraints are all that a game has")
	}
	if games := p.Options["games"]; games != "" && games != analysis.All {
		if n, err := strconv.Atoi(games); err != nil || n < 1 {
			return fmt.Errorf("the option games takes a positive number or all, not %q", games)
		}
	}
	if err := cmp.Or(p.Metric, analysis.Marginal).Validate(); err != nil {
		return err
	}
	for i, source := range p.Corpora {
		if slices.Contains(p.Corpora[:i], source) {
			return fmt.Errorf("the corpus %s is named twice, which would count each of its games twice", source)
		}
	}
	return nil
}

// Games returns the games of a source that a study would see, those of p.Players and p.Part,
// with p.Constraints, after p.Edit, in p.Split.
func (p Params) Games(ctx context.Context, source string) ([]*datasets.Game, error) {
	return p.start().Games(ctx, source)
}
