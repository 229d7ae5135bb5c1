package figures

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// An Axis is labelled and scaled to its data unless told otherwise.
type Axis struct {
	Label    string
	Min, Max float64 // if they differ, the axis covers at least this range; it never cuts data off
	Log      bool
	Ticks    []Tick // chosen if nil
}

// A Tick is a labelled place on an axis. The label is the value if empty, and may hold a line break.
type Tick struct {
	Value float64
	Label string
}

// An extent is the range of the finite numbers that it has been given.
type extent struct {
	low, high float64
	some      bool
}

func (e *extent) cover(values ...float64) {
	for _, v := range values {
		switch {
		case !finite(v):
		case e.some:
			e.low, e.high = min(e.low, v), max(e.high, v)
		default:
			*e = extent{v, v, true}
		}
	}
}

// flat reports whether the ends differ by no more than a rounding error.
func (e extent) flat() bool {
	return e.high-e.low <= 1e-9*max(math.Abs(e.low), math.Abs(e.high), 1e-6)
}

// A scale is an axis being laid out. Positions on it are logarithms if the axis is logarithmic.
type scale struct {
	Axis
	categories bool // the ticks name slots one unit wide
	data       extent
	low, high  float64
	ticks      []Tick // by position
}

// longestLabel leaves a panel room for its data. Tooltips have the whole name.
const longestLabel = 40

func categorical(label string, names []string) scale {
	s := scale{Axis: Axis{Label: label}, categories: true, low: -0.5, high: float64(max(len(names), 1)) - 0.5}
	for i, name := range names {
		if letters := []rune(name); len(letters) > longestLabel {
			name = string(letters[:longestLabel-1]) + "…"
		}
		s.ticks = append(s.ticks, Tick{float64(i), name})
	}
	return s
}

// at returns a value's position, and makes room for it.
func (s *scale) at(value float64) float64 {
	if s.Log {
		value = math.Log10(max(value, 0))
	}
	s.data.cover(value)
	return value
}

// finish settles the range and the ticks.
func (s *scale) finish() {
	if s.categories {
		return
	}
	for _, t := range s.Ticks {
		if t.Label == "" {
			t.Label = number(t.Value)
		}
		t.Value = s.at(t.Value)
		if finite(t.Value) {
			s.ticks = append(s.ticks, t)
		}
	}
	if s.Min != s.Max {
		s.at(s.Min)
		s.at(s.Max)
	}
	e := s.data
	switch {
	case !e.some:
		e.high = 1
	case e.flat() && s.Log:
		e.low, e.high = e.low-0.5, e.high+0.5
	case e.flat():
		room := max(0.1*math.Abs(e.low), 0.05)
		e.low -= room
		if e.high <= 1+1e-9 { // it may be a share, such as an accuracy of 1
			e.high = min(e.high+room, 1)
		} else {
			e.high += room
		}
	}
	margin := 0.04 * (e.high - e.low)
	s.low, s.high = e.low-margin, e.high+margin
	switch {
	case s.Ticks != nil:
	case s.Log:
		s.ticks = logTicks(s.low, s.high)
	default:
		s.ticks = roundTicks(s.low, s.high)
	}
}

// roundTicks steps by 1, 2 or 5 times a power of ten, which plot.DefaultTicks does not always do.
func roundTicks(low, high float64) []Tick {
	power := math.Floor(math.Log10((high - low) / 7))
	step := math.Pow(10, power)
	for _, multiple := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*multiple) <= 7 {
			step *= multiple
			if multiple == 10 {
				power++
			}
			break
		}
	}
	var ticks []Tick
	for i := int64(math.Ceil(low/step - 1e-9)); float64(i) <= high/step+1e-9; i++ {
		v := float64(i) * step
		label := strconv.FormatFloat(v, 'f', int(max(0, -power)), 64)
		if math.Abs(power) > 5 {
			label = number(v)
		}
		ticks = append(ticks, Tick{min(max(v, low), high), strings.Replace(label, "-", "−", 1)})
	}
	return ticks
}

func logTicks(low, high float64) []Tick {
	var ticks []Tick
	if high-low < 1 {
		for _, t := range roundTicks(math.Pow(10, low), math.Pow(10, high)) {
			ticks = append(ticks, Tick{math.Log10(t.Value), t.Label})
		}
		return ticks
	}
	multiples := []float64{1}
	if high-low < 2.5 {
		multiples = []float64{1, 2, 5}
	}
	for power := math.Floor(low); power <= high; power += math.Ceil((high - low) / 8) {
		for _, m := range multiples {
			if at := power + math.Log10(m); at >= low && at <= high {
				label := number(m * math.Pow(10, power))
				if math.Abs(power) >= 3 {
					label = fmt.Sprintf("%.0fe%.0f", m, power)
				}
				ticks = append(ticks, Tick{at, label})
			}
		}
	}
	return ticks
}

var shortExponent = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

// number is for ticks and tooltips.
func number(x float64) string {
	if math.IsInf(x, 0) {
		return strings.NewReplacer("+", "", "Inf", "∞").Replace(fmt.Sprint(x))
	}
	return shortExponent.Replace(strconv.FormatFloat(x, 'g', 5, 64))
}
