package notebooks

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	chromium "csp4sdg/internal/browser"
)

// A browser does not watch the console, which JupyterLab fills.
type browser struct{ chromium.Tab }

func newBrowser(t *testing.T) browser {
	t.Helper()
	return browser{chromium.Start(t, chromedp.WindowSize(1400, 2000), chromedp.IgnoreCertErrors)}
}

func (b browser) run(script string) {
	b.Helper()
	b.Run(chromedp.Evaluate[chromedp.Void]("void (() => {" + script + "})()"))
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
	return chromium.Value[string](b.Tab, fmt.Sprintf(`%s.querySelector(%q).innerText`, firstExplorer, selector))
}
