package solver

import (
	"errors"
	"math"
	"slices"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/mcmc"
)

// This file is the quick form of 0_equations.go. It goes through the constraints, each with the worlds
// that meet it, and serves many configs at once.
//
// Products are rounded by float64() before they are added, or some processors would fuse the two
// steps and give other last digits.

// score computes Eq. 1 for every feasible world a, under each config of one reading:
//
//	S(a) = wA^(assertions met) * (1 + sum of the weights of the hypotheses met) * factors
func (r *run) score(soft *softSet, said *soFar, round int) error {
	configs, worlds := r.model.configs, r.feasible.Len()
	for _, c := range soft.configs {
		r.scores[c] = ones(r.scores[c], worlds)
	}
	for h := range said.allRounds {
		meeting := r.where(&soft.hypotheses[h])
		if len(meeting) == 0 {
			continue
		}
		p := shareOf(len(meeting), worlds)
		for _, c := range soft.weighing {
			wH, err := configs[c].weigh(soft, h, &said.allRounds[h], &said.lastRound[h], p, r.model.skipped+round)
			if err != nil {
				return err
			}
			addTo(r.scores[c], meeting, wH)
		}
	}
	if said.anyAssertion || len(r.logFactors) > 0 {
		for _, c := range soft.configs {
			multiply(r.scores[c], configs[c].wA(), said.assertionsMet, r.logFactors)
		}
	}
	return nil
}

// ones returns n ones, in the memory of S. Most lists are short, and for those a copy is much quicker than a loop.
func ones(S []float64, n int) []float64 {
	S = resize(S, n)
	for filled := 0; filled < n; {
		filled += copy(S[filled:], someOnes)
	}
	return S
}

var someOnes = slices.Repeat([]float64{1}, 256)

func addTo(S []float64, meeting []int32, wH float64) {
	if wH != 0 {
		for _, a := range meeting {
			S[a] += wH
		}
	}
}

// multiply multiplies S by wA^met, and by e^logFactors if there are any. It divides by the greatest
// of those products, which Eq. 2 cancels, so that nothing overflows.
func multiply(S []float64, wA float64, met []int32, logFactors []float64) {
	if len(logFactors) > 0 {
		multiplyLogs(S, math.Log(wA), met, logFactors)
		return
	}
	if wA == 1 {
		return
	}
	most := slices.Max(met)
	powers := append(make([]float64, 0, 32), 1) // by assertions short of most
	for a, n := range met {
		for int(most-n) >= len(powers) {
			powers = append(powers, math.Pow(wA, -float64(len(powers))))
		}
		S[a] *= powers[most-n]
	}
}

// floor is the logarithm of the least share of the greatest product that a possible world keeps, so
// that it never rounds to 0, however long the game.
const floor = -500

func multiplyLogs(S []float64, logWA float64, met []int32, logFactors []float64) {
	var most int32 // among the worlds whose factor is not 0
	for a, log := range logFactors {
		if log >= -math.MaxFloat64 {
			most = max(most, met[a])
		}
	}
	logProduct := func(a int) float64 {
		if met[a] >= most { // which keeps an infinite wA from giving NaN
			return logFactors[a]
		}
		return logFactors[a] + float64(logWA*float64(met[a]-most))
	}
	top := math.Inf(-1)
	for a := range S {
		if log := logProduct(a); log > top {
			top = log
		}
	}
	for a := range S {
		log := logProduct(a) - top
		if log < floor && !math.IsInf(log, -1) {
			log = floor
		}
		S[a] *= math.Exp(log)
	}
}

// wA returns the weight of an assertion, which is 1 if the setting counts none.
func (c *Config) wA() float64 {
	if !c.Setting.Counts(Assertion) {
		return 1
	}
	return c.AssertionWeight
}

// A share is the p of a hypothesis, with its gain by Eq. 3.
type share struct{ p, entropyDrop float64 }

func newShare(p float64) share { return share{p, EntropyDrop.Gain(p)} }

// shareOf returns the share that k of n worlds are.
func shareOf(k, n int) share {
	if n < len(smallShares) {
		return smallShares[n][k]
	}
	return newShare(float64(k) / float64(n))
}

// smallShares spares most games every logarithm.
var smallShares = func() (table [128][]share) {
	for n := 1; n < len(table); n++ {
		table[n] = make([]share, n+1)
		for k := range table[n] {
			table[n][k] = newShare(float64(k) / float64(n))
		}
	}
	return table
}()

// weigh returns lambda times wH for hypothesis h, summed over the statements of it that the setting counts.
func (c *Config) weigh(soft *softSet, h int, allRounds, lastRound *tally, s share, round int) (float64, error) {
	if c.Scheme != nil {
		wH, err := c.schemeWeight(soft.statements[h], s.p, round)
		return float64(c.Lambda * wH), err
	}
	if c.Setting == HypM {
		w, n := &c.Weights, &allRounds.tiers
		return float64(c.Lambda * (allRounds.own + float64(w.Strong*n[Strong]) + float64(w.Mid*n[Mid]) + float64(w.Low*n[Low]))), nil
	}
	statements, gain := allRounds.all, s.entropyDrop
	if c.Setting == TurnIG {
		statements = lastRound.all
	}
	if c.IG == Binary && statements > 0 {
		gain = Binary.Gain(s.p)
	}
	return float64(c.Lambda * (statements * c.Beta * gain)), nil
}

func (c *Config) schemeWeight(statements []Stated, p float64, round int) (sum float64, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = slip.Of(cause, "the scheme", c.Scheme).In(round + 1)
		}
	}()
	for _, h := range statements {
		age := round + 1 - h.Round
		if age < 0 || age > 0 && c.Setting == TurnIG {
			continue
		}
		w := c.Scheme(h.Constraint, p, age)
		if !isWeight(w) {
			return 0, slip.Wrong(c.Scheme, "the scheme gave a %s with p = %v the weight %v, which is not a finite number of at least 0",
				h.Type, p, w).In(round + 1)
		}
		sum += w
	}
	return sum, nil
}

// Gain is Eq. 3: the information gain, in bits, of a hypothesis that a share p of the feasible
// worlds meet. With N equally likely worlds, H(prior) - H(posterior | h) = log2 N - log2 pN.
// The gain is 0 where p is 0 or 1.
func (ig IG) Gain(p float64) float64 {
	switch {
	case p <= 0 || p >= 1:
		return 0
	case ig == Binary:
		return -float64(p*math.Log2(p)) - float64((1-p)*math.Log2(1-p))
	}
	return -math.Log2(p)
}

var errOverflow = errors.New("the hypothesis weights are so large that their sum overflows")

// normalise makes p the posterior of Eq. 2 over its deals, Pr(a) = S(a) / sum of S, and sums it into marginals.
func (p *Posterior) normalise(S []float64) error {
	total, highest, lowest := 0.0, 0.0, math.Inf(1)
	for _, s := range S {
		total += s
		if s > highest {
			highest = s
		}
		if s < lowest {
			lowest = s
		}
	}
	if !isWeight(total) {
		return errOverflow
	}
	p.scores, p.total = S, total
	p.threshold = highest * (1 - mcmc.Tie)
	p.repeats = p.certain
	if p.certain {
		return nil
	}
	p.certain = len(S) == 1
	marginals, best := p.tables()
	p.sums = p.deals.Sum(S, p.sums)
	p.deals.Marginals(marginals, p.sums, total)
	if highest == 1 && lowest == 1 { // Every world is among the best, and the sums are counts.
		p.ties = len(S)
		copy(best, marginals)
		return nil
	}
	clear(p.sums)
	p.ties = 0
	for a, s := range S {
		if s >= p.threshold {
			p.ties++
			p.deals.At(a).AddTo(p.sums, 1)
		}
	}
	p.deals.Marginals(best, p.sums, float64(p.ties))
	return nil
}
