package figures

import (
	"math"

	"csp4sdg/internal/palette"
)

// dashes holds the lengths of the strokes and gaps of each line.
var dashes = [palette.Dashes][]float64{nil, {4, 2}, {1, 1.5}, {4, 1.5, 1, 1.5}}

// shapes are outlines around the origin, of about equal area: disc, square, triangle, diamond, and
// triangle pointing down.
var shapes = [palette.Shapes][]point{polygon(16, 0, 1), polygon(4, 0.125, 1.2), polygon(3, 0.25, 1.4), polygon(4, 0, 1.25), polygon(3, 0.75, 1.4)}

func polygon(corners int, turn, radius float64) []point {
	outline := make([]point, corners)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
		outline[i] = point{x: radius * cos, y: radius * sin}
	}
	return outline
}
