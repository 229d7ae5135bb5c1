package learned

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/analysis/learned/internal/likelihood"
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
	for _, g := range slices.Concat([]*datasets.Game{everyKind(), wolves()}, simulated(datasets.AvalonLogs, 4, 6), simulated(datasets.Mafia, 2, 0)) {
		m := new(Model).prefix(0)
		x := must(m.examples([]*datasets.Game{g}, g.Family() == solver.Avalon))[0]
		for i := range m.weights {
			m.weights[i] = random.NormFloat64() / 20
		}
		var s likelihood.Scratch
		grad := make([]float64, len(m.weights))
		loss := x.Loss(m.weights, grad, &s)

		m.vocab.Growing = false
		factor, want := must(m.Factor(&g.Record)), 0.0
		read := must(m.open(&g.Record))
		truth, dealer := read.Family.DealOf(g.Board, g.Truth), read.Dealer()
		model := must(m.Method().Model(t.Context(), &g.Record, analysis.Knowledge{}))
		must(0, model.Solve(solver.View{}, func(round, _ int, p *solver.Posterior) {
			scores := map[features.Deal]float64{} // The lattice counts as one the worlds that only swap roles of one kind.
			for w := range p.Worlds() {
				scores[dealer.Deal(w)] = math.Exp(factor.Log(round, w))
			}
			want += math.Log(floats.Sum(slices.Collect(maps.Values(scores)))/scores[truth]) / float64(len(g.Rounds))
		}))
		if math.Abs(loss-want) > 1e-9 {
			t.Errorf("%s: the loss is %v, but inference gives %v", g.ID, loss, want)
		}

		for range 5 {
			const step = 1e-6
			up, down, partial := slices.Clone(m.weights), slices.Clone(m.weights), 0.0
			for i := range up {
				d := random.NormFloat64()
				up[i], down[i], partial = up[i]+step*d, down[i]-step*d, partial+grad[i]*d
			}
			unused := make([]float64, len(grad))
			if want := (x.Loss(up, unused, &s) - x.Loss(down, unused, &s)) / (2 * step); math.Abs(partial-want) > 1e-5*(1+math.Abs(want)) {
				t.Errorf("%s: the gradient gives a partial of %v, want %v", g.ID, partial, want)
			}
		}
	}
}

func TestFitLearnsFromOtherGames(t *testing.T) {
	games := simulated(datasets.AvalonLogs, 400, 5)
	training, test := games[:320], games[320:]
	m := must(Fit(t.Context(), Training{Avalon: training}))
	logLoss := func(method analysis.Method) float64 {
		rows := must(analysis.Rows(t.Context(), test, analysis.Options{Views: []string{analysis.Objective}}, method))
		return stat.Mean(analysis.LogLoss.Values(rows), nil)
	}
	if got, strict := logLoss(m.Method()), logLoss(analysis.Paper(solver.Strict)); got > strict-0.1 {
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
	games := simulated(datasets.Mafia, 4, 9)
	all, others := must(Fit(t.Context(), Training{Mafia: games})), must(Fit(t.Context(), Training{Mafia: games[1:]}))
	last := func(m *Model, g datasets.Record) [][]float64 {
		rounds := must(infer(m, &g, solver.View{}))
		return rounds[len(rounds)-1].Marginals
	}
	renamed := games[0].Record
	renamed.ID = "another"
	if d := distance(last(all, games[0].Record), last(others, games[0].Record)); d > 1e-3 {
		t.Errorf("it is %v from the fit to the other games", d)
	}
	if d := distance(last(all, renamed), last(all, games[0].Record)); d > 0 {
		t.Errorf("under another name it is %v from its fold", d)
	}
	if d := distance(last(all.InSample().model, games[0].Record), last(others, games[0].Record)); d < 1e-2 {
		t.Errorf("fitting to the game changes its belief by only %v, so this test shows nothing", d)
	}
}

const firstTestGame = "2020-12-31T05:16:56.978Z_MWN"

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
		"nothing to fit":    {},
		"unknown topic":     {Options: Options{Without: []string{"votes"}}},
		"already has a cue": {Options: Options{Cues: []Cue{{"vote", "first attempt", constant(1)}}}},
		"never applies":     {Avalon: []*datasets.Game{everyKind()}, Options: Options{Cues: []Cue{{"vote", "never", constant(0)}}}},
		"not a number":      {Avalon: []*datasets.Game{everyKind()}, Options: Options{Cues: []Cue{{"vote", "broken", constant(math.NaN())}}}},
		"keeps its weights": {Base: Default(), Options: Options{Without: []string{"vote"}}},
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

func partAtTest(games []*datasets.Game) (training, test []*datasets.Game) {
	for _, g := range games {
		if isTestGame(g) {
			test = append(test, g)
		} else {
			training = append(training, g)
		}
	}
	return training, test
}

func TestAvalonLogsKeepsItsCutWhateverIsAdded(t *testing.T) {
	var games []*datasets.Game
	for _, id := range []string{"2024", firstTestGame, "2019", "2023"} {
		games = append(games, &datasets.Game{Record: datasets.Record{Corpus: datasets.AvalonLogs, ID: id}})
	}
	if training, test := partAtTest(games); len(training) != 1 || training[0].ID != "2019" || test[1].ID != firstTestGame {
		t.Errorf("got %d training and %d test games", len(training), len(test))
	}
}

func TestFiles(t *testing.T) {
	if !bytes.Equal(written(Default()), bytes.ReplaceAll(embedded, []byte("\r"), nil)) || Default().Simulated() || Default().sets[0].Last >= firstTestGame {
		t.Error("the embedded parameters are not as fit writes them from the real training games")
	}
	path := filepath.Join(t.TempDir(), "p.json")
	const act = "play goes on among the living"
	const head, weight = "\ufeff" + `{"version":1,"rows":[{"topic":"night","act":"` + act + `","cue":"always","weights":`, `{"one of them is evil":1}`
	for text, want := range map[string]string{
		head + weight + `}]}`:                                                         "",
		head + `{"one of them is odd":1}}]}`:                                          `p.json: row 1 (night, ` + act + `, always): unknown fact`,
		head + `{"loudness":99}}]}`:                                                   "not between",
		head + `{"loudness":1}}]}`:                                                    "no weights",
		head + weight + `}],"held_out":{"g":{"from":3,"weights":[1]}}}`:               "held out for g",
		head + weight + `}],"seen":"AAAA"}`:                                           "cut short",
		head + weight + `}],"training":[{"from":1}]}`:                                 "does not start at a row",
		head + weight + `,"wieght":1}]}`:                                              "wieght",
		head + `{}},{"topic":"night","act":"` + act + `","cue":"always"}]}`:           "twice",
		head + `{}},{"topic":"night","act":"` + act + `","cue":"alway"}]}`:            "unknown cue",
		head + `{}},{"topic":"night","act":"sleeps","cue":"always"}]}`:                "unknown act",
		`{"version":1,"rows":[{"topic":"weather","act":"a","cue":"b","weights":{}}]}`: "unknown topic",
		`{"version":1}`:              "no weights",
		`{"version":1,"studies":[]}`: "not a file of parameters",
		`{"version":3,"more":1}`:     "version 3",
		`[`:                          "not a file of parameters",
	} {
		must(0, os.WriteFile(path, []byte(text), 0o600))
		m, err := Read(path)
		if want == "" && (err != nil || m.Weights()[1] != Weight{"night", act, "always", "one of them is evil", 1}) ||
			want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryFitCanBeReadBack(t *testing.T) {
	training := smallTraining()
	training.Add(wolves(), simulated(datasets.Mafia, 4, 7)[3].RevealLynched())
	m := must(Fit(t.Context(), training))
	if again, err := parse(written(m), nil); err != nil || !bytes.Equal(written(again), written(m)) || len(m.TrainingSets()) != 5 {
		t.Errorf("got %v, of %v", err, m.TrainingSets())
	}
}

func constant(strength float64) func(Event) float64 { return func(Event) float64 { return strength } }

func TestACueIsFittedAndStoredByName(t *testing.T) {
	// The cue is given away for the test: nothing else here says who is evil.
	games := simulated(datasets.AvalonLogs, 60, 5)
	evil := map[string]solver.Seats{}
	for _, g := range games {
		evil[g.ID] = g.Evil()
	}
	cue := Cue{"vote", "blushes", func(e Event) float64 { return float64((evil[e.SoFar.ID] & features.Seat(e.Actor)).Len()) }}
	m := must(Fit(t.Context(), Training{Avalon: games, Options: Options{Name: "mine", Cues: []Cue{cue}}}))
	if i := slices.IndexFunc(m.Weights(), func(w Weight) bool { return w.Cue == cue.Name && w.Fact == "is evil" }); m.Weights()[i].Value < 0.05 {
		t.Errorf("got %v", m.Weights()[i])
	}
	if again := must(parse(written(m), []Cue{cue})); !bytes.Equal(written(again), written(m)) || again.Method().Variants()[0].Method != "mine" {
		t.Error("the model differs once read back")
	}
	if _, err := parse(written(m), nil); err == nil || !strings.Contains(err.Error(), "vote: blushes") {
		t.Errorf("read without its cue: %v", err)
	}
}

func TestAModelWithoutASourceIgnoresIt(t *testing.T) {
	games := simulated(datasets.AvalonLogs, 20, 5)
	for topic, change := range map[string]func(*datasets.Round){
		"vote":     func(r *datasets.Round) { p := &r.Proposals[0]; p.Approved, p.Rejected = p.Rejected, p.Approved },
		"proposal": func(r *datasets.Round) { r.Proposals[0].Leader = (r.Proposals[0].Leader + 1) % 5 },
		"quest": func(r *datasets.Round) {
			r.Quest = &datasets.Quest{Team: r.Quest.Team, Fails: r.Quest.Fails, Failed: !r.Quest.Failed}
		},
	} {
		changed := simulated(datasets.AvalonLogs, 1, 5)[0]
		change(&changed.Rounds[0])
		moves := func(m *Model) bool {
			return distance(must(infer(m, &games[0].Record, solver.View{}))[1].Marginals, must(infer(m, &changed.Record, solver.View{}))[1].Marginals) > 0
		}
		m := must(parse(written(must(Fit(t.Context(), Training{Avalon: games, Options: Options{Without: []string{topic}}}))), nil))
		if moves(m) || !moves(Default()) {
			t.Errorf("a change of the %s: the model without it moves (%v), and the whole one (%v)", topic, moves(m), moves(Default()))
		}
	}
}

func TestTellsFollowTheWeights(t *testing.T) {
	m := must(parse([]byte(`{"version":1,"rows":[
		{"topic":"vote","act":"rejects from outside","cue":"always","weights":{"is Merlin, sees evil aboard":1,"is good, evil aboard":5}},
		{"topic":"pick","act":"leaves out","cue":"always","weights":{"is Merlin, sees target":0.1}}]}`), nil))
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

func TestAStoredFileKeepsWeightsThatTheShippedOneLacks(t *testing.T) {
	m := must(parse([]byte(`{"version":2,"rows":[
		{"topic":"opinion","act":"accuses","cue":"always","weights":{"target is evil":1}},
		{"topic":"opinion","act":"accuses","cue":"said before","weights":{"target is evil":0.5}},
		{"topic":"quest","act":"no fail card","cue":"always","weights":{"evil aboard":-1}},
		{"topic":"quest","act":"any","cue":"talk is recorded","weights":{"loudness":0.25}},
		{"topic":"attack","act":"is killed","cue":"always","weights":{"one of them is the seer":2}}]}`), nil))
	players := strings.Split("ABCDE", "")
	for _, c := range []struct {
		play  *datasets.Builder
		holds func(solver.World) bool
		want  float64
	}{
		{datasets.Play("avalon", players...).Accuse("A", "B").Propose("A", "A", "B").Reject().Quest(0).Accuse("A", "B"),
			func(w solver.World) bool { return w.Evil().Has(1) }, 1 - math.Exp(0.25) + 1.5},
		{datasets.Play("werewolf", players...).Kill("A"), func(w solver.World) bool { return w.Holding("seer").Has(0) }, 2},
	} {
		game := must(c.play.Game())
		worlds := must(game.Board.Worlds(solver.View{}))
		got := must(m.Factor(&game.Record)).Log(len(game.Rounds)-1, worlds[slices.IndexFunc(worlds, c.holds)])
		if math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", game.Family(), got, c.want)
		}
	}
}
