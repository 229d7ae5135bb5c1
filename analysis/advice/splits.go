package advice

import (
	"math"
	"math/bits"
	"sync"

	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/solver"
)

// splits is a posterior over who is evil.
type splits []solver.Split

// fewerThan returns the probability that fewer than n on a team are evil.
func (all splits) fewerThan(n int, team solver.Seats) (sum float64) {
	for _, s := range all {
		if (s.Evil & team).Len() < n {
			sum += s.Probability
		}
	}
	return sum
}

// ifGood returns the splits given that some seats are good, or as they are if that cannot be.
func (all splits) ifGood(seats solver.Seats) splits {
	total := all.fewerThan(1, seats)
	if total == 0 {
		return all
	}
	var given splits
	for _, s := range all {
		if s.Evil&seats == 0 {
			given = append(given, solver.Split{Evil: s.Evil, Probability: s.Probability / total})
		}
	}
	return given
}

// counter returns a function that sets evil[k] to the probability of k evil on a team of the given
// size, and about how many steps that takes for so many teams.
func (all splits) counter(players, size int, teams float64) (distribution func(team solver.Seats, evil []float64), steps float64) {
	// Each split has few small sets of evil players, so in a large lobby it is quicker to go through those.
	steps, sets := teams*float64(len(all)), 0.0
	for k := range min(size, all[0].Evil.Len()) {
		sets += combin.GeneralizedBinomial(float64(all[0].Evil.Len()), float64(k+1))
	}
	if fewer := sets*float64(len(all)) + teams*math.Exp2(float64(size)); size <= 4 && steps > 1e7 && fewer < steps {
		sums := sync.OnceValue(func() setSums { return all.setSums(players, size) })
		return func(team solver.Seats, evil []float64) { sums().distribution(team, evil) }, fewer
	}
	return func(team solver.Seats, evil []float64) {
		clear(evil)
		for _, s := range all {
			evil[(s.Evil & team).Len()] += s.Probability
		}
	}, steps
}

// setSums holds the probability that every player in a set is evil, for each small set.
type setSums struct {
	players, size int
	// bySet is indexed by the set's seats, plus one, as digits in base players+1.
	bySet []float64
}

func (all splits) setSums(players, size int) setSums {
	sums := setSums{players, size, make([]float64, int(math.Pow(float64(players+1), float64(size))))}
	for _, s := range all {
		sums.subsets(s.Evil, 0, 0, func(index, _ int) { sums.bySet[index] += s.Probability })
	}
	return sums
}

// subsets visits the set at index, which has n seats, and each small set that adds some of rest to it.
func (s setSums) subsets(rest solver.Seats, index, n int, visit func(index, n int)) {
	visit(index, n)
	for ; n < s.size && rest != 0; rest &= rest - 1 {
		s.subsets(rest&(rest-1), index*(s.players+1)+bits.TrailingZeros64(uint64(rest))+1, n+1, visit)
	}
}

// distribution sets evil[k] to the probability of k evil on team, by inclusion and exclusion.
func (s setSums) distribution(team solver.Seats, evil []float64) {
	clear(evil)
	s.subsets(team, 0, 0, func(index, n int) {
		for k := range n + 1 {
			evil[k] += float64((1-(n-k)%2*2)*combin.Binomial(n, k)) * s.bySet[index]
		}
	})
	for k := range evil {
		evil[k] = max(0, evil[k])
	}
}
