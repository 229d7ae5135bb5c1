package agents

import (
	"context"
	"sync"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// InformedMost is the most players with whom [Informed] plays, since it replays every move in every view.
const InformedMost = 6

const informedName = "informed"

// Informed returns the opponent who knows the policy. It plays by the policy too, but its posterior is
// Bayes' rule on the chances that agents [On] m would have made each move.
func Informed(m analysis.Inferrer) Agent { return On(&informed{theirs: advice.Adviser{Method: m}}) }

func isInformed(a Agent) bool {
	bot, ok := a.(advisedAgent)
	if ok {
		_, ok = bot.moments.adviser.Method.(*informed)
	}
	return ok
}

// informed is the method of that agent.
type informed struct {
	theirs  advice.Adviser
	readers sync.Map // by board, a function that makes its reader once
}

func (*informed) Variants() []analysis.Variant { return []analysis.Variant{{Method: informedName}} }

func (m *informed) Open(record *datasets.Record) (analysis.Guesser, error) {
	return analysis.Open(m, record), nil
}

// Model returns the hard constraints, times the chance of all the moves.
func (m *informed) Model(ctx context.Context, record *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	b := record.Board
	once, _ := m.readers.LoadOrStore(b, sync.OnceValues(func() (*reader, error) { return newReader(b, m.theirs) }))
	r, err := once.(func() (*reader, error))()
	if err != nil {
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
