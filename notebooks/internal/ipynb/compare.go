package ipynb

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Differences says how the outputs of nb differ from those of other, a line for each cell that does.
// Cells are matched by ID, and one that other lacks is passed over.
func (nb Notebook) Differences(other Notebook) (lines []string) {
	for _, c := range nb.Code() {
		at := slices.IndexFunc(other.Cells, func(o Cell) bool { return o.ID == c.ID })
		if at < 0 {
			continue
		}
		if d := difference(c.Outputs, other.Cells[at].Outputs); d != "" {
			lines = append(lines, fmt.Sprintf("cell [%d]: %s", c.Number, d))
		}
	}
	return lines
}

// unrounded matches the downloads that hold numbers to their last bit, on which processors disagree.
// The same numbers are compared as they are shown.
var unrounded = regexp.MustCompile(`"data:(text/csv|application/pdf|image/png)[^"]*"|(?s:<pre class="csv".*?</pre>)`)

func difference(a, b []Output) string {
	if len(a) != len(b) {
		return fmt.Sprintf("%d outputs against %d", len(a), len(b))
	}
	shown := func(o Output) []string {
		text := string(o.Text)
		for _, mime := range slices.Sorted(maps.Keys(o.Data)) {
			if mime != "image/png" {
				text += "\n" + string(o.Data[mime])
			}
		}
		return append(strings.Split(unrounded.ReplaceAllString(text, ""), "\n"), "(the end)")
	}
	for i := range a {
		x, y := shown(a[i]), shown(b[i])
		for j := range min(len(x), len(y)) {
			if x[j] != y[j] {
				from := 0
				for from+40 < min(len(x[j]), len(y[j])) && x[j][:from+40] == y[j][:from+40] {
					from += 20
				}
				return fmt.Sprintf("%.80q against %.80q", x[j][from:], y[j][from:])
			}
		}
		if !samePicture(a[i].Data["image/png"], b[i].Data["image/png"]) {
			return fmt.Sprintf("the picture of output %d differs", i+1)
		}
	}
	return ""
}

// samePicture allows for the slightly different shades that another processor gives to edges.
func samePicture(a, b Text) bool {
	if a == b {
		return true
	}
	decode := func(t Text) image.Image {
		picture, _ := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(string(t))))
		return picture
	}
	x, y := decode(a), decode(b)
	if x == nil || y == nil || x.Bounds() != y.Bounds() {
		return false
	}
	const tolerance = 0x1800 // of 0xffff
	far := func(p, q uint32) bool { return max(p, q)-min(p, q) > tolerance }
	for row := range x.Bounds().Dy() {
		for column := range x.Bounds().Dx() {
			r1, g1, b1, _ := x.At(column, row).RGBA()
			r2, g2, b2, _ := y.At(column, row).RGBA()
			if far(r1, r2) || far(g1, g2) || far(b1, b2) {
				return false
			}
		}
	}
	return true
}
