package agents

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// floor is the chance that a move is not the policy's, but any legal one. With it no play is impossible.
const floor = 0.01

// mostKept bounds the memory of a reader, to a few megabytes.
const mostKept = 2000

// A reader gives the chance of a game's moves in each world of one board, if all play by the policy.
type reader struct {
	theirs advice.Adviser
	worlds []world
	index  map[deal]int // of each world

	mu sync.Mutex
	// kept holds, by the history that ends in a step, the logarithm of that step's chance in each world.
	kept map[string][]float64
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

func newReader(b *solver.Board, theirs advice.Adviser) (*reader, error) {
	all, err := b.Worlds(solver.View{})
	if err != nil {
		return nil, err
	}
	r := &reader{theirs: theirs, index: map[deal]int{}, kept: map[string][]float64{}}
	for i, w := range all {
		d := dealOf(b, w)
		roles := make([]string, len(b.Players))
		for seat := range roles {
			roles[seat] = b.Roles[d[seat]].Name
		}
		views := make([]solver.View, len(roles))
		for seat := range views {
			if views[seat], err = b.View(seat, roles); err != nil {
				return nil, err
			}
		}
		r.index[d] = i
		r.worlds = append(r.worlds, world{w.Evil(), views})
	}
	return r, nil
}

// read returns, by round and world, the logarithm of the chance of all the moves so far.
func (r *reader) read(ctx context.Context, record *datasets.Record) (byRound [][]float64, err error) {
	sum := make([]float64, len(r.worlds))
	history := ""
	for t := range record.Rounds {
		for _, s := range steps(record.Rounds[t], len(record.Board.Players)) {
			history += s.name
			logs := r.recall(history)
			if logs == nil {
				before := record.Until(t)
				before.Rounds = append(before.Rounds, datasets.Round{Proposals: s.before})
				if logs, err = r.replay(ctx, before, s); err != nil {
					return nil, err
				}
				r.keep(history, logs)
			}
			floats.Add(sum, logs)
		}
		byRound = append(byRound, slices.Clone(sum))
	}
	return byRound, nil
}

func (r *reader) recall(history string) []float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kept[history]
}

func (r *reader) keep(history string, logs []float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.kept) == mostKept {
		clear(r.kept)
	}
	r.kept[history] = logs
}

// replay returns the logarithm of a step's chance in each world.
func (r *reader) replay(ctx context.Context, before *datasets.Record, s step) (logs []float64, err error) {
	moment := r.theirs.Moment(before)
	mixes := map[solver.View]advice.Mix{}
	mixOf := func(view solver.View) advice.Mix {
		if mixes[view] == nil && err == nil {
			mixes[view], err = moment.Mix(ctx, analysis.Knowledge{View: view}, s.move)
		}
		return mixes[view]
	}
	for _, w := range r.worlds {
		// A view that the fail cards rule out has no belief, and so no move.
		chance := 0.0
		if allows(before, w.evil) {
			chance = s.chance(w, mixOf)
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

// A step is a proposal, the vote on it or a quest.
type step struct {
	name   string // which tells it from any other step after the same history
	move   advice.Move
	before []datasets.Proposal // those of its round, as they stood
	// chance returns its chance in a world, given the mix of each view.
	chance func(w world, mixOf func(solver.View) advice.Mix) float64
}

func steps(round datasets.Round, players int) (all []step) {
	for i, p := range round.Proposals {
		all = append(all, proposalStep(round.Proposals[:i], p, players))
		if p.Voters() != 0 {
			all = append(all, voteStep(round.Proposals[:i], p))
		}
	}
	if round.Quest != nil {
		all = append(all, questStep(round.Proposals, round.Quest))
	}
	return all
}

func proposalStep(earlier []datasets.Proposal, p datasets.Proposal, players int) step {
	s := step{name: fmt.Sprint("p", p.Leader, p.Team), move: advice.Propose, before: earlier}
	s.chance = func(w world, mixOf func(solver.View) advice.Mix) float64 {
		return floored(mixOf(w.views[p.Leader]).Chance(p.Team, false), combin.Binomial(players, p.Team.Len()))
	}
	return s
}

func voteStep(earlier []datasets.Proposal, p datasets.Proposal) step {
	pending := datasets.Proposal{Leader: p.Leader, Team: p.Team}
	s := step{name: fmt.Sprint("v", p.Approved), move: advice.Vote, before: append(slices.Clip(earlier), pending)}
	s.chance = func(w world, mixOf func(solver.View) advice.Mix) float64 {
		chance := 1.0
		for seat := range p.Voters().All() {
			chance *= floored(mixOf(w.views[seat]).Chance(p.Team, p.Approved.Has(seat)), 2)
		}
		return chance
	}
	return s
}

func questStep(proposals []datasets.Proposal, q *datasets.Quest) step {
	s := step{name: fmt.Sprint("q", q.Fails), move: advice.Quest, before: proposals}
	s.chance = func(w world, mixOf func(solver.View) advice.Mix) float64 {
		var fails []float64
		for seat := range (q.Team & w.evil).All() {
			fails = append(fails, floored(mixOf(w.views[seat]).Chance(q.Team, true), 2))
		}
		if q.Fails > len(fails) {
			return 0
		}
		return stats.PoissonBinomial(fails)[q.Fails]
	}
	return s
}

// floored returns the chance of one of so many legal choices, if the policy gives it that chance.
func floored(chance float64, choices int) float64 { return (1-floor)*chance + floor/float64(choices) }
