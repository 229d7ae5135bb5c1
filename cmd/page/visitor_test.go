package main

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	downloads "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"csp4sdg/internal/browser"
)

// scratch holds the page and the command, which the tests build once.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "csp4sdg-page-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var buildBoth = sync.OnceValue(func() error {
	if output, err := exec.Command("go", "build", "-o", filepath.Join(scratch, "csp4sdg"), "csp4sdg/cmd/csp4sdg").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return build(filepath.Join(scratch, "page"))
})

// built returns the page's folder.
func built(t testing.TB) string {
	t.Helper()
	if err := buildBoth(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(scratch, "page")
}

// A host serves a folder under a path, as a project's site would, and notes what it is asked for.
type host struct {
	*httptest.Server
	asked sync.Map
}

func serve(t testing.TB, folder string) *host {
	h := new(host)
	files := http.StripPrefix("/some/path", handler(folder))
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.asked.Store(r.Method+" "+strings.TrimPrefix(r.RequestURI, "/some/path/"), true)
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(h.Close)
	return h
}

func (h *host) page() string { return h.URL + "/some/path/" }

// A visitor uses the page on a phone.
type visitor struct {
	browser.Tab
	host *host
	taps int
	x, y float64 // of the last tap
}

func visit(t testing.TB) *visitor {
	t.Helper()
	v := &visitor{Tab: browser.New(t), host: serve(t, built(t))}
	v.resize(360, 680)
	v.load(chromedp.Navigate(v.host.page()))
	return v
}

func (v *visitor) resize(width, height int64) {
	v.Run(chromedp.EmulateViewport(width, height, chromedp.EmulateTouch))
}

func (v *visitor) prefer(scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	browser.Call(v.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

func (v *visitor) load(action chromedp.Action[chromedp.Void]) {
	v.Helper()
	v.Run(action)
	v.Await(`document.querySelector("main .menu, #belief")`)
	v.settle()
}

// settle waits until nothing on the page is out of date.
func (v *visitor) settle() {
	v.Helper()
	v.Await(`!document.querySelector("[aria-busy=true]")`)
}

// find returns JavaScript for the first button under a selector whose words are label, or else start with it.
func find(within, label string) string {
	return fmt.Sprintf(`(all => all.find(b => b.textContent == %[2]q) ?? all.find(b => b.textContent.startsWith(%[2]q)))(
		[...document.querySelectorAll(%[1]q)].filter(b => !b.ariaDisabled))`, within+" button", label)
}

// touch taps a button on the screen, and does not wait for what follows.
func (v *visitor) touch(within, label string) {
	v.Helper()
	button := find(within, label)
	v.Await(`!document.querySelector(".dock[aria-busy=true], .form [aria-busy=true]") && (b => (b?.scrollIntoView({block: "nearest"}), b))(` + button + `)`)
	x, y := v.Middle(button)
	if math.Hypot(x-v.x, y-v.y) < 40 {
		time.Sleep(250 * time.Millisecond) // The page would take a quicker tap for a slip of the finger.
	}
	v.Run(chromedp.TapXY(x, y))
	v.x, v.y = x, y
	v.taps++
}

// tap taps buttons in turn, and waits for the answers.
func (v *visitor) tap(within string, labels ...string) {
	v.Helper()
	for _, label := range labels {
		v.touch(within, label)
	}
	v.settle()
}

// enter taps the dock's buttons, whose labels have commas between them.
func (v *visitor) enter(labels string) {
	v.Helper()
	v.tap(".dock", strings.Split(labels, ", ")...)
}

// setUp fills in a new game up to its players.
func (v *visitor) setUp(game, players string) {
	v.Helper()
	v.tap("main", "New game", game)
	v.Run(chromedp.SendKeys(chromedp.CSS("textarea"), players))
}

func (v *visitor) text(selector string) string {
	v.Helper()
	return browser.Value[string](v.Tab, fmt.Sprintf(`document.querySelector(%q)?.textContent ?? ""`, selector))
}

func (v *visitor) expect(selector, words string) {
	v.Helper()
	if text := v.text(selector); !strings.Contains(text, words) {
		v.Photograph("failure")
		v.Fatalf("%s says %q, and not %q", selector, text, words)
	}
}

// await waits until an element says some words.
func (v *visitor) await(selector, words string) {
	v.Helper()
	v.Await(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes(%q)`, selector, words))
	v.settle()
}

// choose gives the page a file, from its first screen or a game's menu.
func (v *visitor) choose(file string) {
	v.Helper()
	path, err := filepath.Abs(file)
	if err != nil {
		v.Fatal(err)
	}
	v.Run(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

// save downloads the game, and returns the file's path.
func (v *visitor) save() string {
	v.Helper()
	folder := v.TempDir()
	browser.Call(v.Tab, downloads.SetDownloadBehavior, downloads.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	v.tap("header", "Game")
	v.tap("main", "Save as a file")
	v.tap("nav", "Chances")
	for range 600 {
		if files, _ := filepath.Glob(filepath.Join(folder, "*.yaml")); files != nil {
			return files[0]
		}
		time.Sleep(50 * time.Millisecond)
	}
	v.Fatal("no file was saved")
	return ""
}

// brokenRule matches a warning about an event.
var brokenRule = regexp.MustCompile(`line \d+: warning`)

func infer(t testing.TB, args ...string) []byte {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command(filepath.Join(scratch, "csp4sdg"), append([]string{"infer", "--format", "json"}, args...)...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || brokenRule.MatchString(complaints.String()) {
		t.Fatal(err, &complaints)
	}
	return output
}

// agreeWithInfer holds the page's two tables of chances to what the command makes of the saved file.
func (v *visitor) agreeWithInfer(evil []string, flags ...string) {
	v.Helper()
	var want struct {
		Rounds []struct{ Marginals map[string]map[string]float64 }
	}
	if err := json.Unmarshal(infer(v, append(flags, v.save())...), &want); err != nil {
		v.Fatal(err)
	}
	roles, past := v.grid("Roles"), v.grid("Evil, round by round")
	for player, marginals := range want.Rounds[len(want.Rounds)-1].Marginals {
		for role, p := range marginals {
			if got, shown := roles[player][role]; !shown || math.Abs(got-p) > 1e-9 {
				v.Errorf("%s is %s with %v, but infer says %v", player, role, got, p)
			}
		}
		for t, round := range want.Rounds {
			p := 0.0
			for _, role := range evil {
				p += round.Marginals[player][role]
			}
			if got, shown := past[player][fmt.Sprint(t+1)]; !shown || math.Abs(got-p) > 1e-9 {
				v.Errorf("%s is evil in round %d with %v, but infer says %v", player, t+1, got, p)
			}
		}
	}
}

// grid returns a table's chances, by player and heading.
func (v *visitor) grid(title string) map[string]map[string]float64 {
	v.Helper()
	return browser.Value[map[string]map[string]float64](v.Tab, fmt.Sprintf(`(table => Object.fromEntries([...table.tBodies[0].rows].map(row => [
		row.querySelector("bdi").textContent,
		Object.fromEntries([...row.querySelectorAll("td")].map(cell => [table.rows[0].cells[cell.cellIndex].textContent, Number(cell.dataset.value)])),
	])))(document.querySelector('table[aria-label=%q]'))`, title))
}
