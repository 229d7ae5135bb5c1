package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"csp4sdg/internal/browser"
	"csp4sdg/internal/full"
)

func TestFullAvalonByTaps(t *testing.T) {
	v := visit(t)
	v.setUp("Avalon", "Ann, Bo, Cy, Di, Ed")
	v.tap("main", "Ann", "percival")
	v.touch("fieldset:nth-of-type(3)", "Bo")
	v.touch("fieldset:nth-of-type(3)", "Cy")
	v.tap("main", "Start")
	v.enter("Ann, Ann, Ed, All approve, 0")
	v.taps = 0
	v.enter("Bo, Ann, Bo, Di, All approve, 1")
	v.expect("h1", "Quest 3: 1 won, 1 failed")
	if v.taps > 6 {
		t.Errorf("a round took %d taps", v.taps)
	}
	v.enter("Other…, Accusation, Bo, Di")
	v.enter("Cy, Cy, Di, Ann, Bo, Ed, Done")
	v.expect("h1", "1 team voted down")
	v.enter("Di, Ann, Cy, Bo, Done, 0")
	v.enter("Other…, Claim, Di, percival")
	evil := []string{"assassin", "morgana"}
	v.agreeWithInfer(evil)

	v.enter("Ed, Ann, Cy, Ed, Bo, Di, Done, 0")
	v.enter("Di, Ed, servant")
	v.expect("h1", "Good has won")
	v.agreeWithInfer(evil)
	v.tap("nav", "Hide")
	v.agreeWithInfer(evil, "--view", "objective")
}

func TestFullWerewolfByTapsWithAReloadAndNoNetwork(t *testing.T) {
	v := visit(t)
	v.await("main", "works with no network")
	v.setUp("Werewolf", "Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal")
	v.tap("main", "Ann", "seer", "Start")
	v.enter("Hal, Check, Bo, not werewolf")
	v.enter("Other…, Claim, Cy, seer, Other…, Report, Cy, Di, werewolf")
	v.enter("Ann, Cy, Bo, Di, Cy, Di, Di, Cy, Ed, Di, Flo, Nobody, Gus, Di, Di")
	before := v.grid("Roles")
	v.load(chromedp.Reload())
	if after := v.grid("Roles"); !reflect.DeepEqual(after, before) {
		t.Errorf("a reload made %v of %v", after, before)
	}
	v.tap("nav", "Undo")
	v.expect("#prompt", "Who is lynched?")
	v.enter("Redo")
	evil := []string{"werewolf", "traitor"}
	v.agreeWithInfer(evil)

	v.host.Close()
	v.load(chromedp.Reload())
	v.enter("Gus, Check, Ed, werewolf, Other…, Report, Ann, Ed, werewolf")
	v.enter("Ann, Ed, Bo, Ed, Cy, Ann, Ed, Ann, Flo, Ed, Ed, Their card, werewolf")
	v.expect("h1", "Good has won")
	v.agreeWithInfer(evil)
	v.host.asked.Range(func(request, _ any) bool {
		path, isGet := strings.CutPrefix(request.(string), "GET ")
		if _, err := os.Stat(filepath.Join(built(t), path)); err != nil || !isGet {
			t.Errorf("the server was sent %s", request)
		}
		return true
	})
}

func TestFullEventsCanBeChangedAndTakenBack(t *testing.T) {
	v := visit(t)
	v.tap("main", "Watch a game")
	v.enter("Cy, Ann, Di, All approve, 1")
	v.expect(".alerts", "it cannot be that Bo, Cy and Ed played 2 fail cards (round 2), and that Ann and Di played 1 fail card (round 3)")
	v.tap(".alerts", "Take back")
	v.expect("#prompt", "How many fail cards?")
	v.tap("header", "Game")
	v.Run(chromedp.Evaluate[chromedp.Void]("history.back()"))
	v.await("main", "Who is evil?")
	v.tap("nav", "Events")
	v.tap("main", "Ed accused Cy", "Change")
	v.enter("Ed, Bo")
	v.tap("main", "Ann suspected Ed", "Remove", "Cy proposed", "Remove", "Ann and Bo played", "Insert before")
	v.enter("Di, Done")
	file, err := os.ReadFile(v.save())
	want := "  - reject: Di\n  - fails: 1\n  - Bo proposes: [Bo, Cy, Ed]\n  - fails: 2\n  - Di trusts: Cy\n  - Ed accuses: Bo\n"
	if err != nil || !bytes.HasSuffix(file, []byte(want)) || !bytes.HasPrefix(file, []byte("# An invented game")) {
		t.Errorf("got\n%s%v", file, err)
	}
}

func TestFullSecretsStayOffTheScreenAndOutOfLinks(t *testing.T) {
	v := visit(t)
	v.tap("main", "Play Percival")
	v.enter("Other…, Private result, Ed, good")
	v.tap("main", "Bo")
	v.expect(".reasons", "Ann is percival")
	// The same task looks at the page, so no answer can have come.
	if left := browser.Value[string](v.Tab, find("nav", "Hide")+`.click(), document.body.textContent`); strings.ContainsAny(left, "%(") || strings.Contains(left, "Ann") {
		t.Errorf("right after Hide the page says %q", left)
	}
	v.load(chromedp.Reload())
	v.expect("main", "The objective view")
	v.enter("All approve")
	v.tap("nav", "Undo")
	v.expect("nav [aria-disabled]", "Undo") // The next would take the private result back unseen.
	v.tap("nav", "Show")

	v.tap("header", "Game")
	link := func() string {
		v.tap("main", "Make a link")
		v.Await(`document.querySelector("input[readonly]")`)
		return browser.Value[string](v.Tab, `document.querySelector("input[readonly]").value`)
	}
	public := link()
	v.Run(chromedp.Click(chromedp.CSS(".check input")))
	whole := link()

	friend := &visitor{Tab: browser.New(t), host: v.host}
	friend.load(chromedp.Navigate(public))
	friend.expect("main", "The objective view")
	friend.expect(".dock", "Last: Cy proposed Cy and Ed.")
	friend.Run(chromedp.Evaluate[chromedp.Void]("location = '" + whole + "'"))
	friend.await(".dock", "Last: Ann learned in private that Ed is good.")
}

func TestFullTwoTabsAndBadInputLoseNothing(t *testing.T) {
	v := visit(t)
	const name = `<img src=x onerror=alert(1)>`
	v.setUp("Mafia", name+", Bo, Cy, Di, w_A")
	v.tap("main", "Start")
	second := &visitor{Tab: v.Another(), host: v.host}
	second.resize(360, 680)
	second.load(chromedp.Navigate(v.host.page()))
	second.enter("Di")
	v.await(".dock", "Di was killed")
	v.enter(name + ", w_A")
	second.await(".dock", name+" voted to lynch w_A")
	v.tap("main", "w_A")
	v.expect(".reasons", name+" voted")
	v.Faults(`[...document.querySelectorAll("img")].map(() => "a name became an element")`)

	bad := filepath.Join(t.TempDir(), "bad.yaml")
	if err := os.WriteFile(bad, []byte("board: mafia\nplayers: [Ann, Bo, Cy, Di]\nevents:\n  - killed: Anne\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	v.tap("header", "Game")
	v.choose(bad)
	v.await(".alerts", `bad.yaml: line 4: unknown player "Anne": did you mean "Ann"?`)
	v.Run(chromedp.Evaluate[chromedp.Void](`location.hash = "game1=H4sI"`))
	v.await(".alerts", "the link is damaged")
	v.expect("main h2", "Mafia: "+name)

	v.choose("testdata/ten.yaml")
	v.await("h1", "Quest 5")
	second.expect(".dock", "voted to lynch w_A")
	v.tap("header", "Game")
	v.tap("main", "Examples and your games")
	v.tap(".saved", "Mafia")
	v.expect(".dock", "voted to lynch w_A")

	v.Run(chromedp.Evaluate[chromedp.Void](`Storage.prototype.setItem = () => { throw new Error("full") }`))
	v.enter("Bo, Cy, Cy, Bo")
	v.expect(".alerts", "Not saved")
	v.expect(".dock", "Cy voted to lynch Bo")
}

func TestFullAGameThatVersion1StoredOpens(t *testing.T) {
	v := visit(t)
	const stored = `{"id": "a", "title": "Mafia", "changed": 1, "file": {"name": "g.yaml", "text": "board: mafia\nplayers: [A, B, C, D]\nevents:\n  - killed: D\n"}}`
	v.Run(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`localStorage.setItem("csp4sdg1:game:a", %q)`, stored)))
	v.load(chromedp.Reload())
	v.expect(".dock", "D was killed")
}

func TestFullATapOvertakesTheSolver(t *testing.T) {
	v := visit(t)
	v.choose("testdata/ten.yaml")
	v.await("h1", "Quest 5")
	v.touch("main", "Gus")
	v.Await(`/\d+ of \d+ clues/.test(document.querySelector(".reasons").textContent)`)
	v.Run(chromedp.Evaluate[chromedp.Void](`window.ended = 0; const end = Worker.prototype.terminate; Worker.prototype.terminate = function () { ended++; end.call(this) }`))
	v.touch("main", "Gus")
	v.enter("1")
	if ended := browser.Value[int](v.Tab, "ended"); ended == 0 {
		t.Error("the unwanted answer was waited for")
	}
	v.agreeWithInfer([]string{"assassin", "morgana", "mordred", "oberon"})
}

func TestFullADoubleTapAnswersOneQuestion(t *testing.T) {
	v := visit(t)
	v.tap("main", "Play Percival")
	// The page's clock stands still, so that the second tap is quick on any machine.
	v.Run(chromedp.Evaluate[chromedp.Void]("performance.now = () => 0"))
	v.enter("All approve, 0")
	v.Run(chromedp.Evaluate[chromedp.Void](find(".dock", "Ann") + `.dispatchEvent(new MouseEvent("click", {detail: 2}))`))
	v.expect("#prompt", "Who leads?")
}

func TestFullByKeyboardAlone(t *testing.T) {
	v := visit(t)
	press := func(label string) {
		t.Helper()
		for tabs := 0; !strings.HasPrefix(v.text(":focus"), label); tabs++ {
			if tabs == 60 {
				t.Fatalf("Tab does not reach %s", label)
			}
			v.Run(chromedp.KeyEvent(kb.Tab))
		}
		v.Run(chromedp.KeyEvent(kb.Enter))
		v.settle()
	}
	press("Play Percival")
	press("All approve")
	v.expect(".dock :focus", "How many fail cards?")
	press("1")
	press("Learn")
	before := v.text(".sides")
	v.Run(chromedp.Focus(chromedp.CSS(".method input")), chromedp.KeyEvent(kb.Home))
	v.settle()
	v.expect(".slider:has(:focus)", "λ = 0")
	if v.text(".sides") == before {
		t.Errorf("λ moved nothing in %s", before)
	}
	v.Run(chromedp.KeyEvent(kb.Escape))
	v.await(".secrets", "Show")
}

func TestFullANewVersionTakesOverWhenAsked(t *testing.T) {
	v := &visitor{Tab: browser.New(t)}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(built(t))); err != nil {
		t.Fatal(err)
	}
	v.host = serve(t, folder)
	v.load(chromedp.Navigate(v.host.page()))
	v.await("main", "works with no network")
	v.resize(360, 680)
	v.tap("main", "Two seers")

	next, _ := sources()
	next["views/chances.js"] = bytes.Replace(next["views/chances.js"], []byte(`"ul.players"`), []byte(`"ul.wicked"`), 1)
	for _, name := range []string{"solver.wasm", "wasm_exec.js"} {
		next[name], _ = os.ReadFile(filepath.Join(folder, name))
	}
	next.stamp()
	time.Sleep(time.Second) // HTTP dates a file to the second.
	if err := next.write(folder); err != nil {
		t.Fatal(err)
	}
	v.load(chromedp.Reload())
	v.await(".alerts", "a new version")
	v.expect(".players", "Ann")
	v.touch(".alerts", "Reload")
	v.Run(chromedp.WaitReady(chromedp.CSS(".wicked"))) // Unlike Await, this outlasts the reload.
}

// TestFullEveryScreenFits photographs each screen, and has axe-core look for what would stop a screen reader or is hard to see.
func TestFullEveryScreenFits(t *testing.T) {
	axe, err := os.ReadFile("../../.tools/npm/node_modules/axe-core/axe.min.js")
	full.Needs(t, err)
	v := visit(t)
	v.Run(chromedp.Evaluate[chromedp.Void](string(axe)))
	look := func(name string) {
		t.Helper()
		for _, c := range []struct {
			width, height int64
			scheme        string
		}{{1280, 800, "light"}, {1280, 800, "dark"}, {360, 680, "dark"}, {360, 680, "light"}} {
			v.resize(c.width, c.height)
			v.prefer(c.scheme)
			v.Await(fmt.Sprint(`!document.querySelector("body.game") || !!document.querySelector("aside") == `, c.width > 360))
			name := fmt.Sprint(name, "-", c.width, "-", c.scheme)
			v.Photograph(name)
			v.Faults(`axe.run().then(({violations}) => violations.map(v => "` + name + `: " + v.help + ": " + v.nodes.map(n => n.target)))`)
			v.Faults(`[...document.querySelectorAll("html, main, nav, .dock")].filter(e => e.scrollWidth > e.clientWidth).map(e => "` + name + `: " + e.tagName + " scrolls sideways")`)
		}
	}
	look("start")
	v.setUp("Werewolf", "Annabelle, Bo, Cy, Di, Ed, Florentina Maximiliana, Gus, Hal, Ida, Jo")
	v.tap("main", "Bo", "seer")
	v.Run(chromedp.Click(chromedp.CSS("summary")))
	look("set-up")
	v.tap("main", "Start")
	v.enter("Gus, Check, Cy, werewolf, Annabelle, Cy")
	look("werewolf")
	v.tap("header", "Game")
	look("menu")
	v.tap("main", "Examples and your games", "Play Percival")
	look("chances")
	v.tap("main", "Bo")
	look("why")
	v.tap("main", "What if")
	v.tap("nav", "Advice")
	look("advice")
	v.tap(".alerts", "Bo is")
	v.tap("nav", "Learn")
	look("learn")
	v.tap("nav", "Events")
	v.enter("Other…, Card shown, Ed, merlin")
	look("impossible")
}

func TestFullThePageIsSmall(t *testing.T) {
	folder := os.DirFS(built(t))
	var packed bytes.Buffer
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, path)
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data) // A buffer takes anything.
		return errors.Join(err, w.Close())
	})
	t.Logf("%.2f MB gzipped", float64(packed.Len())/1e6)
	if err != nil || packed.Len() > 4e6 {
		t.Errorf("the page is %d bytes gzipped: %v", packed.Len(), err)
	}
}
