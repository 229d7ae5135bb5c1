package advice

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// without returns the posterior as it would be if c had never happened.
func (p *Position) without(ctx context.Context, c *clue) (q *solver.Posterior, err error) {
	err = p.leaveOut(ctx, c, func(model *solver.Model, view solver.View) (err error) {
		q, err = p.adviser.Engine.Again(ctx, p.posterior, model, view)
		return err
	})
	return q, err
}

// chanceWithout returns one chance of that posterior, and the standard error of its change.
func (p *Position) chanceWithout(ctx context.Context, c *clue, player, set string) (chance, changeErr float64, err error) {
	err = p.leaveOut(ctx, c, func(model *solver.Model, view solver.View) (err error) {
		chance, changeErr, err = p.adviser.Engine.AgainOf(ctx, p.posterior, model, view, player, set)
		return err
	})
	return chance, changeErr, err
}

// leaveOut calls solve with the model and the view as they would be if c had never happened.
func (p *Position) leaveOut(ctx context.Context, c *clue, solve func(*solver.Model, solver.View) error) error {
	k := analysis.Knowledge{View: p.view, Private: slices.Clone(p.private)}
	record := *p.record.Until(len(p.record.Rounds)) // It keeps its family, whatever is cut.
	record.Rounds = slices.Clone(record.Rounds)
	for t := range record.Rounds {
		if slices.Contains(c.rounds, t+1) {
			record.Rounds[t] = record.Rounds[t].Clone()
		}
	}
	for _, cut := range c.cuts {
		cut(&record, &k)
	}
	model, err := p.adviser.model(ctx, &record, k)
	if err == nil {
		err = solve(model, k.View)
	}
	if err != nil {
		return fmt.Errorf("leaving out %q: %w", c.words(), err)
	}
	return ctx.Err()
}

// forget takes whatever gave c out of the round of index t, which was whole before any cut.
func forget(record *datasets.Record, t int, whole *datasets.Round, c solver.Constraint) {
	r := &record.Rounds[t]
	if slices.Contains(whole.Given, c) {
		r.Given = remove(r.Given, c)
		return
	}
	switch c.Source {
	case solver.FromQuest:
		r.Quest = nil
	case solver.FromProposal:
		r.Proposals[c.Ref].Leader = solver.Nobody
	case solver.FromYesVote, solver.FromNoVote:
		p := &r.Proposals[c.Ref]
		if p.Voters() == 1<<c.Speaker && p.Leader != solver.Nobody { // A proposal with no vote would not count.
			r.Given = append(r.Given, solver.HypoTeamGood(p.Leader, p.Team, solver.Strong))
		}
		p.Approved &^= 1 << c.Speaker
		p.Rejected &^= 1 << c.Speaker
	case solver.FromDayVote:
		r.Votes = remove(r.Votes, whole.Votes[c.Ref])
	case solver.FromReport:
		r.Reports = slices.DeleteFunc(r.Reports, func(said datasets.Report) bool { return said.Result == whole.Reports[c.Ref].Result })
	case solver.FromChat:
		r.Labels = slices.DeleteFunc(r.Labels, func(label solver.Constraint) bool {
			label.Source = c.Source
			label.Ref = c.Ref
			label.Tier = c.Tier
			label.Weight = c.Weight
			return label == c
		})
	case solver.FromReveal:
		shown := datasets.Reveal{Seat: c.Target, Role: c.Set}
		r.Reveals = remove(r.Reveals, shown)
		// A killing is a clue of its own if the victim's role tells more.
		if r.Killed.Has(c.Target) && (!slices.Contains(whole.Reveals, shown) || isGoodSide(record.Board, c.Set)) {
			r.Killed &^= 1 << c.Target
			r.QuietNight = true
		}
	case solver.FromRules:
		record.Ends = datasets.Anytime
	}
}

// isGoodSide reports whether set holds every good role.
func isGoodSide(b *solver.Board, set string) bool {
	return set == solver.Good || !slices.ContainsFunc(b.Roles, func(r solver.Role) bool { return !r.Evil && r.Name != set })
}

func remove[T comparable](all []T, unwanted T) []T {
	return slices.DeleteFunc(all, func(item T) bool { return item == unwanted })
}
