package train

import (
	"math"
	"slices"

	"csp4sdg/analysis/learned/internal/features"
)

// The precisions of the normal priors around 0, chosen on the last fifth of AvalonLogs' training games.
const (
	cuePrior  = 60 // on a cue's weights
	gainPrior = 5
)

// FewGames is the most games that are too few to find a weight by themselves.
const FewGames = 200

// shrunk is the deviation of the logarithm of the factor by which few games scale an expected weight, or a gain.
const shrunk = 0.4

// precisionsOf returns the precision of each weight's normal prior around 0.
func precisionsOf(v *features.Vocabulary) []float64 {
	var precisions []float64
	for _, r := range v.Rows {
		precision := float64(cuePrior)
		if r.Cue == features.Always {
			precision = r.Topic.Prior
		}
		precisions = append(precisions, gainPrior)
		precisions = append(precisions, slices.Repeat([]float64{precision}, len(r.Facts()))...)
	}
	return precisions
}

// A prior is normal around a centre of 0. Around any other it is log-normal, so that the weight keeps its sign.
// With no deviation, the weight stays at its centre.
type prior struct{ centre, deviation float64 }

// weight returns the weight that lies z deviations from the centre.
func (p prior) weight(z float64) float64 {
	if p.centre == 0 {
		return p.deviation * z
	}
	return p.centre * math.Exp(p.deviation*z)
}

// slope is the derivative of weight.
func (p prior) slope(z float64) float64 {
	if p.centre == 0 {
		return p.deviation
	}
	return p.deviation * p.weight(z)
}

// priorsOf returns each weight's prior, in a fit to so many games.
func priorsOf(v *features.Vocabulary, games int) []prior {
	var priors []prior
	for _, precision := range precisionsOf(v) {
		priors = append(priors, prior{deviation: 1 / math.Sqrt(precision)})
	}
	if games > FewGames {
		return priors
	}
	for _, r := range v.Rows {
		for i, value := range r.Expected() {
			isGain := i == 0
			p := prior{centre: value}
			if value != features.Silent && (isGain || value != 0) {
				p.deviation = shrunk
			}
			priors[v.At(r)+i] = p
		}
	}
	return priors
}
