package advice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A preference picks the target of a move.
type preference struct {
	move Move
	// merits are compared in order.
	merits func(Target) []float64
	reason func(Target) string
}

// nightMixes returns the day's vote and the view's move by night, if it has one, in the order of play.
// If there is no move, it says why.
func (p *Position) nightMixes(ctx context.Context, targets []Target) (mixes []Mix, idle string, err error) {
	b := p.record.Board
	if p.evil() {
		targets = where(targets, func(t Target) bool { return t.Evil < 1 })
	}
	switch {
	case !p.view.Objective() && p.record.Dead().Has(p.view.Seat):
		return nil, b.Players[p.view.Seat] + " is dead", nil
	case p.evil() && len(targets) == 0:
		return nil, "everyone else who is alive is on your side", nil
	case !p.evil() && (len(targets) == 0 || targets[0].Killer == 0):
		return nil, "nobody else who is alive can be " + killerWords(b), nil
	}
	byNight, acts := p.byNight(targets)
	if !acts {
		vote, err := p.dayVote(ctx, targets)
		return []Mix{{vote}}, "", err
	}
	night := p.pick(byNight, targets)
	if p.dayIsOver() {
		if night.Move == Kill {
			targets = except(targets, night.Seats)
		}
		if len(targets) == 0 {
			return []Mix{{night}}, "", nil
		}
		vote, err := p.dayVote(ctx, targets)
		return []Mix{{night}, {vote}}, "", err
	}
	vote, err := p.dayVote(ctx, targets)
	if night.Seats == vote.Seats && len(targets) > 1 {
		instead := p.pick(byNight, except(targets, vote.Seats))
		night.Reason += fmt.Sprintf("; if %s is lynched, take %s", b.Players[vote.Seats.First()], b.Players[instead.Seats.First()])
	}
	return []Mix{{vote}, {night}}, "", err
}

func where(targets []Target, keep func(Target) bool) []Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !keep(t) })
}

func except(targets []Target, seats solver.Seats) []Target {
	return where(targets, func(t Target) bool { return !seats.Has(t.Seat) })
}

// pick returns the first of the best targets. Its reason names those who tie.
func (p *Position) pick(by preference, targets []Target) Choice {
	const mostNamed = 3
	best := slices.MaxFunc(targets, func(a, b Target) int { return slices.Compare(by.merits(a), by.merits(b)) })
	var tied solver.Seats
	for _, t := range targets {
		if t != best && slices.Equal(by.merits(t), by.merits(best)) {
			tied |= 1 << t.Seat
		}
	}
	c := Choice{Move: by.move, Seats: 1 << best.Seat, Chance: 1, Reason: by.reason(best)}
	if tied.Len() > mostNamed {
		c.Reason += fmt.Sprintf(", tied with %d others", tied.Len())
	} else if tied != 0 {
		c.Reason += ", tied with " + narrate.List(p.record.Board.Names(tied))
	}
	return c
}

func (p *Position) kills() bool { return slices.Contains(p.record.Board.Killers(), p.view.Role) }

func (p *Position) protects() bool { return solver.CardOf(p.view.Role).Power == solver.Protector }

// byNight returns how the view picks by night, if it has a move then.
func (p *Position) byNight(targets []Target) (by preference, acts bool) {
	// Below this chance a player is not worth taking for a seer.
	const faint = 0.05
	by.move = Kill
	if p.protects() {
		by.move = Protect
	}
	switch {
	case p.checks():
		return preference{Check, func(t Target) []float64 { return []float64{t.Reveals} }, checkReason}, true
	case !p.kills() && !p.protects():
		return by, false
	case slices.ContainsFunc(targets, func(t Target) bool { return t.Checker >= faint }):
		by.merits = func(t Target) []float64 { return []float64{t.Checker, -t.Evil, -t.Suspected} }
		by.reason = func(t Target) string {
			return fmt.Sprintf("likeliest to be %s (%.2f)", strings.Join(checkers(p.record.Board), " or "), t.Checker)
		}
	case p.kills():
		by.merits = func(t Target) []float64 { return []float64{-t.Evil, -t.Suspected} }
		by.reason = func(t Target) string {
			return fmt.Sprintf("of those likeliest to be good (%.2f), the least suspected by the table (%.2f)", 1-t.Evil, t.Suspected)
		}
	default:
		by.merits = func(t Target) []float64 { return []float64{-t.Evil} }
		by.reason = func(t Target) string { return fmt.Sprintf("likeliest to be good (%.2f)", 1-t.Evil) }
	}
	return by, true
}

func checkReason(t Target) string {
	if t.Reveals == 0 {
		return "you know already what any check would say"
	}
	return fmt.Sprintf("a check is expected to teach most (%.2f bits)", t.Reveals)
}
