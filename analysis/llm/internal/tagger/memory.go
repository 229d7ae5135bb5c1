package tagger

import (
	"strconv"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/solver"
)

// A memory holds the labels of a round's earlier messages: the given ones in a fit, and the tagger's own after it.
// People repeat themselves, and echo each other.
type memory struct {
	board *solver.Board
	// accused and trusted hold, for each speaker, whom they last called evil or good.
	accused, trusted []solver.Seats
	// backed holds the team that each speaker last supported.
	backed []solver.Seats
	// last is the labels of the last message that had any, age messages ago.
	last []solver.Constraint
	age  int
}

func newMemory(b *solver.Board) *memory {
	n := len(b.Players)
	return &memory{board: b, accused: make([]solver.Seats, n), trusted: make([]solver.Seats, n), backed: make([]solver.Seats, n)}
}

// add remembers the labels of the next message.
func (m *memory) add(speaker int, labels []solver.Constraint) {
	m.age++
	if len(labels) > 0 {
		m.last, m.age = labels, 0
	}
	for _, c := range labels {
		switch target := solver.SeatsOf(c.Target); {
		case c.Team != 0:
			m.backed[speaker] = c.Team
		case extract.Side(m.board, c.Set) == solver.Evil:
			m.accused[speaker], m.trusted[speaker] = m.accused[speaker]|target, m.trusted[speaker]&^target
		default:
			m.accused[speaker], m.trusted[speaker] = m.accused[speaker]&^target, m.trusted[speaker]|target
		}
	}
}

// features describes what has been said of a candidate before.
func (m *memory) features(said *message, c candidate) []uint32 {
	f, speaker := features{family: said.family}, said.Speaker
	last := "nothing"
	for _, label := range m.last {
		if c.team && label.Team == c.players || !c.team && label.Team == 0 && c.players.Has(label.Target) {
			last = extract.Side(m.board, label.Set) + flag(label.Speaker == speaker) + size(m.age)
		}
	}
	f.add("last", c.kind, last)
	f.add("speaker", c.kind, flag(m.accused[speaker]&c.players != 0), flag(m.trusted[speaker]&c.players != 0))
	var accusers, trusters, backers int
	for other := range m.backed {
		if other != speaker && m.accused[other]&c.players != 0 {
			accusers++
		}
		if other != speaker && m.trusted[other]&c.players != 0 {
			trusters++
		}
		if other != speaker && m.backed[other] == c.players {
			backers++
		}
	}
	if c.team {
		f.add("backed", c.kind, flag(m.backed[speaker] == c.players), flag(m.backed[speaker] == 0))
		f.add("backers", c.kind, size(backers), flag(c.players.Has(speaker)))
		return f.hashes
	}
	f.add("others", c.kind, strconv.Itoa(max(-2, min(2, accusers-trusters))))
	f.add("in backed team", c.kind, flag(m.backed[speaker] == 0), flag(m.backed[speaker]&c.players != 0))
	f.add("accuses speaker", c.kind, flag(m.accused[c.seat()].Has(speaker)))
	return f.hashes
}
