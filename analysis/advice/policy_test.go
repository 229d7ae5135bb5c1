package advice_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// refused has the table vote down so many teams.
func refused(play *datasets.Builder, teams int) *datasets.Builder {
	for range teams {
		play.Propose("Ed", "Di", "Ed").Reject("Ann", "Bo", "Cy")
	}
	return play
}

func servant() *datasets.Builder { return five().Me("Ann", "servant") }
func merlin() *datasets.Builder  { return five().Me("Ann", "merlin", "Bo", "Cy") }
func evil() *datasets.Builder    { return five().Me("Bo", "assassin", "Ann") }

func lose(play *datasets.Builder) *datasets.Builder { return play.Propose("Cy", "Bo", "Cy").Quest(1) }
func win(play *datasets.Builder) *datasets.Builder  { return play.Propose("Cy", "Cy", "Di").Quest(0) }

// lost fails two quests and leaves a servant in Ann's seat in doubt about everyone.
func lost(play *datasets.Builder) *datasets.Builder {
	return play.Propose("Cy", "Cy", "Di", "Ed").Quest(1).Propose("Cy", "Bo", "Di", "Ed").Quest(1)
}

func strictly(play *datasets.Builder) *advice.Advice {
	return must(at(analysis.Paper(solver.Strict), play).Advice(ctx, 0))
}

func TestChoices(t *testing.T) {
	for name, c := range map[string]struct {
		play *datasets.Builder
		want string
	}{
		"good shuns a failed team":                    {servant().Propose("Cy", "Bo", "Cy").Quest(2), "propose Ann, Di, Ed"},
		"good wants to be aboard":                     {servant().Propose("Bo", "Bo", "Cy"), "vote reject Bo, Cy"},
		"good approves a fair team":                   {servant().Propose("Bo", "Ann", "Bo"), "vote approve Ann, Bo"},
		"the fifth team is approved":                  {refused(servant(), 4).Propose("Bo", "Bo", "Cy"), "vote approve Bo, Cy"},
		"Merlin hides":                                {merlin().Propose("Bo", "Ann", "Bo"), "vote approve Ann, Bo"},
		"but not at the cost of all":                  {lost(merlin()).Propose("Bo", "Ann", "Bo"), "vote reject Ann, Bo"},
		"and then picks no evil":                      {lost(merlin()), "propose Ann, Di"},
		"evil fails alone":                            {evil().Propose("Cy", "Bo", "Cy").Reject(), "quest fail"},
		"evil lets an ally fail":                      {evil().Propose("Cy", "Ann", "Bo").Reject(), "quest pass"},
		"unless all hangs on it":                      {lose(lose(evil())).Propose("Cy", "Ann", "Bo").Reject(), "quest fail"},
		"evil carries the last team":                  {lose(lose(evil())).Propose("Cy", "Ann", "Cy"), "vote approve Ann, Cy"},
		"but poses if it is outvoted":                 {lose(lose(evil())).Propose("Ann", "Bo", "Cy"), "vote reject Bo, Cy"},
		"evil that is known needs no pose":            {evil().Propose("Cy", "Ann", "Bo").Quest(2).Propose("Cy", "Cy", "Di", "Ed"), "vote reject Cy, Di, Ed"},
		"nor does it pass":                            {evil().Propose("Cy", "Ann", "Bo").Quest(2).Propose("Cy", "Ann", "Bo", "Cy").Reject(), "quest fail"},
		"evil refuses a fifth team that would end it": {refused(win(win(evil())), 4).Propose("Cy", "Cy", "Di"), "vote reject Cy, Di"},
		"a servant would have the Lady's result":      {merlin().Learn("Ann", "Bo", "evil").Propose("Bo", "Ann", "Bo"), "vote reject Ann, Bo"},
		"a Merlin who is known has nothing to hide":   {merlin().Reveal("Ann", "merlin").Propose("Bo", "Ann", "Bo"), "vote reject Ann, Bo"},
		"one card is enough at two successes":         {win(win(evil())).Propose("Cy", "Ann", "Bo").Reject(), "quest pass"},
		"an ally who is known fails first":            {five().Me("Ann", "assassin", "Bo").Reveal("Bo", "evil").Propose("Cy", "Ann", "Bo").Reject(), "quest pass"},
		"nobody backs a team that is surely unsafe":   {servant().Propose("Ann", "Ann", "Bo").Reveal("Bo", "evil"), "vote reject Ann, Bo"},
		"good has no card to choose":                  {servant().Propose("Ann", "Ann", "Bo").Reject(), "none "},
		"the assassin shoots":                         {win(win(win(evil().Suspect("Ed", "Ann")))), "shoot Ed"},
		"a finished game has no teams":                {lose(lose(lose(servant()))), "none "},
		"nor has one that was refused":                {refused(servant(), 5), "none "},
	} {
		a := strictly(c.play)
		row := a.Tables(1)[0].Rows[0]
		if got := fmt.Sprint(row[0], " ", row[1]); got != c.want || (a.Teams == nil) != must(c.play.Game()).Standing().Over {
			t.Errorf("%s: got %q, as %v", name, got, row[2])
		}
	}
}

func TestWhoeverHidesMixesAsAServantUntilTheStakesAreHigh(t *testing.T) {
	m := learned.Default().Method()
	for _, pending := range [][]string{nil, {"Ann", "Bo", "Di"}, {"Bo", "Di", "Ed"}} {
		mix := func(role string, shown ...string) advice.Mix {
			play := five().Me("Ann", role, shown...).Propose("Cy", "Cy", "Di").Reject("Ed").Quest(1)
			if pending != nil {
				play.Propose("Di", pending...)
			}
			return must(at(m, play).Advice(ctx, 0)).Mixes[0]
		}
		servants := mix("servant")
		for _, hider := range []advice.Mix{mix("merlin", "Bo", "Cy"), mix("percival", "Bo", "Cy"), mix("morgana", "Cy")} {
			for _, c := range hider {
				near(t, fmt.Sprintf("%+v", c), c.Chance, servants.Chance(c.Seats, c.Yes))
				if c.Chance > 0.001 && c.GivesAway != "nothing: a servant does so as often" {
					t.Errorf("got %+v", c)
				}
			}
		}
	}
}

func TestEvilSometimesPassesOrProposesACleanTeam(t *testing.T) {
	clean := 0.0
	for _, c := range strictly(evil()).Mixes[0] {
		if c.Seats&solver.SeatsOf(0, 1) == 0 {
			clean += c.Chance
		}
	}
	card := strictly(evil().Propose("Cy", "Bo", "Cy").Reject()).Mixes[0]
	if clean < 0.05 || clean > 0.1 || len(card) != 2 || card[1].Yes || card[1].Chance < 0.1 {
		t.Errorf("it proposes a clean team with %v, and its cards are %+v", clean, card)
	}
	// Bo is evil in 4 of the 10 splits, and one of Bo and Cy in 7.
	if want := "that someone on the team is evil: to the table, you would be evil with about 0.57, from 0.40"; card[0].GivesAway != want {
		t.Errorf("got %q", card[0].GivesAway)
	}
	for _, c := range strictly(lose(lose(evil()))).Mixes[0] {
		if c.Seats&solver.SeatsOf(0, 1) == 0 {
			t.Errorf("with the game at stake it may make %+v", c)
		}
	}
}

func TestOneCardIsNotPlayedWhereTwoAreNeeded(t *testing.T) {
	play := datasets.Play("resistance-7").Me("P1", "spy", "P2", "P3")
	for _, fails := range []int{1, 1, 0} {
		play.Propose("P4", "P2", "P4").Quest(fails)
	}
	if card := strictly(play.Propose("P4", "P1", "P5", "P6", "P7").Reject()).Mixes[0]; len(card) != 1 || card[0].Yes {
		t.Errorf("got %+v", card)
	}
}

func TestAdviceSaysWhatEachChoiceGivesAway(t *testing.T) {
	servants := strictly(lost(servant()).Propose("Bo", "Ann", "Bo")).Mixes[0]
	a := strictly(lost(merlin()).Propose("Bo", "Ann", "Bo"))
	reject, team := a.Mixes[0][0], solver.SeatsOf(0, 1)
	if want := fmt.Sprintf("the odds that you are merlin × %.2f", reject.Chance/servants.Chance(team, false)); !strings.HasPrefix(reject.GivesAway, want) {
		t.Errorf("got %q, want %q", reject.GivesAway, want)
	}
	tables := a.Tables(1)
	if rows := tables[1].Rows; len(rows) != 2 || rows[1][1].String() != "approve Ann, Bo" || !strings.HasPrefix(rows[1][4].String(), "nothing") {
		t.Errorf("got\n%v", tables[1])
	}
	if n := strings.Count(fmt.Sprint(tables), "Ann's view"); n != 1 {
		t.Errorf("whose view it is stands %d times", n)
	}
}

func TestAnAssumptionIsShownToTheServantToo(t *testing.T) {
	assumed := must(at(learned.Default().Method(), merlin().Propose("Bo", "Ann", "Bo")).Assume(ctx, "Bo", solver.Evil))
	if vote := must(assumed.Advice(ctx, 0)).Mixes[0]; len(vote) != 1 || vote[0].Yes {
		t.Errorf("got %+v", vote)
	}
}

func TestTwoFailCardsGiveTwoAway(t *testing.T) {
	play := datasets.Play("resistance-7").Me("P1", "spy", "P2", "P3")
	for _, fails := range []int{1, 0, 0} {
		play.Propose("P4", "P3", "P4").Quest(fails)
	}
	card := strictly(play.Propose("P4", "P1", "P2", "P6", "P7").Reject()).Mixes[0][0]
	// Of the 25 splits with P3 or P4, 9 have P1. Of the 12 that also have two on the team, 6 do.
	if want := "that 2 on the team are evil: to the table, you would be evil with about 0.50, from 0.36"; !strings.HasSuffix(card.GivesAway, want) {
		t.Errorf("got %q", card.GivesAway)
	}
}

func TestARuleThatLeavesNoServantStillAdvises(t *testing.T) {
	annIsEvil := analysis.Rule{Name: "mine", Log: func(_ *analysis.SoFar, w solver.World) float64 { return math.Log(float64(w.Evil() & 1)) }}
	if c := must(at(annIsEvil, five().Me("Ann", "assassin", "Bo")).Advice(ctx, 0)).Mixes[0][0]; c.Safe != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestAMixIsDrawnByItsChances(t *testing.T) {
	mix, random := advice.Mix{{Yes: true, Chance: 0.3}, {Chance: 0.7}}, rand.New(rand.NewPCG(1, 1))
	yes := 0
	for range 2000 {
		if mix.Draw(random).Yes {
			yes++
		}
	}
	if yes < 540 || yes > 660 {
		t.Errorf("%d of 2000 draws are yes", yes)
	}
}
