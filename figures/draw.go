package figures

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"csp4sdg/internal/palette"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// colourBarRoom is kept free to the right of a heat map.
const colourBarRoom vg.Length = 46

var (
	gridLine = draw.LineStyle{Color: palette.RGB(0xe6e6e6), Width: 0.4}
	darkLine = draw.LineStyle{Color: palette.RGB(0x222222), Width: 0.7}
)

func (s *composition) drawPanels(c draw.Canvas, rows int) {
	tiles := draw.Tiles{Rows: rows, Cols: s.Columns, PadX: 10, PadY: 10}
	plots := make([][]*plot.Plot, rows)
	for i := range plots {
		plots[i] = make([]*plot.Plot, s.Columns)
	}
	for i, sc := range s.scenes {
		plots[i/s.Columns][i%s.Columns] = s.plot(sc, tiles.At(c, 0, 0).Size())
	}
	each := func(do func(*scene, *plot.Plot, draw.Canvas)) {
		canvases := plot.Align(plots, tiles, c)
		for i, sc := range s.scenes {
			panel := canvases[i/s.Columns][i%s.Columns]
			if sc.heat != nil {
				panel.Max.X -= colourBarRoom
			}
			do(sc, plots[i/s.Columns][i%s.Columns], panel)
		}
	}
	// The room for labels is known only once the panels are aligned, and slanting them changes it again.
	each(func(sc *scene, p *plot.Plot, panel draw.Canvas) { fitLabels(sc, p, p.DataCanvas(panel).Size()) })
	each(func(_ *scene, p *plot.Plot, panel draw.Canvas) {
		// gonum centres a title over the axis labels too, so it is left only the room for one.
		title, style := p.Title.Text, p.Title.TextStyle
		if title != "" {
			p.Title.Text = strings.Repeat(" \n", strings.Count(title, "\n")) + " "
		}
		p.Draw(panel)
		data := p.DataCanvas(panel)
		middle := min(data.Center().X, max(panel.Max.X-style.Width(title)/2, panel.Center().X))
		panel.FillText(style, vg.Point{X: middle, Y: panel.Max.Y + style.FontExtents().Descent}, title)
	})
}

// plot sets up a panel's axes for a tile of the given size.
func (s *composition) plot(sc *scene, size vg.Point) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle.Font, p.Title.Padding = lettering(9, palette.Black).Font, 4
	p.Title.Text = strings.Join(wrap(sc.title, p.Title.TextStyle, size.X-20), "\n")
	p.Add(painter{sc, s.styles})
	setUp(&p.X, sc.x, size.X-s.widestRowLabel()-25)
	setUp(&p.Y, sc.y, size.Y-30)
	return p
}

// labelLine is the least distance between labels that stand side by side.
const labelLine vg.Length = 7.5

// fitLabels slants labels that would touch, then sets them upright, and only then thins them out.
func fitLabels(sc *scene, p *plot.Plot, room vg.Point) {
	label := &p.X.Tick.Label
	if !crowded(sc.x, *label, room.X) {
		return
	}
	gap := max(room.X, labelLine) / vg.Length(len(sc.x.ticks))
	label.Rotation = math.Pi / 4
	label.XAlign = text.XRight
	label.YAlign = text.YCenter
	if gap < math.Sqrt2*labelLine {
		label.Rotation = math.Pi / 2
	}
	ticks := constantTicks(sc.x.ticks, int(math.Ceil(float64(labelLine/gap))))
	for i := range ticks {
		if gap < 3*labelLine {
			ticks[i].Label = strings.ReplaceAll(ticks[i].Label, "\n", " ")
		}
		ticks[i].Label = strings.ReplaceAll(ticks[i].Label, "\n", "   \n") + "   " // clear of the tick mark
	}
	p.X.Tick.Marker = ticks
}

// leastHeight is the height at which a panel of the given width has room to name each of its rows,
// and room for its data over slanted names. Both are in inches.
func (sc *scene) leastHeight(width float64) float64 {
	label := lettering(7, palette.Black)
	around, data := vg.Length(48), vg.Length(0) // around holds the title and the other axis
	if sc.x.categories && crowded(sc.x, label, vg.Length(width)*vg.Inch-widest(sc.y.ticks, label)-25) {
		around, data = around+widest(sc.x.ticks, label), 100
	}
	if sc.y.categories {
		data = (labelLine + 1) * vg.Length(sc.y.high-sc.y.low)
	}
	return float64((around + data) / vg.Inch)
}

// widestRowLabel is over all panels, since they are aligned.
func (s *composition) widestRowLabel() (width vg.Length) {
	for _, sc := range s.scenes {
		width = max(width, widest(sc.y.ticks, lettering(7, palette.Black)))
	}
	return width
}

// setUp wraps the axis' label to its length.
func setUp(a *plot.Axis, s scale, length vg.Length) {
	a.Min = s.low
	a.Max = s.high
	a.Padding = 0
	a.Label.Text = strings.Join(wrap(s.Label, lettering(8, palette.Black), length), "\n")
	a.Label.TextStyle.Font = lettering(8, palette.Black).Font
	a.Label.Padding = 3
	a.Tick.Label.Font = lettering(7, palette.Black).Font
	a.Tick.Length = 3
	a.Tick.Marker = constantTicks(s.ticks, 1)
}

// constantTicks labels every so-manyth tick.
func constantTicks(ticks []Tick, every int) plot.ConstantTicks {
	var kept plot.ConstantTicks
	for i := 0; i < len(ticks); i += max(every, 1) {
		kept = append(kept, plot.Tick{Value: ticks[i].Value, Label: ticks[i].Label})
	}
	return kept
}

func widest(ticks []Tick, label text.Style) (width vg.Length) {
	for _, t := range ticks {
		width = max(width, label.Width(t.Label))
	}
	return width
}

// crowded reports whether neighbouring labels would touch on an axis of the given length.
func crowded(s scale, label text.Style, length vg.Length) bool {
	for i := 1; i < len(s.ticks); i++ {
		a, b := s.ticks[i-1], s.ticks[i]
		if (label.Width(a.Label)+label.Width(b.Label))/2+2 > length*vg.Length(math.Abs(b.Value-a.Value)/(s.high-s.low)) {
			return true
		}
	}
	return false
}

// A painter is a scene as a plot.Plotter.
type painter struct {
	*scene
	styles map[string]palette.Style
}

func (sc painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	onPage := func(points ...point) []vg.Point {
		placed := make([]vg.Point, len(points))
		for i, at := range points {
			placed[i] = vg.Point{X: x(at.x), Y: y(at.y)}
		}
		return placed
	}
	if sc.heat != nil {
		sc.heat.draw(c, onPage)
		return
	}
	if sc.turned {
		for _, t := range sc.x.ticks {
			c.StrokeLine2(gridLine, x(t.Value), c.Min.Y, x(t.Value), c.Max.Y)
		}
	} else {
		for _, t := range sc.y.ticks {
			c.StrokeLine2(gridLine, c.Min.X, y(t.Value), c.Max.X, y(t.Value))
		}
	}
	for _, m := range sc.marks {
		points := onPage(m.points...)
		colour := sc.styles[m.series].Colour
		if m.kind == band {
			colour.A = uint8(0xff * sc.bandOpacity)
			c.FillPolygon(colour, points)
		}
		drawMark(c, m.kind, sc.styles[m.series], sc.weight(m.series), points)
		if m.kind == reference {
			annotate(c, points[1], m.tip, palette.RGB(0x555555))
		}
		for i, at := range m.points {
			if at.off != "" && m.kind != line {
				annotate(c, points[i], at.off, sc.styles[m.series].Colour)
			}
		}
	}
}

// annotate writes beside a point, on the side where the panel has room.
func annotate(c draw.Canvas, at vg.Point, label string, ink color.Color) {
	style, offset := lettering(7, ink), vg.Point{X: 3, Y: 1}
	if at.X+offset.X+style.Width(label) > c.Max.X {
		style.XAlign, offset.X = text.XRight, -3
	}
	if at.Y+9 > c.Max.Y {
		style.YAlign, offset.Y = text.YTop, -1
	}
	c.FillText(style, at.Add(offset), label)
}

func drawMark(c draw.Canvas, kind markKind, s palette.Style, weight float64, points []vg.Point) {
	pale := func(alpha uint8) color.NRGBA {
		return color.NRGBA{R: s.Colour.R, G: s.Colour.G, B: s.Colour.B, A: alpha}
	}
	dots := func(colour color.Color, shape int, radius float64) {
		for _, at := range points {
			var outline []vg.Point
			for _, corner := range shapes[shape] {
				outline = append(outline, at.Add(vg.Point{X: vg.Length(radius * corner.x), Y: vg.Length(radius * corner.y)}))
			}
			c.FillPolygon(colour, outline)
		}
	}
	switch kind {
	case box:
		c.FillPolygon(pale(0x40), points)
		c.StrokeLines(draw.LineStyle{Color: s.Colour, Width: 0.7}, closed(points))
	case bar:
		c.FillPolygon(solidFill(s), points)
	case reference:
		c.StrokeLines(draw.LineStyle{Color: palette.RGB(0x555555), Width: 0.6, Dashes: []vg.Length{3, 2}}, points)
	case line:
		pen := draw.LineStyle{Color: s.Colour, Width: vg.Length(1.1 * weight)}
		for _, length := range dashes[s.Dash] {
			pen.Dashes = append(pen.Dashes, vg.Length(length))
		}
		for len(points) > 0 {
			end := slices.IndexFunc(points, func(p vg.Point) bool { return math.IsNaN(float64(p.Y)) })
			if end < 0 {
				end = len(points)
			}
			c.StrokeLines(pen, points[:end])
			points = points[min(end+1, len(points)):]
		}
	case cloud:
		dots(pale(0xa0), 0, 1.1)
	case whisker:
		c.StrokeLines(darkLine, points)
	case markers:
		dots(s.Colour, s.Shape, 2.1*min(weight, 1))
	}
}

// solidFill is paler for a series whose line is dashed, since bars have no dashes to tell them apart.
func solidFill(s palette.Style) color.NRGBA {
	if s.Colour == palette.Black {
		s.Colour = palette.RGB(0x555555) // on which a whisker shows
	}
	return palette.Blend(s.Colour, palette.White, 0.2*float64(s.Dash))
}

func closed(outline []vg.Point) []vg.Point { return slices.Concat(outline, outline[:2]) }

func (m *heat) draw(c draw.Canvas, onPage func(...point) []vg.Point) {
	var frames [][]vg.Point
	for _, cell := range m.cells {
		if math.IsNaN(cell.value) {
			continue
		}
		x, y := m.position(cell)
		outline := onPage(rectangle(x-0.5, x+0.5, y-0.5, y+0.5)...)
		fill, ink := m.colours(cell)
		fillSeamless(c, fill, outline)
		label, size := lettering(7, ink), outline[2].Sub(outline[0])
		label.XAlign, label.YAlign = text.XCenter, text.YCenter
		label.Font.Size = min(7, 7*(size.X-2)/label.Width(m.text(cell)), size.Y-1)
		if label.Font.Size >= 5 {
			c.FillText(label, onPage(point{x: x, y: y})[0], m.text(cell))
		}
		if m.isOutlined(cell) {
			frames = append(frames, closed(outline))
		}
	}
	c.StrokeLines(draw.LineStyle{Color: palette.White, Width: 2.6}, frames...)
	c.StrokeLines(draw.LineStyle{Color: palette.Red, Width: 1.4}, frames...)

	const steps = 64
	left, right := c.Max.X+5, c.Max.X+11
	for i := range steps {
		bottom, top := c.Y(float64(i)/steps), c.Y(float64(i+1)/steps)
		fillSeamless(c, palette.Shade((float64(i)+0.5)/steps), []vg.Point{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}})
	}
	label, ticks := lettering(7, palette.Black), roundTicks(m.low, m.high)
	label.YAlign = text.YCenter
	for _, t := range ticks {
		c.FillText(label, vg.Point{X: right + 2, Y: c.Y((t.Value - m.low) / (m.high - m.low))}, t.Label)
	}
	at := vg.Point{X: right + 8 + widest(ticks, label), Y: c.Center().Y}
	label.Rotation, label.XAlign = math.Pi/2, text.XCenter
	c.FillText(label, at, m.Label)
}

// fillSeamless strokes the edge too, or smoothing would leave pale lines between neighbours.
func fillSeamless(c draw.Canvas, fill color.Color, outline []vg.Point) {
	c.FillPolygon(fill, outline)
	c.StrokeLines(draw.LineStyle{Color: fill, Width: 0.3}, closed(outline))
}
