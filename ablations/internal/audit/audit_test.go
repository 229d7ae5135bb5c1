package audit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func simulated(t testing.TB, games int) map[string][]*datasets.Game {
	all := map[string][]*datasets.Game{}
	for _, name := range corpora {
		all[name] = must(simulate.Games(simulate.Options{Like: name, Games: games, Seed: 1}))(t)
	}
	return all
}

func TestPublishedNumbers(t *testing.T) {
	counts, seen := map[string]int{}, map[cell]bool{}
	for _, n := range must(audited())(t) {
		if seen[n.cell] || n.value < 0 || n.value > 1 || n.rounding > 0.005 {
			t.Errorf("%+v", n)
		}
		seen[n.cell] = true
		counts[n.table]++
	}
	// Settings by views by metrics, and Random; sizes by settings by views; weights by views by metrics.
	if counts["6"] != 5*9*2+9 || counts["7"] != 5*9*2 || counts["8"] != 6*2*6 || counts["9"] != 12*6*2 {
		t.Errorf("numbers by table: %v", counts)
	}
}

// The audit has a scorer of its own, which must be the project's while no switch is on.
func TestNoSwitchIsTheProjectsResult(t *testing.T) {
	for name, games := range simulated(t, 8) {
		rows := must(analysis.Rows(t.Context(), games, analysis.Options{}, analysis.Paper(solver.Settings()...), analysis.Random()))(t)
		views, _ := analysis.GroupBy(rows, func(r analysis.Row) string { return r.View })
		keys, want := analysis.GroupBy(rows, func(r analysis.Row) cell {
			return cell{group: group{name, r.Split, r.Group().Players}, variant: variant{method: r.Method}, view: r.View}
		})
		byMethod := map[variant]scores{}
		for _, at := range keys {
			if byMethod[at.variant] == nil {
				byMethod[at.variant] = must(run{name, 0, []variant{at.variant}, views}.score(t.Context(), games))(t)
			}
			for m, theirs := range []analysis.Metric{analysis.Marginal, analysis.MAP} {
				rows, at := want[at], at
				at.metric = metric(m)
				if got := byMethod[at.variant][at]; !slices.EqualFunc(got, theirs.Values(rows), func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
					t.Errorf("%+v: got %v, want %v", at, got, theirs.Values(rows))
				}
			}
		}
	}
}

func dealt(t *testing.T, rounds []datasets.Round, truth ...string) *datasets.Game {
	board := must(solver.NewBoard(strings.Fields("A B C D E F G")[:len(truth)], truth...))(t)
	return &datasets.Game{Record: datasets.Record{Board: board, Rounds: rounds}, Truth: truth}
}

// Each expected accuracy was worked out from the game, apart from the code.
func TestEachSwitch(t *testing.T) {
	quiet := []datasets.Round{{}}
	six := dealt(t, quiet, "merlin", "percival", "servant", "servant", "assassin", "morgana")
	five := dealt(t, quiet, "merlin", "percival", "servant", "mordred", "minion")
	shot := dealt(t, []datasets.Round{{}, {Assassination: true, Reveals: []datasets.Reveal{{Seat: 4, Role: "assassin"}}}}, six.Truth...)
	town := dealt(t, quiet, "bystander", "mafia", "bystander", "bystander")
	town.Listed = []int{1, 0, 2, 3}
	lynch := dealt(t, []datasets.Round{{Lynched: solver.SeatsOf(1)}}, town.Truth...)
	vote := dealt(t, []datasets.Round{{Votes: []datasets.Vote{{Voter: 0, Target: 1}}}}, town.Truth...)
	claim := dealt(t, []datasets.Round{{Labels: []solver.Constraint{solver.AssertRoleIn(0, 1, "mafia")}}}, town.Truth...)
	ballot := dealt(t, []datasets.Round{{Proposals: []datasets.Proposal{{Leader: 0, Team: solver.SeatsOf(0), Approved: solver.SeatsOf(0)}}}}, town.Truth...)
	// With one mafioso among four, who is given probability p, accuracy is (1 + p) / 2.
	among4 := func(p float64) float64 { return (1 + p) / 2 }
	entropy := 2 - 0.75*math.Log2(3)

	for _, c := range []struct {
		game         *datasets.Game
		on           switches
		method, view string
		metric       metric
		want         float64
	}{
		{six, 0, "strict", "servant", marginal, 2.0 / 6},
		{six, bothServants, "strict", "servant", marginal, 3.0 / 6},
		{six, ownRoleOnly, "strict", "merlin", marginal, 0.4},
		{six, firstBest, "strict", objective, mapAccuracy, 1},
		{six, partialViews, "strict", "morgana", marginal, 0.4},
		{six, partialViews, "strict", "percival", marginal, 11.0 / 18},
		{five, 0, "strict", "merlin", marginal, 3.0 / 5},
		{five, partialViews, "strict", "merlin", marginal, (1 + 0.5 + 2.0/3 + 1.0/6) / 5},
		{five, partialViews, "strict", "percival", marginal, 2.0 / 5},
		{shot, 0, "strict", objective, marginal, (2.0/9 + 0.4) / 2},
		{shot, noAssassination, "strict", objective, marginal, 2.0 / 9},
		{town, 0, "strict", objective, mapAccuracy, among4(0.25)},
		{town, firstBest, "strict", objective, mapAccuracy, 1},
		{vote, firstBest | mafiaFirst, "strict", objective, mapAccuracy, 1},
		{vote, firstBest, "strict", objective, mapAccuracy, 0.5},
		{lynch, pairedDeaths, "strict", objective, marginal, 0.5},
		{lynch, pairedDeaths | missingIsRight, "strict", objective, marginal, 0.75},
		{lynch, pairedDeaths, "strict", "mafia", marginal, 0},
		{lynch, pairedDeaths | missingIsRight, "strict", "mafia", marginal, 1},
		{vote, 0, "hyp-ig", objective, marginal, among4(3.0 / 6)},
		{vote, binaryIG, "hyp-ig", objective, marginal, among4((1 + entropy) / (4 + entropy))},
		{vote, noIG, "hyp-ig", objective, marginal, among4(1.1 / 4.1)},
		{vote, sincere, "hyp-m", objective, marginal, among4(1.1 / 4.2)},
		{vote, sincere | firstBystander, "hyp-m", "bystander", marginal, among4(1.1 / 3.1)},
		{vote, mafiaPrompt, "hyp-m", objective, marginal, among4(1.2 / 4.2)},
		{vote, avalonPrompt, "hyp-m", objective, marginal, among4(1.2 / 4.2)},
		{claim, mafiaPrompt, "assert", objective, marginal, among4(0.25)},
		{ballot, avalonPrompt, "hyp-m", objective, marginal, among4(0.25)},
		{ballot, converterVotes, "hyp-m", objective, marginal, among4(1.6 / 5.8)},
	} {
		got := must(run{"", c.on, []variant{{method: c.method}}, []string{c.view}}.scoreGame(c.game))(t)[0][0][c.metric]
		if math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%v, %s, %s view of %v: got %v, want %v", c.on, c.method, c.view, c.game.Truth, got, c.want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	near := func(value, reach float64) stats.Estimate {
		return stats.Estimate{Value: value, Low: value - reach, High: value + reach, N: 19}
	}
	n := number{value: 0.56, rounding: 0.005}
	for want, f := range map[string]finding{
		reproduced:   {number: n, ours: near(0.569, 0), released: near(0.9, 0)},
		explained:    {number: n, ours: near(0.38, 0.01), released: near(0.553, 0.01)},
		compatible:   {number: n, ours: near(0.38, 0.01), released: near(0.6, 0.05)},
		unexplained:  {number: n, ours: near(0.38, 0.01), released: near(0.6, 0.01), alone: map[string]float64{"sincere": 0.56}},
		incomparable: {number: n, ours: near(0.56, 0), simulated: true},
	} {
		if got := f.verdict(); got != want {
			t.Errorf("%+v is %s, want %s", f, got, want)
		}
	}
	f := finding{ours: near(0.4, 0), released: near(0.5, 0), alone: map[string]float64{"sincere": 0.1, "first-best": 0.45, "no-ig": 0.41}}
	if got := f.cause(); got != "first-best" {
		t.Errorf("the cause is %q", got)
	}
}

func TestAReasonNeedsARunThatShowsIt(t *testing.T) {
	at := func(value float64) stats.Estimate {
		return stats.Estimate{Value: value, Low: value - 0.01, High: value + 0.01, N: 3}
	}
	published := func(corpus, split, method string) number {
		return number{cell: cell{group: group{corpus, split, 0}, variant: variant{method: method}}, value: 0.56, rounding: 0.005}
	}
	servants := map[string]float64{"both-servants": 0.5}
	for _, c := range []struct {
		finding
		want, never string
	}{
		{finding{number: published(nlu, "truth", "strict"), ours: at(0.38), released: at(0.56), alone: servants}, "account for the difference, chiefly that a servant knows", noReason},
		{finding{number: published(nlu, "truth", "strict"), ours: at(0.38), released: at(0.5), alone: servants}, "bring ours closer, chiefly that a servant", "chat"},
		{finding{number: published(nlu, "truth", "strict"), ours: at(0.5), released: at(0.8), alone: map[string]float64{"both-servants": 0.8}}, noReason, "servant"},
		{finding{number: published(nlu, "truth", "hyp-ig"), ours: at(0.38), released: at(0.38)}, "It may be the chat", "departures"},
		{finding{number: published(nlu, "lie", "strict"), ours: at(0.38), released: at(0.38)}, "The games are others", noReason},
		{finding{number: published(nlu, "truth", random), ours: at(0.38), released: at(0.38), prior: "a blind seat"}, "the prior of a blind seat", noReason},
		{finding{number: published(nlu, "truth", random), ours: at(0.38), released: at(0.38)}, noReason, "chat"},
		{finding{number: published(logs, "all", "hyp-ig"), ours: at(0.38), released: at(0.38), on: sincere}, "neither our reading", "chat"},
		{finding{number: published(logs, "all", "hyp-ig"), ours: at(0.38), released: at(0.38)}, noReason, "reading"},
	} {
		if got := c.reason(); !strings.Contains(got, c.want) || strings.Contains(got, c.never) {
			t.Errorf("got %q, want %q and not %q", got, c.want, c.never)
		}
	}
	if got := (finding{number: published(nlu, "lie", "strict"), ours: at(0.56)}).reason(); got != "" {
		t.Errorf("a reproduced number has the reason %q", got)
	}
}

func TestFullEveryNumberThatDiffersHasAReason(t *testing.T) {
	a := realAudit(t)
	delete(a.Games, logs) // which takes long
	tables, _, err := a.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, tab := range tables[4:] {
		for _, row := range tab.Rows {
			if (text(tab, row, "verdict") == reproduced) != (text(tab, row, "reason") == "") {
				t.Errorf("%s: %v", tab.Name, row)
			}
		}
		all.WriteString(tab.String())
	}
	for _, want := range []string{"a seat that is shown nobody", "a ten-player game", "Explained. The released code"} {
		if !strings.Contains(all.String(), want) {
			t.Errorf("no table says %q", want)
		}
	}
}

func TestTheoremOneFailsWithManyWorlds(t *testing.T) {
	gap, bound, err := softHardGap(10)
	if err != nil || math.Abs(gap-9/(1e4+9)) > 1e-12 || bound != 1e-4 {
		t.Errorf("the gap is %v and the bound %v (%v)", gap, bound, err)
	}
}

func text(t *table.Table, row []table.Cell, column string) string {
	return row[slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == column })].String()
}

func TestSimulatedGamesGetNoVerdict(t *testing.T) {
	a := Audit{Games: simulated(t, 3), Departures: []string{"sincere", "first-best"}}
	tables, figure, err := a.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if total := tables[0].Rows[len(tables[0].Rows)-1]; text(tables[0], total, "not_comparable") != "405" || len(tables[1].Rows) != 2 {
		t.Errorf("%v%v", tables[0], tables[1])
	}
	if !figure.Simulated || slices.ContainsFunc(tables, func(t *table.Table) bool { return !t.Simulated }) {
		t.Error("something is not stamped")
	}
	a.Departures = []string{"luck"}
	if _, _, err := a.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "both-servants") {
		t.Errorf("an unknown departure gives %v", err)
	}
}

// The expected values come from separate implementations in Python.
func TestFullLeadsOnTheCorpora(t *testing.T) {
	for _, c := range []struct {
		corpus string
		on     switches
		view   string
		want   accuracy
	}{
		{nlu, noAssassination, objective, accuracy{0.228, 0.228}},
		{nlu, bothServants, "servant", accuracy{0.553, 0.553}},
		{mafia, firstBest | mafiaFirst, objective, accuracy{0.690, 1}},
		{mafia, firstBest | pairedDeaths | missingIsRight, objective, accuracy{0.7032, 0.8952}},
		{mafia, trueVictims, objective, accuracy{0.703, 0.703}},
	} {
		s := must(run{c.corpus, c.on, []variant{{method: "strict"}}, []string{c.view}}.score(t.Context(), realdata.Corpus(t, c.corpus).Games))(t)
		for m, want := range c.want {
			if got := stat.Mean(s[cell{group{c.corpus, "truth", 0}, variant{method: "strict"}, c.view, metric(m)}], nil); math.Abs(got-want) > 0.0005 {
				t.Errorf("%s with %v: %v accuracy is %.4f, want %.3f", c.corpus, c.on, metric(m), got, want)
			}
		}
	}
}
