package advice

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Target is a living player of Mafia or Werewolf, other than the viewer.
type Target struct {
	Seat int
	// Killer is the probability that they kill by night, Evil that they are on the killers' side, and
	// Checker that they are a seer or a cop.
	Killer, Evil, Checker float64
	// Reveals is the entropy, in bits, of the result of checking them, and so what a check is expected to teach.
	Reveals float64
	// Suspected is Killer in the objective view. It is worked out only for an evil view.
	Suspected float64
}

// Targets returns whoever the view may name, those most worth its vote first.
func (p *Position) Targets(ctx context.Context) (targets []Target, err error) {
	b := p.record.Board
	var public *Position
	if p.evil() {
		if public, err = p.public(ctx); err != nil {
			return nil, err
		}
	}
	for seat := range p.others().All() {
		t := Target{Seat: seat, Killer: p.chanceOf(seat, b.Killers()...), Evil: p.chanceOf(seat, solver.Evil), Checker: p.chanceOf(seat, checkers(b)...)}
		found := t.Killer
		if p.checksSides() {
			found = t.Evil
		}
		t.Reveals = max(0, rounded(stat.Entropy([]float64{found, 1 - found})/math.Ln2))
		if public != nil {
			t.Suspected = public.chanceOf(seat, b.Killers()...)
		}
		targets = append(targets, t)
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return slices.Compare(p.worthAVote(b), p.worthAVote(a)) })
	return targets, nil
}

// chanceOf returns the probability that seat is in one of some sets, which have no role in common.
func (p *Position) chanceOf(seat int, sets ...string) (sum float64) {
	for _, set := range sets {
		sum += p.posterior.Of(p.record.Board.Players[seat], set)
	}
	return min(1, rounded(sum))
}

// checkers returns the roles in play that check a player by night.
func checkers(b *solver.Board) (roles []string) {
	for _, role := range b.Roles {
		if role.Count > 0 && solver.CardOf(role.Name).Checks {
			roles = append(roles, role.Name)
		}
	}
	return roles
}

// results returns what the view has learned in private.
func (p *Position) results() []solver.Stated {
	return slices.DeleteFunc(slices.Clone(p.private), isAssumed)
}

// checks reports whether the viewer checks players by night. A good role of one's own does once it has had a result.
func (p *Position) checks() bool {
	own := solver.CardOf(p.view.Role).Name == "" && !p.evil()
	return slices.Contains(checkers(p.record.Board), p.view.Role) || own && len(p.results()) > 0
}

// checksSides reports whether the view's results have told sides. Else they tell only who kills.
func (p *Position) checksSides() bool {
	return slices.ContainsFunc(p.results(), func(s solver.Stated) bool { return s.Set == solver.Good || s.Set == solver.Evil })
}

func killerWords(b *solver.Board) string {
	killers := b.Killers()
	if len(killers) > 2 {
		return "a killer"
	}
	return strings.Join(killers, " or ")
}

// targetTable returns the first n targets, or all if n is 0, with the numbers that the view's moves go by.
func (p *Position) targetTable(targets []Target, n int) *table.Table {
	b, shown := p.record.Board, first(targets, n)
	t := p.newTable("targets", "The living", "player")
	var values []func(Target) float64
	column := func(name, heading string, value func(Target) float64) {
		t.Columns = append(t.Columns, table.Column{Name: name, Label: heading})
		values = append(values, value)
	}
	column("killer", "P("+killerWords(b)+")", func(t Target) float64 { return t.Killer })
	column("evil", "P(evil)", func(t Target) float64 { return t.Evil })
	if p.evil() {
		column("suspected", "P("+killerWords(b)+") to the table", func(t Target) float64 { return t.Suspected })
	}
	if roles := checkers(b); roles != nil && (p.kills() || p.protects()) {
		column("checker", "P("+strings.Join(roles, " or ")+")", func(t Target) float64 { return t.Checker })
	}
	if p.checks() {
		column("reveals_bits", "a check reveals (bits)", func(t Target) float64 { return t.Reveals })
		t.Notes = append(t.Notes, p.checkNote())
	}
	for _, target := range shown {
		cells := []any{b.Players[target.Seat]}
		for _, value := range values {
			cells = append(cells, value(target))
		}
		t.Add(cells...)
	}
	if left := len(targets) - len(shown); left > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s.", narrate.Count(left, "more player")))
	}
	if dead := p.record.Dead(); dead != 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Dead: %s.", narrate.List(b.Names(dead))))
	}
	return t
}

func (p *Position) checkNote() string {
	told := killerWords(p.record.Board)
	if p.checksSides() {
		told = solver.Evil
	}
	return fmt.Sprintf("A check is taken to tell whether a player is %s. One bit is the most that it can reveal.", told)
}
