package audit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// claimTable checks what the paper states beyond its accuracies.
func (a Audit) claimTable(ctx context.Context, findings []finding) (*table.Table, error) {
	t := table.New("audit-claims", "The paper's other claims", "claim", "quantity", "published", "computed", "agrees")
	t.GroupBy, t.Notes = 1, []string{source}
	t.Columns[2].Decimals, t.Columns[3].Decimals = 4, 4
	add := func(corpus, claim, quantity string, published, computed, agrees any) {
		if a.simulated(corpus) {
			agrees = nil
		}
		inSymbols := strings.NewReplacer("Lambda", "λ", "wA", "w_A").Replace(claim)
		t.Add(table.Labelled(claim, inSymbols), table.Labelled(quantity, label.InSentence(quantity)), published, computed, agrees)
	}

	if len(a.Games[nlu]) > 0 {
		const claim = "Table 9's rows are equal for every w_strong"
		printed := spreadOverStrong(findings, func(f finding) float64 { return f.value })
		ours := spreadOverStrong(findings, func(f finding) float64 { return f.ours.Value })
		released := spreadOverStrong(findings, func(f finding) float64 { return f.released.Value })
		add(nlu, claim, "largest change with w_strong, ours", printed, ours, math.Abs(ours-printed) < 1e-4)
		add(nlu, claim, "the same, with the departures", printed, released, math.Abs(released-printed) < 1e-4)
	}
	for _, corpus := range corpora {
		if len(a.Games[corpus]) == 0 {
			continue
		}
		shifts, err := a.lambdaShifts(ctx, corpus)
		if err != nil {
			return nil, err
		}
		const claim = "Lambda hardly moves MAP"
		add(corpus, claim, "largest change in MAP, "+corpus, publishedLambdaShift, shifts[mapAccuracy], shifts[mapAccuracy] <= publishedLambdaShift)
		add(corpus, claim, "largest change in marginal accuracy, "+corpus, nil, shifts[marginal], nil)
	}
	if i := slices.IndexFunc(a.Games[mafia], func(g *datasets.Game) bool { return len(g.Truth) == 10 }); i >= 0 {
		for _, f := range findings {
			if f.corpus != mafia || f.method != random {
				continue
			}
			prior, err := run{mafia, 0, []variant{f.variant}, []string{f.view}}.scoreGame(a.Games[mafia][i])
			if err != nil {
				return nil, err
			}
			computed := prior[0][0][marginal]
			add(mafia, "Mafia's Random row", "prior of a ten-player game, "+f.view+" view", f.value, computed, f.returnsAt(computed))
		}
	}
	for _, players := range []int{2, 10} {
		gap, bound, err := softHardGap(players)
		if err != nil {
			return nil, err
		}
		add("", "Theorem 1: the error is at most 1/wA", fmt.Sprintf("error with one true assertion, 1 world for it and %d against", players-1), table.P(bound), table.P(gap), gap <= bound)
	}
	if len(a.Games[nlu]) > 0 {
		const claim = "Table 5's least Wilcoxon p is possible"
		games, rounds := a.games(nluTruth[0]), 0
		for _, g := range games {
			rounds += len(g.Rounds)
		}
		for _, c := range []struct {
			what      string
			pairs     int
			published float64
		}{
			{"truth: least p of %d games", len(games), publishedLeastTruthP},
			{"truth: least p of their %d rounds", rounds, publishedLeastTruthP},
			{"lie: least p of the paper's %d games", publishedLieGames, publishedLeastLieP},
			{"lie: least p of %d rounds, as two games may have", 11, publishedLeastLieP},
		} {
			p, err := leastP(c.pairs)
			if err != nil {
				return nil, err
			}
			add(nlu, claim, fmt.Sprintf(c.what, c.pairs), table.P(c.published), table.P(p), p <= c.published)
		}
	}
	for _, corpus := range corpora {
		const claim = "The number of games"
		ids := slices.Clone(a.Skipped[corpus])
		for _, g := range a.Games[corpus] {
			ids = append(ids, g.ID)
		}
		if len(ids) == 0 {
			continue
		}
		add(corpus, claim, corpus, publishedGames[corpus], len(ids), len(ids) == publishedGames[corpus])
		if corpus == logs {
			seconds := distinctSeconds(ids)
			add(corpus, claim, corpus+", counting those of the same second once", publishedGames[corpus], seconds, seconds == publishedGames[corpus])
		} else {
			lies := len(a.games(group{corpus, "lie", 0}))
			add(corpus, claim, corpus+", lie split", publishedLieGames, lies, lies == publishedLieGames)
		}
	}
	return t, nil
}

// spreadOverStrong is the largest difference between two numbers of Table 9 that differ only in w_strong.
func spreadOverStrong(findings []finding, value func(finding) float64) float64 {
	byRest := map[cell][]float64{}
	for _, f := range findings {
		if f.table == "9" {
			f.strong = 0
			byRest[f.cell] = append(byRest[f.cell], value(f))
		}
	}
	return largestRanges(byRest, func(cell) bool { return true })
}

func largestRanges(values map[cell][]float64, keep func(cell) bool) (largest float64) {
	for at, v := range values {
		if keep(at) {
			largest = max(largest, slices.Max(v)-slices.Min(v))
		}
	}
	return math.Round(largest*1e12) / 1e12
}

// lambdaShifts is the most that the paper's lambdas move a mean, under manual or IG weights. It looks from
// every view of a dialogue corpus, and from the objective one of AvalonLogs.
func (a Audit) lambdaShifts(ctx context.Context, corpus string) (shifts accuracy, err error) {
	r := run{corpus: corpus, views: []string{objective}}
	for _, role := range a.Games[corpus][0].Board.Roles {
		if corpus != logs {
			r.views = append(r.views, role.Name)
		}
	}
	for _, lambda := range publishedLambdas {
		r.variants = append(r.variants, variant{method: "hyp-m", lambda: lambda}, variant{method: "hyp-ig", lambda: lambda})
	}
	s, err := r.score(ctx, a.Games[corpus])
	byRest := map[cell][]float64{}
	for at, games := range s {
		at.lambda = 0
		byRest[at] = append(byRest[at], stat.Mean(games, nil))
	}
	for m := range shifts {
		shifts[m] = largestRanges(byRest, func(at cell) bool { return at.metric == metric(m) })
	}
	return shifts, err
}

// softHardGap solves a game with one mafioso, who is truly accused. A world is then a choice of that seat.
func softHardGap(players int) (gap, bound float64, err error) {
	names, cards := []string{"accused"}, []string{"mafia"}
	for seat := 1; seat < players; seat++ {
		names = append(names, fmt.Sprint("P", seat))
		cards = append(cards, "bystander")
	}
	board, err := solver.NewBoard(names, cards...)
	if err != nil {
		return 0, 0, err
	}
	soft := solver.Paper(solver.Assert)
	hard := soft
	hard.AssertionWeight = math.Inf(1)
	model, err := solver.NewModel(board, [][]solver.Constraint{{solver.AssertRoleIn(1, 0, "mafia")}}, soft, hard)
	if err != nil {
		return 0, 0, err
	}
	var p [2]float64
	err = model.Solve(solver.View{}, func(_, config int, posterior *solver.Posterior) { p[config] = posterior.Of("accused", "mafia") })
	return p[1] - p[0], 1 / soft.AssertionWeight, err
}

// leastP is Wilcoxon's p when one method wins every pair, each by its own margin.
func leastP(pairs int) (float64, error) {
	wins := make([]float64, pairs)
	for i := range wins {
		wins[i] = float64(i + 1)
	}
	c, err := stats.Compare(wins, make([]float64, pairs))
	return c.Wilcoxon.P, err
}

// distinctSeconds counts AvalonLogs games as the released converter names them: by their time, to the second.
func distinctSeconds(ids []string) int {
	seen := map[string]bool{}
	for _, id := range ids {
		seen[id[:min(len(id), len("2006-01-02T15:04:05"))]] = true
	}
	return len(seen)
}
