package advice_test

import (
	"fmt"
	"regexp"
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

func TestChoices(t *testing.T) {
	servant := func() *datasets.Builder { return five().Me("Ann", "servant") }
	merlin := func() *datasets.Builder { return five().Me("Ann", "merlin", "Bo", "Cy") }
	evil := func() *datasets.Builder { return five().Me("Bo", "assassin", "Ann") }
	lose := func(play *datasets.Builder) *datasets.Builder { return play.Propose("Cy", "Bo", "Cy").Quest(1) }
	win := func(play *datasets.Builder) *datasets.Builder { return play.Propose("Cy", "Cy", "Di").Quest(0) }
	for name, c := range map[string]struct {
		play *datasets.Builder
		want string
	}{
		"good shuns a failed team":     {servant().Propose("Cy", "Bo", "Cy").Quest(2), "propose Ann, Di, Ed"},
		"good wants to be aboard":      {servant().Propose("Bo", "Bo", "Cy"), "vote reject Bo, Cy"},
		"good approves a fair team":    {servant().Propose("Bo", "Ann", "Bo"), "vote approve Ann, Bo"},
		"the fifth team is approved":   {refused(servant(), 4).Propose("Bo", "Bo", "Cy"), "vote approve Bo, Cy"},
		"Merlin picks no evil":         {merlin(), "propose Ann, Di"},
		"Merlin hides":                 {merlin().Propose("Bo", "Ann", "Bo"), "vote approve Ann, Bo"},
		"but not at the cost of all":   {lose(lose(merlin())).Propose("Bo", "Ann", "Bo"), "vote reject Ann, Bo"},
		"evil leaves its ally at home": {evil(), "propose Bo, Cy"},
		"evil fails alone":             {evil().Propose("Cy", "Bo", "Cy").Reject(), "quest fail"},
		"evil lets an ally fail":       {evil().Propose("Cy", "Ann", "Bo").Reject(), "quest pass"},
		"unless all hangs on it":       {lose(lose(evil())).Propose("Cy", "Ann", "Bo").Reject(), "quest fail"},
		"the assassin shoots":          {win(win(win(evil().Suspect("Ed", "Ann")))), "shoot Ed"},
		"a finished game has no teams": {lose(lose(lose(servant()))), "none "},
		"nor has one that was refused": {refused(servant(), 5), "none "},
	} {
		a := must(at(analysis.Paper(solver.Strict), c.play).Advice(ctx, 0))
		row := a.Tables(1)[0].Rows[0]
		if got := fmt.Sprint(row[0], " ", row[1]); got != c.want || (a.Teams == nil) != must(c.play.Game()).Standing().Over {
			t.Errorf("%s: got %q, as %v", name, got, row[2])
		}
	}
}

func TestAnUncheckedClaimIsNamed(t *testing.T) {
	quest := func() *datasets.Builder {
		return five().Me("Ann", "servant").Propose("Bo", "Bo", "Cy").Reject().Quest(1)
	}
	warnings := func(m analysis.Inferrer, play *datasets.Builder) string {
		return strings.Join(must(at(m, play).Advice(ctx, 0)).Warnings, "\n")
	}
	hypIG := analysis.Paper(solver.HypIG)
	if got := warnings(hypIG, quest().Claim("Bo", "percival").Vouch("Bo", "Di")); !strings.Contains(got, "Bo said that Di is good. With it, the team of Ann, Bo and Di is clean with 1.000") {
		t.Errorf("got %q", got)
	}
	if got := warnings(hypIG, quest().Claim("Ann", "servant")) + warnings(learned.Default().Method(), quest().Vouch("Bo", "Di")); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAClaimThatCarriesABeliefIsNamed(t *testing.T) {
	hypIG := analysis.Paper(solver.HypIG)
	for _, c := range []struct {
		adviser advice.Adviser
		play    *datasets.Builder
		want    string
	}{
		{advice.Adviser{Method: hypIG}, five().Say("Bo", "Ann", "evil"), "^one .*: Bo said that Ann is evil. With it, Ann is evil with 1.000; without it, with 0.400$"},
		{advice.Adviser{Method: hypIG, Engine: solver.Engine{Algorithm: solver.MCMC}}, five().Claim("Bo", "merlin"), `Bo is merlin with (1\.000|0\.99.); without it, with 0\.(19|20).$`},
		{advice.Adviser{Method: hypIG}, five().Claim("Ann", "merlin").Claim("Bo", "percival").Claim("Cy", "servant").Claim("Di", "assassin"),
			"^.*Di claimed.*\n.*Cy claimed.*\n.*Bo claimed.*\n1 earlier claim may carry a belief too$"},
		{advice.Adviser{Method: hypIG}, five().Reveal("Ann", "evil").Say("Bo", "Ann", "evil").Accuse("Cy", "Di"), "^$"},
		{advice.Adviser{Method: analysis.Paper(solver.Strict)}, five().Say("Bo", "Ann", "evil"), "^$"},
		{advice.Adviser{Method: learned.Default().Method()}, five().Report("Bo", "Ann", "evil"), "^$"},
	} {
		got := strings.Join(must(c.adviser.Warnings(ctx, &must(c.play.Game()).Record, analysis.Knowledge{})), "\n")
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
