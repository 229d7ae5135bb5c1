package ablations

import (
	"context"
	"math"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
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

// only returns params under which every corpus is the given games.
func only(games ...*datasets.Game) Params {
	return Params{Corpora: []string{"simulated-mafia"}, Edit: func(context.Context, []*datasets.Game) ([]*datasets.Game, error) { return games, nil }}
}

func fivePlayers(t *testing.T, play func(*datasets.Builder)) *datasets.Game {
	t.Helper()
	b := datasets.Play("avalon", "A", "B", "C", "D", "E").Deal("merlin", "percival", "servant", "assassin", "morgana")
	play(b)
	g, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestShots(t *testing.T) {
	// Only Merlin turns down the teams with evil on them, and the assassin shoots Percival.
	plain := fivePlayers(t, func(b *datasets.Builder) {
		b.Propose("D", "D", "A").Reject("A").Quest(0).Propose("E", "E", "A", "D").Reject("A").Quest(0)
	})
	plain.Shot = &datasets.Shot{Target: 1}
	// Nothing tells the three good players apart, and the assassin is lucky.
	blank := fivePlayers(t, func(b *datasets.Builder) { b.Propose("D", "D", "E").Reject().Quest(1) })
	blank.Shot = &datasets.Shot{Target: 0}
	shots := runStudy(t, "merlin", only(plain, blank)).Table("merlin-shots")
	for column, want := range map[string]float64{"shots": 2, "chance": 1.0 / 3, "human": 0.5, "learned": (1 + 1.0/3) / 2} {
		if got := lookUp(t, shots, column, "all"); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", column, got, want)
		}
	}
	if _, err := Run(t.Context(), "merlin", only(fivePlayers(t, func(b *datasets.Builder) { b.Propose("A", "A", "B").Quest(0) }))); err == nil {
		t.Error("games with no shot gave no error")
	}
}

func TestBeliefsAreAskedFromTheSameSeat(t *testing.T) {
	g := fivePlayers(t, func(b *datasets.Builder) { b.Propose("C", "C", "D").Reject().Quest(1) })
	g.Guesses = []datasets.Guess{
		{Player: 2, About: 3, Role: "evil", Round: 1}, // withdrawn by the next
		{Player: 2, About: 3, Role: "good", Round: 1},
		{Player: 0, About: 3, Role: "evil", Round: 1},   // Merlin has seen that
		{Player: 2, About: 2, Role: "good", Round: 1},   // of oneself
		{Player: 3, About: 0, Role: "merlin", Round: 1}, // the side is known, but not the role
	}
	tab, _, err := againstPlayers(t.Context(), Params{}, []*datasets.Game{g}, []analysis.Method{analysis.Paper(solver.Strict)})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		words []string
		want  float64
	}{
		{[]string{whichSide, "the players"}, 0}, {[]string{whichSide, "before the round"}, 0.5}, {[]string{whichSide, "after the round"}, 1},
		{[]string{whichRole, "the players"}, 1}, {[]string{whichRole, "after the round"}, 1.0 / 3},
	} {
		if got := lookUp(t, tab, "right", c.words...); math.Abs(got-c.want) > 1e-9 || lookUp(t, tab, "questions", c.words...) != 1 {
			t.Errorf("%v: got %v, want %v, in\n%v", c.words, got, c.want, tab)
		}
	}
}

func TestValidationUsesNoTestGame(t *testing.T) {
	report, err := ValidateLearned(t.Context(), firstGames(50))
	if err != nil {
		t.Fatal(err)
	}
	games, err := Params{simulate: true, Part: datasets.Validation}.Games(t.Context(), datasets.AvalonLogs)
	if err != nil {
		t.Fatal(err)
	}
	if first, last := report.Rows[0].Game, report.Rows[len(report.Rows)-1].Game; first != games[0].ID || last != games[49].ID {
		t.Errorf("it scored %s to %s", first, last)
	}
}

// The figures of docs/learned.md.
func TestFullLearnedOnTheRealCorpora(t *testing.T) {
	p := Params{Library: realdata.Library(t)}
	dialogue := runStudy(t, "learned-dialogue", p).Tables[0]
	for corpus, want := range map[string]float64{datasets.AvalonNLU: 1.216, datasets.Mafia: 0.449} {
		if got := lookUp(t, dialogue, "log_loss", corpus, "learned (ours)"); math.Abs(got-want) > 5e-4 {
			t.Errorf("%s: the log-loss is %v, want %v", corpus, got, want)
		}
	}
	p = Params{Library: p.Library, Settings: []string{"learned"}, Players: []int{5}, Part: datasets.Test}
	logs := runStudy(t, "learned", p).Tables[0]
	if got := lookUp(t, logs, "log_loss", "790"); math.Abs(got-1.170) > 5e-4 {
		t.Errorf("five players: the log-loss is %v, want 1.170", got)
	}
}
