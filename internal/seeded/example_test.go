package seeded_test

import (
	"fmt"

	"csp4sdg/internal/seeded"
)

// Every simulated game and sampled quest rests on these numbers.
func ExampleRand() {
	fmt.Println(seeded.Rand(0, "a").IntN(1000), seeded.Rand(0, "b").IntN(1000), seeded.Rand(1, "a").IntN(1000))
	// Output: 734 299 983
}
