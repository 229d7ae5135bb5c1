package analysis

import (
	"fmt"
	"math"
	"strings"

	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// Scores are the metrics of a belief, each a mean over seats, or a mean of such scores.
type Scores struct {
	// Marginal is the paper's marginal accuracy: the probability given to the true role.
	Marginal float64
	// MAP is the paper's MAP accuracy, averaged over all the best worlds.
	MAP float64
	// LogLoss is -ln of the probability given to the true role, taken to be at least 1e-12.
	LogLoss float64
	// Brier is the squared distance from the marginals to the truth, from 0 to 2.
	Brier float64
	// Failed is the share of answers on which the method failed.
	Failed float64
}

const leastProbability = 1e-12

// Score scores b against the truth, which holds the index in the board of each seat's role.
//
// MAP is always of legal deals. If b has no Best, they are the deals of those roles with the highest
// product of marginals. A Best that deals a card too often is decoded in the same way.
func Score(b solver.Belief, truth []int) Scores {
	var err error
	if b.Best, err = legalBest(b, truth); err != nil {
		s := score(solver.Belief{Marginals: b.Marginals, Best: b.Marginals}, truth)
		s.MAP = math.NaN()
		return s
	}
	return score(b, truth)
}

// score is the one place where a belief meets the truth.
func score(b solver.Belief, truth []int) Scores {
	var s Scores
	likelihood := 1.0 // One logarithm serves many seats.
	for seat, role := range truth {
		marginals := b.Marginals[seat]
		p := marginals[role]
		s.Marginal += p
		s.Brier += 1 - 2*p
		for _, q := range marginals {
			s.Brier += float64(q * q)
		}
		s.MAP += b.Best[seat][role]
		if p < leastProbability {
			p = leastProbability
		}
		likelihood *= p
		if likelihood < 1e-250 {
			s.LogLoss -= math.Log(likelihood)
			likelihood = 1
		}
	}
	s.LogLoss -= math.Log(likelihood)
	return s.over(len(truth))
}

func (s *Scores) add(t Scores) {
	s.Marginal += t.Marginal
	s.MAP += t.MAP
	s.LogLoss += t.LogLoss
	s.Brier += t.Brier
	s.Failed += t.Failed
}

func (s Scores) over(count int) Scores {
	n := float64(count)
	return Scores{s.Marginal / n, s.MAP / n, s.LogLoss / n, s.Brier / n, s.Failed / n}
}

// A Metric names one of the scores, as columns do.
type Metric string

// The metrics.
const (
	Marginal Metric = "marginal_accuracy"
	MAP      Metric = "map_accuracy"
	LogLoss  Metric = "log_loss"
	Brier    Metric = "brier"
	Failed   Metric = "failed"
)

// Of returns the metric's value in s, or NaN if there is no such metric.
func (m Metric) Of(s Scores) float64 {
	switch m {
	case Marginal:
		return s.Marginal
	case MAP:
		return s.MAP
	case LogLoss:
		return s.LogLoss
	case Brier:
		return s.Brier
	case Failed:
		return s.Failed
	}
	return math.NaN()
}

// Values returns the metric's value in each row.
func (m Metric) Values(rows []Row) []float64 {
	values := make([]float64, len(rows))
	for i := range rows {
		values[i] = m.Of(rows[i].Scores)
	}
	return values
}

// Label returns the metric's name for people.
func (m Metric) Label() string { return label.Metric(string(m)) }

// InWords returns the metric's name as it stands inside a sentence.
func (m Metric) InWords() string {
	if m == MAP || m == Brier {
		return m.Label()
	}
	return strings.ToLower(m.Label())
}

// Validate refuses a metric that does not exist.
func (m Metric) Validate() error {
	if m.Label() == "" {
		return fmt.Errorf("unknown metric %q: choose %s, %s, %s or %s", m, Marginal, MAP, LogLoss, Brier)
	}
	return nil
}

// HigherIsBetter reports whether m is an accuracy, and not a loss.
func (m Metric) HigherIsBetter() bool { return m == Marginal || m == MAP }
