package notebooks

import (
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/notebooks/internal/explorer"
)

func TestPicturesMarkTheDead(t *testing.T) {
	game := Must(datasets.Play("mafia-5").Deal("mafia", "bystander", "bystander", "bystander", "bystander").Lynch("P2").Kill("P3").Game())
	var svg strings.Builder
	Check(Beliefs(game, "objective", Method("strict")).Write(&svg, figures.SVG))
	// Once on the heat map, and once in the legend.
	if strings.Count(svg.String(), "P3 (dead)") < 2 || strings.Contains(svg.String(), "P1 (dead)") {
		t.Errorf("got %s", &svg)
	}
	rounds := Must(explorer.New(t.Context(), []*datasets.Game{game}, nil)).Games[0].Rounds
	if got := strings.Join(rounds[0].Players, ", "); got != "P1, P2 (dead), P3, P4, P5" || rounds[1].Players[2] != "P3 (dead)" {
		t.Errorf("the explorer has %+v", rounds)
	}
}
