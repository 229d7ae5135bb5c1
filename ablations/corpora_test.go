package ablations

import (
	"maps"
	"testing"

	"csp4sdg/datasets"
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
