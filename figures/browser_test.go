package figures

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A tab is headless Chromium with no network. Anything on its console, a failed request included, fails the test.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	t.Helper()
	var browser string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			browser = path
		}
	}
	if browser == "" || os.Getenv("CSP4SDG_ECHARTS") == "" {
		t.Skip("needs Chromium on PATH, and CSP4SDG_ECHARTS")
	}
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
	return tab{t, ctx}
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// open loads a page and waits for its charts.
func (b tab) open(name string, page []byte, charts int) {
	b.Helper()
	path := filepath.Join(b.ArtifactDir(), name+".html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		b.Fatal(err)
	}
	b.run(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	b.await(fmt.Sprintf(`document.querySelectorAll("[data-csp4sdg-chart] svg").length == %d`, charts))
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(strings.TrimSuffix(path, "html")+"png", picture, 0o600); err != nil {
		b.Fatal(err)
	}
}

func (b tab) await(condition string) {
	b.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Poll[chromedp.Void]("!!("+condition+")")); err != nil {
		b.Fatalf("%s: %v", condition, err)
	}
}

// middle returns where on the screen an element is.
func (b tab) middle(element string) (x, y float64) {
	b.Helper()
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](`(r => [r.x + r.width/2, r.y + r.height/2])(`+element+`.getBoundingClientRect())`))
	if err != nil {
		b.Fatal(err)
	}
	return at[0], at[1]
}

// painted selects the shapes of one colour in the i-th chart.
func painted(i int, colour string) string {
	return fmt.Sprintf(`document.querySelectorAll("[data-csp4sdg-chart]")[%d].querySelectorAll('svg [fill="%s"]')`, i, colour)
}

func saying(text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("svg text")].find(e => e.textContent == %q)`, text)
}

func TestInBrowser(t *testing.T) {
	b := newTab(t)
	b.open("page", written(t, gallery(), HTML), 6)
	b.await(saying(markup) + " && " + saying(label) + " && " + saying("∞") + " && " + saying("chance"))
	b.await(fmt.Sprintf(`!document.querySelector("img") && document.body.innerText.includes(%q)`, stamp))
	b.await(painted(0, css(red)) + ".length >= 6 && " + painted(1, css(green)) + ".length == 4 && " + painted(3, css(grey)) + ".length > 60")

	// Hovering over a heat map's cell shows its player's name as text.
	x, y := b.middle(`[...document.querySelectorAll("svg text")].filter(e => e.textContent == "0.33")[4]`)
	b.run(chromedp.MouseEvent("mouseMoved", x, y))
	b.await(fmt.Sprintf(`document.body.innerText.includes(%q)`, "player "+markup+"\nprobability: 0.33333"))
	b.await(`![...document.querySelectorAll("b")].some(e => e.textContent.startsWith("x"))`)

	// A click on the legend takes away a series' points and band.
	b.run(chromedp.MouseClickXY(b.middle(saying("hyp-ig"))))
	b.await(painted(0, css(red)) + ".length == 0")

	trend, spread := paperFigures(t)
	b.open("quest-trend", written(t, trend, HTML), 2)
	b.await(saying("n=3") + " && " + painted(1, css(blue)) + ".length >= 5")
	b.open("perspectives", written(t, spread, HTML), 1)
	b.await(saying("objective") + " && " + painted(0, css(grey)) + ".length >= 8")

	// A notebook that is reopened holds several figures, perhaps the same one twice.
	script, err := Script()
	if err != nil {
		t.Fatal(err)
	}
	fragment, err := New("twice", "", curves()).Fragment()
	if err != nil {
		t.Fatal(err)
	}
	const requireJS = `<meta charset="utf-8"><script>window.define = Object.assign(() => {}, {amd: {}})</script>`
	b.open("notebook", []byte(requireJS+script+fragment+script+fragment), 2)
	b.await(painted(0, css(red)) + ".length >= 6 && " + painted(1, css(red)) + ".length >= 6")
}
