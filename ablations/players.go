package ablations

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

func dialogueStudy(ctx context.Context, p Params) (*Report, error) {
	methods, err := p.methodsAndLearned(string(solver.Strict), string(solver.Assert), string(solver.HypIG))
	if err != nil {
		return nil, err
	}
	sources := p.sources(ctx, dialogueCorpora...)
	rows, err := p.rows(ctx, sources, analysis.ByGame, []string{analysis.Objective}, methods...)
	if err != nil {
		return nil, err
	}
	report, err := gains("learned-dialogue", "The learned likelihood on the dialogue corpora", rows, false,
		append(notesOf(methods...), "Chat constraints are model-labelled."))
	if err != nil {
		return nil, err
	}
	var games []*datasets.Game
	for _, source := range sources {
		more, err := p.Games(ctx, source)
		if err != nil {
			return nil, err
		}
		games = append(games, slices.DeleteFunc(more, func(g *datasets.Game) bool { return len(g.Guesses) == 0 })...)
	}
	if len(games) == 0 {
		return report, nil
	}
	t, f, err := againstPlayers(ctx, p, games, methods)
	if err != nil {
		return nil, err
	}
	if len(t.Rows) > 0 {
		report.Tables, report.Figures = append(report.Tables, t), append(report.Figures, f)
	}
	return report, nil
}

// The two questions that a recorded belief answers. Only one that names a role answers the second.
const (
	whichSide = "good or evil?"
	whichRole = "which role?"
)

// A player's belief dates from somewhere within a round, so a method is asked at both its ends.
var moments = []string{"before the round", "after the round"}

// A quiz counts one game's questions of one kind, and the right answers of the players and of
// each variant at each moment.
type quiz struct {
	asked, players float64
	methods        [][2]float64
}

// beliefsOf holds the marginals that the variants gave from one seat after one round.
type beliefsOf map[seatRound][][][]float64

type seatRound struct{ seat, round int }

// againstPlayers asks methods what the players were asked, from the same seats.
func againstPlayers(ctx context.Context, p Params, games []*datasets.Game, methods []analysis.Method) (*table.Table, *figures.Figure, error) {
	beliefs := map[*datasets.Game]beliefsOf{}
	o := analysis.Options{Views: analysis.ViewNames(games)[1:], Workers: p.Workers, Observe: func(b analysis.Observation) error {
		if beliefs[b.Game] == nil {
			beliefs[b.Game] = beliefsOf{}
		}
		at := seatRound{b.View.Seat, b.Round}
		beliefs[b.Game][at] = append(beliefs[b.Game][at], b.Marginals)
		return nil
	}}
	if _, err := analysis.Rows(ctx, games, o, methods...); err != nil {
		return nil, nil, err
	}
	variants, quizzes := analysis.Variants(methods...), map[string][]*quiz{}
	for _, g := range games {
		if beliefs[g] == nil {
			continue
		}
		answers, err := examine(g, beliefs[g], len(variants))
		if err != nil {
			return nil, nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		for question, q := range answers {
			quizzes[question] = append(quizzes[question], q)
		}
	}
	t := table.New("learned-beliefs", "Methods against the players' own beliefs", "question", "games", "questions", "who", "asked")
	t.GroupBy, t.Simulated = 3, slices.ContainsFunc(games, (*datasets.Game).Simulated)
	t.Columns = append(t.Columns, table.Column{Name: "right", Best: table.Highest}, table.Column{Name: "change", Label: "against the players"})
	t.Notes = []string{"Each player's last belief about another in a round, unless that player's own card settles it. A method answers from the " +
		"same seat. Before the round it has heard less than the player had, and after it more. The players chose when and about whom " +
		"to answer. Intervals are 95% bootstrap intervals over games."}
	f := figures.New(t.Name, t.Title)
	f.Simulated, f.Notes, f.ShareY = t.Simulated, t.Notes, true
	for _, question := range []string{whichSide, whichRole} {
		all, asked := quizzes[question], 0
		if len(all) == 0 {
			continue
		}
		for _, q := range all {
			asked += int(q.asked)
		}
		human := share(all, func(q *quiz) float64 { return q.players })
		t.Add(question, len(all), asked, "the players", "within the round", interval(human), nil)
		panel := &figures.Bars{Title: question, Y: figures.Axis{Label: "Share right"}, Points: true}
		for m, moment := range moments {
			panel.Add("the players", moment, human)
			for v, variant := range variants {
				right := share(all, func(q *quiz) float64 { return q.methods[v][m] })
				change := share(all, func(q *quiz) float64 { return q.methods[v][m] - q.players })
				t.Add(question, len(all), asked, ours(variant), moment, interval(right), interval(change))
				panel.Add(ours(variant), moment, right)
			}
		}
		f.Panels = append(f.Panels, panel)
	}
	return t, f, nil
}

func share(quizzes []*quiz, right func(*quiz) float64) stats.Estimate {
	var hits, asked []float64
	for _, q := range quizzes {
		hits, asked = append(hits, right(q)), append(asked, q.asked)
	}
	return stats.Ratio(hits, asked)
}

// picks returns the chance that the likeliest of some options is the given one, with ties drawn by lot.
func picks(chances []float64, option int) float64 {
	threshold := slices.Max(chances) * (1 - 1e-9)
	if chances[option] < threshold {
		return 0
	}
	return 1 / float64(floats.Count(func(p float64) bool { return p >= threshold }, chances))
}

// examine marks the answers of one game, by question.
func examine(g *datasets.Game, beliefs beliefsOf, variants int) (map[string]*quiz, error) {
	quizzes, b, evil := map[string]*quiz{}, g.Board, g.Evil()
	for player := range b.Players {
		guesses := lastGuesses(g, player)
		if len(guesses) == 0 {
			continue
		}
		view, err := g.View(player)
		if err != nil {
			return nil, err
		}
		prior, err := solver.Infer(b, nil, view, solver.Paper(solver.Strict))
		if err != nil {
			return nil, err
		}
		beliefs[seatRound{player, 0}] = slices.Repeat([][][]float64{prior[0].Marginals}, variants)
		for _, u := range guesses {
			ends := [2][][][]float64{beliefs[seatRound{player, u.Round - 1}], beliefs[seatRound{player, u.Round}]}
			if ends[0] == nil || ends[1] == nil {
				continue // Some method has no answer.
			}
			mark := func(question string, truth int, right bool, options func(roles []float64) []float64) {
				if options(prior[0].Marginals[u.About])[truth] > 1-1e-9 {
					return
				}
				if quizzes[question] == nil {
					quizzes[question] = &quiz{methods: make([][2]float64, variants)}
				}
				q := quizzes[question]
				if q.asked++; right {
					q.players++
				}
				for v := range variants {
					for m := range moments {
						chances := options(ends[m][v][u.About])
						q.methods[v][m] += picks(chances, truth)
					}
				}
			}
			role := b.Role(u.Role)
			saysEvil := u.Role == solver.Evil || role >= 0 && b.Roles[role].Evil
			mark(whichSide, int(evil>>u.About&1), saysEvil == evil.Has(u.About), func(roles []float64) []float64 { return sides(b, roles) })
			if role >= 0 {
				mark(whichRole, b.Role(g.Truth[u.About]), u.Role == g.Truth[u.About], func(roles []float64) []float64 { return roles })
			}
		}
	}
	return quizzes, nil
}

// lastGuesses returns a player's last guess at each other player in each round before the assassination.
func lastGuesses(g *datasets.Game, player int) []datasets.Guess {
	var last []datasets.Guess
	for _, u := range g.Guesses {
		known := u.Role == solver.Good || u.Role == solver.Evil || g.Board.Role(u.Role) >= 0
		if u.Player != player || u.About == player || !known || u.Round < 1 || u.Round > len(g.Rounds) || g.Rounds[u.Round-1].Assassination {
			continue
		}
		last = append(slices.DeleteFunc(last, func(w datasets.Guess) bool { return w.About == u.About && w.Round == u.Round }), u)
	}
	return last
}

// sides returns the probabilities of good and of evil.
func sides(b *solver.Board, roles []float64) []float64 {
	var good, evil float64
	for r, p := range roles {
		if b.Roles[r].Evil {
			evil += p
		} else {
			good += p
		}
	}
	return []float64{good, evil}
}
