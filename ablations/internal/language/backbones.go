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

// backboneScores is all that the study's tables and figure are made from.
type backboneScores struct {
	Version int
	Sample  string
	Copied  map[string]float64 // by variant
	Rows    []analysis.Row

	notes []string
}

// Backbones gives Table 4. It scores the recorded backbones, and the given methods, beside the solver and the prior.
// The option games, if set, says that Edit picks the games; if "all", every round and view is scored too.
func Backbones(ctx context.Context, r study.Run) error {
	s, err := scoreBackbones(ctx, r)
	if err != nil {
		return err
	}
	if len(s.Copied)+len(r.Methods) == 0 {
		r.Warnf("no answers are recorded for these games and options, so the stored scores of a sample of %s are shown", datasets.AvalonNLU)
		s = &backboneScores{notes: []string{"No answers are recorded for the games that were loaded or the options given, so these are the " +
			"stored scores of the sample above, not computed in this run. Their advice rests on model-labelled chat. " +
			"To ask a model about other games, name its backbone."}}
		if err := json.Unmarshal(storedBackbones, s); err != nil {
			return err
		}
	}
	return s.addTo(r)
}

func scoreBackbones(ctx context.Context, r study.Run) (*backboneScores, error) {
	if len(r.Corpora) > 1 {
		return nil, errors.New("it takes one corpus")
	}
	recorded, err := llm.Recorded()
	if err != nil {
		return nil, err
	}
	for _, backbone := range recorded {
		r.Unasked = append(r.Unasked, backbone.Alone(llm.GlobalChat), backbone.WithCSP(analysis.Paper(solver.HypIG)))
	}
	everything := r.Options["games"] == analysis.All
	r.SampleQuest = true
	r.SampleDialogue = !everything

	s := &backboneScores{Version: 1, Copied: map[string]float64{}}
	s.Rows, err = r.Gather(ctx, []string{datasets.AvalonNLU}, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		if r.Options["games"] == "" {
			games = llm.Sample(games, recordedGames, r.Seed)
		}
		if everything || strings.HasSuffix(games[0].Corpus, datasets.Mafia) {
			r.Views = study.Or(r.Views, analysis.All)
		}
		r.Views = study.Or(r.Views, study.Where(analysis.ViewNames(games), func(view string) bool { return slices.Contains(recordedViews, view) })...)
		rounds := fmt.Sprintf("one round of each, with seed %d", r.Seed)
		if r.Scoring(games).SampleQuest == nil {
			rounds = "every round"
		}
		s.Sample = fmt.Sprintf("Sample: %d games of %s, %s.", len(games), games[0].Corpus, rounds)
		return r.ScoreGames(ctx, games, r.WithGiven(analysis.Random(), analysis.Paper(solver.HypIG))...)
	})
	scored := study.VariantsOf(s.Rows)
	if slices.ContainsFunc(analysis.Variants(r.Unasked...), func(v analysis.Variant) bool { return !slices.Contains(scored, v) }) {
		s.notes = []string{"Recorded models that were not asked about this very sample are left out."}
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

// backboneOf returns the name of the language model behind a variant, or "".
func backboneOf(v analysis.Variant) string {
	name, ok := strings.CutPrefix(v.Params, "model=")
	if !ok {
		return ""
	}
	name, _, _ = strings.Cut(name, " ")
	return name
}
