package notebooks

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	chromium "csp4sdg/internal/browser"
	"csp4sdg/internal/full"
	"csp4sdg/notebooks/internal/ipynb"
)

// Its setup cell imports nothing. A cell is slow until the test lets it go on, so that nothing is timed.
const ownSetup = `const shared = 7

func wait(file string) {
	for _, err := os.Stat(file); err != nil; _, err = os.Stat(file) {
		time.Sleep(50 * time.Millisecond)
	}
}

func careless(sofar *analysis.SoFar, _ solver.World) float64 {
	return float64(sofar.Rounds[len(sofar.Rounds)-1].Quest.Fails)
}`

const slowCell = `%%
slow := analysis.Rule{Name: "slow", Log: func(*analysis.SoFar, solver.World) float64 { wait("first"); return 0 }}
nb.Must(ablations.Compare(context.Background(), "mine", ablations.Params{Corpora: []string{"simulated-mafia"}}, slow))
nb.Say("one")
wait("second")
nb.Say("two")`

const slippingCell = `%%
game := nb.Game("id: Friday\nboard: avalon\nplayers: [A, B, C, D, E]\nevents: [A proposes: [A, B], fails: 1, B proposes: [B, C, D]]")
nb.Infer(game, "objective", analysis.Rule{Name: "mine", Log: careless})`

const (
	lastCell   = panel + ".content.widgets.at(-1)"
	lastOutput = lastCell + ".outputArea.node.innerText"
)

// start runs a new source in the notebook's last cell, and does not wait.
func (b browser) start(source string) {
	b.Helper()
	b.run(fmt.Sprintf(`%s.model.sharedModel.setSource(%q); %s.content.activeCellIndex = %[3]s.content.widgets.length - 1;
		window.done = false; jupyterapp.commands.execute("notebook:run-cell").then(() => done = true)`, lastCell, source, panel))
}

// ends waits for that cell, and checks what it shows.
func (b browser) ends(want string) {
	b.Helper()
	b.Await(fmt.Sprintf(`done && new RegExp(%q, "s").test(%s)`, want, lastOutput))
}

// stores checks each output that the cell would be saved with.
func (b browser) stores(want ...string) {
	b.Helper()
	got := chromium.Value[[]string](b.Tab, lastCell+`.model.outputs.toJSON().map(o => String(o.text ?? o.data["text/markdown"]))`)
	if !slices.Equal(got, want) {
		b.Errorf("the cell's outputs are %q, want %q", got, want)
	}
}

func TestFullRealUseInJupyterLab(t *testing.T) {
	full.Program(t, "../.tools/lab/gopls")
	b, root := newLab(t)
	write := func(name, text string) { Check(os.WriteFile(filepath.Join(root, name), []byte(text), 0o700)) }
	Check(ipynb.Notebook{Cells: []ipynb.Cell{
		{Type: "markdown", ID: "title", Source: "# Mine"},
		{Type: "code", ID: "setup", Source: ownSetup},
		{Type: "code", ID: "work"},
	}}.Write(filepath.Join(root, "mine.ipynb")))
	b.Await(`document.querySelector(".jp-MarkdownViewer h1") && !document.querySelector("#jupyterlab-splash")`)

	t.Log("A cell that is run before there is a kernel is refused in words.")
	b.run(`const sessions = jupyterapp.serviceManager.sessions, start = sessions.startNew.bind(sessions);
		sessions.startNew = (...args) => new Promise(resolve => window.letStart = resolve).then(() => start(...args));
		jupyterapp.commands.execute("docmanager:open", {path: "mine.ipynb"})`)
	const heading = ".jp-NotebookPanel h1"
	b.Await(fmt.Sprintf(`window.letStart && document.querySelector(%q)`, heading))
	b.Run(chromedp.Click(heading))
	b.start("%%")
	b.Await(`document.querySelector(".Toastify")?.innerText.includes("is still initializing")`)
	b.Photograph("early")
	b.run("letStart()")
	b.enter("mine")

	t.Log("The setup cell has never been run, and nothing imports nb.")
	b.start("%%\nnb.Say(\"%d\", shared)")
	b.ends("^7")
	b.stores("7")

	t.Log("A slow cell shows its progress, and none of that stays.")
	b.start(slowCell)
	b.Await(`/^Running: mine, games: 0 of \d+ \(\d+ s\)/.test(` + lastOutput + ")")
	b.Photograph("progress")
	write("first", "")
	b.Await(`/^one\s+Running \(\d+ s\)/.test(` + lastOutput + ")")
	write("second", "")
	b.ends(`^one\s+two\s*$`)
	b.stores("one", "two")

	t.Log("A slip names the cell's line.")
	b.start(slippingCell)
	b.ends(`^game Friday: round 2: the rule "mine" failed: .*Cell \[1\] Line 10 .*exit status 1`)
	b.Photograph("slip")
	if shown := chromium.Value[string](b.Tab, lastOutput); strings.Count(shown, "failed") != 1 || strings.Contains(shown, "goroutine") {
		t.Errorf("the slip shows as\n%s", shown)
	}

	t.Log("A cell can ask for input.")
	b.start("import \"github.com/janpfeifer/gonb/gonbui\"\n%%\ngonbui.RequestInput(\"Who?\", false)\nvar name string\nfmt.Scan(&name)\nnb.Say(\"Hello %s\", name)")
	b.Await(`document.querySelector(".jp-Stdin-input")`)
	b.run(`document.querySelector(".jp-Stdin-input").focus()`)
	b.Run(chromedp.KeyEvent("Ann" + kb.Enter))
	b.ends("Hello Ann")

	t.Log("Stop ends a cell that runs, and one that would compile for an hour.")
	b.start("%%\nfmt.Print(\"begun\")\ntime.Sleep(time.Hour)")
	b.Await(lastOutput + `.includes("begun")`)
	b.command("notebook:interrupt-kernel")
	b.ends("interrupt")
	write("stall", "#!/bin/sh\nsleep 3600\n")
	b.start(fmt.Sprintf("%%goflags \"-toolexec=%s\"\n%%%%\nfmt.Print(1)", filepath.Join(root, "stall")))
	b.Await(`/Compiling \(\d+ s\)/.test(` + lastOutput + ")")
	b.command("notebook:interrupt-kernel")
	b.ends("interrupt")
	b.Photograph("stop")

	t.Log("Tab completes, though the answer waits for a cell, and Shift+Tab explains.")
	const typed = "%%\nvar w solver.World\n_ = w."
	// GoNB gives up on a gopls that is still reading the packages.
	b.run(fmt.Sprintf(`const ask = async () => {
		const reply = await %s.sessionContext.session.kernel.requestComplete({code: %q, cursor_pos: %d});
		window.ready = reply.content.matches?.length || void ask() }; ask()`, panel, typed, len(typed)))
	b.Await("window.ready")
	b.start("%goflags \"\"\n%%\nfmt.Print(\"begun\")\ntime.Sleep(2 * time.Second)")
	b.Await(lastOutput + `.includes("begun")`)
	b.run(fmt.Sprintf(`const cell = %s; cell.model.sharedModel.setSource(%q);
		%s.content.mode = "edit"; cell.editor.focus(); cell.editor.setCursorPosition({line: 2, column: 6})`, lastCell, typed, panel))
	b.Run(chromedp.KeyEvent(kb.Tab))
	b.Await(`document.querySelector(".jp-Completer:not(.lm-mod-hidden)")?.innerText.includes("Holding")`)
	b.Photograph("tab")
	b.Run(chromedp.Click(`.jp-Completer-item[data-value="Holding"]`))
	b.Await(lastCell + `.model.sharedModel.getSource().endsWith("w.Holding")`)
	b.Run(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
	b.Await(`document.querySelector(".jp-Tooltip")?.innerText.includes("returns the seats that have role")`)
	b.Photograph("inspect")

	t.Log("A restarted kernel is set up again.")
	b.run(`window.done = false; ` + panel + `.sessionContext.restartKernel().then(() => done = true)`)
	b.Await(`done && ` + panel + `.sessionContext.session.kernel.connectionStatus == "connected"`)
	b.start("%%\nnb.Say(\"%d\", shared+1)")
	b.ends("^8")
}

func TestFullASlipWithoutTheKernel(t *testing.T) {
	nb := ipynb.Notebook{Cells: []ipynb.Cell{{Type: "code", Source: ownSetup}, {Type: "code", Source: slippingCell}}}
	err := linked(t, nb).Execute(t.Context(), filepath.Join(t.TempDir(), "mine.ipynb"), nb).Err
	want := regexp.MustCompile(`\ngame Friday: round 2: the rule "mine" failed: .*\n\tcell\[1\]:10\nerror: exit status 1$`)
	if err == nil || !want.MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}
