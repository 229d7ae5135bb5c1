package learned

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"

	"csp4sdg/analysis"
)

func lastPosterior(t *testing.T, text string) *solver.Posterior {
	t.Helper()
	g := must(gamefile.Parse("game.yaml", []byte(text)))
	posteriors := must(analysis.Infer(t.Context(), Default().Method(), &g.Record, analysis.Knowledge{}))
	return posteriors[len(posteriors)-1]
}

func TestClaimsAndReportsCountByTheirStatedLikelihood(t *testing.T) {
	const (
		lady    = "board: avalon\nplayers: [Ann, Bo, Cy, Di, Ed, Flo, Gus]\nevents:\n- Ann examines: Bo\n- Ann reports: {Bo: good}\n"
		village = "board: [seer, villager, villager, possessed, werewolf]\nplayers: [Ann, Bo, Cy, Di, Ed]\nevents:\n"
		claims  = "- Ann claims: seer\n"
		reports = "- Ann reports: {Cy: werewolf}\n"
		// By Ann's role: seer, possessed, werewolf, or one of two villagers.
		claimed  = .8 + .4 + .15 + 2*.02
		reported = .8*(.98+3*.02)/4 + (.4+.15+2*.02)*.5
		// By the role of Bo, if Ann is the seer.
		rival = .4 + .15 + 2*.02
	)
	for _, c := range []struct {
		text, player, set string
		want              float64
	}{
		{lady, "Bo", solver.Evil, (.5 + 2*.02) / (.5 + 2*.02 + 2*.98 + 2*.5)},
		{village + claims, "Ann", "seer", .8 / claimed},
		{village + claims + claims, "Ann", "seer", .8 / claimed},
		{village + claims + "- Bo claims: seer\n", "Ann", "seer", .8 * rival / (claimed*claimed - .8*.8 - .4*.4 - .15*.15 - 2*.02*.02)},
		{village + claims + reports + reports, "Ann", "seer", .8 * (.98 + 3*.02) / 4 / reported},
		{village + reports, "Ann", "seer", .8 * (.98 + 3*.02) / 4 / reported},
	} {
		if got := lastPosterior(t, c.text).Of(c.player, c.set); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: %s is %s with %v, want %v", c.text, c.player, c.set, got, c.want)
		}
	}
}

func TestAReportCountsOnceInWhateverWords(t *testing.T) {
	const village = "board: [seer, villager, villager, traitor, werewolf]\nplayers: [Ann, Bo, Cy, Di, Ed]\nevents:\n"
	chance := func(sets ...string) float64 {
		text := village
		for _, set := range sets {
			text += "- Ann reports: {Bo: " + set + "}\n- lynched: nobody\n"
		}
		return lastPosterior(t, text).Of("Bo", "werewolf")
	}
	for _, c := range [][]string{{"werewolf", "evil"}, {"evil", "werewolf"}, {"not good", "evil", "werewolf", "not villager"}} {
		if got, want := chance(c...), chance("werewolf"); math.Abs(got-want) > 1e-9 {
			t.Errorf("%q gives %v, want %v", c, got, want)
		}
	}
	if both := chance("werewolf", "good"); both == chance("werewolf") || both == chance("good") {
		t.Error("of two reports that clash, only one counts")
	}
}

func TestASeerWithNoRivalAtTheVoteIsMostlyBelieved(t *testing.T) {
	const day = "board: werewolf\nplayers: [Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal]\nevents:\n- killed: Hal\n- Ann claims: seer\n- Ann reports: {Bo: werewolf}\n"
	lone, rivalled := lastPosterior(t, day+"- Ann votes: Bo\n"), lastPosterior(t, day+"- Cy claims: seer\n- Ann votes: Bo\n")
	if seer := lone.Of("Ann", "seer"); seer < 0.5 || rivalled.Of("Ann", "seer") > 0.4 || lone.Of("Ann", solver.Evil) > lone.Of("Bo", solver.Evil) {
		t.Errorf("alone %v; with a rival %v", lone.Marginals[:2], rivalled.Marginals[:2])
	}
}

func TestALoneCopIsBelievedAtALargeTableThoughAllFollowHer(t *testing.T) {
	var players, votes []string
	for seat := range 20 {
		players = append(players, fmt.Sprint("P", seat))
		if seat != 1 {
			votes = append(votes, fmt.Sprintf("- P%d votes: P1\n", seat))
		}
	}
	day := "board: [cop" + strings.Repeat(", town", 15) + strings.Repeat(", mafia", 4) + "]\nplayers: [" + strings.Join(players, ", ") + "]\nevents:\n- P0 reports: {P1: mafia}\n"
	for _, end := range []string{strings.Join(votes, ""), "- lynched: nobody\n- killed: P2\n"} {
		if p := lastPosterior(t, day+end); p.Of("P0", "cop") < 0.5 || p.Of("P1", "mafia") < 0.5 {
			t.Errorf("after %.20q: %v", end, p.Marginals[:2])
		}
	}
}
