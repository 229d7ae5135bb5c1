package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// Show tells a game with its true roles, as a method saw it from a seat, or from solver.Nobody's.
// The first table, "rounds", sums up every round. Then "round-N" holds a round's chat, labels and
// events, and "belief-N" how they moved the belief, for the given rounds or else all.
// The tables quote the game's names and chat.
func Show(ctx context.Context, g *datasets.Game, m analysis.Method, seat int, rounds ...int) ([]*table.Table, error) {
	for _, round := range rounds {
		if round < 1 || round > len(g.Rounds) {
			return nil, fmt.Errorf("there is no round %d: the game's rounds are 1 to %d", round, len(g.Rounds))
		}
	}
	truth, err := analysis.TrueWorld(g)
	if err != nil {
		return nil, err
	}
	s := story{g, truth, nil}
	if s.beliefs, err = beliefs(ctx, g, m, seat); err != nil {
		return nil, err
	}
	view := "the objective view"
	if seat != solver.Nobody {
		view = g.Board.Players[seat] + "'s view"
	}
	tables := []*table.Table{s.summary(fmt.Sprintf("Game %s by %s, in %s", g.ID, m.Variants()[0].Label(), view))}
	for round := 1; round <= len(g.Rounds); round++ {
		if len(rounds) > 0 && !slices.Contains(rounds, round) {
			continue
		}
		tables = append(tables, s.happenings(round, seat))
		if s.beliefs[round].Marginals != nil {
			tables = append(tables, s.movement(round))
		}
	}
	for _, t := range tables {
		t.Simulated = g.Simulated()
	}
	return tables, nil
}

// beliefs returns the method's belief after each round that it answers for, with the prior as round 0.
func beliefs(ctx context.Context, g *datasets.Game, m analysis.Method, seat int) ([]analysis.Observation, error) {
	if variants := m.Variants(); len(variants) != 1 {
		return nil, fmt.Errorf("a game is shown by one method, not by %v", variants)
	}
	var view solver.View
	var err error
	if seat != solver.Nobody {
		if view, err = g.View(seat); err != nil {
			return nil, err
		}
	}
	all, answered := make([]analysis.Observation, 1+len(g.Rounds)), false
	_, err = analysis.Rows(ctx, []*datasets.Game{g}, analysis.Options{Views: []string{cmp.Or(view.Role, analysis.Objective)}, Observe: func(b analysis.Observation) error {
		if b.View == view {
			all[b.Round], answered = b, true
		}
		return nil
	}}, m)
	if err != nil {
		return nil, err
	}
	if !answered {
		return nil, fmt.Errorf("%s has no answer for game %s in this view", m.Variants()[0], g.ID)
	}
	prior, err := solver.Infer(g.Board, nil, view, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	all[0].Marginals = prior[0].Marginals
	return all, nil
}

// A story is a game with what was true and what was believed, by round.
type story struct {
	game    *datasets.Game
	truth   solver.World
	beliefs []analysis.Observation
}

func (s story) summary(title string) *table.Table {
	t := table.New("rounds", title, "round", string(analysis.Marginal), string(analysis.LogLoss), "speaker_role", "false_assertion")
	for i, label := range []string{"round", analysis.Marginal.Label(), analysis.LogLoss.Label(), "from", "New false assertion"} {
		t.Columns[i].Label = label
	}
	t.GroupBy = 3
	var roles []string
	for seat, role := range s.game.Truth {
		roles = append(roles, s.game.Board.Players[seat]+" is "+role)
	}
	t.Notes = []string{"In truth " + strings.Join(roles, ", ") + "."}
	for i, constraints := range analysis.Constraints(&s.game.Record) {
		cells := []any{i + 1, nil, nil}
		if b := s.beliefs[i+1]; b.Marginals != nil {
			cells = []any{i + 1, b.Marginal, b.LogLoss}
		}
		lies := falseAssertions(constraints, s.truth)
		for _, c := range lies {
			var role any
			if c.Speaker != solver.Nobody {
				role = s.game.Truth[c.Speaker]
			}
			t.Add(append(cells, role, narrate.Statement(s.game.Board, c))...)
		}
		if len(lies) == 0 {
			t.Add(append(cells, nil, nil)...)
		}
	}
	return t
}

// happenings has a round's chat and then its events, since a record does not say how the two interleave.
func (s story) happenings(round, viewer int) *table.Table {
	b, r := s.game.Board, &s.game.Rounds[round-1]
	t := table.New(fmt.Sprint("round-", round), fmt.Sprint("Round ", round), "player", "role", "label", "text")
	label := func(holds bool, text string) {
		t.Add(nil, nil, map[bool]string{true: "true", false: "FALSE"}[holds], "→ "+text)
	}
	plain := *r
	plain.Reports = nil
	if s.game.HasOwn() { // They stand for all else that is marked here.
		r = &datasets.Round{Chat: r.Chat, Given: r.Own}
	}
	for _, m := range narrate.Chat(r) {
		if m.Text != "" {
			t.Add(b.Players[m.Speaker], s.game.Truth[m.Speaker], nil, m.Text)
		}
		for _, c := range m.Labels {
			label(c.Holds(s.truth), narrate.Statement(b, c))
		}
	}
	for _, report := range r.Reports {
		label(report.Fact().Holds(s.truth), narrate.Sentence(b.Describe(report.Report(b))))
	}
	for _, c := range r.Given {
		label(c.Holds(s.truth), narrate.Statement(b, c))
	}
	for _, event := range narrate.Round(s.game, &plain) {
		t.Add(nil, nil, nil, event)
	}
	for _, private := range s.game.Private(viewer) {
		if private.Round == round {
			label(private.Holds(s.truth), narrate.Learned(b, viewer, private.Constraint))
		}
	}
	return t
}

// movement sets the belief after a round beside the last one before it.
func (s story) movement(round int) *table.Table {
	g, last := s.game, round-1
	for s.beliefs[last].Marginals == nil {
		last--
	}
	t := table.New(fmt.Sprint("belief-", round), fmt.Sprintf("Belief after round %d: log-loss %.3f", round, s.beliefs[round].LogLoss), "player", "role")
	for _, of := range [][2]string{{"true_role", "P(true role)"}, {"evil", "P(evil)"}} {
		t.Columns = append(t.Columns, table.Column{Name: of[0] + "_before", Label: "before", Group: of[1]}, table.Column{Name: of[0] + "_after", Label: "after", Group: of[1]})
	}
	before, after := s.beliefs[last].Marginals, s.beliefs[round].Marginals
	evil := func(roles []float64) (sum float64) {
		for r, p := range roles {
			if g.Board.Roles[r].Evil {
				sum += p
			}
		}
		return sum
	}
	was, now := ofTruth(g, before), ofTruth(g, after)
	dead := g.Until(round).Dead()
	for seat, role := range g.Truth {
		player := g.Board.Players[seat]
		t.Add(table.Labelled(player, label.Player(player, dead.Has(seat))), role, table.P(was[seat]), table.P(now[seat]), evil(before[seat]), evil(after[seat]))
	}
	return t
}
