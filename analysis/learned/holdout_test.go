package learned

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

var objectiveView = analysis.Options{Views: []string{analysis.Objective}}

func changed(games []*datasets.Game, change func(*datasets.Game) *datasets.Game) (all []*datasets.Game) {
	for _, g := range games {
		another := *g
		all = append(all, change(&another))
	}
	return all
}

func TestTrainingGamesAreNeverScored(t *testing.T) {
	games := slices.DeleteFunc(simulated(datasets.AvalonLogs, 14, 5), func(g *datasets.Game) bool { _, ok := movesOf(&g.Record); return !ok })
	training := slices.Concat(games[:1], games[2:len(games)-1]) // not a run of names
	m := must(parse(written(must(Fit(t.Context(), Training{Avalon: training}))), nil))
	rename := func(g *datasets.Game) *datasets.Game { g.Corpus, g.ID = "mine", "my "+g.ID; return g.Anonymous() }
	for name, games := range map[string][]*datasets.Game{
		"all":       games,
		"some":      slices.Concat(games[:3], games[len(games)-1:]),
		"renamed":   changed(games, rename),
		"exported":  changed(games, func(g *datasets.Game) *datasets.Game { return analysis.AsConstraints(rename(g)) }),
		"cut short": changed(games, func(g *datasets.Game) *datasets.Game { g.Rounds = g.Rounds[:1]; return g }),
	} {
		rule := analysis.Rule{Name: "mine", Base: m.Method(), Log: func(*analysis.SoFar, solver.World) float64 { return 0 }}
		for _, method := range []analysis.Method{m.Method(), struct{ analysis.Method }{m.Method()}, rule} {
			o := objectiveView
			o.Omissions = &analysis.Omissions{}
			if rows := must(analysis.Rows(t.Context(), games, o, method)); len(rows) != 2 {
				t.Errorf("%s, %T: %d games were scored, want 2", name, method, len(rows))
			}
			if notes := o.Omissions.Notes(); len(notes) != 1 || !strings.Contains(notes[0], "that it was fitted to") {
				t.Errorf("%s, %T: the notes are %q", name, method, notes)
			}
		}
	}

	if _, err := analysis.Rows(t.Context(), training, objectiveView, m.Method()); !errors.Is(err, analysis.ErrNothingScored) || !strings.Contains(err.Error(), "learned-in-sample") {
		t.Errorf("with nothing but training games: %v", err)
	}
	if rows := must(analysis.Rows(t.Context(), games, objectiveView, m.InSample())); len(rows) != len(games) || rows[0].Method != "learned-in-sample" {
		t.Errorf("in sample: got %v", rows)
	}
	if _, err := infer(m, &training[0].Record, solver.View{}); err != nil {
		t.Errorf("a training game is not inferred: %v", err)
	}
}

func TestAFileOfVersion1KeepsItsSpan(t *testing.T) {
	m := must(parse([]byte(`{"version":1,"simulated":true,"trained":{"corpus":"simulated-avalonlogs","games":2,"first":"game-000001","last":"game-000002"},
		"rows":[{"topic":"quest","act":"no fail card","cue":"always","weights":{"evil aboard":-1}}],"held_out":{}}`), nil))
	games := must(simulate.Games(simulate.Options{Like: datasets.AvalonLogs, Games: 3}))
	for _, m := range []*Model{m, must(parse(written(m), nil))} {
		if rows := must(analysis.Rows(t.Context(), games, objectiveView, m.Method())); len(rows) != 1 {
			t.Errorf("%d games were scored, want 1", len(rows))
		}
	}
}

func TestFullOnlyTheRealTestGamesAreScored(t *testing.T) {
	training, test := partAtTest(realdata.Corpus(t, datasets.AvalonLogs).Games)
	fitted := func(g *datasets.Game) bool { return Default().FittedTo(&g.Record) }
	if slices.ContainsFunc(test, fitted) || len(slices.DeleteFunc(training, fitted)) > 0 {
		t.Error("the embedded parameters do not record just the training games")
	}
}

func TestAModelWithNoWeightsForAGameSaysSo(t *testing.T) {
	m := must(Fit(t.Context(), Training{Avalon: simulated(datasets.AvalonLogs, 5, 5)}))
	mafia := simulated(datasets.Mafia, 1, 0)[0]
	if _, err := infer(m, &mafia.Record, solver.View{}); err == nil || !strings.Contains(err.Error(), "no weights for games of Mafia") {
		t.Errorf("got %v", err)
	}
	talk := must(datasets.Play("avalon", "A", "B", "C", "D", "E").Deal("merlin", "percival", "servant", "morgana", "assassin").Accuse("A", "D").Game())
	method := m.Method()
	must(analysis.Rows(t.Context(), append(simulated(datasets.AvalonLogs, 6, 6)[5:], talk), objectiveView, method))
	for _, want := range []string{"no weight for any event of 1 games", "1 games are of sizes"} {
		if !strings.Contains(method.NoteOn("")+method.NoteOn("simulated-avalonlogs"), want) {
			t.Errorf("the note %q lacks %q", method.NoteOn("")+method.NoteOn("simulated-avalonlogs"), want)
		}
	}
}
