package advice_test

import (
	"context"
	"fmt"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// twoFailures is a game of five in which Bo was on both failed quests.
func twoFailures() *advice.Position {
	play := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed")
	play.Propose("Ann", "Ann", "Bo").Reject().Quest(1)
	play.Propose("Bo", "Bo", "Cy", "Di").Reject("Ed").Quest(1)
	game := must(play.Game())
	adviser := advice.Adviser{Method: analysis.Paper(solver.Strict)}
	return must(adviser.At(ctx, &game.Record, analysis.Knowledge{}))
}

func ExamplePosition_Explain() {
	why := must(twoFailures().Explain(ctx, "Bo", solver.Evil))
	fmt.Printf("%.3f\n", why.Probability)
	for _, reason := range why.Reasons {
		fmt.Printf("%+.3f %s\n", reason.Effect, reason.Clue)
	}
	// Output:
	// 0.667
	// +0.222 Ann and Bo played 1 fail card
	// +0.095 Bo, Cy and Di played 1 fail card
}

func ExamplePosition_Assume() {
	fmt.Print(must(twoFailures().Assume(ctx, "Bo", "merlin")).Worlds(5))
	// Output:
	// The likeliest worlds
	//
	// probability  evil     good
	// -----------  -------  -------------------
	//       0.500  Ann, Cy  Bo (merlin), Di, Ed
	//       0.500  Ann, Di  Bo (merlin), Cy, Ed
	//
	// The objective view, in round 2, under Strict, assuming Bo is merlin.
}

func ExamplePosition_Teams() {
	position := twoFailures()
	best := must(position.Teams(2)).Cleanest[0]
	fmt.Printf("%v: clean %.2f, reveals %.2f bits", position.Posterior().Board.Names(best.Seats), best.Clean, best.Reveals)
	// Output: [Cy Ed]: clean 0.50, reveals 1.00 bits
}
