package notebooks

import (
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func TestEveryStopOfEveryControlDraws(t *testing.T) {
	players := []string{"</script><b>x", "Bo", "Cy", "Di", "Ed"}
	games := []*datasets.Game{
		Must(datasets.Play("avalon", players...).Deal("percival", "assassin", "servant", "merlin", "morgana").
			Claim("Cy", "merlin").Propose("Bo", "Bo", "Cy").Reject("Di").Quest(1).Game()),
		Must(datasets.Play("avalon", players...).Me("Bo", "servant").Game()), // no rounds, and one known role
	}
	for game := range games {
		for stop := range lambdas {
			c := choice{game: game, round: stop, view: stop, setting: stop % len(solver.Settings()), lambda: stop, wA: stop}
			if got := frame(games, c); !strings.HasPrefix(got, "<img") || strings.Contains(got, "<b>") {
				t.Errorf("%+v: %.200s", c, got)
			}
		}
	}
	if _, names := views(games[1]); strings.Join(names, ", ") != "objective, Bo (servant)" {
		t.Errorf("a game with one known role has the views %q", names)
	}
}

func TestAContradictionIsShownInPlaceOfTheFigure(t *testing.T) {
	g := Must(datasets.Play("avalon").Give(solver.RoleIs(0, "merlin"), solver.RoleIs(1, "merlin")).Game())
	if got := frame([]*datasets.Game{g}, choice{}); !strings.HasPrefix(got, "<pre>") || !strings.Contains(got, "merlin") {
		t.Errorf("got %.200s", got)
	}
}
