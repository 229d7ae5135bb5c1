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

// score returns the score of s, given all of it but the factor's part.
func (f *factor) score(s *state, rest score) score {
	if rest.cost >= hardCost {
		return rest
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
		rest.cost += hardCost
		rest.zero = true
		return rest
	}
	rest.logFactor = entry.log
	return rest
}
