package learned_test

import (
	"context"
	"fmt"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
)

// A quest by Ann and Bo fails. The hard constraints say nothing more, but Cy alone voted against it.
func ExampleModel_Method() {
	game, _ := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Propose("Ann", "Ann", "Bo").Reject("Cy").Quest(1).Game()
	rounds, _ := analysis.Infer(context.Background(), learned.Default().Method(), &game.Record, analysis.Knowledge{})
	merlin := game.Board.Role("merlin")
	for seat, player := range game.Board.Players {
		fmt.Printf("%-3s is Merlin: %.2f\n", player, rounds[0].Marginals[seat][merlin])
	}
	// Output:
	// Ann is Merlin: 0.10
	// Bo  is Merlin: 0.11
	// Cy  is Merlin: 0.35
	// Di  is Merlin: 0.22
	// Ed  is Merlin: 0.22
}

func ExampleModel_Weights() {
	for _, w := range learned.Default().Weights() {
		if w.Cue == "always" && w.Fact == "is Merlin, sees evil aboard" {
			fmt.Printf("%-21s %+.2f\n", w.Act, w.Value)
		}
	}
	// Output:
	// proposes              -0.33
	// rejects from aboard   +0.39
	// approves from aboard  -0.19
	// rejects from outside  +0.25
	// approves from outside -0.22
}
