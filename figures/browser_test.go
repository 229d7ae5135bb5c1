package figures

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/go-echarts/go-echarts/v2/charts"

	"csp4sdg/internal/browser"
	"csp4sdg/internal/full"
	"csp4sdg/internal/palette"
)

type tab struct {
	browser.Tab
	width int64
}

func newTab(t *testing.T) *tab {
	t.Helper()
	full.Variable(t, "CSP4SDG_ECHARTS")
	return &tab{browser.New(t), 1280}
}

func (b *tab) load(file string, content []byte) {
	b.Helper()
	path := filepath.Join(b.ArtifactDir(), file)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		b.Fatal(err)
	}
	b.Open(path, b.width)
}

// open loads a page and waits for its charts.
func (b *tab) open(name string, page []byte, charts int) {
	b.Helper()
	b.load(name+".html", page)
	b.Await(fmt.Sprintf(`document.querySelectorAll("[data-csp4sdg-chart] svg").length == %d`, charts))
	b.Photograph(name)
}

// painted selects the shapes of one colour in the i-th chart.
func painted(i int, colour string) string {
	return fmt.Sprintf(`document.querySelectorAll("[data-csp4sdg-chart]")[%d].querySelectorAll('svg [fill="%s"]')`, i, colour)
}

func saying(text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("svg text")].find(e => e.textContent == %q)`, text)
}

func TestFullInBrowser(t *testing.T) {
	b := newTab(t)
	b.open("page", written(t, gallery(), HTML), 6)
	b.Await(saying(markup) + " && " + saying("∞") + " && " + saying("chance"))
	b.Await(fmt.Sprintf(`!document.querySelector("img") && document.body.innerText.includes(%q)`, stamp))
	b.Await(painted(0, palette.CSS(palette.Red)) + ".length >= 6 && " + painted(1, palette.CSS(palette.Green)) + ".length == 3 && " + painted(3, palette.CSS(palette.Grey)) + ".length > 60")

	// Hovering over a heat map's cell shows its player's name as text.
	x, y := b.Middle(`[...document.querySelectorAll("svg text")].filter(e => e.textContent == "0.33")[4]`)
	b.Run(chromedp.MouseEvent("mouseMoved", x, y))
	b.Await(fmt.Sprintf(`document.body.innerText.includes(%q)`, "player "+markup+"\nprobability: 0.33333"))
	b.Await(`![...document.querySelectorAll("b")].some(e => e.textContent.startsWith("x"))`)

	// A click on the legend takes away a series' points and band, in every panel.
	b.Run(chromedp.MouseClickXY(b.Middle(`document.querySelector('[data-csp4sdg-series="hyp-ig"]')`)))
	b.Await(painted(0, palette.CSS(palette.Red)) + ".length == 0 && " + painted(1, palette.CSS(palette.Red)) + ".length == 0")

	trend, spread := paperFigures(t)
	b.open("quest-trend", written(t, trend, HTML), 2)
	b.Await(saying("n=3") + " && " + painted(1, palette.CSS(palette.Blue)) + ".length >= 5")
	b.open("perspectives", written(t, spread, HTML), 1)
	b.Await(painted(0, palette.CSS(palette.Grey)) + ".length >= 8")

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
	b.Await(painted(0, palette.CSS(palette.Red)) + ".length >= 6 && " + painted(1, palette.CSS(palette.Red)) + ".length >= 6")
}

// clashes lists the texts that leave their picture, and the level ones that overlap another.
const clashes = `[...document.querySelectorAll("[data-csp4sdg-chart] svg, svg:root")].flatMap(svg => {
	const edge = svg.getBoundingClientRect(), texts = [...svg.querySelectorAll("text")].filter(e => e.textContent.trim())
		.map(e => ({text: e.textContent, box: e.getBoundingClientRect(), slanted: Math.abs(e.getCTM().a * e.getCTM().b) > 0.01}));
	const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
	return texts.flatMap((a, i) => [
		...a.box.left < edge.left - 1 || a.box.right > edge.right + 1 || a.box.bottom > edge.bottom + 1 ? [a.text + " is cut off"] : [],
		...texts.slice(0, i).filter(b => !a.slanted && !b.slanted && meet(a.box, b.box)).map(b => a.text + " overlaps " + b.text),
	]);
})`

func TestFullLabelsAreWholeAndApartAtAnyWidth(t *testing.T) {
	b := newTab(t)
	f := gallery()
	long := Axis{Label: "a name for an axis that is far too long to stand on one line beside it"}
	f.Panels = append(f.Panels, lobby(8), lobby(24), &Lines{X: long, Y: long})
	for _, b.width = range []int64{1280, 390} {
		b.open(fmt.Sprint("labels-", b.width), written(t, f, HTML), len(f.Panels))
		b.Faults(clashes)
		for _, name := range append(lobby(24).rows, lobby(24).columns...) {
			b.Await(saying(name))
		}
		b.Await(`document.documentElement.scrollWidth <= innerWidth`)
	}
	// A reader of the SVG may have only a wider font.
	b.width = 1280
	b.load("wide-font.svg", []byte(strings.ReplaceAll(string(written(t, f, SVG)), "Liberation Sans,Arial,sans-serif", "monospace")))
	b.Faults(clashes)
	b.Photograph("wide-font")
}

// amdLoader does as RequireJS does: a script that finds it sets no global, and require hands its exports over.
const amdLoader = `<meta charset="utf-8"><script>
window.define = Object.assign((_, factory) => factory(define.last = {}), {amd: {}});
window.require = ([src], ready, onerror) => document.head.append(Object.assign(document.createElement("script"), {src, onerror, onload: () => ready(define.last)}));
</script>`

func TestFullAPageFetchesEChartsOrKeepsItsPicture(t *testing.T) {
	b := newTab(t)
	fragment, err := New("fetched", "", curves()).Fragment()
	if err != nil {
		t.Fatal(err)
	}
	local, err := filepath.Abs(os.Getenv("CSP4SDG_ECHARTS"))
	if err != nil {
		t.Fatal(err)
	}
	page := func(source string) string {
		return `<p class="csp4sdg-static">picture</p>` + strings.Replace(fragment, charts.NewLine().AssetsHost+"echarts.min.js", source, 1)
	}
	for name, head := range map[string]string{"plain": `<meta charset="utf-8">`, "requirejs": amdLoader} {
		b.open(name, []byte(head+page("file://"+filepath.ToSlash(local))), 1)
		b.Await(painted(0, palette.CSS(palette.Red)) + `.length >= 6 && !document.querySelector(".csp4sdg-static")`)
	}
	b.load("empty.html", []byte(`<script>console.warn = () => window.warned = true</script>`+page("data:text/javascript,")))
	b.Await(`window.warned && document.querySelector(".csp4sdg-static")`)
}
