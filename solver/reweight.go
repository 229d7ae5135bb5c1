package solver

import (
	"math"
	"slices"
)

// maxImportance is how many times the mean importance weight any world may have. Past that, worlds
// that were seldom or never drawn may hold much of the new posterior. It is judged on the draws, and on
// states from the hotter replicas.
const maxImportance = 20

// reweight makes q the sample p with importance weights, for a score that has changed from before
// to after. It reports false if those weights cannot be trusted.
func (q *Posterior) reweight(p *Posterior, before, after *parts) bool {
	weights, ok := importance(p, before, after, math.Log(q.origin.model.configs[0].wA()))
	if !ok {
		return false
	}
	q.scores, q.total = weights, p.total
	for a := range weights {
		weights[a] *= p.scores[a]
	}
	q.tables()
	// p's marginals come from many more draws than it keeps, so only the change is taken from those.
	change, changeErrs, worst := p.changeBy(weights)
	d := *p.Diagnostics
	d.ChangeErr = worst
	d.StdErr = math.Hypot(d.StdErr, worst)
	d.StdErrs = changeErrs
	for seat, row := range q.Marginals {
		sum := 0.0
		for r := range row {
			row[r] = max(0, p.Marginals[seat][r]+change[seat][r])
			sum += row[r]
			d.StdErrs[seat][r] = math.Hypot(p.Diagnostics.StdErrs[seat][r], changeErrs[seat][r])
		}
		for r := range row {
			row[r] /= sum
		}
	}
	if d.StdErr > 0 {
		d.ESS *= p.Diagnostics.StdErr * p.Diagnostics.StdErr / (d.StdErr * d.StdErr)
	}
	q.Diagnostics = &d

	S := after.sums[:len(weights)]
	multiply(S, q.origin.model.configs[0].wA(), after.met[:len(S)], after.logFactors[:min(len(S), len(after.logFactors))])
	q.first = p.deals.At(slices.Index(S, slices.Max(S))).First()
	for seat, r := range q.first {
		q.Best[seat][r] = 1
	}
	return true
}

// importance returns the importance weight of each deal that p drew, scaled to a mean of 1 over the
// draws, and whether no world's can be much greater.
func importance(p *Posterior, before, after *parts, logWA float64) ([]float64, bool) {
	logWA = min(logWA, 1000) // which keeps an infinite wA from giving NaN
	logRatio := func(a int) float64 {
		log := math.Log(after.sums[a] / before.sums[a])
		if len(after.logFactors) > 0 {
			log += after.logFactors[a]
		}
		if len(before.logFactors) > 0 {
			log -= before.logFactors[a]
		}
		return log
	}
	// The deals after the draws come from higher temperatures, and show what the draws may have missed.
	top := math.Inf(-1)
	for a := range p.deals.Len() {
		if log := logRatio(a); log > top { // not so of NaN, where both factors are 0
			top = log
		}
	}
	// Some world may fail every assertion that is left out, and meet every one that is added.
	for _, n := range moreTimes(after.assertions, before.assertions) {
		top += logWA * float64(max(0, n))
	}
	weights, mean := make([]float64, len(p.scores)), 0.0
	for a, draws := range p.scores {
		weights[a] = math.Exp(logRatio(a) + float64(logWA*float64(after.met[a]-before.met[a])) - top)
		mean += weights[a] * draws / p.total
	}
	for a := range weights {
		weights[a] /= mean
	}
	return weights, mean >= 1.0/maxImportance
}

// changeBy returns how the marginals of the sample p change when its deals have the given weights in
// place of their counts, the standard error of each change by batch means, and the worst of those,
// a seat's chance of being evil included.
func (p *Posterior) changeBy(weights []float64) (change, errs [][]float64, worst float64) {
	const batches = 32
	seats, roles := len(p.Board.Players), len(p.Board.Roles)
	table := func() [][]float64 { return slices.Collect(slices.Chunk(make([]float64, seats*roles), roles)) }
	change, errs = table(), table()
	evil, evilErrs := make([]float64, seats), make([]float64, seats)
	var changes [batches][][]float64
	for b := range changes {
		draws := p.draws[b*len(p.draws)/batches : (b+1)*len(p.draws)/batches]
		sums, excess := make([]float64, len(p.deals.Classes)*seats), 0.0
		for _, a := range draws {
			w := weights[a]/p.scores[a] - 1
			p.deals.At(int(a)).AddTo(sums, w)
			excess += w
		}
		// The batch's part in the change is the mean of (w - 1) * (holds - marginal) over its draws.
		cells := make([]float64, seats*roles)
		p.deals.Marginals(cells, sums, float64(len(draws)))
		changes[b] = slices.Collect(slices.Chunk(cells, roles))
		for seat, row := range changes[b] {
			for r := range row {
				row[r] -= excess / float64(len(draws)) * p.Marginals[seat][r]
				if p.deals.Pinned[r].Has(seat) {
					row[r] = 0
				}
				change[seat][r] += row[r] * float64(len(draws)) / p.total
			}
		}
	}
	for _, batch := range changes {
		clear(evil)
		for seat, row := range batch {
			for r := range row {
				off := row[r] - change[seat][r]
				errs[seat][r] += off * off
				if p.Board.Roles[r].Evil {
					evil[seat] += off
				}
			}
			evilErrs[seat] += evil[seat] * evil[seat]
		}
	}
	for _, squares := range append(slices.Clip(errs), evilErrs) {
		for i := range squares {
			squares[i] = math.Sqrt(squares[i] / (batches * (batches - 1)))
			worst = max(worst, squares[i])
		}
	}
	return change, errs, worst
}
