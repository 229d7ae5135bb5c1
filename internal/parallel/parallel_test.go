package parallel

import (
	"context"
	"fmt"
	"testing"
)

func TestResultsAndTheFirstErrorComeInOrder(t *testing.T) {
	next := 0
	err := InOrder(t.Context(), 1000, 4, func(_ context.Context, i int) (int, error) {
		if i >= 700 {
			return 0, fmt.Errorf("item %d", i)
		}
		return i, nil
	}, func(i int) error {
		if i != next {
			t.Errorf("got %d, want %d", i, next)
		}
		next++
		return nil
	})
	if next != 700 || err == nil || err.Error() != "item 700" {
		t.Errorf("stopped after %d with %v", next, err)
	}
}
