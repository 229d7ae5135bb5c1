package advice

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// worthAVote returns what lynching a target is worth to the view, the first number counting most. Good wants
// a killer. Evil wants a good player whom the table can be brought to lynch, and no killer by mistake.
func (p *Position) worthAVote(t Target) []float64 {
	if p.evil() {
		gain := 1 - t.Evil - t.Killer
		return []float64{rounded(max(gain, 0) * t.Suspected), rounded(gain)}
	}
	return []float64{t.Killer, t.Evil}
}

// dayIsOver reports whether the night is next. Talk after a lynching is last words.
func (p *Position) dayIsOver() bool {
	for _, round := range slices.Backward(p.record.Rounds) {
		if !round.NightOrDay() {
			continue
		}
		// A record does not tell a day that lynched nobody from one in which someone abstained.
		voted := slices.ContainsFunc(round.Votes, func(v datasets.Vote) bool { return !p.others().Has(v.Voter) })
		return round.Lynched != 0 || round.QuietDay && (voted || len(round.Votes) == 0)
	}
	return false
}

// dayVote picks whom to vote for, among those who can still be lynched if a vote is under way.
func (p *Position) dayVote(ctx context.Context, targets []Target) (Choice, error) {
	killer := killerWords(p.record.Board)
	by := preference{move: Vote, merits: p.worthAVote}
	by.reason = func(t Target) string {
		if p.evil() {
			return fmt.Sprintf("the best balance of being good (%.2f) and being suspected by the table (%.2f)", 1-t.Evil, t.Suspected)
		}
		return fmt.Sprintf("likeliest to be %s (%.2f)", killer, t.Killer)
	}
	c := p.pick(by, targets)
	inReach := p.inReach()
	reachable := where(targets, func(t Target) bool { return inReach.Has(t.Seat) && p.worthAVote(t)[0] > 0 })
	if c.Seats&inReach == 0 && len(reachable) > 0 {
		c = p.pick(by, reachable)
		c.Reason = "of those who can still get the most votes, " + c.Reason
	}
	if p.dayIsOver() {
		c.Reason = "tomorrow, as things stand: " + c.Reason
	}
	if p.evil() {
		return c, nil
	}
	rivals := where(except(targets, c.Seats), func(t Target) bool { return t.Killer > 0 && t.Killer < 1 })
	clue, err := p.chiefClue(ctx, c.Seats.First(), rivals)
	if clue != "" {
		c.Reason += "; chief clue: " + clue
	}
	return c, err
}

// inReach returns whoever would have the most of today's votes if the viewer, and all who have yet to vote, chose them.
func (p *Position) inReach() (seats solver.Seats) {
	if len(p.record.Rounds) == 0 || p.dayIsOver() {
		return p.others()
	}
	latest := map[int]int{} // each voter's target
	for _, v := range p.record.Rounds[len(p.record.Rounds)-1].Votes {
		if p.others().Has(v.Voter) {
			latest[v.Voter] = v.Target
		}
	}
	tally := make([]int, len(p.record.Board.Players))
	for _, target := range latest {
		tally[target]++
	}
	uncast := p.record.Alive().Len() - len(latest)
	for seat := range p.others().All() {
		if tally[seat]+uncast >= slices.Max(tally) {
			seats |= 1 << seat
		}
	}
	return seats
}

// chiefClue returns the clue that does most to set seat apart from its rivals as a killer, or "" if none does much.
// Weighing the clues of a sampled game is left to [Position.Explain], since it takes long.
func (p *Position) chiefClue(ctx context.Context, seat int, rivals []Target) (chief string, err error) {
	if p.posterior.Diagnostics != nil {
		return "", nil
	}
	killers := p.record.Board.Killers()
	// A clue that clears someone else raises all who are left alike, and so leaves this as it is.
	lead := func(q *Position) float64 {
		own, theirs := q.chanceOf(seat, killers...), 0.0
		for _, t := range rivals {
			theirs += q.chanceOf(t.Seat, killers...) / float64(len(rivals))
		}
		if len(rivals) == 0 {
			return own
		}
		return own / (own + theirs)
	}
	with := lead(p)
	most, clues := 0.01, p.clues(solver.Evil)
	for i, c := range clues {
		p.adviser.report("clues", i, len(clues))
		if c.kind() == viewKind {
			continue
		}
		q, err := p.without(ctx, c)
		if err != nil {
			return "", err
		}
		if effect := rounded(with - lead(p.believing(q))); effect > most {
			chief, most = c.words(), effect
		}
	}
	return chief, nil
}
