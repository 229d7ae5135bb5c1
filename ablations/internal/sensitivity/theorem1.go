package sensitivity

import (
	"context"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

// A gap is how far one belief under soft assertions is from the same under hard ones.
type gap struct {
	split  string
	config int
	// world is the largest difference in one world's probability, which Theorem 1 bounds.
	world, marginal float64
}

// theorem1 sets the gaps between soft and hard beside the theorem's bound, where its premise holds.
// There is a config for each soft weight, and then the hard one.
func theorem1(ctx context.Context, r study.Run, configs []solver.Config, soft []float64) error {
	t := table.New("theorem-1", "Soft against hard assertions, beside Theorem 1's bound", "corpus", "split", "beliefs",
		"assertion_weight", "bound", "largest_gap", "over_bound", "largest_marginal_gap")
	t.GroupBy = 3
	t.Notes = []string{"A belief is one seat's, or the objective one, after a round in which there are assertions and all so far are true, as the theorem assumes. " +
		"largest gap: the most that any world's probability differs. over bound: the share of beliefs in which that is more than 1/w_A."}
	f := figures.New(t.Name, t.Title)
	var about study.Lines
	err := r.Each(ctx, study.DialogueCorpora, func(_ string, games []*datasets.Game) error {
		byGame, err := parallel.Map(ctx, len(games), r.Workers, func(_ context.Context, i int) ([]gap, error) {
			return gaps(games[i], r.Views, configs)
		})
		all := slices.Concat(byGame...)
		for i := 0; r.Split == analysis.NoSplit && i < len(all); i++ {
			all[i].split = analysis.All
		}
		if len(all) > 0 { // Without a true assertion, the theorem says nothing.
			f.Panels = append(f.Panels, addGaps(t, games[0].Corpus, all, soft))
			about = append(about, r.About(games)...)
		}
		return err
	})
	r.AddTable(t, about)
	r.AddFigure(f, about)
	return err
}

// addGaps adds the rows of one corpus, and returns its panel.
func addGaps(t *table.Table, corpus string, all []gap, soft []float64) *figures.Lines {
	axis, _ := study.LogAxis("Assertion weight", soft)
	panel := &figures.Lines{Title: label.Corpus(corpus), X: axis, Y: figures.Axis{Label: "Largest gap in a world's probability", Log: true}}
	for _, wA := range soft {
		panel.Add("bound, 1 / weight", wA, stats.Estimate{Value: 1 / wA})
	}
	for _, split := range []string{analysis.Truth, analysis.Lie, analysis.All} {
		for i, wA := range soft {
			beliefs := study.Where(all, func(g gap) bool { return g.split == split && g.config == i })
			if len(beliefs) == 0 {
				continue
			}
			var over, world, marginal float64
			for _, g := range beliefs {
				world = max(world, g.world)
				marginal = max(marginal, g.marginal)
				if g.world > 1/wA {
					over++
				}
			}
			t.Add(corpus, split, len(beliefs), study.WeightName(wA), small(1/wA), small(world), over/float64(len(beliefs)), small(marginal))
			panel.Add("measured, "+label.Split(split), wA, stats.Estimate{Value: world})
		}
	}
	return panel
}

// small returns the cell of a number that may be tiny. Unlike a p-value, it can be exactly 0.
func small(x float64) any {
	if x == 0 {
		return x
	}
	return table.P(x)
}

// gaps returns a game's gaps between each config and the last, which is hard.
func gaps(g *datasets.Game, views []string, configs []solver.Config) ([]gap, error) {
	rounds := analysis.Constraints(&g.Record)
	truth, err := analysis.TrueWorld(g)
	if err != nil {
		return nil, err
	}
	from, to := truthfulRounds(truth, rounds)
	if from >= to {
		return nil, nil
	}
	model, err := solver.NewModel(g.Board, rounds[:to], configs...)
	if err != nil {
		return nil, err
	}
	seen, err := analysis.Views(g, views...)
	if err != nil {
		return nil, err
	}
	var all []gap
	soft := make([]*solver.Posterior, len(configs)-1)
	for _, view := range seen {
		err := model.Solve(view, func(t, config int, p *solver.Posterior) {
			switch {
			case t < from:
			case config < len(soft):
				soft[config] = p.Clone()
			default:
				for i, s := range soft {
					world, marginal := distance(s, p)
					all = append(all, gap{analysis.Split(g), i, world, marginal})
				}
			}
		})
		if err != nil && !analysis.NoWorld(&g.Record, err) {
			return nil, err
		}
	}
	return all, nil
}

// truthfulRounds returns the indices, from and up to, of the rounds that have assertions so far, all true.
func truthfulRounds(truth solver.World, rounds [][]solver.Constraint) (from, to int) {
	from = len(rounds)
	for t, round := range rounds {
		for _, c := range round {
			if c.Kind() != solver.Assertion {
				continue
			}
			if !c.Holds(truth) {
				return from, t
			}
			from = min(from, t)
		}
	}
	return from, len(rounds)
}

// distance returns the largest differences between two posteriors over the same worlds.
func distance(p, q *solver.Posterior) (world, marginal float64) {
	var probabilities []float64
	for _, pr := range p.Worlds() {
		probabilities = append(probabilities, pr)
	}
	i := 0
	for _, pr := range q.Worlds() {
		world = max(world, math.Abs(pr-probabilities[i]))
		i++
	}
	for seat := range p.Marginals {
		marginal = max(marginal, floats.Distance(p.Marginals[seat], q.Marginals[seat], math.Inf(1)))
	}
	// Each of those stands for equally many single worlds.
	feasible, _ := new(big.Float).SetInt(p.Feasible()).Float64()
	return world * float64(len(probabilities)) / feasible, marginal
}
