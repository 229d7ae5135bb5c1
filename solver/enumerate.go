package solver

import (
	"errors"
	"math"
	"slices"
)

// ErrTooLarge is the error of a game whose worlds, even by class, are too many to enumerate.
var ErrTooLarge = errors.New("too many worlds: exact enumeration would pass its limit of 1 GiB")

const (
	maxBytes = 1 << 30
	// maxSteps bounds a search that may never end, to about a quarter of a second.
	maxSteps = 40_000_000
)

// worlds is a list of deals of a partition's classes. Each stands for equally many worlds.
type worlds struct {
	partition
	evil []Seats // by deal
	held []Seats // by deal, then class: the free seats that hold it
	hits []int32
}

// A dealer walks through the deals of a partition's classes.
type dealer struct {
	classes []class
	held    [MaxRoles]Seats
	steps   int
	// leaf is called with each deal in held, and reports whether to go on.
	leaf func() bool
}

// deal gives the free seats to class c and the later ones. It reports false if it was stopped,
// by leaf or for want of steps.
func (d *dealer) deal(c int, free Seats) bool {
	if c == len(d.classes) {
		return d.leaf()
	}
	cl := &d.classes[c]
	forced := free &^ cl.later
	if forced&^cl.allowed != 0 || forced.Len() > cl.count {
		return true
	}
	return d.choose(c, free, forced, free&cl.allowed&^forced, cl.count-forced.Len())
}

// choose adds need seats from among options to those that class c has, in every way.
func (d *dealer) choose(c int, free, has, options Seats, need int) bool {
	if d.steps--; d.steps < 0 {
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

// restrict starts ws anew, as the partition that view and the hard constraints on single seats
// leave. It returns the other constraints, and false if no world can be left.
func (ws *worlds) restrict(b *Board, view View, hard []hardConstraint, named roleSet) ([]hardConstraint, bool, error) {
	ws.evil, ws.held = ws.evil[:0], ws.held[:0]
	d, err := view.domains(b)
	if err != nil {
		return nil, false, err
	}
	var rest []hardConstraint
	for i := range hard {
		if !hard[i].narrow(b, &d) {
			rest = append(rest, hard[i])
			named |= hard[i].names(b)
		}
	}
	return rest, ws.split(b, &d, named), nil
}

// enumerate lists the deals that meet hard. The caller will spend extra more bytes on each.
func (ws *worlds) enumerate(hard []hardConstraint, extra int) error {
	capacity := maxBytes / (8*len(ws.classes) + 8 + 4 + extra)
	size := ws.bound()
	if size > float64(capacity) {
		n := 0
		count := dealer{classes: ws.classes, steps: maxSteps, leaf: func() bool { n++; return n <= capacity }}
		if !count.deal(0, ws.free) {
			return ErrTooLarge
		}
		size = float64(n)
	}
	n := int(math.Round(size))
	ws.evil, ws.held, ws.hits = slices.Grow(ws.evil, n), slices.Grow(ws.held, n*len(ws.classes)), slices.Grow(ws.hits[:0], n)
	d := dealer{classes: ws.classes, steps: math.MaxInt}
	d.leaf = func() bool {
		ws.push(d.held[:len(ws.classes)], hard)
		return true
	}
	d.deal(0, ws.free)
	return nil
}

// push adds a deal if it meets hard, and reports whether it did.
func (ws *worlds) push(held []Seats, hard []hardConstraint) bool {
	evil, i := ws.pinnedEvil, len(ws.evil)
	for c, seats := range held {
		if ws.classes[c].evil {
			evil |= seats
		}
	}
	ws.evil, ws.held = append(ws.evil, evil), append(ws.held, held...)
	for h := range hard {
		if !hard[h].holds(World{ws, i}) {
			ws.evil, ws.held = ws.evil[:i], ws.held[:i*len(held)]
			return false
		}
	}
	return true
}

// keep drops all but the deals at the given rising indices.
func (ws *worlds) keep(indices []int32) {
	k := len(ws.classes)
	for to, from := range indices {
		copy(ws.held[to*k:(to+1)*k], ws.held[int(from)*k:])
	}
	ws.evil, ws.held = gather(ws.evil, indices), ws.held[:len(indices)*k]
}

func gather[T any](values []T, indices []int32) []T {
	for to, from := range indices {
		values[to] = values[from]
	}
	return values[:len(indices)]
}
