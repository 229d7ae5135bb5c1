package llm_test

import (
	"context"
	"fmt"
	"log"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func ExampleRules() {
	board, err := datasets.StandardBoard("avalon", "Ann", "Bo", "Cy", "Di", "Ed")
	if err != nil {
		log.Fatal(err)
	}
	game := &datasets.Record{Board: board, Rounds: []datasets.Round{{Chat: []datasets.Message{
		{ID: 1, Speaker: 0, Text: "I'm Percival, and I don't trust Di."},
		{ID: 2, Speaker: 3, Text: "Is Ann evil?"},
	}}}}
	constraints, err := llm.Rules().Extract(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range constraints {
		fmt.Println("message", c.Ref, board.Describe(c))
	}
	// Output:
	// message 1 assert_role_is(Ann, percival)
	// message 1 hypo_role_in(Ann, Di, evil)
}

// A model's methods go wherever the solver's do, such as to analysis.Rows.
func ExampleOpen() {
	model, err := llm.Open("gpt-4o-mini", llm.Options{Cache: "cache", DryRun: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analysis.Variants(model.Alone(llm.TurnChat), model.WithCSP(analysis.Paper(solver.HypIG))))
	// Output: [llm-turn model=gpt-4o-mini llm+hyp-ig model=gpt-4o-mini]
}
