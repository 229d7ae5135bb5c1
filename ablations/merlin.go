package ablations

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

func merlinStudy(ctx context.Context, p Params) (*Report, error) {
	model := p.learnedModel()
	var games []*datasets.Game
	for _, source := range p.sources(ctx, datasets.AvalonLogs) {
		more, err := p.Games(ctx, source)
		if err != nil {
			return nil, err
		}
		games = append(games, more...)
	}
	others, err := p.methods()
	if err != nil {
		return nil, err
	}
	all := len(games)
	if games = slices.DeleteFunc(games, func(g *datasets.Game) bool { return model.FittedTo(&g.Record) }); len(games) == 0 {
		return nil, fmt.Errorf("%s was fitted to all %d of these games: choose others, such as the test part", model.Name(), all)
	}
	shots, hits, err := shotsAtMerlin(ctx, p, model, games, others...)
	if err != nil {
		return nil, err
	}
	tells, odds, err := merlinTells(model, games)
	if err != nil {
		return nil, err
	}
	if shots.Notes = append(shots.Notes, model.Method().Note()); len(games) < all {
		shots.Notes = append(shots.Notes, fmt.Sprintf("The %d games that it was fitted to are left out.", all-len(games)))
	}
	return &Report{Tables: []*table.Table{shots, tells, learnedWeights(model)}, Figures: []*figures.Figure{hits, odds}}, nil
}

// A shot holds the chance that each shooter hits Merlin in one game.
type shot struct {
	players                   int
	chance, human, team, cast float64
	others                    []float64 // by variant, told who is evil
}

func shotsAtMerlin(ctx context.Context, p Params, model *learned.Model, games []*datasets.Game, methods ...analysis.Method) (*table.Table, *figures.Figure, error) {
	games = slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool { return g.Shot == nil || !slices.Contains(g.Truth, "merlin") })
	if len(games) == 0 {
		return nil, nil, fmt.Errorf("no game says whom the assassin shot: %s has some that do", datasets.AvalonLogs)
	}
	var others []analysis.Inferrer
	var variants []analysis.Variant
	for _, m := range methods {
		if inferrer, ok := m.(analysis.Inferrer); !ok {
			p.warnf("merlin does not use %v: only a posterior over worlds can be told who is evil", m.Variants())
		} else if !slices.Contains(m.Variants(), analysis.Variant{Method: model.Name()}) {
			others, variants = append(others, inferrer), append(variants, m.Variants()...)
		}
	}
	var shots []shot
	err := parallel.InOrder(analysis.WithScoring(ctx), len(games), p.Workers, func(ctx context.Context, i int) (shot, error) {
		return shoot(ctx, games[i], model.Method(), others)
	}, func(s shot) error { shots = append(shots, s); return nil })
	if err != nil {
		return nil, nil, err
	}
	t := table.New("merlin-shots", "Shots that hit Merlin", "players", "shots", "chance")
	t.Columns = append(t.Columns, table.Column{Name: "human", Label: "the players"},
		table.Column{Name: "learned", Label: "learned (ours)"}, table.Column{Name: "change", Label: "learned - players"},
		table.Column{Name: "learned_with_roles", Label: "learned, told evil roles"})
	for _, v := range variants {
		t.Columns = append(t.Columns, table.Column{Name: "by_" + v.String(), Label: v.String()})
	}
	t.Simulated = slices.ContainsFunc(games, (*datasets.Game).Simulated)
	t.Notes = []string{"The model is told who is evil, and shoots the likeliest Merlin after the last quest. In the last column it is told " +
		"each evil player's role too. Intervals are 95% bootstrap intervals over games; the change is paired by game."}
	panel := &figures.Bars{X: "Players", Y: figures.Axis{Label: "Share of shots that hit"}}
	for _, sizes := range []struct {
		name        string
		least, most int
	}{{"5-6", 0, 6}, {"7-8", 7, 8}, {"9-10", 9, solver.MaxPlayers}, {"all", 0, solver.MaxPlayers}} {
		mean := func(of func(shot) float64) stats.Estimate {
			var values []float64
			for _, s := range shots {
				if sizes.least <= s.players && s.players <= sizes.most {
					values = append(values, of(s))
				}
			}
			return stats.Mean(values)
		}
		chance, human, team := mean(func(s shot) float64 { return s.chance }), mean(func(s shot) float64 { return s.human }), mean(func(s shot) float64 { return s.team })
		if chance.N == 0 {
			continue
		}
		cells := []any{sizes.name, chance.N, chance.Value, interval(human), interval(team),
			interval(mean(func(s shot) float64 { return s.team - s.human })), interval(mean(func(s shot) float64 { return s.cast }))}
		panel.Add("chance", sizes.name, stats.Estimate{Value: chance.Value})
		panel.Add("evil players", sizes.name, human)
		panel.Add("learned (ours)", sizes.name, team)
		for i, v := range variants {
			hits := mean(func(s shot) float64 { return s.others[i] })
			cells = append(cells, interval(hits))
			panel.Add(v.String(), sizes.name, hits)
		}
		t.Add(cells...)
	}
	f := figures.New(t.Name, t.Title, panel)
	f.Simulated, f.Notes = t.Simulated, []string{"The model is told who is evil. " + intervalNote}
	return t, f, nil
}

func shoot(ctx context.Context, g *datasets.Game, ours analysis.Inferrer, others []analysis.Inferrer) (shot, error) {
	evil := g.Evil()
	s := shot{players: len(g.Truth), chance: 1 / float64(len(g.Truth)-evil.Len())}
	if g.Truth[g.Shot.Target] == "merlin" {
		s.human = 1
	}
	var roles []solver.Stated
	for seat := range evil.All() {
		roles = append(roles, solver.Stated{Constraint: solver.RoleIs(seat, g.Truth[seat])})
	}
	cast, err := aim(ctx, g, roles, ours)
	if err != nil {
		return s, fmt.Errorf("game %s: %w", g.ID, err)
	}
	team, err := aim(ctx, g, []solver.Stated{{Constraint: solver.EvilAtLeast(evil, evil.Len())}}, append([]analysis.Inferrer{ours}, others...)...)
	if err != nil {
		return s, fmt.Errorf("game %s: %w", g.ID, err)
	}
	s.cast, s.team, s.others = cast[0], team[0], team[1:]
	return s, nil
}

// aim returns, for each variant, the chance that its likeliest Merlin is Merlin, after the last quest and given what is known.
func aim(ctx context.Context, g *datasets.Game, known []solver.Stated, methods ...analysis.Inferrer) (hits []float64, err error) {
	record := g.Record
	record.Rounds = slices.DeleteFunc(slices.Clone(g.Rounds), func(r datasets.Round) bool { return r.Assassination })
	if len(record.Rounds) == 0 {
		return nil, errors.New("it has a shot but no quest")
	}
	for _, m := range methods {
		first := len(hits)
		hits = append(hits, make([]float64, len(m.Variants()))...)
		err := analysis.Open(m, &record)(ctx, analysis.Question{Knowledge: analysis.Knowledge{Private: known}}, func(variant, round int, a analysis.Answer) {
			var chances []float64
			for _, roles := range a.Marginals {
				chances = append(chances, roles[g.Board.Role("merlin")])
			}
			for seat, role := range g.Truth {
				if role == "merlin" && round == len(record.Rounds) {
					hits[first+variant] += picks(chances, seat)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return hits, nil
}

func merlinTells(model *learned.Model, games []*datasets.Game) (*table.Table, *figures.Figure, error) {
	tells, err := model.Tells(games)
	if err != nil {
		return nil, nil, err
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
	return t, f, nil
}

func learnedWeights(model *learned.Model) *table.Table {
	t := table.New("learned-weights", "Every weight of the learned likelihood", "topic", "act", "cue", "fact")
	t.GroupBy, t.Simulated, t.Columns = 3, model.Simulated(), append(t.Columns, table.Column{Name: "weight", Decimals: 4})
	for _, w := range model.Weights() {
		t.Add(w.Topic, w.Act, w.Cue, w.Fact, w.Value)
	}
	return t
}
