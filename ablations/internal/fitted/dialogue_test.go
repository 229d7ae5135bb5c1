package fitted

import (
	"math"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func TestBeliefsAreAskedFromTheSameSeat(t *testing.T) {
	g := fivePlayers(t, func(b *datasets.Builder) { b.Propose("C", "C", "D").Reject().Quest(1) })
	g.Guesses = []datasets.Guess{
		{Player: 2, About: 3, Role: "evil", Round: 1}, // withdrawn by the next
		{Player: 2, About: 3, Role: "good", Round: 1},
		{Player: 0, About: 3, Role: "evil", Round: 1},   // Merlin has seen that
		{Player: 2, About: 2, Role: "good", Round: 1},   // of oneself
		{Player: 3, About: 0, Role: "merlin", Round: 1}, // the side is known, but not the role
	}
	r := study.New(study.Params{})
	err := againstPlayers(t.Context(), r, []*datasets.Game{g}, []analysis.Method{analysis.Paper(solver.Strict)})
	if err != nil {
		t.Fatal(err)
	}
	tab := r.Tables[0]
	for _, c := range []struct {
		words []string
		want  float64
	}{
		{[]string{whichSide, "the players"}, 0}, {[]string{whichSide, "before the round"}, 0.5}, {[]string{whichSide, "after the round"}, 1},
		{[]string{whichRole, "the players"}, 1}, {[]string{whichRole, "after the round"}, 1.0 / 3},
	} {
		if got := studytest.LookUp(t, tab, "right", c.words...); math.Abs(got-c.want) > 1e-9 || studytest.LookUp(t, tab, "questions", c.words...) != 1 {
			t.Errorf("%v: got %v, want %v, in\n%v", c.words, got, c.want, tab)
		}
	}
}

// The figures of docs/results.md.
func TestFullLearnedOnTheRealCorpora(t *testing.T) {
	p := study.Params{Library: realdata.Library(t)}
	dialogue := studytest.Run(t, Dialogue, p).Tables[0]
	for corpus, want := range map[string]float64{datasets.AvalonNLU: 1.170, datasets.Mafia: 0.449} {
		if got := studytest.LookUp(t, dialogue, "log_loss", corpus, "learned (ours)"); math.Abs(got-want) > 5e-4 {
			t.Errorf("%s: the log-loss is %v, want %v", corpus, got, want)
		}
	}
	p = study.Params{Library: p.Library, Settings: []string{"learned"}, Players: []int{5}, Part: datasets.Test}
	logs := studytest.Run(t, Learned, p).Tables[0]
	if got := studytest.LookUp(t, logs, "log_loss", "790"); math.Abs(got-1.170) > 5e-4 {
		t.Errorf("five players: the log-loss is %v, want 1.170", got)
	}
}
