package analysis

import (
	"errors"
	"fmt"
	"math"

	"csp4sdg/solver"
)

// sumTolerance is how far from 1 a seat's probabilities may add up, since they may have been rounded.
const sumTolerance = 0.01 + 1e-9

// checkBelief says why a belief is not a probability for each seat and role of the board, if it is not.
func checkBelief(board *solver.Board, b solver.Belief) error {
	if err := checkProbabilities(board, b.Marginals); err != nil || b.Best == nil {
		return err
	}
	if err := checkProbabilities(board, b.Best); err != nil {
		return fmt.Errorf("in Best, %w", err)
	}
	return nil
}

func checkProbabilities(board *solver.Board, table [][]float64) error {
	if len(table) != len(board.Players) {
		return fmt.Errorf("there are probabilities for %d seats, not %d", len(table), len(board.Players))
	}
	for seat, row := range table {
		if len(row) != len(board.Roles) {
			return fmt.Errorf("seat %d has probabilities for %d roles, not %d", seat, len(row), len(board.Roles))
		}
		sum := 0.0
		for role, p := range row {
			sum += p
			if !(p >= -1e-12) { // A difference of probabilities may be rounded to just under 0.
				return fmt.Errorf("seat %d is %s with the probability %v", seat, board.Roles[role].Name, p)
			}
		}
		if !(math.Abs(sum-1) <= sumTolerance) {
			return fmt.Errorf("the probabilities of seat %d add up to %.6g, not 1", seat, sum)
		}
	}
	return nil
}

// legalBest returns b's MAP guess as a mixture of legal deals. truth serves only to count the cards.
func legalBest(b solver.Belief, truth []int) ([][]float64, error) {
	cards := make([]int, len(b.Marginals[0]))
	for _, role := range truth {
		cards[role]++
	}
	if b.Best == nil {
		return decode(b.Marginals, cards)
	}
	for role, count := range cards {
		dealt := 0.0
		for _, row := range b.Best {
			dealt += row[role]
		}
		if math.Abs(dealt-float64(count)) > 1e-6 {
			return decode(b.Best, cards)
		}
	}
	return b.Best, nil
}

const maxStates = 1 << 22

// decode finds the deals of the cards that have the highest product of marginals, and returns the
// share of them in which each seat has each role.
//
// It is Viterbi's algorithm over the seats, counting ties. A state is how many of each card have been dealt.
func decode(marginals [][]float64, cards []int) ([][]float64, error) {
	states := 1
	strides := make([]int, len(cards))
	for role, count := range cards {
		strides[role] = states
		states *= count + 1
		if states > maxStates {
			return nil, errors.New("the board has too many roles to find the best deal from marginals: give Best too")
		}
	}
	logs := make([][]float64, len(marginals))
	best := make([][]float64, len(marginals))
	for seat, row := range marginals {
		logs[seat] = make([]float64, len(row))
		best[seat] = make([]float64, len(row))
		for role, p := range row {
			logs[seat][role] = math.Log(max(p, 0))
		}
	}
	// next returns the seat that a state deals to, and the roles that are left for it.
	next := func(state int) (seat int, left solver.Seats) {
		for role, count := range cards {
			dealt := state % (count + 1)
			state /= count + 1
			seat += dealt
			if dealt < count {
				left |= 1 << role
			}
		}
		return seat, left
	}
	tied := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9 }

	// Backward: the best log product over the remaining seats, and the number of ways to reach it.
	rest := make([]float64, states)
	ways := make([]float64, states)
	ways[states-1] = 1
	for state := states - 2; state >= 0; state-- {
		seat, left := next(state)
		rest[state] = math.Inf(-1)
		for role := range left.All() {
			rest[state] = max(rest[state], logs[seat][role]+rest[state+strides[role]])
		}
		for role := range left.All() {
			if to := state + strides[role]; tied(logs[seat][role]+rest[to], rest[state]) {
				ways[state] += ways[to]
			}
		}
	}
	if math.IsInf(rest[0], -1) { // Every deal has a product of 0, so all tie.
		for seat := range best {
			for role, count := range cards {
				best[seat][role] = float64(count) / float64(len(best))
			}
		}
		return best, nil
	}
	// Forward: the share of the best deals that pass through each state.
	share := make([]float64, states)
	share[0] = 1
	for state := range states - 1 {
		if share[state] == 0 {
			continue
		}
		seat, left := next(state)
		for role := range left.All() {
			if to := state + strides[role]; tied(logs[seat][role]+rest[to], rest[state]) {
				flow := share[state] * ways[to] / ways[state]
				share[to] += flow
				best[seat][role] += flow
			}
		}
	}
	return best, nil
}
