package solver_test

import (
	"fmt"
	"log"

	"csp4sdg/solver"
)

const ann, bo, cy, di, ed = 0, 1, 2, 3, 4

func Example() {
	board, err := solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Ed"},
		"merlin", "servant", "servant", "assassin", "minion")
	if err != nil {
		log.Fatal(err)
	}
	quest := []solver.Constraint{solver.EvilAtLeast(solver.SeatsOf(bo, cy), 1)}
	after, err := solver.Infer(board, [][]solver.Constraint{nil, quest}, solver.View{}, solver.Paper(solver.Strict))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range after {
		fmt.Printf("%v worlds, Bo is evil with %.4f\n", p.Feasible(), p.Of("Bo", "evil"))
	}
	// Output:
	// 60 worlds, Bo is evil with 0.4000
	// 42 worlds, Bo is evil with 0.5714
}

// Ann and Bo both claim Merlin. Cy, a servant, knows only her own card.
func ExampleInfer() {
	claims := []solver.Constraint{solver.AssertRoleIs(ann, "merlin"), solver.AssertRoleIs(bo, "merlin"),
		solver.HypoRoleIn(di, bo, solver.Evil, solver.Strong)}
	view := solver.View{Seat: cy, Role: "servant"}
	p := must(solver.Infer(five(), [][]solver.Constraint{claims}, view, solver.Paper(solver.HypM)))[0]
	fmt.Printf("Merlin is Ann with %.2f, Bo with %.2f\n", p.Of("Ann", "merlin"), p.Of("Bo", "merlin"))
	fmt.Println(p.MAP(), "is the first of", p.Ties(), "best worlds")
	// Output:
	// Merlin is Ann with 0.57, Bo with 0.43
	// [merlin assassin servant servant minion] is the first of 4 best worlds
}

func ExampleModel_Solve() {
	rounds := [][]solver.Constraint{{solver.HypoTeamGood(ann, solver.SeatsOf(ann, ed), solver.Strong)}}
	configs := []solver.Config{solver.Paper(solver.Strict), solver.Paper(solver.HypM), solver.Paper(solver.HypIG)}
	err := must(solver.NewModel(five(), rounds, configs...)).Solve(solver.View{}, func(_, c int, p *solver.Posterior) {
		fmt.Printf("%-6s %.3f\n", configs[c].Setting, p.Of("Ed", "good"))
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// strict 0.600
	// hyp-m  0.652
	// hyp-ig 0.737
}

func ExampleCustom() {
	one := solver.Custom(solver.Evidence, "exactly one of Ann and Bo is evil", func(w solver.World) bool {
		return (w.Evil() & solver.SeatsOf(ann, bo)).Len() == 1
	})
	p := must(solver.Infer(five(), [][]solver.Constraint{{one}}, solver.View{}, solver.Paper(solver.Strict)))[0]
	fmt.Printf("%v worlds, Ann %.2f, Cy %.2f\n", p.Feasible(), p.Of("Ann", "evil"), p.Of("Cy", "evil"))
	// Output: 36 worlds, Ann 0.50, Cy 0.33
}

func ExampleConflictError() {
	rounds := [][]solver.Constraint{
		{solver.EvilAtLeast(solver.SeatsOf(ann, bo), 2), solver.RoleNot(cy, "merlin")},
		{solver.RoleIs(ed, "assassin")},
	}
	_, err := solver.Infer(five(), rounds, solver.View{}, solver.Paper(solver.Strict))
	fmt.Println(err)
	// Output: no world is feasible: on this board it cannot be that evil_at_least([Ann, Bo], 2) in round 1, and role_is(Ed, assassin) in round 2
}
