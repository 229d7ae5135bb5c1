package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"csp4sdg/internal/label"
)

// A style tells a series from the others, by shape and dashes too for print without colour.
type style struct {
	colour color.NRGBA
	shape  int // index of shapes
	dash   int // index of dashes
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16 & 0xff), G: uint8(hex >> 8 & 0xff), B: uint8(hex & 0xff), A: 0xff}
}

func css(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Okabe and Ito's colours, with two of Paul Tol's: both sets are made for colour-blind readers.
var (
	blue, sky, green      = rgb(0x0072b2), rgb(0x56b4e9), rgb(0x009e73)
	red, orange, pink     = rgb(0xd55e00), rgb(0xe69f00), rgb(0xcc79a7)
	wine, indigo          = rgb(0x882255), rgb(0x332288)
	black, grey, white    = rgb(0x000000), rgb(0x808080), rgb(0xffffff)
	palette               = []color.NRGBA{blue, red, green, orange, pink, sky, indigo, wine, black}
	dashes                = [][]float64{nil, {4, 2}, {1, 1.5}, {4, 1.5, 1, 1.5}}
	solid, dashed, dotted = 0, 1, 2
)

// shapes are outlines around the origin, of about equal area: disc, square, triangle, diamond, and
// triangle pointing down.
var shapes = [][]point{polygon(16, 0, 1), polygon(4, 0.125, 1.2), polygon(3, 0.25, 1.4), polygon(4, 0, 1.25), polygon(3, 0.75, 1.4)}

func polygon(corners int, turn, radius float64) []point {
	outline := make([]point, corners)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
		outline[i] = point{x: radius * cos, y: radius * sin}
	}
	return outline
}

var fixed = map[string]style{
	"strict": {blue, 0, solid}, "assert": {sky, 1, solid}, "hyp-ig": {red, 2, solid}, "hyp-m": {orange, 3, solid},
	"turn-ig": {green, 4, solid}, "random": {grey, 0, dotted}, "learned": {indigo, 1, solid}, "pooled": {wine, 3, solid},
	"good": {blue, 0, solid}, "evil": {rgb(0xcc3311), 1, solid}, "objective": {grey, 3, solid},
	// Good roles are cool and evil ones warm.
	"merlin": {indigo, 0, solid}, "percival": {green, 1, solid}, "servant": {sky, 2, solid}, "probability": {rgb(0x444444), 0, solid},
	"assassin": {red, 3, solid}, "morgana": {pink, 4, solid}, "minion": {orange, 1, solid},
}

// fixedStyle goes by a name's first word, so that "hyp-ig, sincere" is still hyp-ig's colour, and so is "+HypIG".
func fixedStyle(name string) (style, bool) {
	if end := strings.IndexAny(name, " ,:(/\n"); end >= 0 {
		name = name[:end]
	}
	name, _ = label.TypedMethod(name)
	if strings.HasPrefix(name, "llm") {
		s := style{black, 0, dashed}
		if strings.HasPrefix(name, "llm+") { // with the solver's advice
			s.colour, s.shape = pink, 1
		}
		if strings.Contains(name, "turn") {
			s.dash = dotted
		}
		return s, true
	}
	s, ok := fixed[name]
	return s, ok
}

// stylesOf gives methods their own colours and other series the colours that are left.
func stylesOf(names []string) map[string]style {
	free := slices.Clone(palette)
	for _, name := range names {
		if s, ok := fixedStyle(name); ok {
			free = slices.DeleteFunc(free, func(c color.NRGBA) bool { return c == s.colour })
		}
	}
	if len(free) == 0 {
		free = palette
	}
	styles := map[string]style{}
	taken := map[style]bool{}
	others := 0
	for _, name := range names {
		s, ok := fixedStyle(name)
		if !ok {
			s = style{free[others%len(free)], others % len(shapes), others / len(free) % len(dashes)}
			others++
		}
		for range len(shapes) * len(dashes) {
			if taken[s] {
				s.shape, s.dash = (s.shape+1)%len(shapes), (s.dash+1)%len(dashes)
			}
		}
		styles[name], taken[s] = s, true
	}
	return styles
}

// viridis is van der Walt and Smith's colour map, at nine even steps.
var viridis = []color.NRGBA{
	rgb(0x440154), rgb(0x472d7b), rgb(0x3b528b), rgb(0x2c728e), rgb(0x21918c), rgb(0x28ae80), rgb(0x5ec962), rgb(0xaddc30), rgb(0xfde725),
}

// shade returns the colour at a share, from 0 to 1, of the way along viridis.
func shade(share float64) color.NRGBA {
	at := min(max(share, 0), 1) * float64(len(viridis)-1)
	i := min(int(at), len(viridis)-2)
	return blend(viridis[i], viridis[i+1], at-float64(i))
}

func blend(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x)*(1-share) + float64(y)*share)) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}
