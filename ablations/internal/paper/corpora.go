package paper

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A clueKind is a kind of constraint that a corpus is described by.
type clueKind struct {
	name string
	is   func(solver.Constraint) bool
}

func from(source solver.Source) func(solver.Constraint) bool {
	return func(c solver.Constraint) bool { return c.Source == source }
}

// clueKinds is in the order of the table. A constraint is of the last kind that it fits.
var clueKinds = []clueKind{
	{"stated outright", func(solver.Constraint) bool { return true }},
	{"fail cards", from(solver.FromQuest)},
	{"reveals", from(solver.FromReveal)},
	{"play going on", from(solver.FromRules)},
	{"chat assertions", func(c solver.Constraint) bool { return c.Source == solver.FromChat && c.Kind() == solver.Assertion }},
	{"chat hypotheses", func(c solver.Constraint) bool { return c.Source == solver.FromChat && c.Kind() != solver.Assertion }},
	{"reports", from(solver.FromReport)},
	{"proposals", from(solver.FromProposal)},
	{"yes votes", from(solver.FromYesVote)},
	{"no votes", from(solver.FromNoVote)},
	{"day votes", from(solver.FromDayVote)},
}

func kindOf(c solver.Constraint) (name string) {
	for _, kind := range clueKinds {
		if kind.is(c) {
			name = kind.name
		}
	}
	return name
}

// A census counts what is in some games.
type census struct {
	rounds, messages, lies int
	bySize, byLength       map[int]int
	clues                  map[string]int
}

func takeCensus(games []*datasets.Game) census {
	c := census{bySize: map[int]int{}, byLength: map[int]int{}, clues: map[string]int{}}
	for _, g := range games {
		c.bySize[len(g.Board.Players)]++
		c.byLength[len(g.Rounds)]++
		c.rounds += len(g.Rounds)
		if analysis.Split(g) == analysis.Lie {
			c.lies++
		}
		for i, round := range analysis.Constraints(&g.Record) {
			c.messages += len(g.Rounds[i].Chat)
			for _, constraint := range round {
				c.clues[kindOf(constraint)]++
			}
		}
	}
	return c
}

// Corpora says what is in the corpora: which games, constraints and faults.
func Corpora(ctx context.Context, r study.Run) error {
	overview := table.New("corpora", "The corpora", "corpus", "games", "skipped", "players", "rounds", "messages", "lie_games")
	overview.Columns[6].Label = "lie games"
	overview.Notes = []string{"A game is skipped if it finished no round, or repeats another. Messages are the public chat of the rounds that are scored. " +
		"In a lie game a good player claims a role that is not theirs, going by the chat constraints."}
	clues := table.New("corpora-constraints", "The constraints that the corpora give", "corpus", "source", "constraints")
	clues.GroupBy = 1
	clues.Columns = append(clues.Columns, table.Column{Name: "per_game", Label: "a game", Decimals: 1})
	clues.Notes = []string{"Fail cards and reveals are hard. Proposals and votes are hypotheses."}
	faults := table.New("corpora-faults", "Where a log contradicts its own recorded roles", "corpus", "game")
	faults.GroupBy = 1
	faults.Columns = append(faults.Columns, table.Column{Name: "left_out", Label: "left out"})
	var about study.Lines
	var names []string
	var sizes, lengths []map[int]int

	err := r.Each(ctx, corpus.Names(), func(source string, games []*datasets.Game) error {
		whole, err := r.Corpus(ctx, source)
		if err != nil {
			return err
		}
		c := takeCensus(games)
		players := slices.Sorted(maps.Keys(c.bySize))
		span := fmt.Sprint(players[0])
		if len(players) > 1 {
			span += fmt.Sprintf(" to %d", players[len(players)-1])
		}
		overview.Add(whole.Name, len(games), len(whole.Skipped), span, c.rounds, c.messages, c.lies)
		for _, kind := range clueKinds {
			if n := c.clues[kind.name]; n > 0 {
				clues.Add(whole.Name, kind.name, n, float64(n)/float64(len(games)))
			}
		}
		for _, g := range games {
			for _, fault := range g.Faults {
				faults.Add(whole.Name, g.ID, fault)
			}
		}
		about = append(about, r.About(games)...)
		names = append(names, whole.Name)
		sizes = append(sizes, c.bySize)
		lengths = append(lengths, c.byLength)
		return nil
	})
	if err != nil {
		return err
	}
	r.AddTable(overview, about)
	r.AddTable(clues, about)
	r.AddTable(faults, nil)
	r.AddFigure(figures.New("corpora", "Games by size and by length", histogram("players", names, sizes), histogram("rounds", names, lengths)), nil)
	return nil
}

// histogram draws, for each named corpus, the share of its games that have each value of x.
func histogram(x string, names []string, counts []map[int]int) *figures.Bars {
	var values []int
	totals := make([]int, len(counts))
	for i := range counts {
		for value, n := range counts[i] {
			values = study.Include(values, value)
			totals[i] += n
		}
	}
	slices.Sort(values)
	panel := &figures.Bars{X: x, Y: figures.Axis{Label: "share of games"}}
	for i, name := range names {
		for _, value := range values {
			n := counts[i][value]
			panel.Add(label.Corpus(name), fmt.Sprint(value), stats.Estimate{Value: float64(n) / float64(totals[i]), N: n})
		}
	}
	return panel
}
