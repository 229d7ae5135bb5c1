package ablations

import (
	"math"
	"testing"

	"csp4sdg/internal/realdata"
)

func TestFullTaggerIsScoredOnBothHalves(t *testing.T) {
	report, err := Run(t.Context(), "extractors", Params{Library: realdata.Library(t), Corpora: []string{"avalon-nlu"}, Settings: []string{"strict"}})
	if err != nil {
		t.Fatal(err)
	}
	halves := report.Table("extractors-tagger")
	if games, f1 := lookUp(t, halves, "games", "held back"), lookUp(t, halves, "f1", "held back"); games != 10 || f1 < 0.62 {
		t.Errorf("F1 is %v on %v games that were held back", f1, games)
	}
	losses := report.Table("extractors-learned")
	none, shipped := lookUp(t, losses, "log_loss", noChat), lookUp(t, losses, "log_loss", "shipped")
	if gain := lookUp(t, losses, "gain", "shipped"); none == shipped || math.Abs(gain-(none-shipped)) > 1e-9 {
		t.Errorf("log-loss goes from %v to %v, but the gain is %v", none, shipped, gain)
	}
}
