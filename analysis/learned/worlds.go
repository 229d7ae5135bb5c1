package learned

import (
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// maxHeld keeps one round's worlds within 256 MiB.
const maxHeld = 1 << 25

// errTooLarge is a [solver.ErrTooLarge] that names the limit of this package.
var errTooLarge error = tooLarge{}

type tooLarge struct{}

func (tooLarge) Unwrap() error { return solver.ErrTooLarge }

func (tooLarge) Error() string {
	return "too many worlds: learned is always exact, and would pass its limit of 256 MiB for them or for its tables"
}

// A game is a record made ready to be scored.
type game struct {
	*layout
	board       *solver.Board
	avalon      bool
	constraints [][]solver.Constraint
	solver      *solver.Model
	events      [][]event
	weights     []float64
	kinds       []kind // by role
}

func (m *Model) open(record *datasets.Record) (*game, error) {
	b := record.Board
	if err := b.Validate(); err != nil {
		return nil, err
	}
	c := castOf(b)
	if multinomial(c[:])*float64(len(b.Roles)+1) > maxHeld {
		return nil, errTooLarge
	}
	record = restore(record)
	g := &game{board: b, avalon: isAvalon(record), constraints: analysis.Constraints(record), weights: m.weightsFor(record)}
	var names []string
	for _, r := range b.Roles {
		k := kindOf(r)
		if g.kinds = append(g.kinds, k); k != k.plain() {
			names = append(names, r.Name)
		}
	}

	// The solver has the last word on what is feasible. A constraint that always holds makes it
	// tell apart the roles that facts name.
	rounds := slices.Clone(g.constraints)
	if len(rounds) == 0 {
		rounds = append(rounds, nil)
	}
	rounds[0] = append(slices.Clip(rounds[0]), solver.Custom(solver.Evidence, "roles are dealt", func(solver.World) bool { return true }, names...))
	var err error
	if g.solver, err = solver.NewModel(b, rounds, solver.Paper(solver.Strict)); err != nil {
		return nil, err
	}
	if g.layout, err = newLayout(c, g.avalon); err != nil {
		return nil, err
	}
	g.events = observe(&m.words, record, g.constraints)
	return g, nil
}

// multinomial is the number of ways to deal cards with those counts.
func multinomial(counts []int) float64 {
	ways, dealt := 1.0, 0
	for _, n := range counts {
		dealt += n
		ways *= float64(binomial[dealt][n])
	}
	return ways
}

// A slate is the feasible worlds of one view after one round, with their scores.
type slate struct {
	// held has, by world and then role, the seats that may have the role. Roles of one kind that
	// nothing tells apart have the same seats, and each of them its share of every one.
	held   []solver.Seats
	shares [][]float64 // by seat, then role
	scores []float64   // by world, as logarithms
}

// solve calls visit with each round's slate, and the solver's uniform posterior over its worlds.
func (g *game) solve(view solver.View, visit func(*slate, *solver.Posterior)) error {
	cells, pairs := make([]float64, g.cells), make([]float64, g.pairs)
	var refusal error
	err := g.solver.Solve(view, func(t, _ int, p *solver.Posterior) {
		worlds := 0
		for range p.Worlds() {
			worlds++
		}
		if worlds*(len(g.kinds)+1) > maxHeld {
			refusal = errTooLarge
		}
		if refusal != nil {
			return
		}
		if t < len(g.events) {
			g.tally(cells, pairs, g.events[t], g.weights)
		}
		visit(g.score(p, worlds, cells), p)
	})
	if err != nil {
		return err
	}
	return refusal
}

func (g *game) score(p *solver.Posterior, worlds int, cells []float64) *slate {
	s := &slate{held: make([]solver.Seats, 0, worlds*len(g.kinds)), scores: make([]float64, 0, worlds), shares: grid(g.players, len(g.kinds), 1)}
	// Neighbouring worlds differ in few seats, so most relations keep their last sum.
	sums := make([]float64, len(g.relations))
	depends := make([]kinds, len(g.relations))
	for i, r := range g.relations {
		depends[i] = r.actor | r.holders
	}
	var last deal
	for w := range p.Worlds() {
		var d deal
		for r, k := range g.kinds {
			held := g.holding(w, r, s.shares)
			s.held = append(s.held, held)
			d[k] |= held
		}
		var moved kinds
		for k := range numKinds {
			if d[k] != last[k] {
				moved |= 1 << k
			}
		}
		score := 0.0
		for i := range sums {
			if depends[i]&moved != 0 {
				sums[i] = g.relations[i].sum(cells, &d)
			}
			score += sums[i]
		}
		s.scores, last = append(s.scores, score), d
	}
	return s
}

// holding returns the seats that may have a role in w, and notes each one's share of it.
func (g *game) holding(w solver.World, role int, shares [][]float64) (held solver.Seats) {
	if k := g.kinds[role]; k != k.plain() {
		return w.Holding(g.board.Roles[role].Name)
	}
	for player := range g.players {
		if share := w.Share(player, role); share > 0 {
			held, shares[player][role] = held|seat(player), share
		}
	}
	return held
}

func grid(rows, columns int, value float64) [][]float64 {
	return slices.Collect(slices.Chunk(slices.Repeat([]float64{value}, rows*columns), columns))
}

// tie is how near, relatively, two scores must be to tie.
const tie = 1e-9

// believe normalises the scores, as Eq. 2 does. It also returns the best worlds.
func (s *slate) believe() (b solver.Belief, best []int) {
	// No feasible world may round to zero, however long the game.
	const leastLog = -500
	players, roles := len(s.shares), len(s.shares[0])
	var sums [solver.MaxRoles][solver.MaxPlayers]float64
	top, total := slices.Max(s.scores), 0.0
	for w, score := range s.scores {
		weight := math.Exp(max(score-top, leastLog))
		total += weight
		for r, held := range s.held[w*roles:][:roles] {
			for ; held != 0; held &= held - 1 {
				sums[r][first(held)] += weight
			}
		}
		if score >= top-tie {
			best = append(best, w)
		}
	}
	b = solver.Belief{Marginals: grid(players, roles, 0), Best: grid(players, roles, 0)}
	for _, w := range best {
		for r, held := range s.held[w*roles:][:roles] {
			for player := range held.All() {
				b.Best[player][r]++
			}
		}
	}
	for player, shares := range s.shares {
		for r, share := range shares {
			b.Marginals[player][r] = share * sums[r][player] / total
			b.Best[player][r] *= share / float64(len(best))
		}
	}
	return b, best
}

// firstRoles returns each seat's role in the first of the worlds that world w stands for.
func (s *slate) firstRoles(b *solver.Board, w int) []int {
	roles := make([]int, len(b.Players))
	var dealt solver.Seats
	for r, held := range s.held[w*len(b.Roles):][:len(b.Roles)] {
		left := b.Roles[r].Count
		for _, certain := range []bool{true, false} {
			for player := range (held &^ dealt).All() {
				if left > 0 && certain == (s.shares[player][r] == 1) {
					roles[player], dealt, left = r, dealt|seat(player), left-1
				}
			}
		}
	}
	return roles
}
