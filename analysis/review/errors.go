// Package review shows where and why a method is wrong, by the recorded roles: [Errors] finds the
// worst beliefs, and [Show] tells one game in order.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Options says which beliefs [Errors] ranks.
type Options struct {
	// Options says what to score. Its Views are by default the objective one.
	analysis.Options
	// Metric is what to rank by: by default, log-loss.
	Metric analysis.Metric
	// Against, if not nil, has beliefs ranked by how much worse they are than this method's.
	Against analysis.Method
	// Top is how many to list: by default 10, and all if negative.
	Top int
}

// A miss is a belief, with the other method's score on the same question.
type miss struct {
	analysis.Observation
	other, badness float64
}

// Errors lists the games, rounds and views in which a method is worst. It names players by seat and quotes no chat.
func Errors(ctx context.Context, games []*datasets.Game, m analysis.Method, o Options) (*table.Table, error) {
	methods := []analysis.Method{m}
	if o.Against != nil {
		methods = append(methods, o.Against)
	}
	variants := analysis.Variants(methods...)
	if len(variants) != len(methods) {
		return nil, fmt.Errorf("errors are of one method, or of one against another, not of %v", variants)
	}
	o.Top = cmp.Or(o.Top, 10)
	o.Metric = cmp.Or(o.Metric, analysis.LogLoss)
	if err := o.Metric.Validate(); err != nil {
		return nil, err
	}
	worst, err := o.rank(ctx, games, methods)
	if err != nil {
		return nil, err
	}
	t := table.New("errors", fmt.Sprintf("Where %s is worst", variants[0].Label()), "game", "round", "view", string(o.Metric))
	t.Simulated = analysis.Simulated(methods...)
	t.Columns[3].Label = o.Metric.Label()
	if o.Against != nil {
		t.Title += fmt.Sprintf(", against %s", variants[1].Label())
		t.Columns = append(t.Columns, table.Column{Name: "against", Label: variants[1].Label()}, table.Column{Name: "gap"})
	}
	for _, c := range [][2]string{{"seat", "seat"}, {"role", "role"}, {"probability", "probability"}, {"false_assertions", "false assertions"}} {
		t.Columns = append(t.Columns, table.Column{Name: c[0], Label: c[1]})
	}
	t.Notes = []string{"seat is the one whose true role was given the least probability. Seats count from 0. False assertions are those up to the round."}
	t.Notes = append(t.Notes, o.Omissions.Notes()...)
	for _, w := range worst {
		truth, err := analysis.TrueWorld(w.Game)
		if err != nil {
			return nil, err
		}
		cells := []any{w.Game.ID, w.Round, viewName(w.View), o.Metric.Of(w.Scores)}
		if o.Against != nil {
			cells = append(cells, w.other, o.Metric.Of(w.Scores)-w.other)
		}
		right := ofTruth(w.Game, w.Marginals)
		seat := slices.Index(right, slices.Min(right))
		lies := falseAssertions(slices.Concat(analysis.Constraints(w.Game.Until(w.Round))...), truth)
		t.Add(append(cells, seat, w.Game.Truth[seat], table.P(right[seat]), len(lies))...)
		t.Simulated = t.Simulated || w.Game.Simulated()
	}
	return t, nil
}

// rank returns the worst beliefs of the first method, in order. Of those that tie, the earlier comes first.
func (o Options) rank(ctx context.Context, games []*datasets.Game, methods []analysis.Method) ([]miss, error) {
	first := methods[0].Variants()[0]
	sign := 1.0
	if o.Metric.HigherIsBetter() {
		sign = -1
	}
	if len(o.Views) == 0 {
		o.Views = []string{analysis.Objective}
	}
	var worst []miss
	var waiting []analysis.Observation // for the other method's answers about the same game
	trim := func() {
		slices.SortStableFunc(worst, func(a, b miss) int { return cmp.Compare(b.badness, a.badness) })
		if o.Top > 0 {
			worst = worst[:min(o.Top, len(worst))]
		}
	}
	o.Observe = func(b analysis.Observation) error {
		score := o.Metric.Of(b.Scores)
		switch {
		case len(methods) == 1:
			worst = append(worst, miss{b, 0, sign * score})
		case b.Variant == first:
			if len(waiting) > 0 && waiting[0].Game != b.Game {
				waiting = nil
			}
			waiting = append(waiting, b)
		default:
			for _, own := range waiting {
				if own.Game == b.Game && own.View == b.View && own.Round == b.Round {
					worst = append(worst, miss{own, score, sign * (o.Metric.Of(own.Scores) - score)})
				}
			}
		}
		if o.Top > 0 && len(worst) > 2*o.Top {
			trim()
		}
		return nil
	}
	if err := analysis.Evaluate(ctx, games, o.Options, methods, func(analysis.Row) error { return nil }); err != nil {
		return nil, err
	}
	if len(worst) == 0 {
		return nil, fmt.Errorf("%w: the two methods answer no question in common", analysis.ErrNothingScored)
	}
	trim()
	return worst, nil
}

func viewName(v solver.View) string {
	if v.Objective() {
		return analysis.Objective
	}
	return fmt.Sprintf("%s (seat %d)", v.Role, v.Seat)
}

// ofTruth returns the probability that a belief gives to each seat's true role.
func ofTruth(g *datasets.Game, marginals [][]float64) []float64 {
	right := make([]float64, len(g.Truth))
	for seat, role := range g.Truth {
		right[seat] = marginals[seat][g.Board.Role(role)]
	}
	return right
}

func falseAssertions(constraints []solver.Constraint, truth solver.World) []solver.Constraint {
	return slices.DeleteFunc(slices.Clone(constraints), func(c solver.Constraint) bool { return c.Kind() != solver.Assertion || c.Holds(truth) })
}

// LeastBelieved returns the player among some seats whose true role has the least probability, and that role.
func LeastBelieved(p *solver.Posterior, truth []string, among solver.Seats) (player, role string) {
	for seat := range among.All() {
		name := p.Board.Players[seat]
		if player == "" || p.Of(name, truth[seat]) < p.Of(player, role) {
			player, role = name, truth[seat]
		}
	}
	return player, role
}
