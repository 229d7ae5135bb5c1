package ablations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"csp4sdg/ablations/internal/fitted"
	"csp4sdg/ablations/internal/study"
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
	r := p.start()
	if p.Constraints != "" {
		r.Warnf("a fit does not use Constraints: it reads the games' events")
		r.Constraints = ""
	}
	t := learned.Training{Options: o, Progress: p.Progress, UseTestGames: p.Part != ""}
	for _, source := range r.Sources(ctx, corpus.AllNames()...) {
		r := r
		if len(p.Corpora) == 0 && source != datasets.AvalonLogs {
			r.Part = ""
		}
		games, err := trainingGames(ctx, r, source)
		if err != nil {
			return nil, err
		}
		t.Add(games...)
	}
	return learned.Fit(ctx, t)
}

// trainingGames returns the games of the run's part or, if it names none, all but the test games.
func trainingGames(ctx context.Context, r study.Run, source string) ([]*datasets.Game, error) {
	c, err := r.Corpus(ctx, source)
	if err != nil {
		return nil, err
	}
	if c.Name == datasets.AIWolf && len(r.Corpora) == 0 {
		// A game of 13 players costs as much as 200 of five, in each of 100 folds. Those are only scored.
		r.Players = study.Or(r.Players, 5, 9)
	}
	games, err := r.Games(ctx, source)
	if err != nil || r.Part != "" {
		return games, err
	}
	test := map[string]bool{} // by name, since Edit may return copies
	for g, part := range datasets.Parts(c.Games) {
		test[g.ID] = part == datasets.Test
	}
	training := study.Where(games, func(g *datasets.Game) bool { return !test[g.ID] })
	if len(training) == 0 {
		return nil, fmt.Errorf("by their names, all the games of %s are test games: to fit to them, choose the part %q", source, datasets.Whole)
	}
	if source != datasets.AvalonLogs { // Of its own test games nobody needs telling.
		cause := fmt.Sprintf("by their names they are test games, which only the part %q takes in", datasets.Whole)
		r.Omissions.AddGames(len(games)-len(training), games, cause)
	}
	return training, nil
}

// ValidateLearned fits the learned likelihood to AvalonLogs' train part, and scores it on the
// validation part. It is how to judge a change to the likelihood: no test game is used.
func ValidateLearned(ctx context.Context, p Params) (*Report, error) {
	p.Part = datasets.Validation
	validate := func(ctx context.Context, r study.Run) error {
		fits, games, err := fitAndHoldOut(ctx, r, learned.Options{})
		if err != nil {
			return err
		}
		rows, err := r.ScoreGames(ctx, games, analysis.Paper(solver.Strict), fits[0].Method())
		if err != nil {
			return err
		}
		fitted.Gains{Name: "validation", Title: "The learned likelihood on the validation games", BySize: true}.AddTo(r, rows)
		return fitted.AddShots(ctx, r, fits[0], games)
	}
	return Study{Name: "validation", run: validate, reads: readsViews | readsSplit | readsSampleQuest}.report(ctx, p.start())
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
	p.Metric = cmp.Or(p.Metric, analysis.LogLoss)
	compare := func(ctx context.Context, r study.Run) error {
		others, err := r.AllMethods()
		if err != nil {
			return err
		}
		fits, games, err := fitAndHoldOut(ctx, r, variants...)
		if err != nil {
			return err
		}
		var methods []analysis.Method
		for _, fit := range fits {
			methods = append(methods, fit.Method())
		}
		if r.Rows, err = r.ScoreGames(ctx, games, append(methods, others...)...); err != nil {
			return err
		}
		sets := fits[0].TrainingSets()
		study.Contrast{Name: "variants", Title: "Variants of the learned likelihood, on held-out games",
			Notes: []string{fmt.Sprintf("Each variant was fitted to %s.", sets[len(sets)-1])}}.AddTo(r, r.Rows)
		return nil
	}
	return Study{Name: "variants", run: compare, reads: readsScoring | readsMetric}.report(ctx, p.start())
}

// fitAndHoldOut fits variants to the run's one corpus, and returns them with the games to score them on.
func fitAndHoldOut(ctx context.Context, r study.Run, variants ...learned.Options) (fits []*learned.Model, games []*datasets.Game, err error) {
	if len(r.Corpora) > 1 {
		return nil, nil, errors.New("variants are compared on one corpus at a time")
	}
	source := study.Or(r.Corpora, datasets.AvalonLogs)[0]
	c, err := r.Corpus(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	var t learned.Training
	fitting := r
	switch {
	case len(datasets.Parts(c.Games)) == 0:
		// Earlier stages keep the weights that other corpora gave them.
		if base := learned.Default().Before(strings.TrimPrefix(c.Name, datasets.SimulatedPrefix)); base != learned.Default() {
			t.Base = base
		}
	case r.Part == "" || r.Part == datasets.Validation:
		fitting.Part = datasets.Train
		r.Part = datasets.Validation
	case r.Part == datasets.Test:
		fitting.Part = ""
		fitting.Omissions = nil // The test games are scored, and so not left out.
	default:
		return nil, nil, fmt.Errorf("variants are scored on the part %s or %s, not %s", datasets.Validation, datasets.Test, r.Part)
	}
	if games, err = trainingGames(ctx, fitting, source); err != nil {
		return nil, nil, err
	}
	t.Add(games...)
	if r.Part != fitting.Part {
		if games, err = r.Games(ctx, source); err != nil {
			return nil, nil, err
		}
	}
	fits, err = parallel.Map(ctx, len(variants), r.Workers, func(ctx context.Context, i int) (*learned.Model, error) {
		t := t
		t.Options = variants[i]
		if i == 0 {
			t.Progress = r.Progress
		}
		return learned.Fit(ctx, t)
	})
	return fits, games, err
}
