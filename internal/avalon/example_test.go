package avalon_test

import (
	"fmt"

	"csp4sdg/internal/avalon"
)

func Example() {
	for quest := 3; quest <= 6; quest++ {
		fmt.Println(quest, avalon.TeamSize(quest, 7), avalon.FailsRequired(quest, 7))
	}
	// Output:
	// 3 3 1
	// 4 4 2
	// 5 4 1
	// 6 0 1
}
