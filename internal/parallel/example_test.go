package parallel_test

import (
	"context"
	"fmt"

	"csp4sdg/internal/parallel"
)

func ExampleInOrder() {
	square := func(_ context.Context, i int) (int, error) { return i * i, nil }
	err := parallel.InOrder(context.Background(), 5, 0, square, func(n int) error {
		fmt.Print(n, " ")
		return nil
	})
	fmt.Println(err)
	// Output: 0 1 4 9 16 <nil>
}
