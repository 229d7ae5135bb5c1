package advice

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A clue is something that happened or is known, with every constraint that it gave. What happened
// twice is one clue, and so is all that a player said to make one [point].
type clue struct {
	speaker string  // if it was said
	parts   []*part // the firmest first
	rounds  []int
	stated  []solver.Stated
	// cuts take it out of a record, and out of what the view knows.
	cuts []cut
}

// A part is one of the things that a clue tells, with the chat that it was read from.
type part struct {
	words, kind string
	messages    []datasets.Message
}

type cut func(*datasets.Record, *analysis.Knowledge)

// kinds is in the order of [solver.Kind], from the firmest down.
var kinds = []string{"evidence", "phenomenon", "assertion", "hypothesis"}

const viewKind = "view"

func (c *clue) kind() string { return c.parts[0].kind }

func (c *clue) words() string {
	var known, said []string
	for _, p := range c.parts {
		if c.speaker == "" || p.kind == kinds[solver.Evidence] {
			known = append(known, p.words)
		} else {
			said = append(said, p.words)
		}
	}
	switch {
	case said == nil:
		return narrate.List(known)
	case known == nil:
		return inOneBreath(c.speaker, said)
	}
	return narrate.List(known) + ", and saying so"
}

// quotes returns the latest message behind each part, once, after what was read in it.
func (c *clue) quotes() (quotes []string) {
	read := slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return len(p.messages) == 0 })
	messages, parts := analysis.GroupBy(read, func(p *part) datasets.Message { return p.messages[len(p.messages)-1] })
	for _, m := range messages {
		told := clue{speaker: c.speaker, parts: parts[m]}
		quotes = append(quotes, fmt.Sprintf("%s: “%s”", told.words(), strings.Join(strings.Fields(m.Text), " ")))
	}
	return quotes
}

// part returns the part with those words, which it adds if it is new.
func (c *clue) part(words, kind string) *part {
	if at := slices.IndexFunc(c.parts, func(p *part) bool { return p.words == words }); at >= 0 {
		return c.parts[at]
	}
	added := &part{words: words, kind: kind}
	c.parts = append(c.parts, added)
	slices.SortStableFunc(c.parts, func(a, b *part) int { return slices.Index(kinds, a.kind) - slices.Index(kinds, b.kind) })
	return added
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
		c = new(clue)
		l.index[key] = c
		l.clues = append(l.clues, c)
	}
	c.part(words, kind)
	if round > 0 && !slices.Contains(c.rounds, round) {
		c.rounds = append(c.rounds, round)
		slices.Sort(c.rounds)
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
// asked is the role or side in question.
func (p *Position) clues(asked string) []*clue {
	l, b := clueList{index: map[any]*clue{}}, p.record.Board
	if v := p.view; !v.Objective() {
		l.add(narrate.View(b, v), viewKind, 0, func(_ *datasets.Record, k *analysis.Knowledge) { k.View = solver.View{} })
	}
	rounds := analysis.Constraints(p.record)
	points := p.points(rounds, asked)
	for t, constraints := range rounds {
		round := &p.record.Rounds[t]
		for _, c := range constraints {
			words := narrate.Cause(b, round, c)
			var key any = words
			made, said := points.of(round, c)
			if said {
				key = made
			}
			clue := l.addTo(key, words, kinds[c.Kind()], t+1, func(r *datasets.Record, _ *analysis.Knowledge) { forget(r, t, round, c) })
			clue.stated = append(clue.stated, solver.Stated{Constraint: c, Round: t + 1})
			if said {
				clue.speaker = b.Players[c.Speaker]
			}
			if message, read := messageOf(round, c); read {
				part := clue.part(words, kinds[c.Kind()])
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
		words := "learning that " + narrate.Constraint(b, s.Constraint)
		if s.Source == solver.Assumed {
			words = "assuming " + narrate.Constraint(b, s.Constraint)
		}
		var key any = words
		if made, learned := p.pointOfResult(s.Constraint); learned {
			key = made
		}
		clue := l.addTo(key, words, kinds[s.Kind()], max(1, s.Round), func(_ *datasets.Record, k *analysis.Knowledge) {
			k.Private = slices.DeleteFunc(k.Private, func(other solver.Stated) bool { return other == s })
		})
		clue.stated = append(clue.stated, solver.Stated{Constraint: s.Constraint, Round: max(1, s.Round)})
	}
	return l.clues
}
