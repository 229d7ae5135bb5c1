// Package parallel spreads work over cores, with results that do not depend on their number.
package parallel

import (
	"context"
	"runtime"
	"sync"
)

// InOrder calls work for 0 to n-1 on the given number of goroutines (0 for one a core), and emit with
// each result in that order, on the caller's goroutine. It returns the first error in that order.
func InOrder[T any](ctx context.Context, n, workers int, work func(ctx context.Context, i int) (T, error), emit func(T) error) error {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	type result struct {
		value T
		err   error
	}
	// Only a window of results is ever in flight, so memory does not grow with n.
	slots := make([]chan result, min(n, 32*workers))
	jobs := make(chan int, len(slots))
	for i := range slots {
		slots[i] = make(chan result, 1)
		jobs <- i
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer func() {
		cancel()
		close(jobs)
		running.Wait()
	}()
	for range min(workers, n) {
		running.Go(func() {
			for i := range jobs {
				r := result{err: ctx.Err()}
				if r.err == nil {
					r.value, r.err = work(ctx, i)
				}
				slots[i%len(slots)] <- r
			}
		})
	}
	for i := range n {
		r := <-slots[i%len(slots)]
		if r.err == nil {
			r.err = emit(r.value)
		}
		if r.err != nil {
			return r.err
		}
		if next := i + len(slots); next < n {
			jobs <- next
		}
	}
	return nil
}

// Map is [InOrder] for a caller that keeps every result.
func Map[T any](ctx context.Context, n, workers int, work func(ctx context.Context, i int) (T, error)) ([]T, error) {
	var all []T
	err := InOrder(ctx, n, workers, work, func(result T) error {
		all = append(all, result)
		return nil
	})
	return all, err
}
