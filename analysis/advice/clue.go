package advice

import (
	"cmp"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A clue is something that happened or is known, with every constraint that it gave. What happened
// twice is one clue, and so is all that a player said to make one [point].
type clue struct {
	kind    string
	speaker string // if it was said
	parts   []*part
	rounds  []int
	stated  []solver.Stated
	// cuts take it out of a record, and out of what the view knows.
	cuts []cut
}

// A part is one of the things that a clue tells, with the chat that it was read from.
type part struct {
	words    string
	messages []datasets.Message
}

type cut func(*datasets.Record, *analysis.Knowledge)

var kinds = [...]string{"evidence", "phenomenon", "assertion", "hypothesis"}

const viewKind = "view"

func (c *clue) words() string {
	var sentences []string
	for _, p := range c.parts {
		sentences = append(sentences, p.words)
	}
	if len(sentences) == 1 {
		return sentences[0]
	}
	return inOneBreath(c.speaker, sentences)
}

// part returns the part with those words, which it adds if it is new.
func (c *clue) part(words string) *part {
	at := slices.IndexFunc(c.parts, func(p *part) bool { return p.words == words })
	if at < 0 {
		at = len(c.parts)
		c.parts = append(c.parts, &part{words: words})
	}
	return c.parts[at]
}

// A clueList gathers clues by their point, or else by their words.
type clueList struct {
	clues []*clue
	index map[any]*clue
}

func (l *clueList) add(words, kind string, round int, cut cut) *clue {
	return l.addTo(words, words, kind, round, cut)
}

func (l *clueList) addTo(key any, words, kind string, round int, cut cut) *clue {
	c := l.index[key]
	if c == nil {
		c = &clue{kind: kind}
		l.index[key] = c
		l.clues = append(l.clues, c)
	}
	if kind == kinds[solver.Assertion] { // It outweighs the hypotheses beside it.
		c.kind = kind
	}
	c.part(words)
	if round > 0 && !slices.Contains(c.rounds, round) {
		c.rounds = append(c.rounds, round)
	}
	c.cuts = append(c.cuts, cut)
	return c
}

// messageOf returns the message of a round that c was read from, if there is one.
func messageOf(round *datasets.Round, c solver.Constraint) (datasets.Message, bool) {
	id, read := c.Ref, c.Source == solver.FromChat
	if c.Source == solver.FromReport && !slices.Contains(round.Given, c) {
		id, read = round.Reports[c.Ref].Message, round.Reports[c.Ref].Read
	}
	at := slices.IndexFunc(round.Chat, func(m datasets.Message) bool { return m.ID == id })
	if at < 0 || !read {
		return datasets.Message{}, false
	}
	return round.Chat[at], true
}

// clues returns the view, the record's events in the order of play, and what is learned or assumed.
func (p *Position) clues() []*clue {
	l, b := clueList{index: map[any]*clue{}}, p.record.Board
	if v := p.view; !v.Objective() {
		l.add(narrate.View(b, v), viewKind, 0, func(_ *datasets.Record, k *analysis.Knowledge) { k.View = solver.View{} })
	}
	claims := reportedPoints(p.record)
	for t, constraints := range analysis.Constraints(p.record) {
		round := &p.record.Rounds[t]
		for _, c := range constraints {
			words := narrate.Cause(b, round, c)
			var key any = words
			made, said := pointOf(b, round, c)
			if said {
				key = cmp.Or(claims[made], made)
			}
			clue := l.addTo(key, words, kinds[c.Kind()], t+1, func(r *datasets.Record, _ *analysis.Knowledge) { forget(r, t, round, c) })
			clue.stated = append(clue.stated, solver.Stated{Constraint: c, Round: t + 1})
			if said {
				clue.speaker = b.Players[c.Speaker]
			}
			if message, read := messageOf(round, c); read {
				part := clue.part(words)
				part.messages = append(part.messages, message)
			}
		}
		// Table 1 makes nothing of these, but another method may.
		for i, proposal := range round.Proposals {
			if proposal.Voters() == 0 && proposal.Leader != solver.Nobody {
				words := narrate.Event(b, datasets.Event{Type: datasets.Proposed, Actor: proposal.Leader, Seats: proposal.Team})
				l.add(words, "event", t+1, func(r *datasets.Record, _ *analysis.Knowledge) { r.Rounds[t].Proposals[i].Leader = solver.Nobody })
			}
		}
		if q := round.Quest; q != nil && q.Fails == 0 {
			words := narrate.Event(b, datasets.Event{Type: datasets.Quested, Seats: q.Team, Quest: q})
			l.add(words, "event", t+1, func(r *datasets.Record, _ *analysis.Knowledge) { r.Rounds[t].Quest = nil })
		}
	}
	for _, s := range p.private {
		words := "learning that "
		if s.Source == solver.Assumed {
			words = "assuming "
		}
		clue := l.add(words+narrate.Constraint(b, s.Constraint), kinds[s.Kind()], max(1, s.Round), func(_ *datasets.Record, k *analysis.Knowledge) {
			k.Private = slices.DeleteFunc(k.Private, func(other solver.Stated) bool { return other == s })
		})
		clue.stated = append(clue.stated, solver.Stated{Constraint: s.Constraint, Round: max(1, s.Round)})
	}
	return l.clues
}
