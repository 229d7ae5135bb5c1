package audit

import (
	"context"
	"errors"
	"fmt"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

const objective, random = analysis.Objective, "random"

// A run scores some variants from some views, on one corpus, with some switches on.
type run struct {
	corpus   string
	on       switches
	variants []variant
	views    []string
}

// scores holds one accuracy a game, for each cell.
type scores map[cell][]float64

// accuracy is indexed by metric.
type accuracy [2]float64

func (r run) score(ctx context.Context, games []*datasets.Game) (scores, error) {
	byGame, err := parallel.Map(ctx, len(games), 0, func(_ context.Context, i int) ([][]accuracy, error) {
		byView, err := r.scoreGame(games[i])
		if err != nil {
			return nil, fmt.Errorf("%s, game %s: %w", r.corpus, games[i].ID, err)
		}
		return byView, nil
	})
	all := scores{}
	for i, byView := range byGame {
		in := groupOf(r.corpus, games[i])
		for v, byVariant := range byView {
			for k, both := range byVariant {
				for m, value := range both {
					at := cell{in, r.variants[k], r.views[v], metric(m)}
					all[at] = append(all[at], value)
				}
			}
		}
	}
	return all, err
}

func groupOf(corpus string, g *datasets.Game) group {
	if corpus == logs {
		return group{corpus, analysis.All, len(g.Truth)}
	}
	return group{corpus, analysis.Split(g), 0}
}

// scoreGame returns accuracies by view and variant, and none for a role that is not in play. It can't
// be analysis.Evaluate, since departures change the rounds and hand a view recorded roles.
func (r run) scoreGame(g *datasets.Game) ([][]accuracy, error) {
	rounds := r.on.constraints(g)
	if len(rounds) == 0 {
		return nil, nil
	}
	var configs []solver.Config
	for _, v := range r.variants {
		configs = append(configs, r.on.config(v))
	}
	if r.variants[0].method == random {
		rounds, configs = [][]solver.Constraint{nil}, []solver.Config{solver.Paper(solver.Strict)}
	}
	if r.on.has(firstBest) {
		rounds = knowing(rounds, everyRole(g.Board))
	}
	released := newReleasedScoring(g, r.on)

	models := map[viewpoint]*solver.Model{}
	byView := make([][]accuracy, len(r.views))
	for i, role := range r.views {
		seats, err := r.on.viewpoints(g, role)
		if err != nil {
			return nil, err
		}
		if len(seats) > 0 {
			byView[i] = make([]accuracy, len(configs))
		}
		add := func(config int, a accuracy, times int) {
			for m := range a {
				byView[i][config][m] += a[m] * float64(times) / float64(len(seats)*len(rounds))
			}
		}
		for _, v := range seats {
			key := viewpoint{blind: v.blind, evil: v.evil, peers: v.peers}
			if models[key] == nil {
				board, known := v.model(g.Board, rounds)
				if models[key], err = solver.NewModel(board, known, configs...); err != nil {
					return nil, err
				}
			}
			solved := 0
			err := models[key].Solve(v.View, func(round, config int, p *solver.Posterior) {
				s := analysis.Score(released.belief(p), released.truth)
				add(config, accuracy{marginal: s.Marginal, mapAccuracy: s.MAP}, 1)
				solved = round + 1
			})
			// A mafioso taken for a bystander leaves the mafia's view no world. Those rounds score 0, or 1.
			if _, conflict := errors.AsType[*solver.ConflictError](err); err != nil && (!conflict || !r.on.has(pairedDeaths)) {
				return nil, err
			}
			for config := range configs {
				if r.on.has(missingIsRight) {
					add(config, accuracy{1, 1}, len(rounds)-solved)
				}
			}
		}
	}
	return byView, nil
}
