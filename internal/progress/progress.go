// Package progress shows how far long work has come: by a bar on a terminal, and elsewhere by a
// plain line now and then. In a notebook it tells the kernel too.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Work shows nothing until it has taken barDelay, or in a log, linePause.
const (
	barDelay  = time.Second
	linePause = 10 * time.Second
)

// A Counter counts steps, and shows them only once the work has proved slow. One goroutine uses it,
// unless it has no writer.
type Counter struct {
	w        io.Writer
	label    string
	total    int64
	done     atomic.Int64
	bytes    bool
	terminal bool
	since    time.Time // the start, or the last line
	bar      *progressbar.ProgressBar
}

// Count starts to count total steps. With a nil w it shows nothing but in a notebook. It must be closed.
func Count(w io.Writer, label string, total int) *Counter {
	return start(&Counter{w: w, label: label, total: int64(total)})
}

func start(c *Counter) *Counter {
	c.terminal = isTerminal(c.w)
	c.since = time.Now()
	reported().add(c)
	return c
}

func isTerminal(w io.Writer) bool {
	f, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(f.Fd()))
}

// Step counts one step.
func (c *Counter) Step() { c.add(1) }

// add counts n steps. A bar that cannot be drawn is no reason to stop working.
func (c *Counter) add(n int) {
	done := c.done.Add(int64(n))
	switch {
	case c.bar != nil:
		_ = c.bar.Set64(done)
	case c.terminal && time.Since(c.since) > barDelay:
		c.bar = progressbar.NewOptions64(c.total, progressbar.OptionSetWriter(c.w), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetDescription(c.label), progressbar.OptionShowCount(), progressbar.OptionShowBytes(c.bytes),
			progressbar.OptionSetPredictTime(c.bytes), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
		_ = c.bar.Set64(done)
	case c.w != nil && time.Since(c.since) > linePause:
		c.since = time.Now()
		fmt.Fprintln(c.w, c)
	}
}

// String says how far the work has come. Any goroutine may call it.
func (c *Counter) String() string {
	switch {
	case c.bytes:
		return fmt.Sprintf("%s: %.1f MB so far", c.label, float64(c.done.Load())/1e6)
	case c.total == 0:
		return c.label
	}
	return fmt.Sprintf("%s: %d of %d", c.label, c.done.Load(), c.total)
}

// Close takes the bar away.
func (c *Counter) Close() {
	reported().remove(c)
	if c.bar != nil {
		_ = c.bar.Close()
	}
}

// Bytes returns a counter of the bytes written to it. total is -1 if it is not known.
func Bytes(w io.Writer, label string, total int64) *Counter {
	return start(&Counter{w: w, label: label, total: total, bytes: true})
}

// Write counts the bytes of p as steps.
func (c *Counter) Write(p []byte) (int, error) {
	c.add(len(p))
	return len(p), nil
}
