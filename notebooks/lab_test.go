package notebooks

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"csp4sdg/notebooks/internal/jupyter"
)

// A lab is real JupyterLab, serving copies of the notebooks, in headless Chromium that can reach nothing else.
type lab struct {
	*testing.T
	ctx          context.Context
	address, key string
}

func newLab(t *testing.T) lab {
	t.Helper()
	checkout, err := jupyter.Open("..")
	if err != nil {
		t.Skip(err)
	}
	var browser string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			browser = path
		}
	}
	if browser == "" {
		t.Skip("needs Chromium on PATH")
	}
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	ctx, stop := context.WithTimeout(context.Background(), 12*time.Minute)
	t.Cleanup(stop)
	l := lab{T: t, address: free.Addr().String(), key: rand.Text()}

	server, err := checkout.Lab(ctx, root, "--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1", "--ServerApp.port_retries=0",
		fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port), "--LabApp.workspaces_dir="+t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	server.Env, server.Stderr = append(server.Env, "JUPYTER_TOKEN="+l.key, "CSP4SDG_OFFLINE=1"), &log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		if err := server.Wait(); t.Failed() {
			t.Logf("JupyterLab ended with %v:\n%s", err, log.String())
		}
	})
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", l.address)
		if err == nil {
			conn.Close()
			break
		}
		if time.Since(start) > 2*time.Minute {
			t.Fatal("JupyterLab did not start: ", err)
		}
	}

	// chromedp turns the sandbox off by itself for root, and for nobody else.
	allocator, quit := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.WindowSize(1400, 2600), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true))...)
	t.Cleanup(quit)
	l.ctx, quit = chromedp.NewContext(allocator)
	t.Cleanup(quit)
	return l
}

func (l lab) do(actions ...chromedp.Action[chromedp.Void]) {
	l.Helper()
	if err := chromedp.Do(l.ctx, actions...); err != nil {
		l.Fatal(err)
	}
}

// await waits long, since a cell may have to compile every package on a busy machine.
func (l lab) await(condition string) {
	l.Helper()
	poll := chromedp.Poll[chromedp.Void]("!!("+condition+")", chromedp.WithPollingInterval(50*time.Millisecond), chromedp.WithPollingTimeout(4*time.Minute))
	if err := chromedp.Do(l.ctx, poll); err != nil {
		l.photograph("failure")
		l.Fatalf("%s: %v", condition, err)
	}
}

// photograph keeps a picture of the page, for go test -artifacts.
func (l lab) photograph(name string) {
	if picture, err := chromedp.Run(l.ctx, chromedp.CaptureScreenshot()); err == nil {
		if err := os.WriteFile(filepath.Join(l.ArtifactDir(), name+".png"), picture, 0o600); err != nil {
			l.Error(err)
		}
	}
}

// run opens a notebook, clears its outputs, and starts all its cells.
func (l lab) run(notebook string) {
	l.Helper()
	l.do(chromedp.Navigate(fmt.Sprintf("http://%s/lab/workspaces/%s/tree/%s?token=%s", l.address, rand.Text(), notebook, l.key)))
	l.await(`document.querySelector(".jp-Notebook h1") && !document.querySelector("#jupyterlab-splash")`)
	l.do(chromedp.Click(".jp-Notebook h1")) // a headless page has no focus, and so no current notebook
	l.await(`window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus == "connected"`)
	l.do(chromedp.Evaluate[chromedp.Void](`void jupyterapp.commands.execute("notebook:clear-all-cell-outputs")`))
	l.await(`!document.querySelector(".jp-OutputArea-output")`)
	l.do(chromedp.Evaluate[chromedp.Void](`void jupyterapp.commands.execute("notebook:run-all-cells")`))
}

func control(label string) string {
	return fmt.Sprintf(`document.querySelector('[data-control=%q] > *')`, label)
}

// redraws does something, and waits for a new picture whose title holds want.
func (l lab) redraws(action chromedp.Action[chromedp.Void], want string) {
	l.Helper()
	const picture = `document.querySelector(".csp4sdg-explorer")`
	l.do(chromedp.Evaluate[chromedp.Void](`window.before = `+picture+`.src`), action)
	l.await(fmt.Sprintf(`(p => p?.naturalWidth && p.src != before && p.alt.includes(%q))(%s)`, want, picture))
}

// slide clicks on a slider, a share of the way along it.
func (l lab) slide(label string, share float64, want string) {
	l.Helper()
	at, err := chromedp.Run(l.ctx, chromedp.Evaluate[[2]float64](
		fmt.Sprintf(`(r => [r.x + %g*r.width, r.y + r.height/2])(%s.getBoundingClientRect())`, share, control(label))))
	if err != nil {
		l.Fatal(err)
	}
	l.redraws(chromedp.MouseClickXY(at[0], at[1]), want)
}

// choose picks from a menu by script, since its list opens outside the page.
func (l lab) choose(label string, option int, want string) {
	l.Helper()
	l.redraws(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`Object.assign(%s, {value: %d}).dispatchEvent(new Event("change"))`, control(label), option)), want)
}

func TestInJupyterLab(t *testing.T) {
	l := newLab(t)
	l.run("explorer.ipynb")
	l.await(`document.querySelector(".csp4sdg-explorer")?.alt.endsWith("objective, hyp-ig, λ = 1, wA = 10000")`)
	l.slide("λ", 0.98, "λ = 100")
	l.slide("wA", 0.98, "hard assertions")
	l.slide("round", 0.4, "course")
	l.choose("setting", 3, "hyp-m")
	l.choose("view", 1, "Ann (percival)")
	l.photograph("explorer")

	// The next game has six players, who are named by seat.
	l.choose("game", 1, "view P1")
	l.await(`document.querySelector('[data-control="view"] select').length == 7`)
	l.choose("view", 6, "view P6")
	l.slide("round", 0.02, "view P6")
	l.photograph("another-game")

	// The first game has no sixth seat. Its view falls back, and the same view can be chosen again.
	l.choose("game", 0, "view objective")
	l.choose("game", 1, "view objective")
	l.await(`document.querySelector('[data-control="view"] select').length == 7`)
	l.choose("view", 6, "view P6")

	l.do(chromedp.Evaluate[chromedp.Void](control("λ") + ".focus()"))
	l.redraws(chromedp.KeyEvent(kb.ArrowLeft), "λ = 10,")

	l.do(chromedp.Evaluate[chromedp.Void](`document.querySelector(".jp-OutputArea-output button").click()`))
	l.await(`!document.querySelector("[data-control]") && jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == "idle"`)

	if os.Getenv("CSP4SDG_ECHARTS") == "" {
		t.Log("interactive figures are not tested without CSP4SDG_ECHARTS")
		return
	}
	// Leaving a changed notebook would raise a dialog, which nobody is there to answer.
	tab, closeTab := chromedp.NewContext(l.ctx)
	defer closeTab()
	l.ctx = tab
	l.run("figures.ipynb")
	l.await(`document.querySelectorAll(".csp4sdg-figure").length == 2 && !document.querySelector(".csp4sdg-static") &&
		[...document.querySelectorAll("[data-csp4sdg-chart]")].every(chart => chart.querySelector("svg path"))`)
	l.photograph("figures")
}
