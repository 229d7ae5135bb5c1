package advice

import (
	"cmp"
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
	// Killer is the probability that they kill by night, and Evil that they are on the killers' side.
	Killer, Evil float64
	// Reveals is the entropy, in bits, of the result of checking them, and so what a check is expected to teach.
	Reveals float64
}

// Targets returns whoever the view may vote for, the likeliest killers first, and then the likeliest to be evil.
func (p *Position) Targets() (targets []Target) {
	b := p.record.Board
	for seat := range p.others().All() {
		t := Target{Seat: seat, Evil: rounded(p.posterior.Of(b.Players[seat], solver.Evil))}
		t.Killer = p.chanceOf(seat, b.Killers())
		found := t.Killer
		if p.checksSides() {
			found = t.Evil
		}
		t.Reveals = max(0, rounded(stat.Entropy([]float64{found, 1 - found})/math.Ln2))
		targets = append(targets, t)
	}
	slices.SortStableFunc(targets, func(a, b Target) int {
		return cmp.Or(cmp.Compare(b.Killer, a.Killer), cmp.Compare(b.Evil, a.Evil))
	})
	return targets
}

// chanceOf returns the probability that seat has one of some roles.
func (p *Position) chanceOf(seat int, roles []string) (sum float64) {
	for _, role := range roles {
		sum += p.posterior.Of(p.record.Board.Players[seat], role)
	}
	return min(1, rounded(sum))
}

// checks reports whether a role gets results on the living, as a medium does not.
func checks(role string) bool {
	card := solver.CardOf(role)
	return card.Power == solver.Seer || card.Power == solver.Investigator && card.Name != "medium"
}

// checksSides reports whether the view's results have told sides. Else they tell only who kills.
func (p *Position) checksSides() bool {
	return slices.ContainsFunc(p.private, func(s solver.Stated) bool {
		return s.Source != solver.Assumed && (s.Set == solver.Good || s.Set == solver.Evil)
	})
}

// killerSet returns the role or side that is nearest to the killers.
func killerSet(b *solver.Board) string {
	if killers := b.Killers(); len(killers) == 1 {
		return killers[0]
	}
	return solver.Evil
}

func killerWords(b *solver.Board) string {
	killers := b.Killers()
	if len(killers) > 2 {
		return "a killer"
	}
	return strings.Join(killers, " or ")
}

// nightMixes returns the day's vote and the view's move by night, if it has one, in the order of play.
// If there is no move, it says why.
func (p *Position) nightMixes(ctx context.Context) (mixes []Mix, idle string, err error) {
	var choices []Choice
	b, targets := p.record.Board, p.Targets()
	switch {
	case !p.view.Objective() && p.record.Dead().Has(p.view.Seat):
		return nil, b.Players[p.view.Seat] + " is dead", nil
	case p.evil():
		choices, err = p.evilChoices(ctx, targets)
	case len(targets) == 0 || targets[0].Killer == 0:
		return nil, "nobody else who is alive can be " + killerWords(b), nil
	default:
		choices, err = p.goodChoices(ctx, targets)
	}
	if p.nightIsNext() {
		slices.Reverse(choices)
	}
	if len(choices) == 0 {
		idle = "everyone else who is alive is on your side"
	}
	for _, c := range choices {
		mixes = append(mixes, Mix{c})
	}
	return mixes, idle, err
}

func (p *Position) nightIsNext() bool {
	n := len(p.record.Rounds)
	return n > 0 && (p.record.Rounds[n-1].Lynched != 0 || p.record.Rounds[n-1].QuietDay && len(p.record.Rounds[n-1].Votes) == 0)
}

func (p *Position) goodChoices(ctx context.Context, targets []Target) ([]Choice, error) {
	b := p.record.Board
	vote := p.pick(Vote, targets, func(t Target) []float64 { return []float64{t.Killer, t.Evil} }, func(t Target) string {
		return fmt.Sprintf("likeliest to be %s (%.2f)", killerWords(b), t.Killer)
	})
	clue, err := p.chiefClue(ctx, vote.Seats.First())
	if clue != "" {
		vote.Reason += "; chief clue: " + clue
	}
	if !checks(p.view.Role) {
		return []Choice{vote}, err
	}
	reason := "a check is expected to teach most (%.2f bits)"
	// A check of whoever is lynched first would be lost.
	if !p.nightIsNext() && len(targets) > 1 {
		targets = targets[1:]
		reason = "of the others, " + reason
	}
	if !slices.ContainsFunc(targets, func(t Target) bool { return t.Reveals > 0 }) {
		return []Choice{vote, {Move: Check, Chance: 1, Reason: "you know already what any check would say"}}, err
	}
	check := p.pick(Check, targets, func(t Target) []float64 { return []float64{t.Reveals} }, func(t Target) string {
		return fmt.Sprintf(reason, t.Reveals)
	})
	return []Choice{vote, check}, err
}

// chiefClue returns the clue that does most to make seat a killer, or "" if none does much.
// Weighing the clues of a sampled game is left to [Position.Explain], since it takes long.
func (p *Position) chiefClue(ctx context.Context, seat int) (string, error) {
	if p.posterior.Diagnostics != nil {
		return "", nil
	}
	b := p.record.Board
	why, err := p.Explain(ctx, b.Players[seat], killerSet(b))
	if err != nil {
		return "", err
	}
	for _, r := range why.Reasons {
		if r.Effect >= 0.01 && r.kind != viewKind {
			return r.Clue, nil
		}
	}
	return "", nil
}

// evilChoices spares whoever may be a killer. Of the rest it votes with the table, and kills whoever may check.
func (p *Position) evilChoices(ctx context.Context, targets []Target) ([]Choice, error) {
	b := p.record.Board
	targets = slices.DeleteFunc(targets, func(t Target) bool { return t.Evil == 1 })
	if len(targets) == 0 {
		return nil, nil
	}
	table, err := p.public(ctx)
	if err != nil {
		return nil, err
	}
	suspicion := func(t Target) float64 { return table.chanceOf(t.Seat, b.Killers()) }
	vote := p.pick(Vote, targets, func(t Target) []float64 { return []float64{-t.Killer, rounded((1 - t.Evil) * suspicion(t))} }, func(t Target) string {
		return fmt.Sprintf("good with %.2f, yet to the table %s with %.2f, so the vote looks honest", 1-t.Evil, killerWords(b), suspicion(t))
	})
	if !slices.Contains(b.Killers(), p.view.Role) {
		return []Choice{vote}, nil
	}
	var checkers []string
	for _, role := range b.Roles {
		if role.Count > 0 && checks(role.Name) {
			checkers = append(checkers, role.Name)
		}
	}
	if !p.nightIsNext() && len(targets) > 1 {
		targets = slices.DeleteFunc(targets, func(t Target) bool { return vote.Seats.Has(t.Seat) })
	}
	danger := func(t Target) float64 { return p.chanceOf(t.Seat, checkers) }
	kill := p.pick(Kill, targets, func(t Target) []float64 { return []float64{danger(t), -t.Evil, -suspicion(t)} }, func(t Target) string {
		if danger(t) > 0 {
			return fmt.Sprintf("likeliest to be %s (%.2f)", strings.Join(checkers, " or "), danger(t))
		}
		return fmt.Sprintf("good with %.2f, and to the table %s with only %.2f, so hard to lynch", 1-t.Evil, killerWords(b), suspicion(t))
	})
	return []Choice{vote, kill}, nil
}

// pick returns the first target with the greatest merits, of which the first counts most. Its reason names those who tie.
func (p *Position) pick(move Move, targets []Target, merits func(Target) []float64, reason func(Target) string) Choice {
	best := slices.MaxFunc(targets, func(a, b Target) int { return slices.Compare(merits(a), merits(b)) })
	var tied solver.Seats
	for _, t := range targets {
		if t != best && slices.Equal(merits(t), merits(best)) {
			tied |= 1 << t.Seat
		}
	}
	c := Choice{Move: move, Seats: 1 << best.Seat, Chance: 1, Reason: reason(best)}
	if tied.Len() > 3 {
		c.Reason += fmt.Sprintf(", tied with %d others", tied.Len())
	} else if tied != 0 {
		c.Reason += ", tied with " + narrate.List(p.record.Board.Names(tied))
	}
	return c
}

// targetTable returns the first n targets, or all if n is 0.
func (p *Position) targetTable(n int) *table.Table {
	b, targets := p.record.Board, p.Targets()
	t := p.newTable("targets", "The living", "player", "killer", "evil")
	t.Columns[1].Label = "P(" + killerWords(b) + ")"
	t.Columns[2].Label = "P(evil)"
	if checks(p.view.Role) {
		t.Columns = append(t.Columns, table.Column{Name: "reveals_bits", Label: "a check reveals (bits)"})
		t.Notes = append(t.Notes, p.checkNote())
	}
	for _, target := range first(targets, n) {
		cells := []any{b.Players[target.Seat], target.Killer, target.Evil, target.Reveals}
		t.Add(cells[:len(t.Columns)]...)
	}
	if left := len(targets) - len(t.Rows); left > 0 {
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
