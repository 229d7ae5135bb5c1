package fitted

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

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

// beliefsOf holds the marginals that each variant gave in a game, from one seat after one round.
type beliefsOf map[belief][][]float64

type belief struct {
	analysis.Variant
	seat, round int
}

// prior is what a seat believes before the first round.
var prior = study.WithParams(analysis.Random(), "as the prior")

// againstPlayers asks methods what the players were asked, from the same seats.
func againstPlayers(ctx context.Context, r study.Run, games []*datasets.Game, methods []analysis.Method) error {
	beliefs := map[*datasets.Game]beliefsOf{}
	answered := map[analysis.Variant]bool{}
	r.Views = []string{analysis.All}
	r.SampleQuest = false
	o := r.Scoring(games)
	o.Observe = func(b analysis.Observation) error {
		if b.View.Objective() {
			return nil
		}
		if beliefs[b.Game] == nil {
			beliefs[b.Game] = beliefsOf{}
		}
		beliefs[b.Game][belief{b.Variant, b.View.Seat, b.Round}] = b.Marginals
		answered[b.Variant] = true
		return nil
	}
	if _, err := analysis.Rows(ctx, games, o, append(slices.Clip(methods), prior)...); err != nil {
		return err
	}
	variants := study.Where(analysis.Variants(methods...), func(v analysis.Variant) bool { return answered[v] })
	quizzes := map[string][]*quiz{}
	for _, g := range games {
		for question, q := range examine(g, beliefs[g], variants) {
			quizzes[question] = append(quizzes[question], q)
		}
	}
	t, f := quizResults(quizzes, variants)
	about := study.Where(r.About(games, methods...), func(l study.Line) bool { return answered[l.Variant] })
	r.AddTable(t, about)
	r.AddFigure(f, about)
	return nil
}

func quizResults(quizzes map[string][]*quiz, variants []analysis.Variant) (*table.Table, *figures.Figure) {
	t := table.New("learned-beliefs", "Methods against the players' own beliefs", "question", "games", "questions", "who", "asked")
	t.GroupBy = 3
	t.Columns = append(t.Columns, table.Column{Name: "right", Best: table.Highest}, table.Column{Name: "change", Label: "against the players"})
	t.Notes = []string{"Each player's last belief about another in a round, unless that player's own card settles it. A method answers from the " +
		"same seat. Before the round it has heard less than the player had, and after it more. The players chose when and about whom " +
		"to answer. Intervals are 95% bootstrap intervals over games."}
	f := &figures.Figure{Name: t.Name, Title: t.Title, Notes: t.Notes, ShareY: true}
	for _, question := range []string{whichSide, whichRole} {
		all := quizzes[question]
		if len(all) == 0 {
			continue
		}
		asked := 0
		for _, q := range all {
			asked += int(q.asked)
		}
		human := share(all, func(q *quiz) float64 { return q.players })
		t.Add(question, len(all), asked, "the players", "within the round", study.Interval(human), nil)
		panel := &figures.Bars{Title: question, Y: figures.Axis{Label: "Share right"}, Points: true}
		for m, moment := range moments {
			panel.Add("the players", moment, human)
			for v, variant := range variants {
				right := share(all, func(q *quiz) float64 { return q.methods[v][m] })
				change := share(all, func(q *quiz) float64 { return q.methods[v][m] - q.players })
				t.Add(question, len(all), asked, ours(variant), moment, study.Interval(right), study.Interval(change))
				panel.Add(label.Method(ours(variant)), moment, right)
			}
		}
		f.Panels = append(f.Panels, panel)
	}
	return t, f
}

func share(quizzes []*quiz, right func(*quiz) float64) stats.Estimate {
	var hits, asked []float64
	for _, q := range quizzes {
		hits = append(hits, right(q))
		asked = append(asked, q.asked)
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
func examine(g *datasets.Game, beliefs beliefsOf, variants []analysis.Variant) map[string]*quiz {
	quizzes := map[string]*quiz{}
	b, evil := g.Board, g.Evil()
	for player := range b.Players {
		for _, u := range lastGuesses(g, player) {
			start, ends := beliefs.around(u, variants)
			if ends == nil {
				continue
			}
			mark := func(question string, truth int, right bool, options func(roles []float64) []float64) {
				if options(start)[truth] > 1-1e-9 {
					return
				}
				if quizzes[question] == nil {
					quizzes[question] = &quiz{methods: make([][2]float64, len(variants))}
				}
				q := quizzes[question]
				q.asked++
				if right {
					q.players++
				}
				for v := range variants {
					for m := range moments {
						q.methods[v][m] += picks(options(ends[v][m]), truth)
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
	return quizzes
}

// around returns the chances of each role that a guess is about: the prior's, and each variant's at both ends
// of the guess's round. It returns none if some variant has no answer.
func (beliefs beliefsOf) around(u datasets.Guess, variants []analysis.Variant) (start []float64, ends [][2][]float64) {
	first := beliefs[belief{prior.Variants()[0], u.Player, u.Round}]
	if first == nil {
		return nil, nil
	}
	for _, v := range variants {
		before := beliefs[belief{v, u.Player, u.Round - 1}]
		if u.Round == 1 {
			before = first
		}
		after := beliefs[belief{v, u.Player, u.Round}]
		if before == nil || after == nil {
			return nil, nil
		}
		ends = append(ends, [2][]float64{before[u.About], after[u.About]})
	}
	return first[u.About], ends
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
