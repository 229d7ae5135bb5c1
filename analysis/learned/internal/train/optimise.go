// Package train chooses the learned model's weights: those of least loss, under a prior.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
)

// These were chosen on the last fifth of AvalonLogs' training games.
const (
	epochs = 6
	batch  = 32
	rate   = 0.04
)

// Descend fits every weight by AdaGrad on small batches, and keeps the mean of the last two epochs.
// On thousands of games that needs a tenth of the passes that L-BFGS does.
func Descend(ctx context.Context, examples []*likelihood.Example, v *features.Vocabulary, log io.Writer) ([]float64, error) {
	n, precisions := v.Size, precisionsOf(v)
	weights, mean := make([]float64, n), make([]float64, n)
	grad, squares := make([]float64, n), make([]float64, n)
	rates := slices.Repeat([]float64{rate}, n)
	for _, r := range v.Rows {
		rates[v.At(r)] *= 2 // a gain moves further than a weight
	}
	bar := progress.Count(log, "games", epochs*len(examples))
	defer bar.Close()
	random, averaged := rand.New(rand.NewPCG(0, 0)), 0.0
	var s likelihood.Scratch
	for epoch := range epochs {
		for chosen := range slices.Chunk(random.Perm(len(examples)), batch) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			clear(grad)
			for _, i := range chosen {
				examples[i].Loss(weights, grad, &s)
				bar.Step()
			}
			for i, g := range grad {
				g += precisions[i] * weights[i] * (float64(len(chosen)) / float64(len(examples)))
				squares[i] += g * g
				weights[i] -= rates[i] * g / math.Sqrt(1+squares[i])
			}
			if epoch >= epochs-2 {
				averaged++
				for i, w := range weights {
					mean[i] += (w - mean[i]) / averaged
				}
			}
		}
	}
	return mean, roundWeights(mean)
}

// FitFolds returns the weights that come after the fixed ones, as fitted without each of the first few
// examples, and last as fitted to all.
func FitFolds(ctx context.Context, examples []*likelihood.Example, v *features.Vocabulary, fixed []float64, folds int, log io.Writer) (fits [][]float64, err error) {
	bar := progress.Count(log, "fits", folds+1)
	defer bar.Close()
	priors := priorsOf(v, len(examples))
	all := newObjective(examples, priors, fixed)
	start := make([]float64, len(all.priors))
	best, err := all.minimise(ctx, start)
	if err != nil {
		return nil, err
	}
	bar.Step()
	const manyFolds = 50 // past which each starts from the whole fit, to save time
	if folds > manyFolds {
		start = best
	}
	err = parallel.InOrder(ctx, folds, 0, func(ctx context.Context, i int) ([]float64, error) {
		z, err := newObjective(slices.Concat(examples[:i], examples[i+1:]), priors, fixed).minimise(ctx, start)
		if err != nil {
			return nil, err
		}
		return all.weightsAt(z)
	}, func(fit []float64) error {
		bar.Step()
		fits = append(fits, fit)
		return nil
	})
	if err != nil {
		return nil, err
	}
	fit, err := all.weightsAt(best)
	return append(fits, fit), err
}

// An objective is the loss of some examples with the prior's, as a function of the weights from
// some index on. Its argument z is in units of each prior's deviation, where the problem is far
// better conditioned.
type objective struct {
	examples      []*likelihood.Example
	from          int
	priors        []prior
	weights, grad []float64
	scratch       likelihood.Scratch

	z    []float64 // where loss and grad were last worked out: one pass gives both
	loss float64
}

func newObjective(examples []*likelihood.Example, priors []prior, fixed []float64) *objective {
	o := &objective{examples: examples, from: len(fixed), priors: priors[len(fixed):],
		weights: make([]float64, len(priors)), grad: make([]float64, len(priors))}
	copy(o.weights, fixed)
	return o
}

func (o *objective) value(z []float64) float64 {
	if slices.Equal(z, o.z) {
		return o.loss
	}
	o.z = append(o.z[:0], z...)
	o.loss = 0
	clear(o.grad)
	for i := range z {
		o.weights[o.from+i] = o.priors[i].weight(z[i])
		o.loss += z[i] * z[i] / 2
	}
	for _, x := range o.examples {
		o.loss += x.Loss(o.weights, o.grad, &o.scratch)
	}
	// A step that is far too long overflows, and the line search turns back only from a greater loss.
	if math.IsNaN(o.loss) || o.loss < 0 {
		o.loss = math.Inf(1)
	}
	return o.loss
}

func (o *objective) gradient(grad, z []float64) {
	o.value(z)
	for i := range z {
		grad[i] = z[i] + o.grad[o.from+i]*o.priors[i].slope(z[i])
	}
}

// weightsAt returns the weights that z stands for, as a file holds them.
func (o *objective) weightsAt(z []float64) ([]float64, error) {
	weights := make([]float64, len(z))
	for i := range z {
		weights[i] = o.priors[i].weight(z[i])
	}
	return weights, roundWeights(weights)
}

// tolerance is the size of the gradient's largest part at which a search stops.
const tolerance = 1e-3

// minimise returns the best z, by L-BFGS.
func (o *objective) minimise(ctx context.Context, start []float64) ([]float64, error) {
	problem := optimize.Problem{Func: o.value, Grad: o.gradient, Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() }}
	result, err := optimize.Minimize(problem, start, &optimize.Settings{GradientThreshold: tolerance}, &optimize.LBFGS{})
	if err != nil {
		return nil, fmt.Errorf("fitting: %w", err)
	}
	return result.X, nil
}

// roundWeights rounds weights to what a file holds, so that a model is the same once read back.
func roundWeights(weights []float64) error {
	for i, w := range weights {
		if features.OutOfRange(w) {
			return errors.New("fitting did not converge")
		}
		weights[i] = math.Round(w*1e4) / 1e4
		if weights[i] == 0 {
			weights[i] = 0 // not -0
		}
	}
	return nil
}
