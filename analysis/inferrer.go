package analysis

import (
	"context"
	"fmt"

	"csp4sdg/datasets"
	"csp4sdg/internal/progress"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

// An Inferrer is a method that gives a posterior over worlds, and so can also explain, advise and play.
type Inferrer interface {
	Method
	// Model returns the game's feasible worlds and their scores, with a config for each variant.
	// It is to be solved from k.View.
	Model(ctx context.Context, game *datasets.Record, k Knowledge) (*solver.Model, error)
}

// NewModel returns the model of a game's constraints and k's private ones. Under [solver.Strict]
// every feasible world scores the same, so that is the model to multiply by factors of your own.
func NewModel(game *datasets.Record, k Knowledge, config solver.Config) (*solver.Model, error) {
	return CSP{Configs: []solver.Config{config}}.model(game, k)
}

// Infer returns m's posterior after each round, or the prior alone if there are none. It is exact
// unless the worlds are too many to enumerate. m must have one variant.
func Infer(ctx context.Context, m Inferrer, game *datasets.Record, k Knowledge) ([]*solver.Posterior, error) {
	if variants := m.Variants(); len(variants) != 1 {
		return nil, fmt.Errorf("a posterior is of one method, not of %v", variants)
	}
	model, err := m.Model(ctx, game, k)
	if err != nil {
		return nil, slip.InGame(game.ID, err)
	}
	var posteriors []*solver.Posterior
	rounds := progress.Count(nil, "rounds", len(game.Rounds))
	defer rounds.Close()
	err = solver.Engine{}.Solve(ctx, model, k.View, func(_, _ int, p *solver.Posterior) {
		rounds.Step()
		posteriors = append(posteriors, p.Clone())
	})
	return posteriors, slip.InGame(game.ID, err)
}

// Open derives [Method.Open] from an Inferrer's Model, so that what is scored is what is inferred. Its answers are exact.
func Open(m Inferrer, game *datasets.Record) Guesser {
	return func(ctx context.Context, q Question, report func(int, int, Answer)) error {
		model, err := m.Model(ctx, game, q.Knowledge)
		if err != nil {
			return err
		}
		return answer(model, q, report)
	}
}

func answer(model *solver.Model, q Question, report func(int, int, Answer)) error {
	return model.Beliefs(q.View, func(t, config int, b *solver.Belief, repeats bool) {
		report(config, t+1, Answer{Belief: *b, repeats: repeats})
	})
}
