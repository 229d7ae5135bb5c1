package advice_test

import (
	"regexp"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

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
