package fitted

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

// A shot holds the chance that each shooter hits Merlin in one game.
type shot struct {
	players                   int
	chance, human, team, cast float64
	others                    []float64 // by variant, told who is evil
}

// AddShots adds a table and a figure of how often the players, a likelihood and other methods hit Merlin.
func AddShots(ctx context.Context, r study.Run, likelihood *learned.Model, games []*datasets.Game, methods ...analysis.Method) error {
	games = study.Where(games, func(g *datasets.Game) bool { return g.Shot != nil && slices.Contains(g.Truth, "merlin") })
	if len(games) == 0 {
		return fmt.Errorf("no game says whom the assassin shot: %s has some that do", datasets.AvalonLogs)
	}
	ours := likelihood.Method()
	shooters := []analysis.Method{ours}
	var others []analysis.Inferrer
	for _, m := range methods {
		inferrer, ok := m.(analysis.Inferrer)
		if !ok {
			r.Omissions.Add(m.Variants()[0].String(), "only a posterior over worlds can be told who is evil")
		} else if !slices.Equal(m.Variants(), ours.Variants()) {
			others = append(others, inferrer)
			shooters = append(shooters, m)
		}
	}
	shots, err := parallel.Map(analysis.WithScoring(ctx), len(games), r.Workers, func(ctx context.Context, i int) (shot, error) {
		return shoot(ctx, games[i], ours, others)
	})
	if err != nil {
		return err
	}
	t, f := shotResults(shots, analysis.Variants(shooters[1:]...))
	r.AddTable(t, r.About(games, shooters...))
	r.AddFigure(f, r.About(games, shooters...))
	return nil
}

func shotResults(shots []shot, variants []analysis.Variant) (*table.Table, *figures.Figure) {
	t := table.New("merlin-shots", "Shots that hit Merlin", "players", "shots", "chance")
	t.Columns = append(t.Columns, table.Column{Name: "human", Label: "the players"},
		table.Column{Name: "learned", Label: "learned (ours)"}, table.Column{Name: "change", Label: "learned - players"},
		table.Column{Name: "learned_with_roles", Label: "learned, told evil roles"})
	for _, v := range variants {
		t.Columns = append(t.Columns, table.Column{Name: "by_" + v.String(), Label: v.Label()})
	}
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
		chance := mean(func(s shot) float64 { return s.chance })
		human := mean(func(s shot) float64 { return s.human })
		team := mean(func(s shot) float64 { return s.team })
		if chance.N == 0 {
			continue
		}
		cells := []any{sizes.name, chance.N, chance.Value, study.Interval(human), study.Interval(team),
			study.Interval(mean(func(s shot) float64 { return s.team - s.human })), study.Interval(mean(func(s shot) float64 { return s.cast }))}
		panel.Add("chance", sizes.name, stats.Estimate{Value: chance.Value})
		panel.Add("evil players", sizes.name, human)
		panel.Add("learned (ours)", sizes.name, team)
		for i, v := range variants {
			hits := mean(func(s shot) float64 { return s.others[i] })
			cells = append(cells, study.Interval(hits))
			panel.Add(v.Label(), sizes.name, hits)
		}
		t.Add(cells...)
	}
	f := figures.New(t.Name, t.Title, panel)
	f.Notes = []string{"The model is told who is evil. " + study.IntervalNote}
	return t, f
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
	s.cast = cast[0]
	s.team = team[0]
	s.others = team[1:]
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
