package analysis_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

// partial is random, where it answers. A nil test lets everything through.
type partial struct {
	name    string
	opens   func(game string) bool
	answers func(game string, view solver.View, round int) bool
	asked   *atomic.Int64
}

func (p partial) Variants() []analysis.Variant { return []analysis.Variant{{Method: p.name}} }

func (p partial) Open(g *datasets.Record) (analysis.Guesser, error) {
	cause := analysis.NoAnswer(p.name + " is silent there")
	if p.opens != nil && !p.opens(g.ID) {
		return nil, cause
	}
	guess, err := analysis.Random().Open(g)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		if p.asked != nil {
			p.asked.Add(1)
		}
		var unanswered error
		err := guess(ctx, q, func(variant, round int, a analysis.Answer) {
			if p.answers == nil || p.answers(g.ID, q.View, round) {
				report(variant, round, a)
			} else {
				unanswered = cause
			}
		})
		return errors.Join(err, unanswered)
	}, err
}

func like(t *testing.T, corpus string, n int) []*datasets.Game {
	t.Helper()
	games, err := simulate.Games(simulate.Options{Like: corpus, Games: n})
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestCoverage(t *testing.T) {
	games := like(t, datasets.AvalonNLU, 3)
	last := func(game string) bool { return game == games[2].ID }
	objective := func(_ string, view solver.View, _ int) bool { return view.Objective() }
	for name, c := range map[string]struct {
		method partial
		scored func(analysis.Row) bool
		notes  []string
	}{
		"everything": {partial{}, func(analysis.Row) bool { return true }, nil},
		"no game": {partial{opens: func(string) bool { return false }},
			func(r analysis.Row) bool { return r.Method != "mine" },
			[]string{"mine in the objective and merlin views of simulated Avalon-NLU"}},
		"one game": {partial{opens: last},
			func(r analysis.Row) bool { return last(r.Game) },
			[]string{"2 of the 3 games of simulated Avalon-NLU"}},
		"one game, said late": {partial{answers: func(game string, _ solver.View, _ int) bool { return last(game) }},
			func(r analysis.Row) bool { return last(r.Game) },
			[]string{"2 of the 3 games of simulated Avalon-NLU"}},
		"one view": {partial{answers: objective},
			func(r analysis.Row) bool { return r.Method != "mine" || r.View == analysis.Objective },
			[]string{"mine in the merlin view of simulated Avalon-NLU"}},
		"all but a round": {partial{answers: func(_ string, _ solver.View, round int) bool { return round != 2 }},
			func(r analysis.Row) bool { return r.Round != 2 },
			[]string{"6 of the questions in the objective and merlin views of simulated Avalon-NLU"}},
		"one view of one game": {partial{opens: last, answers: objective},
			func(r analysis.Row) bool {
				if r.View == analysis.Objective {
					return last(r.Game)
				}
				return r.Method != "mine"
			},
			[]string{"mine in the merlin view of", "questions in the objective view of"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := analysis.Options{By: analysis.ByRound, Views: []string{analysis.Objective, "merlin"}}
			want := where(rows(t, games, o, analysis.Paper(solver.HypIG), partial{name: "mine"}), c.scored)
			observed := 0
			o.Observe = func(analysis.Observation) error { observed++; return nil }
			o.Omissions = &analysis.Omissions{}
			c.method.name = "mine"
			if got := rows(t, games, o, analysis.Paper(solver.HypIG), c.method); !slices.Equal(got, want) || observed != len(want) {
				t.Errorf("got %d rows and %d beliefs, want %d:\n%+v", len(got), observed, len(want), got)
			}
			says := func(note, want string) bool {
				return strings.Contains(note, want) && strings.HasSuffix(note, ", since mine is silent there.")
			}
			if notes := o.Omissions.Notes(); !slices.EqualFunc(notes, c.notes, says) {
				t.Errorf("got %q, want %q", notes, c.notes)
			}
		})
	}
}

func TestNoMethodIsAskedAboutAGameThatAnotherDeclines(t *testing.T) {
	games := like(t, datasets.AvalonNLU, 5)
	costly := partial{name: "costly", asked: new(atomic.Int64)}
	picky := partial{name: "picky", opens: func(game string) bool { return game == games[4].ID }}
	absent := partial{name: "absent", answers: func(string, solver.View, int) bool { return false }}
	rows(t, games, analysis.Options{Views: []string{analysis.Objective}}, costly, picky, absent)
	if n := costly.asked.Load(); n != 1 {
		t.Errorf("it was asked about %d games", n)
	}
}

func TestEachCorpusHasItsOwnCoverage(t *testing.T) {
	avalon, mafia := like(t, datasets.AvalonNLU, 2), like(t, datasets.Mafia, 2)
	o := analysis.Options{Views: []string{"merlin"}, Omissions: &analysis.Omissions{}}
	if got := rows(t, slices.Concat(avalon, mafia), o, analysis.Random()); len(got) != 2 {
		t.Errorf("got %+v", got)
	}
	_, err := analysis.Rows(t.Context(), mafia, o, analysis.Random())
	if !errors.Is(err, analysis.ErrNothingScored) || !strings.Contains(err.Error(), "it has no merlin view") {
		t.Errorf("got %v", err)
	}
	if notes := o.Omissions.Notes(); !slices.Equal(notes, []string{"Left out: simulated Mafia-UCB, since it has no merlin view."}) {
		t.Errorf("got %q", notes)
	}
}

func TestMethodsWithNoQuestionInCommonScoreNothing(t *testing.T) {
	games := like(t, datasets.Mafia, 2)
	first := partial{name: "first", opens: func(game string) bool { return game == games[0].ID }}
	second := partial{name: "second", opens: func(game string) bool { return game == games[1].ID }}
	_, err := analysis.Rows(t.Context(), games, analysis.Options{}, first, second)
	if !errors.Is(err, analysis.ErrNothingScored) || !strings.Contains(err.Error(), "first is silent") || !strings.Contains(err.Error(), "second is silent") {
		t.Errorf("got %v", err)
	}
}

func where(rows []analysis.Row, keep func(analysis.Row) bool) []analysis.Row {
	_, kept := analysis.GroupBy(rows, keep)
	return kept[true]
}
