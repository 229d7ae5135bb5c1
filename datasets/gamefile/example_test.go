package gamefile_test

import (
	"fmt"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
)

func ExampleParse() {
	game, err := gamefile.Parse("friday.yaml", []byte(`
board: avalon
players: [Ann, Bo, Cy, Di, Ed]
me: {name: Cy, role: percival, shown: [Ann, Bo]}
events:
  - Ann proposes: Ann, Di
  - reject: Bo
  - fails: 1
  - Bo accuses: Ann
`))
	if err != nil {
		panic(err)
	}
	fmt.Println(game.ID, "has", len(game.Rounds), "rounds")
	fmt.Println(game.Board.Describe(game.Rounds[1].Labels[0]))
	// Output:
	// friday has 2 rounds
	// hypo_role_in(Bo, Ann, evil)
}

func ExampleParse_misspelt() {
	_, err := gamefile.Parse("friday.yaml", []byte(`board: avalon
players: [Ann, Bo, Cy, Di, Ed]
events:
  - Bo accuses: Anne
`))
	fmt.Println(err)
	// Output: friday.yaml: line 4: unknown player "Anne": did you mean "Ann"?
}

func ExampleMarshal() {
	game, err := datasets.Play("mafia", "Ann", "Bo", "Cy", "Di").Kill("Ann").Suspect("Bo", "Cy").Game()
	if err != nil {
		panic(err)
	}
	data, err := gamefile.Marshal(game)
	if err != nil {
		panic(err)
	}
	fmt.Print(string(data))
	// Output:
	// {
	//  "version": 1,
	//  "ends": "parity",
	//  "players": [
	//   {"name": "Ann"},
	//   {"name": "Bo"},
	//   {"name": "Cy"},
	//   {"name": "Di"}
	//  ],
	//  "schema": {"role_counts": {"bystander": 3, "mafia": 1}, "good_roles": ["bystander"]},
	//  "days": [
	//   {
	//    "day": 1,
	//    "events": [
	//     {"killed": ["Ann"]}
	//    ],
	//    "labels": [
	//     {"type": "hypo_role_in", "args": {"speaker": "Bo", "target": "Cy", "set": "evil"}, "tier": "mid"}
	//    ]
	//   }
	//  ]
	// }
}
