package solver

import (
	"fmt"
	"slices"
)

// A Setting says which soft constraints count, and how hypotheses are weighed.
type Setting string

// The paper's five settings.
const (
	Strict Setting = "strict"  // hard constraints only
	Assert Setting = "assert"  // and all assertions so far
	HypIG  Setting = "hyp-ig"  // and all hypotheses so far, by information gain
	HypM   Setting = "hyp-m"   // and all hypotheses so far, by manual weight
	TurnIG Setting = "turn-ig" // all assertions so far, and this round's hypotheses by information gain
)

var settings = []Setting{Strict, Assert, HypIG, HypM, TurnIG}

// Settings returns the five settings, in the paper's order.
func Settings() []Setting { return slices.Clone(settings) }

// Counts reports whether s counts soft constraints of the given kind.
func (s Setting) Counts(kind Kind) bool { return s != Strict && (kind == Assertion || s != Assert) }

// A Reading says when a player's statement is met.
type Reading string

// The readings.
const (
	Literal Reading = "literal" // when it is true, as in the paper's equations
	Sincere Reading = "sincere" // also when its speaker is evil, as in the authors' code
)

// An IG is a form of the information gain of a hypothesis that a share p of the feasible worlds meet.
type IG string

// The forms of information gain.
const (
	EntropyDrop IG = "entropy-drop" // -log2 p, which is Eq. 3
	Binary      IG = "binary"       // the binary entropy of p, as in the authors' code
)

// Weights are the manual weights of the three tiers.
type Weights struct{ Strong, Mid, Low float64 }

// A Scheme is a way of weighing hypotheses. It returns the weight, at least 0, of h, which was
// stated age rounds ago and which a share p of the view's feasible worlds meet.
// It is called from many goroutines.
type Scheme func(h Constraint, p float64, age int) float64

// A Config is a setting with its parameters. Start from [Paper].
type Config struct {
	Setting Setting
	Reading Reading
	IG      IG
	// AssertionWeight is wA, at least 1. At +Inf assertions are as good as hard: only the worlds
	// that meet most of them remain.
	AssertionWeight float64
	// Lambda scales every hypothesis weight, and Beta the information gain.
	Lambda, Beta float64
	Weights      Weights
	// Scheme, if not nil, weighs the hypotheses that the setting counts, in place of IG or Weights.
	Scheme Scheme
}

// Paper returns setting with the paper's parameters.
func Paper(setting Setting) Config {
	return Config{Setting: setting, Reading: Literal, IG: EntropyDrop, AssertionWeight: 1e4,
		Lambda: 1, Beta: 1, Weights: Weights{Strong: 0.5, Mid: 0.2, Low: 0.1}}
}

// Validate says what is wrong with c, if anything is.
func (c Config) Validate() error {
	switch {
	case !slices.Contains(settings, c.Setting):
		return fmt.Errorf("unknown setting %q: choose from %v", c.Setting, settings)
	case c.Reading != Literal && c.Reading != Sincere:
		return fmt.Errorf("unknown reading %q: choose %s or %s", c.Reading, Literal, Sincere)
	case c.IG != EntropyDrop && c.IG != Binary:
		return fmt.Errorf("unknown form of IG %q: choose %s or %s", c.IG, EntropyDrop, Binary)
	case !(c.AssertionWeight >= 1):
		return fmt.Errorf("the assertion weight is %v, but must be at least 1", c.AssertionWeight)
	}
	names := [...]string{"lambda", "beta", "the strong weight", "the mid weight", "the low weight"}
	for i, w := range [...]float64{c.Lambda, c.Beta, c.Weights.Strong, c.Weights.Mid, c.Weights.Low} {
		if !isWeight(w) {
			return fmt.Errorf("%s is %v, but must be a finite number of at least 0", names[i], w)
		}
	}
	return nil
}

// needsShares reports whether the weight of a hypothesis depends on the share of worlds that meet it.
func (c *Config) needsShares() bool { return c.Setting != HypM || c.Scheme != nil }
