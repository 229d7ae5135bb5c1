package mcmc

import (
	"math"
	"slices"
)

// build makes the replicas by annealing from a random deal, with the given number of sweeps at each
// temperature. It leaves none if it finds no feasible world.
func (c *chain) build(sweeps int) {
	seats := slices.Collect(c.Free.All())
	c.rng.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	r := replica{state: newState(&c.Partition, seats)}
	c.rescore(r.state)
	if !c.restricted {
		r.hard = rigid
	}
	// The search for a gap starts from e^8 for each assertion.
	end, widest := posterior, 8/c.logWA
	if c.factor != nil || c.terms != nil {
		widest = 1
	} else if c.logWA == 0 {
		end.soft = 0
	}
	var replicas []replica
	for r.beta != end {
		best, energies := c.pilot(r, sweeps)
		replicas, r.state = append(replicas, r), best
		switch {
		case r.hard == rigid:
			r.soft = min(r.soft+nextGap(energies, widest), end.soft)
		case best.cost < hardCost:
			r.hard = min(r.hard+nextGap(energies, 8), rigid)
		case r.hard > 16: // frozen, short of a feasible world
			return
		default:
			r.hard += min(nextGap(energies, 8), 2)
		}
	}
	if len(replicas) == 0 { // Hypotheses of great weight make islands too.
		replicas = append(replicas, replica{r.beta, r.clone()})
	}
	r.beta = posterior
	c.replicas = append(replicas, r)
}

// pilot runs r alone, and watches the energy that the next replica will weigh more: that of the hard
// constraints until they are rigid, then the soft one. It returns the best state, and the energy after
// each sweep.
func (c *chain) pilot(r replica, sweeps int) (best *state, energies []float64) {
	rising := beta{hard: 1}
	if r.hard == rigid {
		rising = beta{soft: 1}
	}
	best = r.clone()
	for i := range sweeps {
		c.sweep(r, false)
		energy := c.energy(rising, r.score)
		if energy <= c.energy(rising, best.score) {
			best.set(r.sets, r.score)
		}
		if i >= sweeps/4 {
			energies = append(energies, energy)
		}
	}
	return best, energies
}

// overlap is the effective share of one replica's draws that also serve the next. Neighbours then
// exchange about four times in ten.
const overlap = 0.3

// nextGap returns by how much the inverse temperature may rise from that at which energies were
// drawn: +Inf if by any amount, and else at most widest.
func nextGap(energies []float64, widest float64) float64 {
	slices.Sort(energies)
	var levels, times []float64 // the distinct energies, less the lowest
	for i, e := range energies {
		if i == 0 || e != energies[i-1] {
			levels, times = append(levels, min(e-energies[0], math.MaxFloat64)), append(times, 0)
		}
		times[len(times)-1]++
	}
	enough := overlap * float64(len(energies))
	if times[0] >= enough {
		return math.Inf(1)
	}
	for gap := widest; ; gap *= 0.9 {
		var sum, squares float64
		for i, n := range times {
			w := math.Exp(-gap * levels[i])
			sum, squares = sum+float64(n*w), squares+float64(n*w*w)
		}
		if sum*sum >= enough*squares {
			return gap
		}
	}
}
