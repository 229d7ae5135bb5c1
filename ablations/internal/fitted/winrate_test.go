package fitted

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/solver"
)

// A rule that scores every world alike is strict, so on the same deals it must play the same games.
func TestWinRatesArePairedByDeal(t *testing.T) {
	flat := analysis.Rule{Name: "flat", Log: func(*analysis.SoFar, solver.World) float64 { return 0 }}
	r := studytest.Run(t, WinRate, study.Params{Settings: []string{"strict"}, Methods: []analysis.Method{flat}, Options: map[string]string{"games": "8"}})
	rows := studytest.Table(t, r, "win-rate").Rows
	if len(rows) != 18 || !r.Tables[0].Simulated {
		t.Fatalf("got\n%v", studytest.Table(t, r, "win-rate"))
	}
	const wins, change, quests = 5, 6, 7
	for i := 0; i < len(rows); i += 3 {
		value := func(row, column int) float64 { return rows[i+row][column].Numbers()[0] }
		if good := rows[i][1].String() == solver.Good; value(1, wins) != value(2, wins) || value(1, quests) != value(2, quests) ||
			math.Abs(value(1, change)-value(1, wins)+value(0, wins)) > 1e-9 || good && value(1, wins) > value(1, quests) || !good && value(1, wins) < value(1, quests) {
			t.Errorf("rows %d to %d of\n%v", i+1, i+3, studytest.Table(t, r, "win-rate"))
		}
	}
}

func TestABlindMerlinMeetsEachOpponentThatPlays(t *testing.T) {
	r := studytest.Run(t, WinRate, study.Params{Settings: []string{"learned"}, Players: []int{5, 7}, Options: map[string]string{"games": "3"}})
	var got []string
	for _, row := range studytest.Table(t, r, "win-rate-blind").Rows {
		got = append(got, fmt.Sprint(row[0], " ", row[1]))
	}
	if want := []string{"5 guesser", "5 learned", "5 informed", "7 guesser", "7 learned"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
