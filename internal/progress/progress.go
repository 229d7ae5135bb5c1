// Package progress shows how far long work has come: by a bar on a terminal, and elsewhere by a
// plain line now and then.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Work shows nothing until it has taken barDelay, or in a log, linePause.
const (
	barDelay  = time.Second
	linePause = 10 * time.Second
)

// A Counter counts steps, and shows them only once the work has proved slow. One goroutine uses it.
type Counter struct {
	w           io.Writer
	label       string
	done, total int64
	bytes       bool
	terminal    bool
	since       time.Time // the start, or the last line
	bar         *progressbar.ProgressBar
}

// Count starts to count total steps. With a nil w it shows nothing.
func Count(w io.Writer, label string, total int) *Counter {
	return &Counter{w: w, label: label, total: int64(total), terminal: isTerminal(w), since: time.Now()}
}

func isTerminal(w io.Writer) bool {
	f, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(f.Fd()))
}

// Step counts one step.
func (c *Counter) Step() { c.add(1) }

// add counts n steps. A bar that cannot be drawn is no reason to stop working.
func (c *Counter) add(n int) {
	c.done += int64(n)
	switch {
	case c.bar != nil:
		_ = c.bar.Set64(c.done)
	case c.terminal && time.Since(c.since) > barDelay:
		c.bar = progressbar.NewOptions64(c.total, progressbar.OptionSetWriter(c.w), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetDescription(c.label), progressbar.OptionShowCount(), progressbar.OptionShowBytes(c.bytes),
			progressbar.OptionSetPredictTime(c.bytes), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
		_ = c.bar.Set64(c.done)
	case c.w != nil && time.Since(c.since) > linePause:
		c.since = time.Now()
		if c.bytes {
			fmt.Fprintf(c.w, "%s: %.1f MB so far\n", c.label, float64(c.done)/1e6)
		} else {
			fmt.Fprintf(c.w, "%s: %d of %d\n", c.label, c.done, c.total)
		}
	}
}

// Close takes the bar away.
func (c *Counter) Close() {
	if c.bar != nil {
		_ = c.bar.Close()
	}
}

// Bytes returns a counter of the bytes written to it. total is -1 if it is not known.
func Bytes(w io.Writer, label string, total int64) *Counter {
	c := Count(w, label, 0)
	c.total = total
	c.bytes = true
	return c
}

// Write counts the bytes of p as steps.
func (c *Counter) Write(p []byte) (int, error) {
	c.add(len(p))
	return len(p), nil
}
