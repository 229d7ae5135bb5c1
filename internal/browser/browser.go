// Package browser lets tests look at pages in headless Chromium.
package browser

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"csp4sdg/internal/full"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// A Tab is headless Chromium that can reach nothing but this machine.
type Tab struct {
	testing.TB
	ctx context.Context
}

// Start starts a browser for one test, or skips the test if there is none.
func Start(t testing.TB, options ...chromedp.ExecAllocatorOption) Tab {
	t.Helper()
	program := full.Program(t, "chromium", "chromium-browser", "google-chrome")
	options = append(options, chromedp.ExecPath(program), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true))
	ctx, quit := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], options...)...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return Tab{t, ctx}
}

// New is [Start] for pages of our own. Anything on the console, a failed request included, fails the test.
func New(t testing.TB) Tab {
	t.Helper()
	var listener sync.WaitGroup
	t.Cleanup(listener.Wait) // It runs last, once the browser has quit.
	b := Start(t, chromedp.NoSandbox, chromedp.WindowSize(1150, 1500))
	messages := chromedp.Console(b.ctx)
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Error("console:", message)
		}
	})
	return b
}

// Another opens a second tab in the same browser.
func (b Tab) Another() Tab {
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(true))
	b.Cleanup(closeTab)
	return Tab{b.TB, ctx}
}

// Call runs a command of the browser's protocol.
func Call[P, R any](b Tab, command cdp.Command[P, R], params P) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.Fatal(err)
	}
}

// Run does the actions in turn.
func (b Tab) Run(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// Open loads a file in a window of the given width.
func (b Tab) Open(path string, width int64) {
	b.Helper()
	b.Run(chromedp.EmulateViewport(width, 1500), chromedp.Navigate("file://"+filepath.ToSlash(path)))
}

// Photograph saves the whole page among the test's artifacts.
func (b Tab) Photograph(name string) {
	b.Helper()
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(b.ArtifactDir(), name+".png"), picture, 0o600); err != nil {
		b.Fatal(err)
	}
}

// Value returns that of a JavaScript expression, and waits for it if it is a promise.
func Value[T any](b Tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// Faults fails the test for each string that a JavaScript expression lists.
func (b Tab) Faults(expression string) {
	b.Helper()
	for _, fault := range Value[[]string](b, expression) {
		b.Error(fault)
	}
}

// Await waits until a JavaScript condition holds. It waits long, since a notebook's cell may have to compile every package.
func (b Tab) Await(condition string) {
	b.Helper()
	poll := chromedp.Poll[chromedp.Void]("!!("+condition+")", chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(4*time.Minute))
	if err := chromedp.Do(b.ctx, poll); err != nil {
		b.Errorf("%s: %v", condition, err)
		b.Photograph("failure")
		b.FailNow()
	}
}

// Middle returns where on the screen an element is.
func (b Tab) Middle(element string) (x, y float64) {
	b.Helper()
	at := Value[[2]float64](b, `(r => [r.x + r.width/2, r.y + r.height/2])(`+element+`.getBoundingClientRect())`)
	return at[0], at[1]
}
