package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/own"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/label"
)

// Score scores methods on each of the run's corpora, or else of the defaults.
func (r Run) Score(ctx context.Context, defaults []string, methods ...analysis.Method) ([]analysis.Row, error) {
	return r.Gather(ctx, defaults, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		return r.ScoreGames(ctx, games, methods...)
	})
}

// Gather returns the rows that score gives for each of the run's corpora, or else of the defaults.
func (r Run) Gather(ctx context.Context, defaults []string, score func(source string, games []*datasets.Game) ([]analysis.Row, error)) ([]analysis.Row, error) {
	var all []analysis.Row
	err := r.Each(ctx, defaults, func(source string, games []*datasets.Game) error {
		rows, err := score(source, games)
		all = append(all, rows...)
		return err
	})
	return all, err
}

// Each calls do with the games of each of the run's corpora, or else of the defaults. What is left out
// meanwhile is noted in the tables of that corpus. It is an error if nothing can be scored in any.
func (r Run) Each(ctx context.Context, defaults []string, do func(source string, games []*datasets.Game) error) error {
	sources := r.Sources(ctx, defaults...)
	var unscored []error
	var uncovered []string
	origins := origins{}
	for _, source := range sources {
		earlier := len(r.Omissions.Notes())
		games, err := r.Games(ctx, source)
		if errors.Is(err, corpus.ErrNoLabels) && len(sources) > 1 {
			r.Omissions.Add(source, "the file of labels has none for it")
			unscored = append(unscored, err)
			continue
		}
		if errors.Is(err, own.ErrNotCovered) {
			uncovered = append(uncovered, source)
			unscored = append(unscored, err)
			continue
		}
		if err != nil {
			return err
		}
		if err := origins.add(r, source, games); err != nil {
			return err
		}
		err = do(source, games)
		if errors.Is(err, analysis.ErrNothingScored) {
			unscored = append(unscored, err)
		} else if err != nil {
			return err
		}
		r.noteOn(games[0].Corpus, r.Omissions.Notes()[earlier:]...)
	}
	if len(unscored) == len(sources) {
		return errors.Join(unscored...)
	}
	for _, source := range uncovered {
		const cause = "the folder of constraints has no file for it"
		if len(r.Corpora) == 0 { // Nobody asked for it, so it needs no note in the tables of the others.
			r.Warnf("left out: %s, since %s", source, cause)
		} else {
			r.Omissions.Add(source, cause)
		}
	}
	return nil
}

// ScoreGames scores methods on the games of one corpus, with the unasked ones where they have all the answers.
func (r Run) ScoreGames(ctx context.Context, games []*datasets.Game, methods ...analysis.Method) ([]analysis.Row, error) {
	asked := slices.Concat(r.Unasked, methods)
	o := r.Scoring(games)
	for _, m := range r.Unasked {
		if slices.Contains(analysis.Variants(methods...), m.Variants()[0]) {
			continue
		}
		views, err := completeViews(ctx, m, games, o)
		if err != nil {
			return nil, err
		}
		if err := r.noteLostViews(ctx, m, games, o, views); err != nil {
			return nil, err
		}
		if len(views) > 0 {
			methods = append(slices.Clip(methods), inViews{m, views})
		}
	}
	rows, err := analysis.Rows(ctx, games, o, methods...)
	r.know(analysis.Having(VariantsOf(rows), asked...))
	return rows, err
}

// VariantsOf returns the variants that have rows, in the order in which they first appear.
func VariantsOf(rows []analysis.Row) []analysis.Variant {
	var variants []analysis.Variant
	for i := range rows {
		variants = Include(variants, rows[i].Variant)
	}
	return variants
}

// Scoring returns how to score the games of one corpus, once. The view is the objective one, unless others are asked for.
func (r Run) Scoring(games []*datasets.Game) analysis.Options {
	o := analysis.Options{By: r.By, Workers: r.Workers, Progress: r.Progress, Omissions: r.Omissions, Observe: r.observer()}
	o.NoSplit = r.Split == analysis.NoSplit
	if !slices.Contains(r.Views, analysis.All) {
		o.Views = Or(r.Views, analysis.Objective)
	}
	if r.SampleDialogue {
		o.SampleQuest = &r.Seed
	}
	if r.SampleQuest && !games[0].SplitByLies() {
		o.SampleQuest = &r.Seed
		r.noteOn(games[0].Corpus, fmt.Sprintf("%s is scored on one quest a game, picked by seed %d.", label.Corpus(games[0].Corpus), r.Seed))
	}
	return o
}

// A believer is one variant in one view of a game.
type believer struct {
	corpus, game string
	variant      analysis.Variant
	role         string
	seat         int
}

// observer returns Observe for one scoring. It passes over the believers of earlier ones, so that a
// study which scores a method twice gives each of its beliefs once.
func (r Run) observer() func(analysis.Observation) error {
	if r.Observe == nil {
		return nil
	}
	r.scorings++
	scoring := r.scorings
	return func(b analysis.Observation) error {
		who := believer{b.Game.Corpus, b.Game.ID, b.Variant, b.View.Role, b.View.Seat}
		if first, ok := r.observed[who]; ok && first != scoring {
			return nil
		}
		r.observed[who] = scoring
		return r.Observe(b)
	}
}

// Observed reports whether Observe was given any belief.
func (r *Report) Observed() bool { return len(r.observed) > 0 }
