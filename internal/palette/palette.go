// Package palette holds the colours of methods, sides and roles, for the figures and the page.
package palette

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A Style tells a series from the others, by shape and dashes too for print without colour.
type Style struct {
	Colour color.NRGBA
	Shape  int // below Shapes
	Dash   int // below Dashes
}

// RGB returns the colour that CSS writes with those six digits.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16 & 0xff), G: uint8(hex >> 8 & 0xff), B: uint8(hex & 0xff), A: 0xff}
}

// CSS returns a colour as in "#0072b2".
func CSS(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Okabe and Ito's colours, with two of Paul Tol's: both sets are made for colour-blind readers.
var (
	Blue, sky, Green   = RGB(0x0072b2), RGB(0x56b4e9), RGB(0x009e73)
	Red, orange, pink  = RGB(0xd55e00), RGB(0xe69f00), RGB(0xcc79a7)
	wine, indigo       = RGB(0x882255), RGB(0x332288)
	Black, Grey, White = RGB(0x000000), RGB(0x808080), RGB(0xffffff)
	Evil               = RGB(0xcc3311)
	cycle              = []color.NRGBA{Blue, Red, Green, orange, pink, sky, indigo, wine, Black}
)

// How many shapes and kinds of line there are.
const (
	Shapes = 5
	Dashes = 4
)

const solid, dashed, dotted = 0, 1, 2

var fixed = map[string]Style{
	"strict": {Blue, 0, solid}, "assert": {sky, 1, solid}, "hyp-ig": {Red, 2, solid}, "hyp-m": {orange, 3, solid},
	"turn-ig": {Green, 4, solid}, "random": {Grey, 0, dotted}, "learned": {indigo, 1, solid}, "pooled": {wine, 3, solid},
	"good": {Blue, 0, solid}, "evil": {Evil, 1, solid}, "objective": {Grey, 3, solid},
	// Good roles are cool and evil ones warm.
	"merlin": {indigo, 0, solid}, "percival": {Green, 1, solid}, "servant": {sky, 2, solid}, "probability": {RGB(0x444444), 0, solid},
	"assassin": {Red, 3, solid}, "morgana": {pink, 4, solid}, "minion": {orange, 1, solid},
}

// fixedStyle goes by a name's first word, so that "hyp-ig, sincere" is still hyp-ig's colour, and so is "+HypIG".
func fixedStyle(name string) (Style, bool) {
	if end := strings.IndexAny(name, " ,:(/\n"); end >= 0 {
		name = name[:end]
	}
	name, _ = label.TypedMethod(name)
	if strings.HasPrefix(name, "llm") {
		s := Style{Black, 0, dashed}
		if strings.HasPrefix(name, "llm+") { // with the solver's advice
			s.Colour, s.Shape = pink, 1
		}
		if strings.Contains(name, "turn") {
			s.Dash = dotted
		}
		return s, true
	}
	s, ok := fixed[name]
	return s, ok
}

// Styles gives methods their own colours and other series the colours that are left.
func Styles(names []string) map[string]Style {
	free := slices.Clone(cycle)
	for _, name := range names {
		if s, ok := fixedStyle(name); ok {
			free = slices.DeleteFunc(free, func(c color.NRGBA) bool { return c == s.Colour })
		}
	}
	if len(free) == 0 {
		free = cycle
	}
	styles := map[string]Style{}
	taken := map[Style]bool{}
	others := 0
	for _, name := range names {
		s, ok := fixedStyle(name)
		if !ok {
			s = Style{free[others%len(free)], others % Shapes, others / len(free) % Dashes}
			others++
		}
		for range Shapes * Dashes {
			if taken[s] {
				s.Shape, s.Dash = (s.Shape+1)%Shapes, (s.Dash+1)%Dashes
			}
		}
		styles[name], taken[s] = s, true
	}
	return styles
}

// Roles returns the colour of each of a board's roles. One that has none of its own gets a servant's if it
// is as plain, and else one of its side's that is free.
func Roles(roles []solver.Role) []color.NRGBA {
	colours := make([]color.NRGBA, len(roles))
	for r, role := range roles {
		colours[r] = fixed[role.Name].Colour
		if role.Power() == solver.NoPower {
			colours[r] = sky
		}
	}
	for r, role := range roles {
		if colours[r] != (color.NRGBA{}) {
			continue
		}
		choice := []color.NRGBA{indigo, Green, Blue, Grey}
		if role.Evil {
			choice = []color.NRGBA{Red, orange, pink, wine}
		}
		free := slices.IndexFunc(choice, func(c color.NRGBA) bool { return !slices.Contains(colours, c) })
		if free < 0 {
			free = len(choice) - 1
		}
		colours[r] = choice[free]
	}
	return colours
}

// Viridis is van der Walt and Smith's colour map, at nine even steps.
var Viridis = []color.NRGBA{
	RGB(0x440154), RGB(0x472d7b), RGB(0x3b528b), RGB(0x2c728e), RGB(0x21918c), RGB(0x28ae80), RGB(0x5ec962), RGB(0xaddc30), RGB(0xfde725),
}

// Shade returns the colour at a share, from 0 to 1, of the way along [Viridis].
func Shade(share float64) color.NRGBA {
	at := min(max(share, 0), 1) * float64(len(Viridis)-1)
	i := min(int(at), len(Viridis)-2)
	return Blend(Viridis[i], Viridis[i+1], at-float64(i))
}

// Blend returns the colour at a share of the way from a to b.
func Blend(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x)*(1-share) + float64(y)*share)) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}
