// Package language holds the studies of language models, and of the other readers of chat.
package language

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// The sample that the small recorded backbones were asked about: one round of each game, with seed 0.
const recordedGames = 6

var recordedViews = []string{analysis.Objective, "percival", "assassin"}

// storedBackbones is the study's scores on that sample, for a machine that lacks the corpus.
// A test computes them afresh from the recorded answers.
//
//go:embed backbones.json
var storedBackbones []byte

// backboneScores is all that the tables and the figure of some games are made from.
type backboneScores struct {
	Version int
	Sample  string
	Copied  map[string]float64 // by variant
	Rows    []analysis.Row

	notes []string
}

// Backbones gives Table 4, over every game, round and view, and a table of a sample, which costs few calls.
// The given methods are scored in Table 4 if the option games is "all", and else in the sample. Any other value
// of that option says that Edit picks the sample's games.
func Backbones(ctx context.Context, r study.Run) error {
	whole, sample, err := scoreBackbones(ctx, r)
	if err != nil {
		return err
	}
	if len(whole.Copied)+len(sample.Copied)+len(r.Methods) == 0 {
		r.Warnf("no answers are recorded for these games and options, so the stored scores of a sample of %s are shown", datasets.AvalonNLU)
		whole = &backboneScores{}
		sample = &backboneScores{notes: []string{"No answers are recorded for the games that were loaded or the options given, so these are the " +
			"stored scores of the sample above, not computed in this run. Their advice rests on model-labelled chat. " +
			"To ask a model about other games, name its backbone."}}
		if err := json.Unmarshal(storedBackbones, sample); err != nil {
			return err
		}
	}
	return report(r, whole, sample)
}

func everything(r study.Run) bool { return r.Options["games"] == analysis.All }

func scoreBackbones(ctx context.Context, r study.Run) (whole, sample *backboneScores, err error) {
	if len(r.Corpora) > 1 {
		return nil, nil, errors.New("it takes one corpus")
	}
	r.SampleQuest = true
	err = r.Each(ctx, []string{datasets.AvalonNLU}, func(_ string, games []*datasets.Game) error {
		// The part with the given methods is the one whose beliefs are observed.
		recorded := r
		recorded.Methods = nil
		recorded.Observe = nil
		ofWhole, ofSample := recorded, r
		if everything(r) {
			ofWhole, ofSample = r, recorded
		}
		if sample, err = scoreSample(ctx, ofSample, games); err != nil {
			return err
		}
		ofWhole.Views = study.Or(r.Views, analysis.All)
		whole, err = scoreRecorded(ctx, ofWhole, games)
		return err
	})
	return whole, sample, err
}

func scoreSample(ctx context.Context, r study.Run, games []*datasets.Game) (*backboneScores, error) {
	r.SampleDialogue = true
	if r.Options["games"] == "" || everything(r) {
		games = llm.Sample(games, recordedGames, r.Seed)
	}
	if strings.HasSuffix(games[0].Corpus, datasets.Mafia) {
		r.Views = study.Or(r.Views, analysis.All)
	}
	r.Views = study.Or(r.Views, study.Where(analysis.ViewNames(games), func(view string) bool { return slices.Contains(recordedViews, view) })...)
	s, err := scoreRecorded(ctx, r, games)
	s.Sample = "Sample: " + s.Sample
	return s, err
}

// scoreRecorded scores the given methods, and each recorded backbone that has all the answers, beside the solver and the prior.
func scoreRecorded(ctx context.Context, r study.Run, games []*datasets.Game) (*backboneScores, error) {
	s := &backboneScores{Version: 1, Copied: map[string]float64{}}
	recorded, err := llm.Recorded()
	if err != nil {
		return s, err
	}
	for _, backbone := range recorded {
		r.Unasked = append(r.Unasked, backbone.Alone(llm.GlobalChat), backbone.WithCSP(analysis.Paper(solver.HypIG)))
	}
	rounds := fmt.Sprintf("one round of each, with seed %d", r.Seed)
	if r.Scoring(games).SampleQuest == nil {
		rounds = "every round"
	}
	s.Sample = fmt.Sprintf("%s of %s, %s.", narrate.Count(len(games), "game"), label.Corpus(games[0].Corpus), rounds)
	s.Rows, err = r.ScoreGames(ctx, games, r.WithGiven(analysis.Random(), analysis.Paper(solver.HypIG))...)

	scored := study.VariantsOf(s.Rows)
	if slices.ContainsFunc(analysis.Variants(r.Unasked...), func(v analysis.Variant) bool { return !slices.Contains(scored, v) }) {
		s.notes = []string{"Recorded models that were not asked all of these questions are left out."}
	}
	// A given method comes last, since it takes the place of a recorded one of its name.
	for _, m := range r.WithGiven(r.Unasked...) {
		if backbone, ok := m.(copier); ok {
			for _, v := range study.Where(m.Variants(), func(v analysis.Variant) bool { return slices.Contains(scored, v) }) {
				s.Copied[v.String()] = backbone.Copied(v)
			}
		}
	}
	return s, err
}

// A copier knows the share of a variant's answers that only repeat the prompt.
type copier interface {
	Copied(analysis.Variant) float64
}
