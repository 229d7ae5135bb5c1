package solver

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"csp4sdg/internal/slip"
	"csp4sdg/solver/internal/deals"
	"csp4sdg/solver/internal/terms"
)

// A Factor multiplies the score of Eq. 1. Any way to score a world can be written as one: under
// [Strict], whose own score is 1, the factors are the whole score.
type Factor struct {
	// Roles are those that Log tells apart from the rest of their side, by [World.Holding] or
	// [Constraint.Holds]. Names that are not roles of the board are ignored.
	Roles []string
	// Log returns the natural logarithm of the whole factor for w, given the rounds of index 0 to
	// round. -Inf gives w no probability, though w still counts as feasible, in Eq. 3 too. NaN and
	// +Inf are errors. Log is called from many goroutines, for rounds and worlds in any order.
	Log func(round int, w World) float64
}

// Times returns m with its score multiplied by factors, under every config. It leaves m as it is.
func (m *Model) Times(factors ...Factor) *Model {
	product := *m
	product.factors = slices.Concat(m.factors, factors)
	for _, f := range factors {
		product.named |= m.board.rolesNamed(f.Roles)
	}
	return &product
}

// logFactor returns the logarithm of the product of the factors.
func (m *Model) logFactor(round int, w World) (sum float64, err error) {
	round += m.skipped
	var log func(int, World) float64
	defer func() {
		if cause := recover(); cause != nil {
			err = slip.Of(cause, "a factor", log).In(round + 1)
		}
	}()
	for i := range m.factors {
		log = m.factors[i].Log
		if log == nil {
			return 0, errors.New("a factor has no Log")
		}
		sum += log(round, w)
		if !(sum <= math.MaxFloat64) {
			return 0, slip.Wrong(log, "the logarithm of a factor is %v where %v are evil, but must be a number or -Inf",
				sum, m.board.Names(w.Evil())).In(round + 1)
		}
	}
	return sum, nil
}

// multiplied reports whether m has factors or terms.
func (m *Model) multiplied() bool { return len(m.factors) > 0 || m.terms != nil }

// logFactors returns, for each deal of list, logFactor plus the sum of the terms, or nothing if m has
// neither. It reuses buffer.
func (m *Model) logFactors(round int, list *deals.List, buffer []float64) ([]float64, error) {
	if !m.multiplied() {
		return buffer[:0], nil
	}
	logs := resize(buffer, list.Len())
	terms.Compile(&list.Partition, m.termsUntil(round)).Fill(logs, list)
	if len(m.factors) == 0 {
		return logs, nil
	}
	possible := false
	for a := range logs {
		if a%1024 == 0 {
			list.Progress()
		}
		log, err := m.logFactor(round, World{list.At(a)})
		if err != nil {
			return nil, err
		}
		logs[a] += log
		possible = possible || log >= -math.MaxFloat64
	}
	if !possible {
		return nil, fmt.Errorf("round %d: %w", m.skipped+round+1, ErrNoScore)
	}
	return logs, nil
}

// ErrNoScore says that a view has feasible worlds, but the factors leave it no belief.
var ErrNoScore = errors.New("the factors give every feasible world a score of 0")
