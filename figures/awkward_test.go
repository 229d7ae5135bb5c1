package figures

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"csp4sdg/analysis/stats"
)

func TestAwkwardNumbersAndNamesStillDraw(t *testing.T) {
	numbers := []float64{0, 1, -1, 0.1 + 0.2, 0.3, 1e-300, 1e-12, 1e15, 1e15 + 1, -1e30, math.NaN(), math.Inf(1), math.Inf(-1)}
	names := []string{"", "strict", "李\n{b}", strings.Repeat("long ", 60)}
	random := rand.New(rand.NewPCG(1, 1))
	number := func() float64 { return numbers[random.IntN(len(numbers))] }
	name := func() string { return names[random.IntN(len(names))] }
	for trial := range 40 {
		y, references := Axis{Log: trial%2 == 0}, []Reference{{Value: number()}}
		lines, bars := &Lines{Title: name(), Y: y, References: references}, &Bars{Y: y, Horizontal: trial%3 == 0, References: references}
		boxes, heat := &Boxes{Y: y}, &HeatMap{Fit: trial%2 == 0}
		for x := range trial % 5 {
			e := stats.Estimate{Value: number(), Low: number(), High: number()}
			lines.Add(name(), float64(x/2), e)
			bars.Add(name(), name(), e)
			boxes.Add("", "", name(), e.Value)
			heat.Add(name(), name(), e.Value)
		}
		f := New("awkward", name(), lines, bars, boxes, heat)
		if svg := written(t, f, SVG); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
			t.Fatalf("trial %d draws something nowhere:\n%+v\n%+v\n%+v\n%+v", trial, lines, bars, boxes, heat)
		}
		if _, err := f.Fragment(); err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		if trial == 14 {
			written(t, f, PNG)
			written(t, f, PDF)
		}
	}
}
