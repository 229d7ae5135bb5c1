package deals

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// short is the size, in bytes, below which a list is not counted.
	short = 4 << 20
	// patience is how long every holder of the budget must stand still before one more list is let in.
	// A holder may be in a callback that is waiting for that very list.
	patience = 2 * time.Second
)

var budget struct {
	sync.Mutex
	used     int
	released chan struct{} // closed when used falls
	progress atomic.Uint64 // rises while any holder works
}

// reserve waits until the given number of bytes are free.
func (l *List) reserve(ctx context.Context, bytes int) error {
	if bytes < short {
		return nil
	}
	for stalled := false; ; {
		budget.Lock()
		if budget.used+bytes <= Budget || stalled {
			budget.used, l.reserved = budget.used+bytes, bytes
			budget.Unlock()
			return nil
		}
		if budget.released == nil {
			budget.released = make(chan struct{})
		}
		released, progress := budget.released, budget.progress.Load()
		budget.Unlock()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-released:
		case <-time.After(patience):
			stalled = budget.progress.CompareAndSwap(progress, progress+1) // true for one waiter at most
		}
	}
}

// Progress tells the lists that wait for memory that l is being worked on.
func (l *List) Progress() {
	if l.reserved > 0 {
		budget.progress.Add(1)
	}
}

// Long reports whether l holds part of the budget, so that its memory should not be kept for reuse.
func (l *List) Long() bool { return l.reserved > 0 }

// Release empties a long list, and gives back its part of the budget. The caller should first drop
// the extra memory that it spent.
func (l *List) Release() {
	if l.reserved == 0 {
		return
	}
	l.Evil, l.Held = nil, nil
	if l.reserved > Budget/8 {
		runtime.GC() // or the next list would be allocated beside this one
	}
	budget.Lock()
	defer budget.Unlock()
	budget.used, l.reserved = budget.used-l.reserved, 0
	if budget.released != nil {
		close(budget.released)
		budget.released = nil
	}
}
