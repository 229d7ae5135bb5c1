// Package grid scores a game under many manual weights at once.
//
// Under hyp-m a world's score is linear in the three weights, so the solver runs only four times:
// with all of them 0, and with each in turn 1. Every point of a grid is then a few dot products.
package grid

import (
	"context"
	"math"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A form is a linear function of the weights: a constant, then the factors of strong, mid and low.
type form [4]float64

func (f *form) at(w *solver.Weights) float64 {
	return f[0] + float64(f[1]*w.Strong) + float64(f[2]*w.Mid) + float64(f[3]*w.Low)
}

func (f *form) addScaled(g *form, k float64) {
	for i := range f {
		f[i] += float64(k * g[i])
	}
}

// A Grid is a list of weights to try.
type Grid struct {
	points []solver.Weights
	basis  []solver.Config
}

// New returns the grid of the points.
func New(points []solver.Weights) (*Grid, error) {
	g := &Grid{points: points}
	c := solver.Paper(solver.HypM)
	for _, w := range points {
		c.Weights = w
		if err := c.Validate(); err != nil {
			return nil, err
		}
	}
	for _, c.Weights = range []solver.Weights{{}, {Strong: 1}, {Mid: 1}, {Low: 1}} {
		g.basis = append(g.basis, c)
	}
	return g, nil
}

// Scores holds marginal accuracy, MAP accuracy and log-loss.
type Scores [3]float64

// Score returns a game's scores at each point, for each of the named views (or all) that it has.
// They are means over the view's seats, and over all rounds or else only the one given, from 1.
// As in analysis.Evaluate, a round in which the game's own constraints leave a view no world does not count.
func (g *Grid) Score(ctx context.Context, game *datasets.Game, names []string, only int) (map[string][]Scores, error) {
	csp := analysis.CSP{Configs: g.basis}
	public, err := csp.Model(ctx, &game.Record, analysis.Knowledge{})
	if err != nil {
		return nil, err
	}
	views, err := analysis.Views(game, names...)
	if err != nil {
		return nil, err
	}
	b := belief{Grid: g, right: make([]form, len(game.Truth))}
	for _, role := range game.Truth {
		b.truth = append(b.truth, game.Board.Role(role))
	}
	sums, counts := map[string][]Scores{}, map[string]float64{}
	for _, view := range views {
		name := view.Role
		if view.Objective() {
			name = analysis.Objective
		}
		if sums[name] == nil {
			sums[name] = make([]Scores, len(g.points))
		}
		model := public
		k := analysis.Knowledge{View: view}
		if !view.Objective() {
			k.Private = game.Private(view.Seat)
		}
		if k.Alters(&game.Record) {
			if model, err = csp.Model(ctx, &game.Record, k); err != nil {
				return nil, err
			}
		}
		err := model.Solve(view, func(t, config int, p *solver.Posterior) {
			if only != 0 && t+1 != only {
				return
			}
			b.note(config, p)
			if config == len(g.basis)-1 {
				b.count(p)
				b.addScores(sums[name])
				counts[name]++
			}
		})
		if err != nil && !analysis.NoWorld(&game.Record, err) {
			return nil, err
		}
	}
	for name, scores := range sums {
		if counts[name] == 0 {
			delete(sums, name)
			continue
		}
		for i, s := range scores {
			scores[i] = Scores{s[0] / counts[name], s[1] / counts[name], s[2] / counts[name]}
		}
	}
	return sums, nil
}

// A belief is one view's posterior in one round, as a function of the weights.
type belief struct {
	*Grid
	truth  []int
	worlds []form // each one's score
	total  form
	right  []form // by seat: the score of the worlds that give it its true role
	levels []level
}

// A level is the worlds of one score, which tie at every point.
type level struct {
	score         form
	worlds, right float64 // their number, and the sum of their shares of right seats
}

// note takes one factor of each world's score from the posterior under a config of the basis.
func (b *belief) note(config int, p *solver.Posterior) {
	if config == 0 {
		b.worlds = b.worlds[:0]
	}
	i := 0
	for _, pr := range p.Worlds() {
		if config == 0 {
			b.worlds = append(b.worlds, form{pr * p.Z()})
		} else if constant := b.worlds[i][0]; constant > 0 {
			// The factor is a count of hypotheses, times what the assertions make of the world.
			b.worlds[i][config] = max(0, float64(pr*p.Z())-constant)
		}
		i++
	}
}

// count sums the worlds up.
func (b *belief) count(p *solver.Posterior) {
	b.total = form{}
	b.levels = b.levels[:0]
	index := map[form]int{}
	clear(b.right)
	i := 0
	for world := range p.Worlds() {
		score, right := &b.worlds[i], 0.0
		b.total.addScaled(score, 1)
		for seat, role := range b.truth {
			share := world.Share(seat, role)
			b.right[seat].addScaled(score, share)
			right += share
		}
		at, known := index[*score]
		if !known {
			at = len(b.levels)
			index[*score] = at
			b.levels = append(b.levels, level{score: *score})
		}
		b.levels[at].worlds++
		b.levels[at].right += right / float64(len(b.truth))
		i++
	}
}

// addScores adds the belief's scores at each point to sums, as analysis.Score would give them.
func (b *belief) addScores(sums []Scores) {
	seats := float64(len(b.truth))
	for i := range b.points {
		w := &b.points[i]
		scale := 1 / b.total.at(w)
		var marginal, loss float64
		likelihood := 1.0
		for seat := range b.right {
			p := float64(b.right[seat].at(w) * scale)
			marginal += p
			if p < 1e-12 {
				p = 1e-12
			}
			likelihood *= p
			if likelihood < 1e-250 {
				loss, likelihood = loss-math.Log(likelihood), 1
			}
		}
		sums[i][0] += marginal / seats
		sums[i][1] += b.mapAccuracy(w)
		sums[i][2] += (loss - math.Log(likelihood)) / seats
	}
}

func (b *belief) mapAccuracy(w *solver.Weights) float64 {
	var best, worlds, right float64
	for i := range b.levels {
		if s := b.levels[i].score.at(w); s > best {
			best = s
		}
	}
	for i := range b.levels {
		if c := &b.levels[i]; c.score.at(w) >= best*(1-1e-9) {
			worlds, right = worlds+c.worlds, right+c.right
		}
	}
	return right / worlds
}
