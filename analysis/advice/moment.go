package advice

import (
	"context"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// A Moment is a game of quests as it stands in public, at which any seat can be asked for its move.
// It solves only what those moves need, and each view once. It is not safe for concurrent use.
type Moment struct {
	adviser  Adviser
	record   *datasets.Record
	standing datasets.Standing
	pending  datasets.Proposal // the latest for the quest to come, if any
	teams    []solver.Seats    // all of that quest's size
	assumed  []solver.Stated   // what-ifs, which count as shown to all
	beliefs  map[solver.View]splits
	table    splits    // see public
	ballots  []float64 // see approvals
	// What all views can share, if the method is known to allow it:
	quick func() (func(solver.View) []solver.Split, error)
	model *solver.Model
}

// Moment returns the moment at the end of record.
func (a Adviser) Moment(record *datasets.Record) *Moment {
	m := &Moment{adviser: a, record: record, standing: record.Standing(), beliefs: map[solver.View]splits{}}
	if n := len(record.Rounds); n > 0 && record.Rounds[n-1].Quest == nil && len(record.Rounds[n-1].Proposals) > 0 {
		proposals := record.Rounds[n-1].Proposals
		m.pending = proposals[len(proposals)-1]
	}
	if size := m.standing.TeamSize; size > 0 {
		for _, seats := range combin.Combinations(len(record.Board.Players), size) {
			m.teams = append(m.teams, solver.SeatsOf(seats...))
		}
	}
	if method, ok := a.Method.(*learned.Method); ok {
		m.quick = sync.OnceValues(func() (func(solver.View) []solver.Split, error) { return method.Splits(record) })
	}
	return m
}

// deciding reports whether the quest to come can end the game.
func (m *Moment) deciding() bool {
	return max(m.standing.Failed, m.standing.Succeeded) == avalon.QuestsToWin-1
}

func (m *Moment) fifth() bool { return m.standing.Rejections >= avalon.MaxProposals-1 }

// safe returns the probability that a team has too few evil players to fail the quest.
func (m *Moment) safe(belief splits, team solver.Seats) float64 {
	return rounded(belief.fewerThan(m.standing.FailsRequired, team))
}

// best returns how safe the safest team is.
func (m *Moment) best(belief splits) (best float64) {
	for _, team := range m.teams {
		best = max(best, belief.fewerThan(m.standing.FailsRequired, team))
	}
	return rounded(best)
}

// approvals returns the chance that each seat approves the pending team, if it is good and believes as the table does.
func (m *Moment) approvals(ctx context.Context) ([]float64, error) {
	public, err := m.public(ctx)
	if err != nil || m.ballots != nil {
		return m.ballots, err
	}
	for seat := range m.record.Board.Players {
		m.ballots = append(m.ballots, m.approval(public.ifGood(1<<seat)))
	}
	return m.ballots, nil
}

// public returns who is evil to the table.
func (m *Moment) public(ctx context.Context) (_ splits, err error) {
	if m.table == nil {
		m.table, err = m.belief(ctx, analysis.Knowledge{Private: m.assumed})
	}
	return m.table, err
}

// merlinIsSecret reports whether the board has a Merlin, who has not been shown to all.
func (m *Moment) merlinIsSecret() bool {
	isMerlin := func(role string) bool { return solver.CardOf(role).Power == solver.Merlin }
	shown := slices.ContainsFunc(m.assumed, func(s solver.Stated) bool { return isMerlin(s.Set) })
	for _, round := range m.record.Rounds {
		shown = shown || slices.ContainsFunc(round.Reveals, func(r datasets.Reveal) bool { return isMerlin(r.Role) })
	}
	return !shown && m.record.Board.WithPower(solver.Merlin) >= 0
}

// belief returns who is evil to someone who knows k.
func (m *Moment) belief(ctx context.Context, k analysis.Knowledge) (splits, error) {
	if len(k.Private) > 0 {
		posterior, err := m.adviser.last(ctx, m.record, k)
		if err != nil {
			return nil, err
		}
		return posterior.Splits(), nil
	}
	if m.beliefs[k.View] == nil {
		belief, err := m.solve(ctx, k.View)
		if err != nil {
			return nil, err
		}
		m.beliefs[k.View] = belief
	}
	return m.beliefs[k.View], nil
}

func (m *Moment) solve(ctx context.Context, view solver.View) (splits, error) {
	if m.quick != nil {
		splitsFrom, err := m.quick()
		if err != nil {
			return nil, err
		}
		if belief := splitsFrom(view); belief != nil {
			return belief, nil
		}
	}
	model, err := m.modelFor(ctx, view)
	if err != nil {
		return nil, err
	}
	posterior, err := m.adviser.Engine.Last(ctx, model, view)
	if err != nil {
		return nil, err
	}
	return posterior.Splits(), nil
}

// modelFor returns a view's model. Making it is most of the work of Eq. 1, whose model is the same in every view.
func (m *Moment) modelFor(ctx context.Context, view solver.View) (*solver.Model, error) {
	if m.model != nil {
		return m.model, nil
	}
	model, err := m.adviser.model(ctx, m.record, analysis.Knowledge{View: view})
	if _, shared := m.adviser.Method.(analysis.CSP); shared {
		m.model = model
	}
	return model, err
}
