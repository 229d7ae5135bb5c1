package agents

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

const informedName = "informed"

// InformedMost is the most players with whom [Informed] plays, since it replays every move in every view.
const InformedMost = 6

// floor is the chance that a move is not the policy's, but any legal one. With it no play is impossible.
const floor = 0.01

// Informed returns the opponent who knows the policy. It plays by the policy too, but its posterior is
// Bayes' rule on the chances that agents [On] m would have made each move.
func Informed(m analysis.Inferrer) Agent {
	return agent{informedName, func(random *rand.Rand) simulate.Player {
		adviser := advice.Adviser{Method: &reader{theirs: advice.Adviser{Method: m}}}
		return advised{at: adviser.Moment, random: random}
	}}
}

func isInformed(a Agent) bool {
	bot, ok := a.(agent)
	return ok && bot.name == informedName
}

// A reader is the informed agent's method, for one game as it goes on.
type reader struct {
	theirs advice.Adviser
	worlds []world
	index  map[deal]int // of each world
	// logs holds, for each move that has been read, the logarithm of its chance in each world.
	logs [][]float64
}

// A world is a deal, as each seat sees it.
type world struct {
	evil  solver.Seats
	views []solver.View
}

// A deal holds the index of each seat's role.
type deal [InformedMost]int

func dealOf(b *solver.Board, w solver.World) (d deal) {
	for r, role := range b.Roles {
		for seat := range w.Holding(role.Name).All() {
			d[seat] = r
		}
	}
	return d
}

func (*reader) Variants() []analysis.Variant { return []analysis.Variant{{Method: informedName}} }

func (r *reader) Open(record *datasets.Record) (analysis.Guesser, error) {
	return analysis.Open(r, record), nil
}

// Model returns the hard constraints, times the chance of all the moves.
func (r *reader) Model(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	b := record.Board
	if err := r.list(b); err != nil {
		return nil, err
	}
	byRound, err := r.read(ctx, record)
	if err != nil {
		return nil, err
	}
	strict, err := analysis.NewModel(record, k, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	moves := solver.Factor{Log: func(round int, w solver.World) float64 { return byRound[round][r.index[dealOf(b, w)]] }}
	for _, role := range b.Roles {
		moves.Roles = append(moves.Roles, role.Name)
	}
	return strict.Times(moves), nil
}

// list lists the board's worlds, once.
func (r *reader) list(b *solver.Board) error {
	if r.worlds != nil {
		return nil
	}
	all, err := b.Worlds(solver.View{})
	if err != nil {
		return err
	}
	r.index = map[deal]int{}
	for i, w := range all {
		d := dealOf(b, w)
		roles := make([]string, len(b.Players))
		for seat := range roles {
			roles[seat] = b.Roles[d[seat]].Name
		}
		views := make([]solver.View, len(roles))
		for seat := range views {
			if views[seat], err = b.View(seat, roles); err != nil {
				return err
			}
		}
		r.index[d] = i
		r.worlds = append(r.worlds, world{w.Evil(), views})
	}
	return nil
}

// read returns, by round and world, the logarithm of the chance of all the moves so far.
func (r *reader) read(ctx context.Context, record *datasets.Record) (byRound [][]float64, err error) {
	sum, done := make([]float64, len(r.worlds)), 0
	for t := range record.Rounds {
		for _, s := range steps(record.Rounds[t], len(record.Board.Players)) {
			if done == len(r.logs) {
				before := record.Until(t)
				before.Rounds = append(before.Rounds, datasets.Round{Proposals: s.before})
				logs, err := r.replay(ctx, before, s)
				if err != nil {
					return nil, err
				}
				r.logs = append(r.logs, logs)
			}
			floats.Add(sum, r.logs[done])
			done++
		}
		byRound = append(byRound, slices.Clone(sum))
	}
	return byRound, nil
}

// A step is a proposal, the vote on it or a quest.
type step struct {
	move   advice.Move
	before []datasets.Proposal // those of its round, as they stood
	// chance returns its chance in a world, given the mix of each view.
	chance func(w world, mix func(solver.View) advice.Mix) float64
}

func steps(round datasets.Round, players int) (all []step) {
	for i, p := range round.Proposals {
		earlier := round.Proposals[:i:i]
		all = append(all, step{advice.Propose, earlier, func(w world, mix func(solver.View) advice.Mix) float64 {
			return floored(mix(w.views[p.Leader]).Chance(p.Team, false), combin.Binomial(players, p.Team.Len()))
		}})
		if p.Voters() == 0 {
			break
		}
		pending := append(earlier, datasets.Proposal{Leader: p.Leader, Team: p.Team})
		all = append(all, step{advice.Vote, pending, func(w world, mix func(solver.View) advice.Mix) float64 {
			chance := 1.0
			for seat := range p.Voters().All() {
				chance *= floored(mix(w.views[seat]).Chance(p.Team, p.Approved.Has(seat)), 2)
			}
			return chance
		}})
	}
	if q := round.Quest; q != nil {
		all = append(all, step{advice.Quest, round.Proposals, func(w world, mix func(solver.View) advice.Mix) float64 {
			var fails []float64
			for seat := range (q.Team & w.evil).All() {
				fails = append(fails, floored(mix(w.views[seat]).Chance(q.Team, true), 2))
			}
			return exactly(q.Fails, fails)
		}})
	}
	return all
}

// replay returns the logarithm of a step's chance in each world.
func (r *reader) replay(ctx context.Context, before *datasets.Record, s step) (logs []float64, err error) {
	moment := r.theirs.Moment(before)
	mixes := map[solver.View]advice.Mix{}
	mix := func(view solver.View) advice.Mix {
		if mixes[view] == nil && err == nil {
			mixes[view], err = moment.Mix(ctx, analysis.Knowledge{View: view}, s.move)
		}
		return mixes[view]
	}
	for _, w := range r.worlds {
		// A view that the fail cards rule out has no belief, and so no move.
		chance := 0.0
		if allows(before, w.evil) {
			chance = s.chance(w, mix)
		}
		logs = append(logs, math.Log(chance))
	}
	return logs, err
}

// allows reports whether those evil players could have played the record's fail cards.
func allows(record *datasets.Record, evil solver.Seats) bool {
	return !slices.ContainsFunc(record.Rounds, func(r datasets.Round) bool {
		return r.Quest != nil && (r.Quest.Team&evil).Len() < r.Quest.Fails
	})
}

// floored returns the chance of one of so many legal choices, if the policy gives it that chance.
func floored(chance float64, choices int) float64 { return (1-floor)*chance + floor/float64(choices) }

// exactly returns the chance that n of some independent events happen.
func exactly(n int, chances []float64) float64 {
	switch {
	case n < 0 || n > len(chances):
		return 0
	case len(chances) == 0:
		return 1
	}
	return chances[0]*exactly(n-1, chances[1:]) + (1-chances[0])*exactly(n, chances[1:])
}
