// Package tagger reads English chat with a small fitted model.
//
// Each message has candidates: the players whom it names or may mean, and the teams that it may support. Logistic
// regression over hashed features of the words around a candidate says whether the message calls it evil, good or
// neither. The patterns of package extract add what is said in so many words, and strike out what is only asked,
// supposed, reported or denied.
package tagger

import (
	"slices"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

const (
	// likely is the least probability of a hypothesis. F1 is highest well below a half (Lipton et al. 2014).
	likely = 0.25
	// sure is the least probability of an assertion about another player, which a plain pattern must bear out too.
	sure = 0.8
)

// Statements returns what the messages of the last round say. A game that the model was fitted to is read by
// the one fold that did not see it.
func (m *Model) Statements(sofar *datasets.Record) []extract.Statement {
	folds := m.Folds
	if i := m.LeftOutOf(sofar); i >= 0 {
		folds = folds[i : i+1]
	}
	var all []extract.Statement
	memory := newMemory(sofar.Board)
	for i, message := range parse(ownWords(sofar)) {
		found := read(sofar.Board, folds, message, memory)
		memory.add(message.Speaker, extract.Constraints(sofar.Board, []datasets.Message{message.Message}, found))
		for _, s := range found {
			s.Message = i
			all = append(all, s)
		}
	}
	return all
}

// ownWords returns the record with no quotation in its last round, and nothing that was taken back.
func ownWords(sofar *datasets.Record) *datasets.Record {
	own := *sofar
	own.Rounds = slices.Clone(sofar.Rounds)
	if last := len(own.Rounds) - 1; last >= 0 {
		own.Rounds[last].Chat = extract.OwnWords(own.Rounds[last].Chat)
	}
	return &own
}

// read returns what one message says: at most one statement a player, and one of a team.
func read(b *solver.Board, folds []Fold, m *message, memory *memory) []extract.Statement {
	team, best := solver.Seats(0), likely
	chances := make([][sides]float64, len(b.Players))
	for _, c := range m.candidates {
		c.features = append(c.features, memory.features(m, c)...)
		if c.kind == unnamed && !m.takesSides(c.topic) {
			continue
		}
		if p := probabilities(folds, c); !c.team {
			chances[c.seat()] = p
		} else if p[good] > best {
			team, best = c.players, p[good]
		}
	}
	var found []extract.Statement
	for seat, p := range chances {
		s, said := ofPlayer(b, m, seat, p)
		if !said {
			continue
		}
		if seat == m.Speaker && s.Stance != extract.Flat {
			s.Set, s.Stance = extract.Narrowest(b, s.Set), extract.Hinted
		}
		found = append(found, s)
		if team.Has(seat) && classOfSet(b, s.Set) == evil {
			team = 0
		}
	}
	if team != 0 {
		found = append(found, extract.Statement{Players: team, Set: solver.Good, Stance: extract.Support})
	}
	return found
}

// takesSides reports whether a message that names nobody has a word for or against a player. "ok" has none.
// To agree is enough only if the player was being spoken of, and did not merely speak last.
func (m *message) takesSides(spokenOf bool) bool {
	return slices.ContainsFunc(m.sentences, func(s sentence) bool {
		return slices.ContainsFunc(s.tokens, func(t token) bool {
			return t.class == accusing || t.class == dropping || t.class == "VOTE" || spokenOf && (t.class == trusting && t.stem != "good" || echoes[t.stem])
		})
	})
}

// ofPlayer returns what a message says of one player: what a pattern finds, or else the likelier side.
func ofPlayer(b *solver.Board, m *message, seat int, p [sides]float64) (s extract.Statement, said bool) {
	s = extract.Statement{Players: solver.SeatsOf(seat), Set: solver.Evil, Stance: extract.Hunch}
	said = max(p[evil], p[good]) >= likely
	if p[good] > p[evil] {
		s.Set = solver.Good
	}
	var matches []extract.Match
	for _, sentence := range m.sentences {
		matches = append(matches, slices.DeleteFunc(slices.Clone(sentence.matches), func(m extract.Match) bool { return !m.Players.Has(seat) })...)
	}
	if len(matches) == 0 {
		return s, said
	}
	match := slices.MinFunc(matches, func(a, b extract.Match) int { return int(a.Frame - b.Frame) })
	claim := seat == m.Speaker && b.Role(match.Set) >= 0
	switch {
	case match.Frame == extract.Meant || match.Frame == extract.Unsettled && claim:
		s.Set, said = match.Set, true
		// ByRules makes no guess at a name, so an assertion never rests on one.
		if match.Frame == extract.Meant && match.Stance == extract.Flat && (claim ||
			p[classOfSet(b, match.Set)] >= sure && slices.Contains(extract.ByRules(b, []datasets.Message{m.Message}), match.Statement)) {
			s.Stance = extract.Flat
		}
	case match.Frame == extract.Doubted:
		// Doubt of a side is a hunch of the other. Doubt of one role among several says nothing.
		side := extract.Side(b, match.Set)
		s.Set, said = extract.Opposite(side), extract.Narrowest(b, side) == extract.Narrowest(b, match.Set)
	case match.Frame == extract.Unmeant && m.mentions(seat) <= len(matches):
		said = false
	}
	return s, said
}

func classOfSet(b *solver.Board, set string) int {
	if extract.Side(b, set) == solver.Evil {
		return evil
	}
	return good
}
