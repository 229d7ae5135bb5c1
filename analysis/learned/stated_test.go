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

const nine = "board: [werewolf, werewolf, possessed, seer, medium, bodyguard, villager, villager, villager]\nplayers: [Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ivy]\nevents:\n"

func TestAReportOfWhatAllKnowAddsNothing(t *testing.T) {
	const rivals = nine + "- lynched: Hal\n- Hal is: werewolf\n- killed: Ivy\n- Ann claims: seer\n- Bo claims: seer\n"
	want := lastPosterior(t, rivals).Of("Bo", "seer")
	for _, known := range []string{"Ivy: not werewolf", "Hal: werewolf", "Hal: evil", "Bo: not werewolf"} {
		if got := lastPosterior(t, rivals+"- Bo reports: {"+known+"}\n").Of("Bo", "seer"); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s takes Bo from %v to %v", known, want, got)
		}
	}
	if got := lastPosterior(t, rivals+"- Bo reports: {Ivy: werewolf}\n").Of("Bo", "seer"); got > want/5 {
		t.Errorf("a report that all know to be false leaves Bo at %v", got)
	}
	caught := lastPosterior(t, rivals+"- Bo reports: {Cy: werewolf}\n- lynched: Cy\n- Cy is: werewolf\n")
	if caught.Of("Bo", "seer") <= caught.Of("Ann", "seer") {
		t.Error("Bo gains nothing by a report that the lynching bears out")
	}
}

func TestAnyPowerGainsByHavingNoRival(t *testing.T) {
	for _, role := range []string{"seer", "medium", "bodyguard"} {
		claimed := nine + "- Ann claims: " + role + "\n"
		early := lastPosterior(t, claimed).Of("Ann", role)
		for _, end := range []string{"- lynched: nobody\n", "- Cy votes: nobody\n", "- Cy votes: Di\n", "- killed: Ivy\n", "- killed: nobody\n"} {
			if p := lastPosterior(t, claimed+end); p.Of("Ann", role) < early+0.2 || p.Of("Ann", solver.Evil) > 1.0/3 {
				t.Errorf("%s after %q: from %v to %v", role, end, early, p.Marginals[0])
			}
		}
	}
}

func TestAMediumIsNoRivalOfTheSeer(t *testing.T) {
	seer := func(medium string) float64 {
		return lastPosterior(t, nine+"- lynched: Ivy\n- killed: Hal\n"+medium+"- lynched: Gus\n- killed: Flo\n- Bo claims: seer\n- Di votes: Cy\n").Of("Bo", "seer")
	}
	if with, without := seer("- Ann claims: medium\n- Ann reports: {Ivy: not werewolf}\n"), seer(""); with < without-0.05 {
		t.Errorf("the medium takes Bo from %v to %v", without, with)
	}
	if p := lastPosterior(t, nine+"- Ann reports: {Bo: werewolf}\n"); p.Of("Ann", "medium") > p.Of("Ann", "seer")/5 {
		t.Errorf("a result on the living gives %v", p.Marginals[0])
	}
}

func TestWhomAWerewolfTriedToLynchIsCleared(t *testing.T) {
	text := nine
	for _, vote := range []string{"Ann votes: Ivy", "Bo votes: Ivy", "Cy votes: Ivy", "Di votes: Ivy", "Ed votes: Ivy", "Flo votes: Bo", "Gus votes: Bo", "Hal votes: Bo",
		"Ivy votes: Bo", "lynched: Ivy", "Ivy is: werewolf"} {
		text += "- " + vote + "\n"
	}
	if p := lastPosterior(t, text); p.Of("Bo", "werewolf") >= p.Of("Flo", "werewolf") {
		t.Errorf("Bo has %v, and Flo %v", p.Of("Bo", "werewolf"), p.Of("Flo", "werewolf"))
	}
}
