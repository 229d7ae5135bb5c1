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

	"github.com/chromedp/chromedp"
)

// A Tab is headless Chromium with no network. Anything on its console, a failed request included, fails the test.
type Tab struct {
	*testing.T
	ctx context.Context
}

// Path returns where the browser is installed, or skips the test.
func Path(t *testing.T) string {
	t.Helper()
	return full.Program(t, "chromium", "chromium-browser", "google-chrome")
}

// New starts a browser for one test, or skips the test if there is none.
func New(t *testing.T) Tab {
	t.Helper()
	browser := Path(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.NoSandbox, chromedp.WindowSize(1150, 1500),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 4*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)

	messages := chromedp.Console(ctx)
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Error("console:", message)
		}
	})
	t.Cleanup(func() {
		closeTab()
		quit()
		stop()
		listener.Wait()
	})
	return Tab{t, ctx}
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

// Faults fails the test for each string that a JavaScript expression lists.
func (b Tab) Faults(expression string) {
	b.Helper()
	faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](expression))
	if err != nil {
		b.Fatal(err)
	}
	for _, fault := range faults {
		b.Error(fault)
	}
}

// Await waits until a JavaScript condition holds.
func (b Tab) Await(condition string) {
	b.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Poll[chromedp.Void]("!!("+condition+")")); err != nil {
		b.Fatalf("%s: %v", condition, err)
	}
}

// Middle returns where on the screen an element is.
func (b Tab) Middle(element string) (x, y float64) {
	b.Helper()
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](`(r => [r.x + r.width/2, r.y + r.height/2])(`+element+`.getBoundingClientRect())`))
	if err != nil {
		b.Fatal(err)
	}
	return at[0], at[1]
}
