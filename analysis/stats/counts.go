package stats

// PoissonBinomial returns, for each k from 0 to their number, the probability that k of some
// independent events happen.
func PoissonBinomial(chances []float64) []float64 {
	counts := make([]float64, len(chances)+1)
	counts[0] = 1
	for n, chance := range chances {
		for k := n; k >= 0; k-- {
			counts[k+1] += counts[k] * chance
			counts[k] *= 1 - chance
		}
	}
	return counts
}
