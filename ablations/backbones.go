package ablations

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The sample that the small recorded models were asked about: one round of each game, with seed 0.
const recordedGames = 6

var errNotRecorded = errors.New("no answer was recorded")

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
	Notes   []string
	Rows    []analysis.Row
}

// backbones scores the recorded models, and p's own methods, beside the solver and the prior.
// Options["games"], if set, says that p.Edit picks the games; if "all", every round and view is scored too.
func backbones(ctx context.Context, p Params) (*Report, error) {
	s, err := scoreBackbones(ctx, p)
	if errors.Is(err, errNotRecorded) {
		s = &backboneScores{}
		err = json.Unmarshal(storedBackbones, s)
		s.Notes = append(s.Notes, "No answers are recorded for the games that were loaded or the options given, so these are the "+
			"stored scores of the sample above, not computed in this run. To ask a model about other games, name its backbone.")
	}
	if err != nil {
		return nil, err
	}
	return s.report()
}

func scoreBackbones(ctx context.Context, p Params) (*backboneScores, error) {
	if len(p.Corpora) > 1 {
		return nil, errors.New("it takes one corpus")
	}
	games, err := p.Games(ctx, or(p.Corpora, datasets.AvalonNLU)[0])
	if err != nil {
		return nil, err
	}
	options := analysis.Options{Views: p.views(recordedViews...), SampleQuest: &p.Seed, Workers: p.Workers}
	rounds := fmt.Sprintf("one round of each, with seed %d", p.Seed)
	switch p.Options["games"] {
	case "":
		games = llm.Sample(games, recordedGames, p.Seed)
	case analysis.All:
		if options.Views = p.views(); analysis.Split(games[0]) != analysis.All {
			options.SampleQuest, rounds = nil, "every round"
		}
	}
	if strings.HasSuffix(games[0].Corpus, datasets.Mafia) {
		options.Views = p.views()
	}

	recorded, err := p.recordedMethods()
	if err != nil {
		return nil, err
	}
	s := &backboneScores{Version: 1, Copied: map[string]float64{}}
	methods := append([]analysis.Method{analysis.Random(), analysis.Paper(solver.HypIG)}, p.Methods...)
	if s.Rows, err = rowsBeside(ctx, games, options, methods, recorded); err != nil {
		return nil, err
	}
	scored, _ := analysis.GroupBy(s.Rows, func(r analysis.Row) analysis.Variant { return r.Variant })
	covering := slices.DeleteFunc(slices.Clone(recorded), func(m analysis.Method) bool { return !slices.Contains(scored, m.Variants()[0]) })
	switch {
	case len(s.Rows) == 0:
		return nil, fmt.Errorf("no game could be scored in the views %v", options.Views)
	case len(covering)+len(p.Methods) == 0:
		return nil, errNotRecorded
	case len(covering) < len(recorded):
		s.Notes = []string{"Recorded models that were not asked about this very sample are left out."}
	}
	methods = append(methods, covering...)
	s.Notes = append(s.Notes, notesOf(methods...)...)

	s.Sample = fmt.Sprintf("Sample: %d games of %s, %s.", len(games), games[0].Corpus, rounds)
	for _, m := range methods {
		if model, ok := m.(interface {
			Copied(analysis.Variant) float64
		}); ok {
			for _, v := range m.Variants() {
				s.Copied[v.String()] = model.Copied(v)
			}
		}
	}
	return s, nil
}

// modelOf returns the name of the language model behind a variant, or "".
func modelOf(v analysis.Variant) string {
	if name, ok := strings.CutPrefix(v.Params, "model="); ok {
		name, _, _ = strings.Cut(name, " ")
		return name
	}
	return ""
}
