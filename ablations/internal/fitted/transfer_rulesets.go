package fitted

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// strictUnder is the setting strict under one ruleset, less the constraints of some sources.
type strictUnder struct {
	name    string
	ruleset datasets.Ruleset
	without []solver.Source
}

// steps adds what the rules of the table prove, one thing at a time.
var steps = []strictUnder{
	{"a victim is good", datasets.PaperRules, nil},
	{"a victim is no killer", datasets.TableRules, []solver.Source{solver.FromRules}},
	{"and play went on", datasets.TableRules, nil},
}

func (m strictUnder) Variants() []analysis.Variant { return []analysis.Variant{{Method: m.name}} }

func (m strictUnder) Open(game *datasets.Record) (analysis.Guesser, error) {
	return analysis.Open(m, game), nil
}

func (m strictUnder) Model(ctx context.Context, game *datasets.Record, k analysis.Knowledge) (*solver.Model, error) {
	record := *game
	record.Rules = m.ruleset
	strict := analysis.Paper(solver.Strict)
	strict.Rules.Without = m.without
	return strict.Model(ctx, &record, k)
}

// contradicted counts the games whose recorded roles break a hard constraint.
func (m strictUnder) contradicted(ctx context.Context, games []*datasets.Game) (n int, err error) {
	for _, g := range games {
		var k analysis.Knowledge
		for seat, role := range g.Truth {
			k.Private = append(k.Private, solver.Stated{Constraint: solver.RoleIs(seat, role), Round: 1})
		}
		_, err := analysis.Infer(ctx, m, &g.Record, k)
		if _, conflict := errors.AsType[*solver.ConflictError](err); conflict {
			n++
		} else if err != nil {
			return 0, fmt.Errorf("game %s: %w", g.ID, err)
		}
	}
	return n, nil
}

// hardConstraints scores each of the steps against the one before.
func hardConstraints(ctx context.Context, r study.Run, sources []string) error {
	t := study.Table{Name: "transfer-rules", Title: "What the rules of the table add to the hard constraints",
		Notes:  []string{study.IntervalNote + " Each line is the setting Strict. Changes are from the line above, paired by game."},
		Groups: []study.Column{study.Corpus, study.View, study.Games},
		Columns: meansAndChanges(study.Method.As(table.Column{Name: "rules"}),
			study.Headed(table.Column{Name: "ruled_out", Label: "true deal ruled out"}, func(l study.Line) any { return l.Tag }))}
	edit := r.Edit
	r.Edit = func(ctx context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		for i, g := range games {
			games[i] = g.Under(datasets.TableRules)
		}
		if edit == nil {
			return games, nil
		}
		return edit(ctx, games)
	}
	var lines study.Lines
	err := r.Each(ctx, sources, func(_ string, games []*datasets.Game) error {
		overtime := 0
		for _, g := range games {
			if _, late := g.Overtime(solver.View{}); late {
				overtime++
			}
		}
		if overtime > 0 {
			t.Notes = append(t.Notes, fmt.Sprintf("%d logs of %s go on after a side has won; from there, going on proves nothing.", overtime, label.Corpus(games[0].Corpus)))
		}
		more, err := stepByStep(ctx, r, games)
		lines = append(lines, more...)
		return err
	})
	if err != nil {
		return err
	}
	t.AddTo(r, lines)
	last := study.Where(lines, func(l study.Line) bool { return l.Method == steps[len(steps)-1].name }).ForEach(analysis.LogLoss)
	panel := study.ChangePanel("Knowing that play went on", "Change in log-loss", last, func(l study.Line) (string, string) { return "", l.Title() })
	f := figures.New(t.Name, t.Title, panel)
	f.Notes = []string{study.IntervalNote + " Changes are paired by game."}
	r.AddFigure(f, last)
	return nil
}

// stepByStep returns the lines of one corpus, each tagged with the number of games that it contradicts.
func stepByStep(ctx context.Context, r study.Run, games []*datasets.Game) (study.Lines, error) {
	rows, err := r.ScoreGames(ctx, games, steps[0], steps[1], steps[2])
	if err != nil {
		return nil, err
	}
	blocks := study.Blocks(rows, study.ByCorpus)
	for i, step := range steps {
		contradicted, err := step.contradicted(ctx, games)
		if err != nil {
			return nil, err
		}
		for _, block := range blocks {
			block[i].Tag = contradicted
			if i > 0 {
				block[i] = block[i].Against(block[i-1])
			}
		}
	}
	return slices.Concat(blocks...), nil
}
