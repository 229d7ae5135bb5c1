package figures

import (
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
)

// invented is three games by seat. The second is over after two quests, and the third ends in an assassination.
func invented() (rows []analysis.Row) {
	for _, method := range []string{"strict", "hyp-ig"} {
		for game, rounds := range []int{3, 2, 4} {
			for round := 1; round <= rounds; round++ {
				for seat, view := range []string{analysis.Objective, "merlin", "servant", "servant", "assassin"} {
					accuracy := float64(round)/10 + float64(seat)/100 + float64(game)/1000
					rows = append(rows, analysis.Row{
						Corpus: "simulated-avalon-nlu", Split: analysis.Truth, Game: string(rune('a' + game)), Round: round, Assassination: round == 4,
						Seat: seat, View: view, Evil: view == "assassin", Variant: analysis.Variant{Method: method},
						Scores: analysis.Scores{Marginal: accuracy, MAP: accuracy / 2},
					})
				}
			}
		}
	}
	return rows
}

func paperFigures(t *testing.T) (trend, spread *Figure) {
	t.Helper()
	trend, err := QuestTrend(invented())
	if err != nil {
		t.Fatal(err)
	}
	if spread, err = Perspectives(invented()); err != nil {
		t.Fatal(err)
	}
	return trend, spread
}

func TestQuestTrend(t *testing.T) {
	f, _ := paperFigures(t)
	if len(f.Panels) != 2 || !f.Simulated {
		t.Fatalf("%+v", f)
	}
	for i, first := range []float64{0.126, 0.063} {
		s := composed(t, f.Panels[i])
		if got, want := strings.Join(labels(s.x.ticks), " "), "1\nn=3 2\nn=3 3\nn=2 4\nn=0 5\nn=0 6\nn=1"; got != want {
			t.Errorf("ticks are %q, want %q", got, want)
		}
		curve := marksOf(s, line, "+HypIG")[0].points
		if math.Abs(curve[0].y-first) > 1e-12 || !math.IsNaN(curve[3].y) || math.Round(curve[5].x) != 6 || len(marksOf(s, band, "+HypIG")) != 1 {
			t.Errorf("the curve is %v", curve)
		}
		if want := "simulated Avalon-NLU (Truth), Servant view"; s.title != want {
			t.Errorf("the title is %q", s.title)
		}
	}
	if f, err := QuestTrend(invented(), "merlin", analysis.Objective); err != nil || len(f.Panels) != 4 {
		t.Errorf("two views: %v", err)
	}
}

func TestPerspectives(t *testing.T) {
	_, f := paperFigures(t)
	s := composed(t, f.Panels[0])
	// Game b's rounds average 0.15. Merlin's seat adds 0.01 and the servants' 0.025, and each view counts once.
	for side, want := range map[string]float64{"good": 0.1685, "evil": 0.191, "objective": 0.151} {
		clouds := marksOf(s, cloud, side)
		if len(clouds) != 2 || len(clouds[0].points) != 3 || math.Abs(clouds[0].points[0].y-want) > 1e-12 {
			t.Errorf("%s: %v, want the least at %v", side, clouds, want)
		}
	}
}

func TestRowsThatMakeNoFigure(t *testing.T) {
	_, byGame := QuestTrend([]analysis.Row{{}})
	_, view := QuestTrend(invented(), "oberon")
	_, none := Perspectives(nil)
	_, metric := Perspectives(invented(), "luck")
	if errs := []error{byGame, view, none, metric}; slices.Contains(errs, nil) {
		t.Errorf("errors are %v", errs)
	}
}

func TestOnlyTheComparedMethodsHaveBands(t *testing.T) {
	var rows []analysis.Row
	for _, r := range invented() {
		if rows = append(rows, r); r.Method == "strict" {
			for _, r.Variant = range []analysis.Variant{{Method: "assert"}, {Method: "llm-global", Params: "model=m"}, {Method: "llm+hyp-ig", Params: "model=m"}} {
				rows = append(rows, r)
			}
		}
	}
	f, err := QuestTrend(rows)
	if err != nil {
		t.Fatal(err)
	}
	s := composed(t, f.Panels[0])
	for name, bands := range map[string]int{"Strict": 1, "+HypIG": 1, "GChat (m)": 1, "+Assert": 0, "LLM+CSP+HypIG (m)": 0} {
		if len(marksOf(s, band, name)) != bands || len(marksOf(s, line, name)) != 1 {
			t.Errorf("%s should have a line and %d bands", name, bands)
		}
	}
}
