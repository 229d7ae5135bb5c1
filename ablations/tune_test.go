package ablations

import (
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// oracle knows the roles in the games that knows is true of, and elsewhere believes the prior.
func oracle(t *testing.T, source string, knows func(*datasets.Game) bool) analysis.Method {
	games, err := Params{Library: firstGames(0).Library}.Games(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return analysis.MethodFunc("oracle", func(sofar *datasets.Record, view solver.View) (solver.Belief, error) {
		g := games[slices.IndexFunc(games, func(g *datasets.Game) bool { return g.ID == sofar.ID })]
		var facts []solver.Constraint
		for seat := 0; knows(g) && seat < len(g.Truth); seat++ {
			facts = append(facts, solver.RoleIs(seat, g.Truth[seat]))
		}
		posteriors, err := solver.Infer(g.Board, [][]solver.Constraint{facts}, view, solver.Paper(solver.Strict))
		return posteriors[0].Belief, err
	})
}

// Each value is perfect on one game, so a game that had a say in its own value would score above the prior.
func TestNoGameChoosesItsOwnValue(t *testing.T) {
	p := firstGames(4)
	p.Corpora, p.Settings = []string{datasets.AvalonNLU}, []string{"random"}
	tuning, err := Tune(t.Context(), "mine", p, []string{"game-000001", "game-000002"}, func(id string) analysis.Method {
		return oracle(t, datasets.AvalonNLU, func(g *datasets.Game) bool { return g.ID == id })
	})
	if err != nil {
		t.Fatal(err)
	}
	if change := studytest.LookUp(t, tuning.Table("mine"), "change", "mine"); math.Abs(change) > 1e-9 {
		t.Errorf("tuning gains %v:\n%v", change, tuning.Table("mine"))
	}
	if n := studytest.LookUp(t, tuning.Table("mine-values"), "chosen_for", "game-000002"); n != 1 {
		t.Errorf("the second value is chosen for %v games", n)
	}

	// Nor has it in a later study, even of copies of the games.
	games, err := p.Games(t.Context(), datasets.AvalonNLU)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range games {
		rows, err := analysis.Rows(t.Context(), []*datasets.Game{g.Anonymous()}, analysis.Options{Views: []string{analysis.Objective}}, analysis.Random(), tuning.Method)
		if err != nil || math.Abs(rows[1].Marginal-rows[0].Marginal) > 1e-9 {
			t.Errorf("got %+v, %v", rows, err)
		}
	}
	p.Part = tuning.Part
	report, err := Compare(t.Context(), "later", p, tuning.Method)
	if err != nil || !strings.Contains(strings.Join(report.Table("later").Notes, " "), "on the other 3") {
		t.Errorf("a later study does not say how the value was chosen: %v, %v", report, err)
	}
}

func TestOnlyTheValidationPartChooses(t *testing.T) {
	games, err := Params{Library: firstGames(0).Library}.Games(t.Context(), datasets.AvalonLogs)
	if err != nil {
		t.Fatal(err)
	}
	parts := datasets.Parts(games)
	tuning, err := Tune(t.Context(), "mine", firstGames(5), []datasets.Part{datasets.Train, datasets.Test, datasets.Validation}, func(part datasets.Part) analysis.Method {
		return oracle(t, datasets.AvalonLogs, func(g *datasets.Game) bool { return parts[g] == part })
	})
	if err != nil || tuning.Best != datasets.Validation {
		t.Fatalf("got %+v, %v", tuning, err)
	}
	for _, r := range tuning.Rows {
		if g := games[slices.IndexFunc(games, func(g *datasets.Game) bool { return g.ID == r.Game })]; parts[g] != datasets.Test || r.Marginal > 0.99 {
			t.Errorf("%+v is of the %s part", r, parts[g])
		}
	}
	if tuning.Part != datasets.Test {
		t.Errorf("the part that was scored is %q", tuning.Part)
	}
	for _, part := range []datasets.Part{datasets.Train, datasets.Validation, datasets.Test} {
		first := games[slices.IndexFunc(games, func(g *datasets.Game) bool { return parts[g] == part })]
		if _, err := tuning.Method.Open(&first.Record); analysis.IsNoAnswer(err) != (part == datasets.Validation) {
			t.Errorf("on a %s game the tuned method gives %v", part, err)
		}
	}
}

func TestTheGridIsACaseOfTune(t *testing.T) {
	for _, source := range []string{datasets.AvalonLogs, datasets.Mafia} {
		p := firstGames(8)
		p.Corpora, p.Views, p.Metric = []string{source}, []string{analysis.Objective}, analysis.LogLoss
		lows := []float64{0, 0.3, 3}
		tuning, err := Tune(t.Context(), "mine", p, lows, func(low float64) analysis.Method {
			m := analysis.Paper(solver.HypM)
			m.Configs[0].Weights.Low = low
			return m
		})
		if err != nil {
			t.Fatal(err)
		}
		p.Strong, p.Mid, p.Low = []float64{0.5}, []float64{0.2}, lows
		winners := runStudy(t, "grid", p).Table("grid-winner")
		if got, want := winners.Rows[1][7].Numbers()[0], tuning.Table("mine").Rows[1][7].Numbers()[0]; math.Abs(got-want) > 1e-9 {
			t.Errorf("the grid:\n%v\nTune:\n%v", winners, tuning.Table("mine"))
		}
	}
}

func TestEveryStudyUsesOrNamesAGivenMethod(t *testing.T) {
	for _, s := range studies {
		t.Run(s.Name, func(t *testing.T) {
			var log strings.Builder
			p := firstGames(4)
			p.Options = map[string]string{"games": "4"} // for win-rate, which deals its own
			p.Progress, p.Methods = &log, []analysis.Method{analysis.Rule{Name: "my-idea", Log: func(*analysis.SoFar, solver.World) float64 { return 0 }}}
			if s.reads&readsMethods == 0 {
				if unused := p.unused(s.reads); len(unused) != 1 || !strings.HasPrefix(unused[0], "Methods") {
					t.Errorf("the unused parameters are %q", unused)
				}
				return
			}
			if s.Name == "transfer" { // Its own corpora are never simulated.
				p.Corpora = []string{datasets.Mafia}
			}
			r, err := Run(t.Context(), s.Name, p)
			if s.Name == "audit" && err != nil { // It refuses.
				return
			} else if err != nil {
				t.Fatal(err)
			}
			for _, tab := range r.Tables {
				if tab.Notes = nil; strings.Contains(tab.String(), "my-idea") {
					return
				}
			}
			t.Error("no table has the method")
		})
	}
}

func TestUnusedParametersAreNamed(t *testing.T) {
	var log strings.Builder
	p := firstGames(2)
	p.Progress, p.Values, p.Seed, p.Options = &log, []float64{1}, 3, map[string]string{"colour": "red"}
	runStudy(t, "readings", p)
	for _, want := range []string{"readings does not use Values (--values)", "Seed", "the option colour"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("%q lacks %q", &log, want)
		}
	}
}
