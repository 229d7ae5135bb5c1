package fitted

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/agents"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// winRateGames is the number of deals, unless the option games gives one.
const winRateGames = 120

const botsNote = "These are bots, and say nothing of how people play. All but guesser, who acts on a random deal that the quests allow, " +
	"follow one policy and differ only in their posterior. learned was fitted to people, and not to these bots."

const informedNote = "informed knows the policy, and reads each move as one of learned's."

const pairedNote = "Intervals are 95% bootstrap intervals over games; changes are paired by deal."

// WinRate has each contender play each side of the same deals, against fixed opponents.
func WinRate(ctx context.Context, r study.Run) error {
	if len(r.Corpora) > 0 || r.Part != "" || r.Edit != nil && r.Options["games"] == "" {
		r.Warnf("win-rate deals its own games, and does not use Corpora (--corpus), Part (--part) or Edit")
	}
	games := winRateGames
	if n, err := strconv.Atoi(r.Options["games"]); err == nil {
		games = n
	}
	all, err := contenders(r.Params)
	if err != nil {
		return err
	}
	likelihood := r.Likelihood().Method()
	t, blind := winRateTable(), blindTable()
	var panels []figures.Panel
	for _, players := range study.Or(r.Players, 5) {
		if players < 5 || players > 10 {
			return fmt.Errorf("agents play with 5 to 10 players, not %d", players)
		}
		board, err := datasets.StandardBoard("avalon", simulate.Names(players)...)
		if err != nil {
			return err
		}
		opponents := []agents.Agent{agents.Guesser(), agents.On(likelihood)}
		if players <= agents.InformedMost {
			opponents = append(opponents, agents.Informed(likelihood))
		} else {
			r.Omissions.Add(fmt.Sprintf("the opponent informed at %d players", players), fmt.Sprintf("it plays with %d at most", agents.InformedMost))
		}
		match := agents.Match{Board: board, Games: games, Seed: r.Seed, Workers: r.Workers, Progress: r.Progress}
		for _, side := range []string{solver.Good, solver.Evil} {
			panel := &figures.Bars{Title: fmt.Sprintf("As %s, at %d players", side, players), X: "Opponent", Y: figures.Axis{Label: "Share of games won"}}
			for _, opponent := range opponents {
				played, err := addSide(ctx, match, t, panel, side, all, opponent)
				if err != nil {
					return err
				}
				if sighted, ok := played[opponents[1].Name()]; ok && side == solver.Good {
					if err := addBlind(ctx, match, blind, sighted, agents.Blind(likelihood), opponent); err != nil {
						return err
					}
				}
			}
			panels = append(panels, panel)
		}
	}
	r.AddTable(t, nil)
	if len(blind.Rows) > 0 {
		r.AddTable(blind, nil)
	}
	r.AddFigure(&figures.Figure{Name: t.Name, Title: t.Title, Panels: panels, ShareY: true, Notes: []string{botsNote, informedNote + " " + study.IntervalNote}}, nil)
	return nil
}

func winRateTable() *table.Table {
	t := table.New("win-rate", "Games won by bots, by their posterior", "players", "side", "opponent", "agent", "games")
	t.Columns = append(t.Columns, table.Column{Name: "win_rate", Label: "wins"}, table.Column{Name: "change", Label: "less guesser's"},
		table.Column{Name: "quests", Label: "wins the quests"}, table.Column{Name: "quests_change", Label: "less guesser's"},
		table.Column{Name: "shots"}, table.Column{Name: "shots_hit", Label: "that hit Merlin"})
	t.GroupBy = 3
	t.Simulated = true
	t.Notes = []string{botsNote, informedNote, "Good must win the quests and then survive the shot. " + pairedNote}
	return t
}

func blindTable() *table.Table {
	t := table.New("win-rate-blind", "What Merlin's sight is worth to learned, as good", "players", "opponent", "games")
	t.Columns = append(t.Columns, table.Column{Name: "win_rate", Label: "wins"},
		table.Column{Name: "blind", Label: "wins if he is blind"}, table.Column{Name: "change", Label: "difference"},
		table.Column{Name: "shots_hit", Label: "shots that hit"}, table.Column{Name: "blind_shots_hit", Label: "hit if he is blind"})
	t.GroupBy = 1
	t.Simulated = true
	t.Notes = []string{"A blind Merlin ignores what he sees, and plays as a servant.", informedNote, pairedNote}
	return t
}

// contenders returns the baseline, and then an agent on each posterior.
func contenders(p study.Params) ([]agents.Agent, error) {
	all := []agents.Agent{agents.Guesser()}
	for _, name := range study.Or(p.Settings, methods.Random, string(solver.Strict), string(solver.HypIG), methods.Learned) {
		m, err := methods.Inferrer(methods.Options{Learned: p.Learned}, name)
		if err != nil {
			return nil, err
		}
		all = append(all, agents.On(m))
	}
	for _, m := range p.Methods {
		inferrer, ok := m.(analysis.Inferrer)
		if !ok || len(m.Variants()) != 1 {
			return nil, fmt.Errorf("an agent needs one posterior over worlds, which %v does not give", m.Variants())
		}
		name := agents.On(inferrer).Name()
		if name == methods.Learned || slices.ContainsFunc(all, func(a agents.Agent) bool { return a.Name() == name }) {
			return nil, fmt.Errorf("two agents are both named %q", name)
		}
		all = append(all, agents.On(inferrer))
	}
	return all, nil
}

// outcomes holds, for each deal, 1 if good did a thing and else 0.
type outcomes struct{ won, wonQuests []float64 }

func play(ctx context.Context, m agents.Match) (o outcomes, err error) {
	one := map[bool]float64{true: 1}
	err = m.Play(ctx, func(r agents.Result) error {
		o.won = append(o.won, one[r.Standing().Winner == solver.Good])
		o.wonQuests = append(o.wonQuests, one[r.Shot != nil])
		return nil
	})
	return o, err
}

// hits returns the share of the shots that hit Merlin.
func (o outcomes) hits() stats.Estimate { return stats.Ratio(less(o.wonQuests, o.won), o.wonQuests) }

// addSide adds a row and a bar for each contender on one side. The first is the baseline.
// It returns good's outcomes, by contender.
func addSide(ctx context.Context, m agents.Match, t *table.Table, panel *figures.Bars, side string, contenders []agents.Agent, opponent agents.Agent) (map[string]outcomes, error) {
	played := map[string]outcomes{}
	var baseline outcomes
	for i, agent := range contenders {
		m.Good, m.Evil = agent, opponent
		if side == solver.Evil {
			m.Good, m.Evil = opponent, agent
		}
		o, err := play(ctx, m)
		if err != nil {
			return nil, err
		}
		played[agent.Name()] = o
		hit := o.hits()
		shots := int(floats.Sum(o.wonQuests))
		if side == solver.Evil {
			all := slices.Repeat([]float64{1}, len(o.won))
			o = outcomes{less(all, o.won), less(all, o.wonQuests)}
		}
		if i == 0 {
			baseline = o
		}
		t.Add(len(m.Board.Players), side, opponent.Name(), agent.Name(), len(o.won),
			study.Interval(stats.Mean(o.won)), study.Interval(stats.Mean(less(o.won, baseline.won))),
			study.Interval(stats.Mean(o.wonQuests)), study.Interval(stats.Mean(less(o.wonQuests, baseline.wonQuests))), shots, study.Interval(hit))
		panel.Add(label.Method(agent.Name()), opponent.Name(), stats.Mean(o.won))
	}
	return played, nil
}

// addBlind plays the same deals with a blind Merlin, and adds a row that compares the two.
func addBlind(ctx context.Context, m agents.Match, t *table.Table, sighted outcomes, good, evil agents.Agent) error {
	m.Good, m.Evil = good, evil
	blind, err := play(ctx, m)
	if err != nil {
		return err
	}
	t.Add(len(m.Board.Players), evil.Name(), m.Games, study.Interval(stats.Mean(sighted.won)), study.Interval(stats.Mean(blind.won)),
		study.Interval(stats.Mean(less(sighted.won, blind.won))), study.Interval(sighted.hits()), study.Interval(blind.hits()))
	return nil
}

func less(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }
