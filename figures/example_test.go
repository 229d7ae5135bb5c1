package figures_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"strings"

	"csp4sdg/analysis/stats"
	"csp4sdg/figures"
)

func ExampleLines() {
	panel := &figures.Lines{X: figures.Axis{Label: "λ", Log: true}, Y: figures.Axis{Label: "accuracy"}}
	panel.Add("hyp-ig", 0.5, stats.Mean([]float64{0.30, 0.34, 0.41}))
	panel.Add("hyp-ig", 2, stats.Mean([]float64{0.33, 0.35, 0.46}))

	var file bytes.Buffer
	if err := figures.New("lambda", "Invented accuracies", panel).Write(&file, figures.PNG); err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(&file)
	fmt.Println(picture.Width, "dots wide", err)
	// Output: 1000 dots wide <nil>
}

func ExampleHeatMap() {
	panel := &figures.HeatMap{X: "role", Y: "player", Label: "probability"}
	panel.Add("mafia", "Ann", 0.75)
	panel.Add("mafia", "Bo", 0.25)
	figure := figures.New("beliefs", "Who is mafia?", panel)
	figure.Simulated = true

	html, err := figure.Fragment()
	fmt.Println(strings.Contains(html, "simulated"), err)
	// Output: true <nil>
}
