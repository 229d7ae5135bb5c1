// Package progress shows how far long work has come.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Bytes returns a bar that counts the bytes written to it. total is -1 if it is not known.
func Bytes(w io.Writer, label string, total int64) io.WriteCloser {
	return newBar(w, label, total, progressbar.OptionShowBytes(true))
}

// A Counter counts steps, and shows a bar only once the work has proved slow. One goroutine uses it.
type Counter struct {
	w           io.Writer
	label       string
	done, total int
	start       time.Time
	bar         *progressbar.ProgressBar
}

// Count starts to count total steps. With a nil w it shows nothing.
func Count(w io.Writer, label string, total int) *Counter {
	return &Counter{w: w, label: label, total: total, start: time.Now()}
}

// Step counts one step. A bar that cannot be drawn is no reason to stop working.
func (c *Counter) Step() {
	c.done++
	if c.bar == nil && c.w != nil && time.Since(c.start) > time.Second {
		c.bar = newBar(c.w, c.label, int64(c.total), progressbar.OptionSetPredictTime(false))
	}
	if c.bar != nil {
		_ = c.bar.Set(c.done)
	}
}

// Close takes the bar away.
func (c *Counter) Close() {
	if c.bar != nil {
		_ = c.bar.Close()
	}
}

func newBar(w io.Writer, label string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	pause := 2 * time.Second // A log needs fewer frames than a screen.
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		pause = 100 * time.Millisecond
	}
	return progressbar.NewOptions64(total, append(options, progressbar.OptionSetWriter(w), progressbar.OptionThrottle(pause),
		progressbar.OptionSetDescription(label), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0))...)
}
