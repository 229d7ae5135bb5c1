package fitted

import (
	"context"
	"fmt"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
)

// Merlin asks who finds Merlin more often, a method or the players, and what gives Merlin away.
func Merlin(ctx context.Context, r study.Run) error {
	likelihood := r.Likelihood()
	others, err := r.AllMethods()
	if err != nil {
		return err
	}
	var unseen []*datasets.Game
	err = r.Each(ctx, []string{datasets.AvalonLogs}, func(_ string, games []*datasets.Game) error {
		kept := study.Where(games, func(g *datasets.Game) bool { return !likelihood.FittedTo(&g.Record) })
		r.Omissions.AddGames(len(games)-len(kept), games, likelihood.Name()+" was fitted to them")
		unseen = append(unseen, kept...)
		return nil
	})
	if err != nil {
		return err
	}
	if len(unseen) == 0 {
		return fmt.Errorf("%s was fitted to all of these games: choose others, such as the test part", likelihood.Name())
	}
	if err := AddShots(ctx, r, likelihood, unseen, others...); err != nil {
		return err
	}
	if err := addTells(r, likelihood, unseen); err != nil {
		return err
	}
	addWeights(r, likelihood)
	return nil
}

func addTells(r study.Run, likelihood *learned.Model, games []*datasets.Game) error {
	tells, err := likelihood.Tells(games)
	if err != nil {
		return err
	}
	t := table.New("merlin-tells", "What gives Merlin away", "move", "team", "moves")
	t.Columns = append(t.Columns, table.Column{Name: "by_merlin", Label: "share by Merlin"}, table.Column{Name: "odds", Label: "factor on the odds", Decimals: 2})
	t.Notes = []string{"Moves by good players. A dirty team holds evil that Merlin sees. The factor is the model's, on the odds that the mover " +
		"is Merlin rather than a servant, as a geometric mean over those moves. A game has many, and their factors multiply."}
	panel := &figures.Bars{Y: figures.Axis{Label: "Factor on the odds of being Merlin"}, Points: true, Horizontal: true, References: []figures.Reference{{Value: 1}}}
	for _, tell := range tells {
		team := "clean"
		if tell.Dirty {
			team = "dirty"
		}
		t.Add(tell.Act, team, tell.Moves, float64(tell.ByMerlin)/float64(tell.Moves), tell.Odds)
		panel.Add("", fmt.Sprintf("%s, %s team", tell.Act, team), stats.Estimate{Value: tell.Odds})
	}
	f := figures.New(t.Name, t.Title, panel)
	f.Notes = t.Notes
	r.AddTable(t, r.About(games))
	r.AddFigure(f, r.About(games))
	return nil
}

func addWeights(r study.Run, likelihood *learned.Model) {
	t := table.New("learned-weights", "Every weight of the learned likelihood", "topic", "act", "cue", "fact")
	t.GroupBy = 3
	t.Columns = append(t.Columns, table.Column{Name: "weight", Decimals: 4})
	for _, w := range likelihood.Weights() {
		t.Add(w.Topic, w.Act, w.Cue, w.Fact, w.Value)
	}
	r.AddTable(t, nil)
}
