package ablations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

// FitVariant fits a variant of the learned likelihood to the games that p chooses, by its Corpora,
// Players, Part and Edit. AvalonLogs' test games are left out unless p.Part takes them in.
// With no parameters and no options, it gives [learned.Default].
func FitVariant(ctx context.Context, p Params, o learned.Options) (*learned.Model, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	t := learned.Training{Options: o, Progress: p.Progress, UseTestGames: p.Part != ""}
	sources, _ := p.available(ctx, corpus.AllNames()...)
	for _, source := range sources {
		q := p
		if len(p.Corpora) == 0 && source != datasets.AvalonLogs {
			q.Part = ""
		}
		games, err := q.trainingGames(ctx, source)
		if err != nil {
			return nil, err
		}
		t.Add(games...)
	}
	return learned.Fit(ctx, t)
}

// trainingGames returns the games of p.Part or, if p names none, all but the test games.
func (p Params) trainingGames(ctx context.Context, source string) ([]*datasets.Game, error) {
	c, err := p.corpus(ctx, source)
	if err != nil {
		return nil, err
	}
	if c.Name == datasets.AIWolf && len(p.Corpora) == 0 {
		// A game of 13 players costs as much as 200 of five, in each of 100 folds. Those are only scored.
		p.Players = or(p.Players, 5, 9)
	}
	games, err := p.Games(ctx, source)
	if err != nil || p.Part != "" {
		return games, err
	}
	test := map[string]bool{} // by name, since p.Edit may return copies
	for g, part := range datasets.Parts(c.Games) {
		test[g.ID] = part == datasets.Test
	}
	if games = slices.DeleteFunc(games, func(g *datasets.Game) bool { return test[g.ID] }); len(games) == 0 {
		return nil, fmt.Errorf("by their names, all the games of %s are test games: to fit to them, choose the part %q", source, datasets.Whole)
	}
	return games, nil
}

// ValidateLearned fits the learned likelihood to AvalonLogs' train part, and scores it on the
// validation part. It is how to judge a change to the model: no test game is used.
func ValidateLearned(ctx context.Context, p Params) (*Report, error) {
	p.Part = datasets.Validation
	models, games, err := p.fitAndHoldOut(ctx, learned.Options{})
	if err != nil {
		return nil, err
	}
	rows, err := analysis.Rows(ctx, games, p.options(games, analysis.ByGame, analysis.Objective), analysis.Paper(solver.Strict), models[0].Method())
	if err != nil {
		return nil, err
	}
	report, err := gains("validation", "The learned likelihood on the validation games", rows, true, nil)
	if err != nil {
		return nil, err
	}
	shots, _, err := shotsAtMerlin(ctx, p, models[0], games)
	if err != nil {
		return nil, err
	}
	report.Name, report.Tables = "validation", append(report.Tables, shots)
	return report.stamp(), nil
}

// TryCue judges cues of your own against the same model without them. See [CompareLearned].
func TryCue(ctx context.Context, p Params, cues ...learned.Cue) (*Report, error) {
	var names []string
	for _, c := range cues {
		names = append(names, c.Name)
	}
	if len(cues) == 0 {
		return nil, errors.New("there is no cue to try")
	}
	return CompareLearned(ctx, p, learned.Options{}, learned.Options{Name: "with " + strings.Join(names, ", "), Cues: cues})
}

// CompareLearned fits variants of the learned likelihood to the same games, scores them on games that
// none was fitted to, and sets each against the first by a paired test: by default, of log-loss.
//
// p names at most one corpus. On AvalonLogs, the default, the variants are fitted to the train part
// and scored on the validation part. With the part test they are fitted to both of those: keep that
// for the variant that you have settled on. A small corpus is scored leave-one-game-out.
func CompareLearned(ctx context.Context, p Params, variants ...learned.Options) (*Report, error) {
	if len(variants) == 0 {
		return nil, errors.New("there are no variants to compare")
	}
	for _, unused := range p.unused(readsScoring | readsMetric) {
		p.warnf("a comparison of variants does not use %s", unused)
	}
	others, err := p.methods()
	if err := errors.Join(err, p.validate()); err != nil {
		return nil, err
	}
	models, games, err := p.fitAndHoldOut(ctx, variants...)
	if err != nil {
		return nil, err
	}
	var methods []analysis.Method
	for _, m := range models {
		methods = append(methods, m.Method())
	}
	methods = append(methods, others...)
	rows, err := analysis.Rows(ctx, games, p.options(games, analysis.ByGame, analysis.Objective), methods...)
	if err != nil {
		return nil, err
	}
	p.Metric = cmp.Or(p.Metric, analysis.LogLoss)
	report, err := contrast("variants", "Variants of the learned likelihood, on held-out games", p, rows, false)
	if err != nil {
		return nil, err
	}
	sets, t := models[0].TrainingSets(), report.Tables[0]
	t.Notes = slices.Concat(t.Notes, []string{fmt.Sprintf("Each variant was fitted to %s.", sets[len(sets)-1])}, notesOf(methods...))
	report.Rows = rows
	return report.stamp(), nil
}

// fitAndHoldOut fits variants to p's one corpus, and returns them with the games to score them on.
func (p Params) fitAndHoldOut(ctx context.Context, variants ...learned.Options) (models []*learned.Model, games []*datasets.Game, err error) {
	if len(p.Corpora) > 1 {
		return nil, nil, errors.New("variants are compared on one corpus at a time")
	}
	source := or(p.Corpora, datasets.AvalonLogs)[0]
	c, err := p.corpus(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	t, fitted := learned.Training{}, p
	switch {
	case len(datasets.Parts(c.Games)) == 0:
		// Earlier stages keep the weights that other corpora gave them.
		if base := learned.Default().Before(strings.TrimPrefix(c.Name, datasets.SimulatedPrefix)); base != learned.Default() {
			t.Base = base
		}
	case p.Part == "" || p.Part == datasets.Validation:
		fitted.Part, p.Part = datasets.Train, datasets.Validation
	case p.Part == datasets.Test:
		fitted.Part = ""
	default:
		return nil, nil, fmt.Errorf("variants are scored on the part %s or %s, not %s", datasets.Validation, datasets.Test, p.Part)
	}
	training, err := fitted.trainingGames(ctx, source)
	if games = training; err == nil && p.Part != fitted.Part {
		games, err = p.Games(ctx, source)
	}
	if err != nil {
		return nil, nil, err
	}
	t.Add(training...)
	err = parallel.InOrder(ctx, len(variants), p.Workers, func(ctx context.Context, i int) (*learned.Model, error) {
		t := t
		if t.Options = variants[i]; i == 0 {
			t.Progress = p.Progress
		}
		return learned.Fit(ctx, t)
	}, func(m *learned.Model) error { models = append(models, m); return nil })
	return models, games, err
}
