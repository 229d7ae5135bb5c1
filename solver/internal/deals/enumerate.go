package deals

import (
	"context"
	"errors"
	"math"
	"slices"
)

// ErrTooLarge is the error of a list that would pass the memory budget by itself.
var ErrTooLarge = errors.New("too many worlds: exact enumeration would pass its limit of 1 GiB")

// maxSteps bounds a search that may never end, to about a quarter of a second.
const maxSteps = 40_000_000

// bytesEach returns the memory that a deal takes in a list.
func (pt *Partition) bytesEach() int { return 8*len(pt.Classes) + 8 }

// Size returns a number that the deals cannot exceed, or [ErrTooLarge] if a list of them, with extra
// more bytes for each, would pass the budget.
func (pt *Partition) Size(extra int) (int, error) {
	capacity := Budget / (pt.bytesEach() + extra)
	if bound := pt.Bound(); bound <= float64(capacity) {
		return int(math.Round(bound)), nil
	}
	n := 0
	count := dealer{classes: pt.Classes, steps: maxSteps, leaf: func() bool { n++; return n <= capacity }}
	if !count.deal(0, pt.Free) {
		return 0, ErrTooLarge
	}
	return n, nil
}

// Enumerate makes l the deals of its partition that meet hard. The caller will spend extra more
// bytes on each, and must call [List.Release]. A long list waits for its share of the memory budget.
func (l *List) Enumerate(ctx context.Context, hard []Predicate, extra int) error {
	n, err := l.Size(extra)
	if err != nil {
		return err
	}
	if err := l.reserve(ctx, n*(l.bytesEach()+extra)); err != nil {
		return err
	}
	l.Evil, l.Held = slices.Grow(l.Evil[:0], n), slices.Grow(l.Held[:0], n*len(l.Classes))
	d, tried := dealer{classes: l.Classes, steps: math.MaxInt}, 0
	d.leaf = func() bool {
		l.Add(d.held[:len(l.Classes)], hard)
		tried++
		if tried%4096 != 0 {
			return true
		}
		l.Progress()
		return ctx.Err() == nil
	}
	if !d.deal(0, l.Free) {
		return ctx.Err()
	}
	return nil
}

// A dealer walks through the deals of some classes.
type dealer struct {
	classes []Class
	held    [Max]Set
	steps   int
	// leaf is called with each deal in held, and reports whether to go on.
	leaf func() bool
}

// deal gives the free seats to class c and the later ones. It reports false if it was stopped,
// by leaf or for want of steps.
func (d *dealer) deal(c int, free Set) bool {
	if c == len(d.classes) {
		return d.leaf()
	}
	class := &d.classes[c]
	forced := free &^ class.later
	if forced&^class.Allowed != 0 || forced.Len() > class.Count {
		return true
	}
	return d.choose(c, free, forced, free&class.Allowed&^forced, class.Count-forced.Len())
}

// choose adds need seats from among options to those that class c has, in every way.
func (d *dealer) choose(c int, free, has, options Set, need int) bool {
	d.steps--
	if d.steps < 0 {
		return false
	}
	if need == 0 {
		d.held[c] = has
		return d.deal(c+1, free&^has)
	}
	for ; options.Len() >= need; options &= options - 1 {
		if !d.choose(c, free, has|options&-options, options&(options-1), need-1) {
			return false
		}
	}
	return true
}
