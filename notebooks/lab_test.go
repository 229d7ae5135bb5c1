package notebooks

import (
	"context"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"flag"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"csp4sdg/internal/full"
	"csp4sdg/notebooks/internal/jupyter"
)

var opens = flag.Int("opens", 2, "how often the tests in a browser open the explorer")

// newLab serves copies of the notebooks in real JupyterLab as a JupyterHub would, over HTTPS and
// under a path, and opens it in a browser. It returns the folder that is served too.
func newLab(t *testing.T) (browser, string) {
	t.Helper()
	checkout, err := jupyter.Open("..")
	full.Needs(t, err)
	b, root := newBrowser(t), t.TempDir()
	Check(os.CopyFS(filepath.Join(root, "notebooks"), os.DirFS(".")))
	free := httptest.NewTLSServer(nil) // for its port and its certificate
	free.Close()
	address, certificate, keys := free.Listener.Addr().(*net.TCPAddr), free.TLS.Certificates[0], filepath.Join(t.TempDir(), "keys.pem")
	Check(os.WriteFile(keys, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey))})...), 0o600))

	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	server, err := checkout.Lab(ctx, root, "--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1", "--ServerApp.port_retries=0",
		fmt.Sprint("--port=", address.Port), "--certfile="+keys, "--ServerApp.base_url=/user/ann/", "--LabApp.workspaces_dir="+t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	token := rand.Text()
	server.Env, server.Stderr = append(server.Env, "JUPYTER_TOKEN="+token, "CSP4SDG_OFFLINE=1"), &log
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
		conn, err := net.Dial("tcp", address.String())
		if err == nil {
			conn.Close()
			break
		}
		if time.Since(start) > 6*time.Minute {
			t.Fatal("JupyterLab did not start: ", err)
		}
	}
	b.Run(chromedp.Navigate(fmt.Sprintf("https://%s/user/ann/?token=%s", address, token)))
	return b, root
}

const panel = `jupyterapp.shell.currentWidget`

// enter waits for a notebook to open, and for its kernel.
func (b browser) enter(name string) {
	b.Helper()
	heading := ".jp-NotebookPanel:not(.lm-mod-hidden) h1"
	b.Await(fmt.Sprintf(`document.querySelector("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")?.innerText.startsWith(%q) &&
		document.querySelector(%q) && !document.querySelector("#jupyterlab-splash")`, name, heading))
	b.Run(chromedp.Click(heading)) // a headless page has no focus, and so no current notebook
	b.Await(panel + `?.sessionContext?.session?.kernel?.connectionStatus == "connected"`)
}

func (b browser) command(name string) {
	b.Helper()
	b.run(fmt.Sprintf(`window.done = false; jupyterapp.commands.execute(%q).then(() => done = true)`, name))
	b.Await("done")
}

// explorerResponds waits for the explorer, and checks that a key moves a slider and its beliefs.
func (b browser) explorerResponds() {
	b.Helper()
	b.run(panel + `.content.scrollToItem(3, "end")`)
	b.Await(firstExplorer + `?.querySelector("td")`)
	b.move("lambda", 4) // The round is the one that it opens on.
	before := b.explorerText("table")
	b.run(control("lambda") + ".focus()")
	b.Run(chromedp.KeyEvent(kb.ArrowRight))
	if title := b.explorerText("#title"); !strings.Contains(title, "λ = 2,") || b.explorerText("table") == before {
		b.Fatalf("after a key on λ the title is %q, and the beliefs were\n%s", title, before)
	}
}

// follow opens a new lab, and follows a link on its start page to a notebook.
func follow(t *testing.T, name string) browser {
	t.Helper()
	b, _ := newLab(t)
	b.Await(`document.querySelector(".jp-MarkdownViewer h1")?.innerText.startsWith("Start here") && !document.querySelector("#jupyterlab-splash")`)
	b.Await(`(files => files.includes("tables.ipynb") && !files.includes(".go"))(document.querySelector(".jp-DirListing-content").innerText)`)
	b.Photograph("start")
	b.run(fmt.Sprintf(`[...document.querySelectorAll(".jp-MarkdownViewer a")].find(a => a.href.includes("/%s.ipynb")).click()`, name))
	b.enter(name)
	return b
}

func TestFullInJupyterLab(t *testing.T) {
	b := follow(t, "explorer")
	b.explorerResponds() // as it is stored, before any cell has run
	b.run(panel + ".content.activeCellIndex = 1")
	b.command("notebook:run-cell")
	for i := range *opens {
		b.run(`document.querySelector("csp4sdg-explorer").id = "old"; ` + panel + ".content.activeCellIndex = 3")
		b.command("notebook:run-cell")
		b.Await(`!document.getElementById("old")`)
		b.explorerResponds()
		if i%10 == 1 {
			b.command("docmanager:save")
			b.Await("!" + panel + ".context.model.dirty")
			b.Run(chromedp.Reload())
			b.enter("explorer")
			b.explorerResponds()
		}
		t.Log("opened", i+1)
	}
	b.Photograph("explorer")
}

func TestFullTablesInJupyterLab(t *testing.T) {
	b := follow(t, "corpora")
	b.Await(`document.querySelector("details:has(> pre.csv)")`)
	b.run(`document.querySelector("details:has(> pre.csv)").open = true`)
	b.Await(`(a => a.style.display == "" && decodeURIComponent(a.href).includes("corpus,"))(document.querySelector('a[download="corpora.csv"]'))`)
	b.Photograph("table")
}

func TestFullFiguresInJupyterLab(t *testing.T) {
	full.Variable(t, "CSP4SDG_ECHARTS")
	b := follow(t, "figures")
	b.command("notebook:clear-all-cell-outputs") // or the stored ones would pass for new
	b.Await(`!document.querySelector(".jp-OutputArea-output")`)
	b.command("notebook:run-all-cells")
	for i, name := range []string{"figure-2", "figure-3"} {
		// JupyterLab draws only the cells that are in sight.
		cell := fmt.Sprintf(`%s.content.widgets.filter(c => c.model.type == "code")[%d]`, panel, i+1)
		b.run(fmt.Sprintf(`%s.content.scrollToCell(%s, "start")`, panel, cell))
		b.Await(fmt.Sprintf(`%s.node.querySelector('a[download="%s.pdf"]')?.href.startsWith("data:application/pdf;base64,JVBER")`, cell, name))
		b.Await(cell + `.node.querySelector(".csp4sdg-figure svg path")`)
		b.Photograph(name)
	}
}
