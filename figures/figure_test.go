package figures

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis/stats"
	"csp4sdg/internal/full"
	"csp4sdg/internal/palette"
)

const (
	oddLabel = "λ ± 0.5, Zoë"
	markup   = `</script><b>x'"&amp;`
)

var methods = []string{"strict", "assert", "hyp-ig", "hyp-m", "turn-ig", "random"}

func around(v float64) stats.Estimate {
	return stats.Estimate{Value: v, Low: v - 0.01, High: v + 0.01, N: 19}
}

func curves() *Lines {
	l := &Lines{Title: oddLabel, X: Axis{Label: "λ", Log: true}, Y: Axis{Label: "log-loss"}, References: []Reference{{Label: "chance", Value: 0.2}}}
	for i, x := range []float64{0.25, 0.5, 1, 2, 4} {
		l.Add("hyp-ig", x, around(0.3+0.02*float64(i)))
		l.Add(markup, x, around([]float64{0.25, 0.26, math.NaN(), 0.28, math.Inf(1)}[i]))
	}
	return l
}

func fullBars() *Bars {
	b := &Bars{Title: "Every bar near 1", Y: Axis{Label: "accuracy"}}
	for _, view := range []string{"merlin", "servant", markup} {
		for i, m := range methods {
			b.Add(m, view, around(0.99-0.002*float64(i)))
		}
	}
	b.Add("strict", "a view that has no games", stats.Mean(nil))
	return b
}

func uniform() *HeatMap {
	h := &HeatMap{Title: "The uniform prior", X: "role", Y: "player", Label: "probability"}
	for _, player := range []string{"Ann", markup, "Cy\x01😀"} {
		for _, role := range []string{"merlin", "servant", "minion"} {
			h.Add(role, player, 1.0/3)
		}
	}
	h.Outline("merlin", "Ann")
	h.Add("oberon", "Ann", math.NaN())
	return h
}

func spread(games int) *Boxes {
	b := &Boxes{Title: "Games", Y: Axis{Label: "accuracy", Max: 1}}
	for i, side := range []string{"good", "evil", "objective"} {
		for _, m := range methods[:3] {
			for g := range games {
				b.Add(side, m, "game "+number(float64(g)), 0.7-0.2*float64(i)+0.15*math.Sin(float64(g*g+len(m))))
			}
		}
	}
	b.Add("good", "no games", "", math.NaN())
	return b
}

func gallery() *Figure {
	forest := &Bars{Title: "Differences", Points: true, Horizontal: true, Y: Axis{Label: "change"}, References: []Reference{{Value: 0}}}
	for i, name := range []string{"without proposals", "without yes votes", "with lynch reveals"} {
		forest.Add("hyp-ig", name, around(0.02*float64(i-1)))
		forest.Add("hyp-m", name, around(0.01*float64(i)))
	}
	f := New("gallery", "Every kind of panel, "+markup, curves(), fullBars(), uniform(), spread(20), forest, &Lines{Title: "Nothing"})
	f.Columns, f.Simulated, f.Notes = 2, true, []string{"Invented numbers.", markup}
	return f
}

func written(t *testing.T, f *Figure, format Format) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := f.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func composed(t *testing.T, panel Panel) *scene {
	t.Helper()
	s, err := New("test", "", panel).compose()
	if err != nil {
		t.Fatal(err)
	}
	return s.scenes[0]
}

func decoded(t *testing.T, f *Figure) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(written(t, f, PNG)))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func marksOf(s *scene, kind markKind, series string) []mark {
	return slices.DeleteFunc(slices.Clone(s.marks), func(m mark) bool { return m.kind != kind || m.series != series })
}

func TestSameBytesEveryTime(t *testing.T) {
	dir := t.ArtifactDir() // go test -artifacts keeps the pictures
	for _, format := range []Format{PNG, SVG, PDF, HTML} {
		path := filepath.Join(dir, "gallery"+format.Ext())
		if err := gallery().Save(path); err != nil {
			t.Fatal(err)
		}
		first, err := os.ReadFile(path)
		if err != nil || !bytes.Equal(first, written(t, gallery(), format)) {
			t.Errorf("%s differs from one run to the next (%v)", format, err)
		}
		if format == PDF && !bytes.Contains(first, []byte("/CreationDate (D:1970")) {
			t.Error("the PDF holds the time")
		}
	}
}

func TestFullPDFGivesItsTextBack(t *testing.T) {
	full.Program(t, "pdftotext")
	cmd := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	cmd.Stdin = bytes.NewReader(written(t, gallery(), PDF))
	text, err := cmd.CombinedOutput()
	for _, want := range []string{oddLabel, markup, stamp, "∞"} {
		if err != nil || !bytes.Contains(text, []byte(want)) {
			t.Errorf("no %q in the PDF (%v):\n%s", want, err, text)
		}
	}
}

func TestSVGIsWellFormedAndKeepsText(t *testing.T) {
	var texts []string
	svg := written(t, gallery(), SVG)
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, want := range []string{oddLabel, markup, stamp} {
		if !slices.Contains(texts, want) {
			t.Errorf("no text %q", want)
		}
	}
	if bytes.Contains(svg, []byte("NaN")) || !bytes.Contains(svg, []byte("Arial")) {
		t.Error("the SVG holds NaN, or names no common font")
	}
	if bytes.Contains(written(t, New("real", "", curves()), SVG), []byte(stamp)) {
		t.Error("a figure of real games is stamped")
	}
}

func TestUniformHeatMapHasAFixedScale(t *testing.T) {
	fitted := uniform()
	fitted.Fit = true
	for _, h := range []*HeatMap{uniform(), fitted} {
		if m := composed(t, h).heat; m.low != 0 || m.high != 1 {
			t.Errorf("the scale is %v to %v", m.low, m.high)
		}
	}
	picture := decoded(t, New("prior", "", uniform()))
	size := picture.Bounds().Size()
	r, g, b, _ := picture.At(size.X/2, size.Y/4).RGBA()
	if want := palette.Shade(1.0 / 3); [3]uint32{r >> 8, g >> 8, b >> 8} != [3]uint32{uint32(want.R), uint32(want.G), uint32(want.B)} {
		t.Errorf("a cell is %d %d %d, want %v", r>>8, g>>8, b>>8, want)
	}
}

func TestNoGamesIsAGapAndInfinityAMark(t *testing.T) {
	s := composed(t, curves())
	curve, dots := marksOf(s, line, markup)[0].points, marksOf(s, markers, markup)[0].points
	if !math.IsNaN(curve[2].y) || !math.IsNaN(curve[4].y) || s.y.low <= 0 {
		t.Errorf("the line should break, and not fall to zero: %v from %v", curve, s.y.low)
	}
	if len(dots) != 4 || dots[3].off != "∞" || dots[3].y != s.y.high {
		t.Errorf("infinity should be marked at the top: %v", dots)
	}
	if bars := marksOf(composed(t, fullBars()), bar, "strict"); len(bars) != 3 {
		t.Errorf("%d bars for three categories with games", len(bars))
	}
	if boxes := marksOf(composed(t, spread(5)), box, "good"); len(boxes) != 3 {
		t.Errorf("%d boxes for three categories with games", len(boxes))
	}
}

func TestEachIntervalSitsOnItsBar(t *testing.T) {
	s := composed(t, fullBars())
	right := math.Inf(-1)
	for category := range 3 {
		for _, m := range methods {
			b, w := marksOf(s, bar, m)[category].points, marksOf(s, whisker, m)[category].points
			if math.Abs(w[0].x-(b[0].x+b[1].x)/2) > 1e-9 || w[0].y >= b[2].y || w[1].y <= b[2].y || b[0].x <= right || b[0].y != 0 {
				t.Errorf("%s: bar %v, interval %v", m, b, w)
			}
			right = b[1].x
		}
	}
}

func TestLegendCoversNothing(t *testing.T) {
	short, long := &Bars{}, &Bars{}
	for _, m := range methods {
		short.Add(m, "a", around(0.99))
		long.Add(m+", with a name that fills a row of the legend alone", "a", around(0.99))
	}
	a, b := decoded(t, New("a", "", short)), decoded(t, New("b", "", long))
	if b.Bounds().Dy() <= a.Bounds().Dy() {
		t.Fatal("a longer legend should make the figure taller")
	}
	// Compared by ink, since the taller page rounds edges to other pixels.
	ink := func(picture image.Image) (total float64) {
		for y := range 500 {
			for x := range picture.Bounds().Dx() {
				_, g, _, _ := picture.At(x, y).RGBA()
				total += 1 - float64(g)/0xffff
			}
		}
		return total
	}
	if x, y := ink(a), ink(b); math.Abs(x-y) > 0.002*x {
		t.Errorf("the legend changed the panel's ink from %.0f to %.0f", x, y)
	}
}

func TestBoxesFollowTheUsualRules(t *testing.T) {
	b := &Boxes{}
	for _, v := range []float64{4, 1, 100, 2, 3, 5} {
		b.Add("good", "", "", v)
	}
	s := composed(t, b)
	outline, lines := marksOf(s, box, "good")[0].points, marksOf(s, whisker, "good")
	// numpy.percentile gives 2.25, 3.5 and 4.75.
	got := []float64{lines[1].points[0].y, outline[0].y, lines[0].points[0].y, outline[2].y, lines[2].points[1].y}
	if want := []float64{1, 2.25, 3.5, 4.75, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s = composed(t, spread(1000)); len(marksOf(s, cloud, "good")[0].points) != mostDots || s.note == "" {
		t.Error("many games should be thinned, with a note")
	}
}

func TestAMethodKeepsItsColour(t *testing.T) {
	names := append([]string{"mine", "hyp-ig, sincere", "learned", "llm-global", "llm-turn", "llm+hyp-ig"}, methods...)
	styles, seen := palette.Styles(names), map[palette.Style]bool{}
	for _, name := range names {
		if alone := palette.Styles([]string{name})[name]; name != "mine" && alone.Colour != styles[name].Colour || seen[styles[name]] {
			t.Errorf("%s is %v among others and %v alone", name, styles[name], alone)
		}
		seen[styles[name]] = true
	}
}

func TestTicks(t *testing.T) {
	for want, axis := range map[string]Axis{
		"0.0 0.2 0.4 0.6 0.8 1.0":    {Max: 1},
		"−0.02 −0.01 0.00 0.01 0.02": {Min: -0.021, Max: 0.02},
		"1 10 100 1e3 1e4 1e5":       {Min: 1, Max: 1e5, Log: true},
		"0.5 1 2 5":                  {Min: 0.25, Max: 5, Log: true},
		"1 hard":                     {Log: true, Ticks: []Tick{{Value: 1}, {1e7, "hard"}}},
	} {
		s := scale{Axis: axis}
		s.finish()
		if got := strings.Join(labels(s.ticks), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShareY(t *testing.T) {
	f := New("shared", "", curves(), uniform(), fullBars())
	f.ShareY = true
	s, err := f.compose()
	if err != nil {
		t.Fatal(err)
	}
	if a, b := s.scenes[0].y, s.scenes[2].y; a.low != b.low || a.high != b.high || a.high < 1 || s.scenes[1].y.high != 2.5 {
		t.Errorf("%+v and %+v", a, b)
	}
}

func TestErrors(t *testing.T) {
	zero := &Lines{X: Axis{Log: true}}
	zero.Add("strict", 0, around(1))
	t.Setenv("CSP4SDG_ECHARTS", filepath.Join(t.TempDir(), "missing.js"))
	for want, err := range map[string]error{
		"no panels":                       New("f", "").Write(io.Discard, PNG),
		`panel 1: series "strict": x = 0`: New("f", "", zero).Write(io.Discard, PNG),
		`format "gif"`:                    gallery().Save(filepath.Join(t.TempDir(), "f.gif")),
		"from 1 to 50 inches":             (&Figure{Panels: []Panel{curves()}, Width: 800}).Write(io.Discard, PNG),
		"CSP4SDG_ECHARTS should name":     gallery().Write(io.Discard, HTML),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func labels(ticks []Tick) (names []string) {
	for _, t := range ticks {
		names = append(names, t.Label)
	}
	return names
}

func TestAnAxisOfSharesStopsAtOne(t *testing.T) {
	for _, value := range []float64{0.97, 1, 1 + 1e-16} {
		panel := &Lines{}
		panel.Add("strict", 1, stats.Estimate{Value: value})
		if ticks := composed(t, panel).y.ticks; ticks[len(ticks)-1].Value > 1+1e-9 {
			t.Errorf("for %v the axis has %v", value, labels(ticks))
		}
	}
}

// lobby is a heat map of many players, with roles whose names are too long to stand side by side.
func lobby(players int) *HeatMap {
	h := &HeatMap{Title: "A title that is too long for a narrow panel, and so has to wrap", X: "role", Y: "player", Label: "probability"}
	for seat := range players {
		for i, role := range strings.Fields("merlin percival servant assassin morgana mordred oberon minion") {
			h.Add(role, "Player "+number(float64(seat)), float64((seat+i)%8)/8)
		}
	}
	return h
}

func TestEveryRowAndRoleIsNamed(t *testing.T) {
	f := New("lobby", "", lobby(40), curves())
	for _, f := range []*Figure{f, f.Bare(ColumnWidth)} {
		svg := string(written(t, f, SVG))
		for _, name := range slices.Concat(lobby(40).rows, lobby(40).columns) {
			if !strings.Contains(svg, ">"+name+"<") {
				t.Errorf("%s has no label at a width of %v", name, f.Width)
			}
		}
	}
}

func TestABareFigureLeavesItsWordsToTheCaption(t *testing.T) {
	f := New("f", "The title", spread(200), curves())
	f.Notes, f.Simulated = []string{"A note."}, true
	svg := string(written(t, f.Bare(ColumnWidth), SVG))
	for text, wanted := range map[string]bool{"The title": false, "A note": false, "Where a box": false, stamp: true, "hyp-ig": true, `width="226.8pt"`: true} {
		if strings.Contains(svg, text) != wanted {
			t.Errorf("is %q in the figure? want %v", text, wanted)
		}
	}
	if got := f.Caption(); !strings.HasPrefix(got, "The title. A note. Where a box") {
		t.Errorf("the caption is %q", got)
	}
	if err := (*Figure)(nil).Bare(ColumnWidth).Write(io.Discard, PDF); err == nil {
		t.Error("no figure was written with no error")
	}
}
