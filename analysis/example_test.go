package analysis_test

import (
	"context"
	"fmt"
	"log"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func oneQuest() *datasets.Game {
	b := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Deal("merlin", "morgana", "percival", "assassin", "servant")
	b.Suspect("Cy", "Bo").Suspect("Cy", "Bo")
	game, err := b.Propose("Ann", "Ann", "Bo").Reject("Cy").Quest(1).Game()
	if err != nil {
		log.Fatal(err)
	}
	return game
}

// Cy's suspicion counts once, though it was voiced twice.
func ExampleConstraints() {
	game := oneQuest()
	for _, c := range analysis.Constraints(&game.Record)[0] {
		if c.Kind().Hard() {
			fmt.Println(game.Board.Describe(c))
		} else {
			fmt.Println(game.Board.Describe(c), c.Tier)
		}
	}
	// Output:
	// evil_at_least([Ann, Bo], 1)
	// hypo_team_good(Ann, [Ann, Bo]) strong
	// hypo_role_in(Ann, Bo, good) low
	// hypo_role_in(Bo, Ann, good) low
	// hypo_role_in(Cy, Ann, evil) mid
	// hypo_role_in(Cy, Bo, evil) mid
	// hypo_role_in(Di, Ann, good) low
	// hypo_role_in(Di, Bo, good) low
	// hypo_role_in(Ed, Ann, good) low
	// hypo_role_in(Ed, Bo, good) low
	// hypo_role_in(Cy, Bo, evil) mid
}

func ExampleRows() {
	games, views := []*datasets.Game{oneQuest()}, []string{analysis.Objective}
	rows, err := analysis.Rows(context.Background(), games, analysis.Options{Views: views}, analysis.Random(), analysis.Paper(solver.Strict))
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range rows {
		fmt.Printf("%s %.3f\n", r.Method, r.Marginal)
	}
	// Output:
	// random 0.200
	// strict 0.210
}
