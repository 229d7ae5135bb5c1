package learned

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// everyKind is a game on a board with all seven kinds, whose lattice has every level.
func everyKind() *datasets.Game {
	truth := []string{"mordred", "merlin", "servant", "oberon", "percival", "minion", "morgana"}
	b := datasets.PlayOn(must(solver.NewBoard(strings.Split("ABCDEFG", ""), truth...))).Deal(truth...)
	b.Propose("A", "A", "B").Approve("A", "B", "F").Propose("B", "B", "C", "E").Reject("A", "G").Quest(0)
	return must(b.Suspect("B", "G").Propose("C", "C", "D", "G").Reject("B").Quest(2).Game())
}

func TestLossAndItsGradient(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, g := range slices.Concat([]*datasets.Game{everyKind()}, simulated(datasets.AvalonLogs, 4, 6), simulated(datasets.Mafia, 2, 0)) {
		m := &Model{words: vocabulary{growing: true}}
		x := must(m.examples([]*datasets.Game{g}, isAvalon(&g.Record)))[0]
		for i := range m.weights {
			m.weights[i] = random.NormFloat64() / 20
		}
		var s scratch
		grad := make([]float64, len(m.weights))
		loss := x.loss(m.weights, grad, &s)

		want, opened := 0.0, must(m.open(&g.Record))
		round, truth := 0, dealOf(g.Board, g.Truth)
		err := opened.solve(solver.View{}, func(s *slate, _ *solver.Posterior) {
			total := 0.0
			for _, score := range s.scores {
				total += math.Exp(score)
			}
			// The lattice counts as one the worlds that only swap roles of one kind.
			var counts []int
			for _, r := range g.Board.Roles {
				counts = append(counts, r.Count)
			}
			round++
			want += math.Log(total*multinomial(opened.cast[:])/multinomial(counts)) - logScore(slices.Concat(x.events[:round]...), m.weights, truth)
		})
		if want /= float64(round); err != nil || math.Abs(loss-want) > 1e-9 {
			t.Errorf("%s: the loss is %v, but inference gives %v (%v)", g.ID, loss, want, err)
		}

		for range 5 {
			const step = 1e-6
			up, down, slope := slices.Clone(m.weights), slices.Clone(m.weights), 0.0
			for i := range up {
				d := random.NormFloat64()
				up[i], down[i], slope = up[i]+step*d, down[i]-step*d, slope+grad[i]*d
			}
			unused := make([]float64, len(grad))
			if want := (x.loss(up, unused, &s) - x.loss(down, unused, &s)) / (2 * step); math.Abs(slope-want) > 1e-5*(1+math.Abs(want)) {
				t.Errorf("%s: the gradient gives a slope of %v, want %v", g.ID, slope, want)
			}
		}
	}
}

func TestFitLearnsFromOtherGames(t *testing.T) {
	training, test := Split(simulated(datasets.AvalonLogs, 400, 5))
	m := must(Fit(t.Context(), Training{Avalon: training}))
	logLoss := func(method analysis.Method) float64 {
		rows := must(analysis.Rows(t.Context(), test, analysis.Options{Views: []string{analysis.Objective}}, method))
		return stat.Mean(analysis.LogLoss.Values(rows), nil)
	}
	if got, strict := logLoss(m.Method()), logLoss(analysis.Paper(solver.Strict)); len(test) != 80 || got > strict-0.1 {
		t.Errorf("on %d games the log-loss is %v, and strict's %v", len(test), got, strict)
	}
}

func written(m *Model) []byte {
	var b bytes.Buffer
	must(0, m.Write(&b))
	return b.Bytes()
}

func smallTraining() Training {
	return Training{Avalon: simulated(datasets.AvalonLogs, 20, 5), Dialogue: simulated(datasets.AvalonNLU, 3, 0), Mafia: simulated(datasets.Mafia, 3, 7)}
}

func TestFitIsTheSameInAnyOrderAndOnAnyCores(t *testing.T) {
	training := smallTraining()
	want := written(must(Fit(t.Context(), training)))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	slices.Reverse(training.Avalon)
	slices.Reverse(training.Mafia)
	if !bytes.Equal(written(must(Fit(t.Context(), training))), want) {
		t.Error("the fits differ")
	}
}

func TestAGameIsScoredByAFitWithoutIt(t *testing.T) {
	games := byName(simulated(datasets.Mafia, 4, 7))
	all, others := must(Fit(t.Context(), Training{Mafia: games})), must(Fit(t.Context(), Training{Mafia: games[1:]}))
	last := func(m *Model, g datasets.Record) [][]float64 {
		rounds := must(m.Infer(&g, solver.View{}))
		return rounds[len(rounds)-1].Marginals
	}
	renamed := games[0].Record
	renamed.ID = "another"
	if d := distance(last(all, games[0].Record), last(others, games[0].Record)); d > 1e-3 {
		t.Errorf("it is %v from the fit to the other games", d)
	}
	if d := distance(last(all, renamed), last(others, renamed)); d < 1e-2 {
		t.Errorf("fitting to the game changes its belief by only %v, so this test shows nothing", d)
	}
}

func TestFitRefuses(t *testing.T) {
	edited := func(edit func(*datasets.Game)) Training {
		g := everyKind()
		edit(g)
		return Training{Avalon: []*datasets.Game{g}}
	}
	for want, training := range map[string]Training{
		"is a test game":    edited(func(g *datasets.Game) { g.Corpus, g.ID = datasets.AvalonLogs, firstTestGame }),
		"recorded role":     edited(func(g *datasets.Game) { g.Truth = nil }),
		"not those of":      edited(func(g *datasets.Game) { g.Truth[0] = "merlin" }),
		"contradict":        edited(func(g *datasets.Game) { g.Truth[1], g.Truth[3] = g.Truth[3], g.Truth[1] }),
		"not one of Avalon": {Avalon: simulated(datasets.Mafia, 1, 0)},
	} {
		if _, err := Fit(t.Context(), training); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, smallTraining()); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled fit gave %v", err)
	}
}

func TestSplitKeepsAvalonLogsCutWhateverIsAdded(t *testing.T) {
	var games []*datasets.Game
	for _, id := range []string{"2024", firstTestGame, "2019", "2023"} {
		games = append(games, &datasets.Game{Record: datasets.Record{Corpus: datasets.AvalonLogs, ID: id}})
	}
	if training, test := Split(games); len(training) != 1 || training[0].ID != "2019" || test[0].ID != firstTestGame {
		t.Errorf("got %d training and %d test games", len(training), len(test))
	}
}

func TestFiles(t *testing.T) {
	if !bytes.Equal(written(Default()), bytes.ReplaceAll(embedded, []byte("\r"), nil)) || Default().Simulated() || Default().trained.Last >= firstTestGame {
		t.Error("the embedded parameters are not as fit writes them from the real training games")
	}
	path := filepath.Join(t.TempDir(), "p.json")
	const head = "\ufeff" + `{"version":1,"rows":[{"topic":"night","act":"a","cue":"always","weights":`
	for text, want := range map[string]string{
		head + `{"one of them is evil":1}}]}`:                                         "",
		head + `{"one of them is odd":1}}]}`:                                          `p.json: row 1 (night, a, always): unknown fact`,
		head + `{"loudness":99}}]}`:                                                   "not between",
		head + `{}}],"held_out":{"g":{"from":3,"weights":[1]}}}`:                      "held out for g",
		head + `{}},{"topic":"night","act":"a","cue":"always"}]}`:                     "twice",
		`{"version":1,"rows":[{"topic":"weather","act":"a","cue":"b","weights":{}}]}`: "unknown topic",
		`{"version":2}`: "version 2",
		`[`:             "not a file of parameters",
	} {
		must(0, os.WriteFile(path, []byte(text), 0o600))
		m, err := Read(path)
		if want == "" && (err != nil || m.Weights()[1] != Weight{"night", "a", "always", "one of them is evil", 1}) ||
			want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestTellsFollowTheWeights(t *testing.T) {
	m := must(parse([]byte(`{"version":1,"rows":[
		{"topic":"vote","act":"rejects from outside","cue":"always","weights":{"is Merlin, sees evil aboard":1,"is good, evil aboard":5}},
		{"topic":"pick","act":"leaves out","cue":"always","weights":{"is Merlin, sees target":0.1}}]}`)))
	tells := must(m.Tells([]*datasets.Game{everyKind()}))
	// B, who is Merlin, alone rejects C, D and G. B's team and C's leave out three and one whom Merlin sees.
	for i, want := range []Tell{{"rejects from outside", true, 1, 1, math.E}, {"proposes", false, 1, 1, math.Exp(0.3)}, {"proposes", true, 1, 0, math.Exp(0.1)}} {
		got := tells[i]
		if math.Abs(got.Odds-want.Odds) < 1e-9 {
			got.Odds = want.Odds
		}
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
