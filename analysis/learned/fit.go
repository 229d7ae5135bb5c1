package learned

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"csp4sdg/datasets"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
)

// Training is what a model is fitted to, in three stages. Each leaves the weights of the earlier
// ones as they are. Any may be empty, and its events then count for nothing.
type Training struct {
	// Avalon holds many games without chat, for votes, picks and quests. See [Split].
	Avalon []*datasets.Game
	// Dialogue holds a few games of Avalon with labelled chat, and Mafia a few of Mafia. Each is
	// fitted once more for every game, without it.
	Dialogue, Mafia []*datasets.Game
	// Progress, if not nil, is shown how far the work has come.
	Progress io.Writer
}

// These were chosen on the last fifth of AvalonLogs' training games. The dialogue corpora have no
// games to spare for that, so the priors of their topics were set beforehand and left alone.
const (
	cuePrior      = 60 // the precision of the normal prior on a cue's weights
	loudnessPrior = 5
	epochs        = 6
	batch         = 32
	rate          = 0.04
)

// Fit returns the model under which the true worlds are likeliest, given what was public after each
// round and a normal prior on every weight. The same games always give the same model, on any
// number of cores. It refuses the test games of AvalonLogs.
func Fit(ctx context.Context, t Training) (*Model, error) {
	m := &Model{heldOut: map[string]patch{}, words: vocabulary{growing: true}}
	for _, g := range slices.Concat(t.Avalon, t.Dialogue, t.Mafia) {
		if m.simulated = m.simulated || g.Simulated(); g.Corpus == datasets.AvalonLogs && g.ID >= firstTestGame {
			return nil, fmt.Errorf("game %s is a test game, and must not be fitted to: see Split", g.ID)
		}
	}
	games := byName(t.Avalon)
	examples, err := m.examples(games, true)
	if err != nil {
		return nil, err
	}
	if len(games) > 0 {
		m.trained = span{games[0].Corpus, len(games), games[0].ID, games[len(games)-1].ID}
		if err := m.descend(ctx, examples, t.Progress); err != nil {
			return nil, err
		}
	}
	if err := m.extend(ctx, byName(t.Dialogue), true, t.Progress); err != nil {
		return nil, err
	}
	if err := m.extend(ctx, byName(t.Mafia), false, t.Progress); err != nil {
		return nil, err
	}
	m.words.growing = false
	return m, nil
}

// examples observes games, and gives each cue that is new a weight of 0.
func (m *Model) examples(games []*datasets.Game, avalon bool) ([]*example, error) {
	var examples []*example
	for _, g := range games {
		if isAvalon(restore(&g.Record)) != avalon {
			return nil, fmt.Errorf("game %s is not one of %s", g.ID, either(avalon, "Avalon", "Mafia"))
		}
		x, err := newExample(&m.words, g)
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		examples = append(examples, x)
	}
	m.weights = append(m.weights, make([]float64, m.words.size-len(m.weights))...)
	return examples, nil
}

// priors returns the precision of each weight's prior.
func (v *vocabulary) priors() []float64 {
	var priors []float64
	for _, r := range v.rows {
		prior := float64(cuePrior)
		if r.cue == always {
			prior = r.topic.prior
		}
		priors = append(append(priors, loudnessPrior), slices.Repeat([]float64{prior}, len(r.facts()))...)
	}
	return priors
}

// descend fits every weight by AdaGrad on small batches, and keeps the mean of the last two epochs.
// On thousands of games that needs a tenth of the passes that L-BFGS does.
func (m *Model) descend(ctx context.Context, examples []*example, log io.Writer) error {
	n := len(m.weights)
	weights, grad, squares, priors := make([]float64, n), make([]float64, n), make([]float64, n), m.words.priors()
	rates := slices.Repeat([]float64{rate}, n)
	for _, at := range m.words.at {
		rates[at] *= 2 // a loudness moves further than a weight
	}
	bar := progress.Count(log, "games", epochs*len(examples))
	defer bar.Close()
	random, averaged := rand.New(rand.NewPCG(0, 0)), 0.0
	var s scratch
	for epoch := range epochs {
		for chosen := range slices.Chunk(random.Perm(len(examples)), batch) {
			if err := ctx.Err(); err != nil {
				return err
			}
			clear(grad)
			for _, i := range chosen {
				examples[i].loss(weights, grad, &s)
				bar.Step()
			}
			for i, g := range grad {
				g += priors[i] * weights[i] * ratio(len(chosen), len(examples))
				squares[i] += g * g
				weights[i] -= rates[i] * g / math.Sqrt(1+squares[i])
			}
			if epoch >= epochs-2 {
				averaged++
				for i, w := range weights {
					m.weights[i] += (w - m.weights[i]) / averaged
				}
			}
		}
	}
	return settle(m.weights)
}

// extend fits the weights that games are the first to need: to all of them, and to all but each.
func (m *Model) extend(ctx context.Context, games []*datasets.Game, avalon bool, log io.Writer) error {
	from := len(m.weights)
	examples, err := m.examples(games, avalon)
	if err != nil || len(m.weights) == from {
		return err
	}
	bar := progress.Count(log, "fits", len(games)+1)
	defer bar.Close()
	var fits [][]float64
	err = parallel.InOrder(ctx, len(games)+1, 0, func(_ context.Context, i int) ([]float64, error) {
		return m.minimise(slices.Concat(examples[:i], examples[min(i+1, len(games)):]), from)
	}, func(fit []float64) error {
		bar.Step()
		fits = append(fits, fit)
		return nil
	})
	if err != nil {
		return err
	}
	for i, g := range games {
		m.heldOut[keyOf(&g.Record)] = patch{from, fits[i]}
	}
	copy(m.weights[from:], fits[len(games)])
	return nil
}

// minimise returns the best weights from some index on, by L-BFGS from 0.
func (m *Model) minimise(examples []*example, from int) ([]float64, error) {
	weights, grad, priors := slices.Clone(m.weights), make([]float64, len(m.weights)), m.words.priors()[from:]
	var s scratch
	var at []float64 // where loss and grad were last worked out: one pass gives both
	var loss float64
	// The search runs in units of each prior's deviation, where the problem is far rounder.
	evaluate := func(z []float64) float64 {
		if slices.Equal(z, at) {
			return loss
		}
		at, loss = append(at[:0], z...), 0
		clear(grad)
		for i := range z {
			weights[from+i] = z[i] / math.Sqrt(priors[i])
			loss += z[i] * z[i] / 2
		}
		for _, x := range examples {
			loss += x.loss(weights, grad, &s)
		}
		return loss
	}
	result, err := optimize.Minimize(optimize.Problem{Func: evaluate, Grad: func(slope, z []float64) {
		evaluate(z)
		for i := range z {
			slope[i] = z[i] + grad[from+i]/math.Sqrt(priors[i])
		}
	}}, make([]float64, len(priors)), &optimize.Settings{GradientThreshold: 1e-3}, &optimize.LBFGS{})
	if err != nil {
		return nil, fmt.Errorf("fitting: %w", err)
	}
	evaluate(result.X)
	return weights[from:], settle(weights[from:])
}

// settle rounds weights to what a file holds, so that a model is the same once read back.
func settle(weights []float64) error {
	for i, w := range weights {
		if wild(w) {
			return errors.New("fitting did not converge")
		}
		if weights[i] = math.Round(w*1e4) / 1e4; weights[i] == 0 {
			weights[i] = 0 // not -0
		}
	}
	return nil
}
