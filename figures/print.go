package figures

import (
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"unicode"

	"csp4sdg/internal/palette"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Lengths on the page, in points.
const (
	margin    vg.Length = 6
	titleLine vg.Length = 13
	keyLine   vg.Length = 12
	noteLine  vg.Length = 9
	keyWidth  vg.Length = 22
)

// stamp is what a figure of simulated games says.
const stamp = "simulated games"

func lettering(size vg.Length, ink color.Color) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func bold(s text.Style) text.Style {
	s.Font.Weight = xfont.WeightBold
	return s
}

// print stacks the title, the panels, the legend and the notes. The legend has rows of its own, so it covers nothing.
func (s *composition) print(w io.Writer, format Format) error {
	width := vg.Length(s.Width) * vg.Inch
	room := width - 2*margin
	titleStyle := bold(lettering(10, palette.Black))
	stampStyle := bold(lettering(9, palette.Evil))
	noteStyle := lettering(7, palette.RGB(0x444444))

	titleRoom := room
	if s.Simulated {
		titleRoom -= stampStyle.Width(stamp) + margin
	}
	title := wrap(s.Title, titleStyle, titleRoom)
	notes := wrap(strings.Join(s.Notes, " "), noteStyle, room)
	keys := s.keyRows(room)
	if s.Simulated && title == nil {
		title = []string{""}
	}
	rows := (len(s.scenes) + s.Columns - 1) / s.Columns
	above := margin + titleLine*vg.Length(len(title))
	below := margin + keyLine*vg.Length(len(keys)) + noteLine*vg.Length(len(notes))
	height := above + vg.Length(float64(rows)*s.PanelHeight)*vg.Inch + below

	canvas, finish := newCanvas(format, width, height)
	c := draw.NewCanvas(printable{canvas, format}, width, height)
	c.SetColor(palette.White)
	c.Fill(c.Path())
	for i, line := range title {
		c.FillText(titleStyle, vg.Point{X: margin, Y: height - margin - titleLine*vg.Length(i+1) + 2}, line)
	}
	if s.Simulated {
		c.FillText(stampStyle, vg.Point{X: margin + titleRoom + margin, Y: height - margin - titleLine + 2}, stamp)
	}
	s.drawPanels(draw.Crop(c, margin, -margin, below+4, -above-4), rows)
	for i, row := range keys {
		s.drawKeys(c, row, below-keyLine*vg.Length(i)-keyLine/2+2)
	}
	for i, line := range notes {
		c.FillText(noteStyle, vg.Point{X: margin, Y: margin + noteLine*vg.Length(len(notes)-1-i) - 1}, line)
	}
	return finish(w)
}

func newCanvas(format Format, width, height vg.Length) (canvas vg.Canvas, finish func(io.Writer) error) {
	switch format {
	case PNG:
		c := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(200))
		return c, func(w io.Writer) error { return png.Encode(w, c.Image()) }
	case SVG:
		c := &svgCanvas{Canvas: vgsvg.New(width, height)}
		return c, c.write
	}
	c := newPDF(width, height)
	return c, c.doc.Output
}

// printable keeps out control characters, which XML forbids, and shows a box for a character that the
// font lacks. An SVG keeps those, since its reader may have other fonts.
type printable struct {
	vg.Canvas
	format Format
}

func (p printable) FillString(face font.Face, at vg.Point, s string) {
	p.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		if p.format != SVG && lacks(face, r) {
			return '□'
		}
		return r
	}, s))
}

func lacks(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, r)
	return glyph == 0 || err != nil
}

func wrap(paragraph string, style text.Style, room vg.Length) []string {
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func keySize(name string) vg.Length { return keyWidth + lettering(8, palette.Black).Width(name) + 10 }

// keyRows breaks the legend into rows. A series with no name has no key.
func (s *composition) keyRows(room vg.Length) [][]string {
	var rows [][]string
	var left vg.Length
	for _, name := range s.legend {
		if name == "" {
			continue
		}
		if rows == nil || keySize(name) > left {
			rows = append(rows, nil)
			left = room
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], name)
		left -= keySize(name)
	}
	return rows
}

func (s *composition) drawKeys(c draw.Canvas, names []string, y vg.Length) {
	x := c.Center().X
	for _, name := range names {
		x -= keySize(name) / 2
	}
	label := lettering(8, palette.Black)
	label.YAlign = text.YCenter
	for _, name := range names {
		outlines := map[markKind][]vg.Point{
			box:     {{X: x + 6, Y: y - 3}, {X: x + 18, Y: y - 3}, {X: x + 18, Y: y + 3}, {X: x + 6, Y: y + 3}},
			line:    {{X: x, Y: y}, {X: x + 18, Y: y}},
			markers: {{X: x + 9, Y: y}},
		}
		outlines[bar] = outlines[box]
		for _, kind := range []markKind{box, bar, line, markers} {
			if s.uses(name, kind) {
				drawMark(c, kind, s.styles[name], s.weight(name), outlines[kind])
			}
		}
		c.FillText(label, vg.Point{X: x + keyWidth, Y: y}, name)
		x += keySize(name)
	}
}

// weight is that of a series in the first panel that has it.
func (s *composition) weight(series string) float64 {
	return s.scenes[slices.IndexFunc(s.scenes, func(sc *scene) bool { return slices.Contains(sc.series, series) })].weight(series)
}

func (s *composition) uses(series string, kind markKind) bool {
	return slices.ContainsFunc(s.scenes, func(sc *scene) bool {
		return slices.ContainsFunc(sc.marks, func(m mark) bool { return m.series == series && m.kind == kind && len(m.points) > 0 })
	})
}
