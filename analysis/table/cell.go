package table

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// A Cell is a piece of text, or up to three numbers that are read together. The zero Cell is empty.
type Cell struct {
	kind    kind
	text    string
	numbers [3]float64
	bold    bool
	label   string // for people, if it is not the text
}

type kind uint8

const (
	empty kind = iota
	words
	boolean
	integer
	number
	pValue
	pair
	interval
	plusMinus
)

// suffixes name the CSV and JSON columns of the compound kinds.
var suffixes = [...][]string{
	pair:      {"_marginal", "_map"},
	interval:  {"", "_low", "_high"},
	plusMinus: {"", "_sd"},
}

// Pair reads "0.28 / 0.31", and each half competes for bold on its own. In CSV and JSON it is the
// columns NAME_marginal and NAME_map.
func Pair(marginal, mapAccuracy float64) Cell {
	return Cell{kind: pair, numbers: [3]float64{marginal, mapAccuracy}}
}

// Interval reads "0.28 [0.25, 0.31]". In CSV and JSON it is the columns NAME, NAME_low and NAME_high.
func Interval(mean, low, high float64) Cell {
	return Cell{kind: interval, numbers: [3]float64{mean, low, high}}
}

// PlusMinus reads "0.28 ± 0.05". In CSV and JSON it is the columns NAME and NAME_sd.
func PlusMinus(mean, sd float64) Cell {
	return Cell{kind: plusMinus, numbers: [3]float64{mean, sd}}
}

// P is a p-value, or any number too small to be rounded to the column's decimals: it reads "3.8e-06".
func P(p float64) Cell { return Cell{kind: pValue, numbers: [3]float64{p}} }

// Labelled is text for programs, which people read as the label.
func Labelled(text, label string) Cell { return Cell{kind: words, text: text, label: label} }

// Bold is a cell that is bold whatever its rank. The value is as in [Table.Add].
func Bold(value any) Cell {
	c := cellOf(value)
	c.bold = true
	return c
}

// Numbers returns the cell's numbers in the order in which they are read: none for text or an empty cell.
func (c Cell) Numbers() []float64 {
	if c.kind < integer {
		return nil
	}
	return c.numbers[:max(1, len(suffixes[c.kind]))]
}

// String returns the cell's text as programs get it, or its numbers with three decimals.
func (c Cell) String() string { return plain(c.spans(0)) }

func cellOf(value any) Cell {
	switch v := value.(type) {
	case nil:
		return Cell{}
	case Cell:
		return v
	case string:
		return Cell{kind: words, text: v}
	case float64:
		return Cell{kind: number, numbers: [3]float64{v}}
	case bool:
		return Cell{kind: boolean, text: strconv.FormatBool(v)}
	case fmt.Stringer:
		return cellOf(v.String())
	}
	// Integers keep their digits as text, since a seed may not fit a float.
	v := reflect.ValueOf(value)
	switch {
	case v.CanInt():
		return Cell{kind: integer, text: strconv.FormatInt(v.Int(), 10), numbers: [3]float64{float64(v.Int())}}
	case v.CanUint():
		return Cell{kind: integer, text: strconv.FormatUint(v.Uint(), 10), numbers: [3]float64{float64(v.Uint())}}
	case v.CanFloat():
		return cellOf(v.Float())
	}
	return cellOf(fmt.Sprint(value))
}

// part returns what goes in the cell's i-th CSV or JSON column.
func (c Cell) part(i int) Cell {
	switch {
	case i < len(suffixes[c.kind]):
		return Cell{kind: number, numbers: [3]float64{c.numbers[i]}}
	case i == 0:
		return c
	}
	return Cell{}
}

// A span is a run of a cell's text that is bold, or not, as a whole.
type span struct {
	text   string
	ranked bool // a number that competes for best
	bold   bool
}

func plain(spans []span) string {
	var b strings.Builder
	for _, s := range spans {
		b.WriteString(s.text)
	}
	return b.String()
}

// missing stands for a number that could not be computed, such as the mean of no games.
const missing = "–"

func (c Cell) spans(decimals int) []span {
	show := func(i int) string { return round(c.numbers[i], decimals) }
	head := span{text: c.text, ranked: c.kind >= integer}
	if c.kind > integer {
		head.text = show(0)
	}
	x := c.numbers
	switch {
	case c.kind == pValue && x[0] == 0: // No test gives 0, but by underflow.
		head.text = "<1e-300"
	case c.kind == pValue && math.Abs(x[0]) < 1e-3:
		head.text = strconv.FormatFloat(x[0], 'e', 1, 64)
	case c.kind == pair && (!math.IsNaN(x[0]) || !math.IsNaN(x[1])):
		return []span{head, {text: " / "}, {text: show(1), ranked: true}}
	case c.kind == interval && !math.IsNaN(x[1]) && !math.IsNaN(x[2]):
		return []span{head, {text: " [" + show(1) + ", " + show(2) + "]"}}
	case c.kind == plusMinus && !math.IsNaN(x[1]):
		return []span{head, {text: " ± " + show(1)}}
	}
	return []span{head}
}

func round(x float64, decimals int) string {
	switch {
	case math.IsNaN(x):
		return missing
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "-∞"
	case decimals < 0:
		return fmt.Sprintf("%.7g", x)
	case decimals == 0:
		decimals = 3
	}
	s := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}
