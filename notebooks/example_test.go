package notebooks_test

import (
	"csp4sdg/datasets"
	nb "csp4sdg/notebooks"
	"csp4sdg/solver"
)

func failedQuest() *datasets.Builder {
	game := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Deal("percival", "assassin", "servant", "merlin", "morgana")
	return game.Propose("Ann", "Ann", "Bo").Quest(1)
}

func ExampleBelieve() {
	for _, view := range []string{"objective", "Cy", "Ann"} {
		nb.Say("%s: %.2f", view, nb.Believe(failedQuest(), view, solver.Paper(solver.Strict)).Of("Bo", "evil"))
	}
	// Output:
	// objective: 0.57
	// Cy: 0.60
	// Ann: 1.00
}

func ExampleExercise() {
	for _, answer := range []float64{nb.Blank, 0.5, 0.58, 0.57} {
		nb.Exercise(answer, 4.0/7)
	}
	whole, parts := 4, 7
	nb.Exercise(whole/parts, 4.0/7)
	// Output:
	// Put your answer in place of nb.Blank, and run the cell again.
	// ✘ Not yet: 0.5 is too low.
	// ✘ Not yet: 0.58 is too high.
	// ✔ Right: 0.57.
	// ✘ Not yet: that is 0. In Go 1/3 is 0, so write a fraction as 1.0/3.
}

// Outside JupyterLab the explorer shows its default state, and returns.
func ExampleExplore() {
	nb.Explore(nb.Must(failedQuest().Game()))
	// Output:
	// [figure explorer] Game 1: view objective, learned
	// This is the explorer's default state. For its controls, run the cell in JupyterLab (`make lab`).
}
