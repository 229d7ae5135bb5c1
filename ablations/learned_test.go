package ablations

import (
	"strings"
	"testing"

	"csp4sdg/datasets"
)

func TestLearnedStudiesAreStampedAndRepeatable(t *testing.T) {
	for _, name := range []string{"learned", "learned-tables", "merlin", "learned-dialogue", "calibration"} {
		t.Run(name, func(t *testing.T) {
			one, many := firstGames(12), firstGames(12)
			one.Workers, many.Workers = 1, 5
			a, b := runStudy(t, name, one), runStudy(t, name, many)
			for i, tab := range a.Tables {
				if tab.String() != b.Tables[i].String() || !tab.Simulated || len(tab.Rows) == 0 {
					t.Errorf("%s is empty, unstamped or differs between runs:\n%v", tab.Name, tab)
				}
			}
			if len(a.Figures) == 0 || !strings.Contains(a.Tables[0].String(), "learned is a likelihood fitted to recorded games") {
				t.Errorf("%d figures, and no note says what learned is in\n%v", len(a.Figures), a.Tables[0])
			}
		})
	}
}

func TestValidationUsesNoTestGame(t *testing.T) {
	report, err := ValidateLearned(t.Context(), firstGames(50))
	if err != nil {
		t.Fatal(err)
	}
	games, err := Params{Library: firstGames(0).Library, Part: datasets.Validation}.Games(t.Context(), datasets.AvalonLogs)
	if err != nil {
		t.Fatal(err)
	}
	if first, last := report.Rows[0].Game, report.Rows[len(report.Rows)-1].Game; first != games[0].ID || last != games[49].ID {
		t.Errorf("it scored %s to %s", first, last)
	}
}
