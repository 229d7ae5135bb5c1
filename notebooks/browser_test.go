package notebooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	chromium "csp4sdg/internal/browser"
)

// A browser is headless Chromium that can reach nothing but this machine.
type browser struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	program := chromium.Path(t)
	// chromedp turns the sandbox off by itself for root, and for nobody else.
	allocator, quit := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1400, 2000), chromedp.WSURLReadTimeout(2*time.Minute), chromedp.IgnoreCertErrors,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true))...)
	t.Cleanup(quit)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) run(script string) {
	b.Helper()
	b.do(chromedp.Evaluate[chromedp.Void]("void (() => {" + script + "})()"))
}

// await waits long, since a cell may have to compile every package on a busy machine.
func (b browser) await(condition string) {
	b.Helper()
	poll := chromedp.Poll[chromedp.Void]("!!("+condition+")", chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(4*time.Minute))
	if err := chromedp.Do(b.ctx, poll); err != nil {
		b.photograph("failure")
		b.Fatalf("%s: %v", condition, err)
	}
}

// photograph keeps a picture of the page, for go test -artifacts.
func (b browser) photograph(name string) {
	if picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot()); err == nil {
		if err := os.WriteFile(filepath.Join(b.ArtifactDir(), name+".png"), picture, 0o600); err != nil {
			b.Error(err)
		}
	}
}

// firstExplorer is the inside of the page's first explorer, once it has started.
const firstExplorer = `document.querySelector("csp4sdg-explorer")?.shadowRoot`

func control(name string) string {
	return fmt.Sprintf(`%s.querySelector("[name=%s]")`, firstExplorer, name)
}

// move sets a control by script, since a menu's list opens outside the page.
func (b browser) move(name string, value int) {
	b.Helper()
	b.run(fmt.Sprintf(`Object.assign(%s, {value: %d}).dispatchEvent(new Event("input", {bubbles: true}))`, control(name), value))
}

// explorerText returns the text of a part of the explorer.
func (b browser) explorerText(selector string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(`%s.querySelector(%q).innerText`, firstExplorer, selector)))
	if err != nil {
		b.Fatal(err)
	}
	return text
}
