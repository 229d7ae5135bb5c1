package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	firstLine = 2 * time.Second // when a watcher first writes to a log
	redraw    = 250 * time.Millisecond
)

// A Watcher shows what somebody is waiting for, and for how long. It goes by the clock, so unlike a
// [Counter] it speaks during one long step too. It is safe for concurrent use.
type Watcher struct {
	w     io.Writer
	start time.Time
	stop  func()

	mu    sync.Mutex
	stage string
}

// Watch starts to watch. Nothing else may write to w until [Watcher.Close].
func Watch(w io.Writer, stage string) *Watcher { return watch(w, stage, isTerminal(w)) }

func watch(w io.Writer, stage string, terminal bool) *Watcher {
	watcher := &Watcher{w: w, start: time.Now(), stage: stage}
	show := watcher.log
	if terminal {
		show = watcher.draw
	}
	closed := make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() { show(closed) })
	watcher.stop = sync.OnceFunc(func() {
		close(closed)
		shown.Wait()
	})
	return watcher
}

// Report says that done of total steps of some sort are done.
func (w *Watcher) Report(steps string, done, total int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stage = fmt.Sprintf("%s: %d of %d", steps, done, total)
}

// Close stops watching, and leaves a terminal's line empty. It may be called again.
func (w *Watcher) Close() { w.stop() }

func (w *Watcher) line() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return fmt.Sprintf("%s (%.0f s)", w.stage, time.Since(w.start).Seconds())
}

func (w *Watcher) log(closed <-chan struct{}) {
	for pause := firstLine; outlasts(closed, pause); pause = linePause {
		fmt.Fprintln(w.w, w.line())
	}
}

func (w *Watcher) draw(closed <-chan struct{}) {
	width := 0
	for pause := barDelay; outlasts(closed, pause); pause = redraw {
		line := w.line()
		width = max(width, len(line))
		fmt.Fprintf(w.w, "\r%-*s", width, line)
	}
	if width > 0 {
		fmt.Fprintf(w.w, "\r%s\r", strings.Repeat(" ", width))
	}
}

// outlasts waits, and reports whether the work is still going on after the pause.
func outlasts(closed <-chan struct{}, pause time.Duration) bool {
	select {
	case <-closed:
		return false
	case <-time.After(pause):
		return true
	}
}
