package figures

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas gives each text its width, so that a reader whose fonts are wider than Liberation Sans
// sees nothing overlap or run off the edge.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length // in the order drawn; 0 if the font lacks a character, and so its width
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	text = strings.Join(strings.Fields(text), " ") // as SVG shows it
	width := face.Width(text)
	if strings.ContainsFunc(text, func(r rune) bool { return lacks(face, r) }) {
		width = 0
	}
	c.widths = append(c.widths, width)
	c.Canvas.FillString(face, at, text)
}

var textElement = regexp.MustCompile(`<text `)

func (c *svgCanvas) write(w io.Writer) error {
	var b bytes.Buffer
	if _, err := c.WriteTo(&b); err != nil {
		return err
	}
	next := 0
	svg := textElement.ReplaceAllFunc(b.Bytes(), func(start []byte) []byte {
		next++
		if c.widths[next-1] == 0 {
			return start
		}
		return fmt.Appendf(nil, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, c.widths[next-1].Points())
	})
	// Few readers have Liberation Sans, and Arial has its measures.
	_, err := w.Write(bytes.ReplaceAll(svg, []byte(`"font-family:Liberation Sans;`), []byte(`"font-family:Liberation Sans,Arial,sans-serif;`)))
	return err
}
