package mcmc

import (
	"math"

	"csp4sdg/solver/internal/deals"
)

// A factor is one chain's cache of a target's LogFactor, which may be slow.
type factor struct {
	log   func(deals.Deal) (float64, error)
	cache [1 << cacheBits]struct {
		key   uint64
		log   float64
		known bool
	}
	zero bool  // whether any feasible deal had a factor of 0
	err  error // the first
}

func (f *factor) sawZero() bool { return f != nil && f.zero }

// score returns the score of s, whose hard constraints and assertions have the given cost.
func (f *factor) score(s *state, c cost) score {
	if c >= hardCost {
		return score{cost: c}
	}
	key := s.key()
	entry := &f.cache[key>>(64-cacheBits)]
	if !entry.known || entry.key != key {
		entry.key = key
		entry.log = 0
		entry.known = true
		if log, err := f.log(s.deal); err == nil {
			entry.log = log
		} else if f.err == nil {
			f.err = err
		}
	}
	if math.IsInf(entry.log, -1) {
		f.zero = true
		return score{cost: c + hardCost, zero: true}
	}
	return score{cost: c, logFactor: entry.log}
}
