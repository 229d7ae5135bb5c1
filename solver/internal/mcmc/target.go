package mcmc

import (
	"math"

	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// A Target is a posterior to sample: Eq. 1 times a factor and terms, over the deals that meet Domains and Hard.
type Target struct {
	Deck    *deals.Deck
	Domains deals.Domains
	Named   deals.Set // the roles that the soft constraints, the factor and the terms tell apart
	// Assertions may repeat, and Hypotheses are distinct.
	Hard, Assertions, Hypotheses []deals.Predicate
	AssertionWeight              float64
	// LogFactor, if not nil, returns a number or -Inf. It is asked only about feasible deals.
	LogFactor func(deals.Deal) (float64, error)
	// Terms add to the logarithm of the factor.
	Terms []terms.Term
}

// A target is a Target made ready for the chains, which share it.
type target struct {
	Target
	deals.Partition
	seats []uint8 // the free ones
	// restricted says whether some deal of the classes may have no probability.
	restricted  bool
	constraints *penalty // hard constraints and assertions
	logWA       float64  // 0 if there is no assertion
	terms       *terms.Table
	// smooth says that terms are the whole score. A swap changes a few of them, each by a little.
	smooth bool

	// These are set by weigh.
	hypotheses *penalty // nil if none has any weight
	allWeight  cost     // of all hypotheses,
	unit       float64  // in these units
	redeal     *redeal  // nil if no team calls for it
}

// compile returns nil if it is plain that no world is feasible.
func compile(from Target) *target {
	t := &target{Target: from}
	rest, possible := t.Restrict(from.Deck, from.Domains, from.Hard, from.Named)
	if !possible {
		return nil
	}
	t.restricted, t.constraints = len(rest) > 0 || from.LogFactor != nil, newPenalty(&t.Partition)
	for seat := range t.Free.All() {
		t.seats = append(t.seats, uint8(seat))
		for c, class := range t.Classes {
			if !class.Allowed.Has(seat) {
				t.constraints.table[seat][c], t.restricted = hardCost, true
			}
		}
	}
	t.terms = terms.Compile(&t.Partition, from.Terms)
	t.smooth = len(from.Terms) > 0 && from.LogFactor == nil && len(from.Assertions)+len(from.Hypotheses) == 0
	hard, _ := distinct(rest)
	for _, p := range hard {
		t.constraints.add(p, hardCost, true)
	}
	assertions, times := distinct(from.Assertions)
	for _, p := range assertions {
		t.constraints.add(p, times[p], false)
		t.logWA = min(math.Log(from.AssertionWeight), 1000) // e^-1000 is 0, so that is as good as +Inf
	}
	return t
}

// distinct returns all with no repeats, and how many times each is in it.
func distinct(all []deals.Predicate) (once []deals.Predicate, times map[deals.Predicate]cost) {
	times = map[deals.Predicate]cost{}
	for _, p := range all {
		times[p]++
		if times[p] == 1 {
			once = append(once, p)
		}
	}
	return once, times
}

// weigh gives the hypotheses their weights.
func (t *target) weigh(weights []float64) {
	t.redeal = newRedeal(t, weights)
	sum := 0.0
	for _, w := range weights {
		sum += w
	}
	t.unit = sum / (1 << 60)
	if t.unit == 0 {
		return
	}
	t.hypotheses = newPenalty(&t.Partition)
	for i, w := range weights {
		if c := cost(w / t.unit); c > 0 {
			t.hypotheses.add(t.Hypotheses[i], c, false)
			t.allWeight += c
		}
	}
}

// bonus returns the second term of Eq. 1, 1 + the sum of the weights of the hypotheses met, for a
// state that fails hypotheses of weight unmet.
func (t *target) bonus(unmet cost) float64 { return 1 + float64(float64(t.allWeight-unmet)*t.unit) }

// softEnergy returns minus the logarithm of the part of a score that is assertions, factor and terms,
// up to a constant. Like energy it is linear, so s may be a difference.
func (t *target) softEnergy(s score) float64 {
	_, failed := s.cost.split()
	return float64(t.logWA*failed) - s.logFactor - t.terms.Log(s.terms)
}

// energy returns minus the log-probability of a state at inverse temperature b, up to a constant
// and leaving out hypotheses.
func (t *target) energy(b beta, s score) float64 {
	off, _ := s.cost.split()
	return float64(b.hard*off) + float64(b.soft*t.softEnergy(s))
}

// newSums returns zeros by class and then seat.
func (t *target) newSums() []float64 { return make([]float64, len(t.Classes)*t.Target.Deck.Seats) }
