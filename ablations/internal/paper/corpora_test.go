package paper

import (
	"context"
	"maps"
	"testing"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func TestCensusCountsEachKindOfClue(t *testing.T) {
	b := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed")
	b.Claim("Ann", "percival").Suspect("Bo", "Cy")
	b.Propose("Ann", "Ann", "Di").Reject("Bo").Quest(1)
	g, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	c := takeCensus([]*datasets.Game{g, g})
	// A vote speaks of each team member but the voter: Ann and Di of one each, the others of two.
	want := map[string]int{"fail cards": 2, "chat assertions": 2, "chat hypotheses": 2, "proposals": 2, "yes votes": 12, "no votes": 4}
	if !maps.Equal(c.clues, want) || c.rounds != 2 || c.bySize[5] != 2 || c.byLength[1] != 2 {
		t.Errorf("got %+v, want the clues %v", c, want)
	}
}

func TestEveryClueIsInTheTable(t *testing.T) {
	g, err := datasets.Play("werewolf", "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil").Game()
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []solver.Source{solver.FromReport, solver.FromRules} {
		c := solver.RoleIs(0, "seer")
		c.Source = source
		g.Rounds = append(g.Rounds, datasets.Round{Given: []solver.Constraint{c}})
	}
	edit := func(context.Context, []*datasets.Game) ([]*datasets.Game, error) { return []*datasets.Game{g}, nil }
	clues := studytest.Table(t, studytest.Run(t, Corpora, study.Params{Corpora: []string{"simulated-mafia"}, Edit: edit}), "corpora-constraints")
	for _, kind := range []string{"reports", "play going on"} {
		if n := studytest.LookUp(t, clues, "constraints", kind); n < 1 {
			t.Errorf("%s: %v", kind, n)
		}
	}
}
