package calibration_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/calibration"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// games returns four games of Mafia, with the mafia in another seat each time.
func games() (all []*datasets.Game) {
	for seat := range 4 {
		truth := []string{"bystander", "bystander", "bystander", "bystander"}
		truth[seat] = "mafia"
		g, _ := datasets.Play("mafia-4").Deal(truth...).Vote("P1", "P2").Game()
		g.ID = fmt.Sprint(seat)
		all = append(all, g)
	}
	return all
}

// sure always says that the first seat is the mafia.
var sure = analysis.MethodFunc("sure", func(*datasets.Record, solver.View) (solver.Belief, error) {
	return solver.Belief{Marginals: [][]float64{{0, 1}, {1, 0}, {1, 0}, {1, 0}}}, nil
})

var objective = analysis.Options{Views: []string{analysis.Objective}}

func Example() {
	results, _ := calibration.Measure(context.Background(), games(), objective, analysis.Random(), sure)
	for _, r := range results {
		fmt.Printf("%s: Brier %.3f, ECE %.3f\n", r.Method, r.Brier.Value, r.All.ECE.Value)
		for _, b := range r.All.Bins {
			fmt.Printf("  says %.3f, true %.3f\n", b.Forecast, b.Frequency.Value)
		}
	}
	// Output:
	// random: Brier 0.375, ECE 0.000
	//   says 0.250, true 0.250
	//   says 0.750, true 0.750
	// sure: Brier 0.750, ECE 0.375
	//   says 0.000, true 0.375
	//   says 1.000, true 0.625
}

func TestTiedRolesShareTheTop(t *testing.T) {
	even := analysis.MethodFunc("even", func(*datasets.Record, solver.View) (solver.Belief, error) {
		return solver.Belief{Marginals: [][]float64{{.5, .5}, {.5, .5}, {.9, .1}, {.9, .1}}}, nil
	})
	results, err := calibration.Measure(t.Context(), games(), objective, even)
	if err != nil {
		t.Fatal(err)
	}
	if top := results[0].Top; len(top.Bins) != 2 || top.Bins[0].Weight != 0.5 || top.Bins[0].Frequency.Value != 0.5 || math.Abs(top.ECE.Value-0.15/2) > 1e-12 {
		t.Errorf("got %+v", top)
	}
}

// picky declines the first two games.
type picky struct{ analysis.Method }

func (p picky) Open(g *datasets.Record) (analysis.Guesser, error) {
	if g.ID == "0" || g.ID == "1" {
		return nil, analysis.NoAnswer("it is picky")
	}
	return p.Method.Open(g)
}

func TestAllMethodsAreMeasuredOnTheSameGames(t *testing.T) {
	results, err := calibration.Measure(t.Context(), games(), objective, analysis.Random(), picky{sure})
	if err != nil || results[0].LogLoss.N != 2 || results[1].LogLoss.N != 2 || results[1].Brier.Value != 1 {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestAMalformedBeliefIsAnError(t *testing.T) {
	short := analysis.MethodFunc("short", func(*datasets.Record, solver.View) (solver.Belief, error) {
		return solver.Belief{Marginals: [][]float64{{1}}}, nil
	})
	if _, err := calibration.Measure(t.Context(), games(), objective, short); err == nil {
		t.Error("got no error")
	}
}

func TestOnlyViewsThatAllMethodsAnswerArePooled(t *testing.T) {
	outsider := analysis.MethodFunc("outsider", func(_ *datasets.Record, view solver.View) (solver.Belief, error) {
		if !view.Objective() {
			return solver.Belief{}, analysis.NoAnswer("it has no seat")
		}
		return solver.Belief{Marginals: [][]float64{{.75, .25}, {.75, .25}, {.75, .25}, {.75, .25}}}, nil
	})
	var omissions analysis.Omissions
	results, err := calibration.Measure(t.Context(), games(), analysis.Options{Omissions: &omissions}, analysis.Random(), outsider)
	if err != nil || math.Abs(results[0].Brier.Value-results[1].Brier.Value) > 1e-12 {
		t.Errorf("got %+v, %v", results, err)
	}
	if notes := strings.Join(omissions.Notes(), " "); !strings.Contains(notes, "from the pooled views") {
		t.Errorf("the notes are %q", notes)
	}
}
