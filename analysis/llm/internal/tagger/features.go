package tagger

import (
	"hash/fnv"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/solver"
)

// buckets is the number of weights that features are hashed to. Many features share each.
const buckets = 1 << 15

// features collects the hashes of a candidate's features.
type features struct {
	family string
	hashes []uint32
}

// add adds a feature twice: for all games, and for this family of games (Daumé 2007).
func (f *features) add(parts ...string) {
	h := fnv.New32a()
	for _, part := range parts {
		h.Write([]byte(part))
		h.Write([]byte{0})
	}
	shared := h.Sum32()
	h.Write([]byte(f.family))
	f.hashes = append(f.hashes, fold(shared), fold(h.Sum32()))
}

func fold(hash uint32) uint32 { return (hash ^ hash>>16) % buckets }

func (f *features) set() []uint32 {
	slices.Sort(f.hashes)
	return slices.Compact(f.hashes)
}

// size puts a count into one of a few ranges, which double.
func size(n int) string { return strconv.Itoa(bits.Len(uint(n))) }

func flag(b bool) string { return strconv.FormatBool(b) }

func (t token) signed() string {
	if t.negated {
		return "-" + t.class
	}
	return t.class
}

// isCue reports whether t is in one of the classes.
func (t token) isCue() bool { return t.class != t.stem && t.class != filler }

func (t token) isPolar() bool {
	return t.class == accusing || t.class == trusting || t.class == keeping || t.class == dropping
}

func (m *message) length() int {
	n := 0
	for _, s := range m.sentences {
		n += len(s.tokens)
	}
	return n
}

// stance sums up whether a message has words of assent, of dissent, or of a team.
func (m *message) stance() string {
	var assent, dissent, team bool
	for _, s := range m.sentences {
		for _, t := range s.tokens {
			yes, no := t.class == assenting || t.class == "PASS", t.class == "NAY" || t.class == "FAIL"
			assent = assent || !s.question && (yes && !t.negated || no && t.negated)
			dissent = dissent || t.class == "NAY" && !t.negated || yes && t.negated
			team = team || t.class == "TEAM" || t.stem == "this"
		}
	}
	return flag(assent) + flag(dissent) + flag(team)
}

// ofMentions describes the words around each mention of a player.
func (c *conversation) ofMentions(f *features, m *message, seat int) {
	f.add("mention")
	f.add("length", size(m.length()), flag(m.named.Has(seat)))
	f.add("named", size(m.named.Len()), flag(m.named.Has(seat)))
	f.add("last quest", c.outcome, flag(c.lastQuest.Has(seat)), flag(c.lastQuest.Has(m.Speaker)))
	f.add("proposed", flag(c.proposed.Has(seat)), flag(c.proposed.Has(m.Speaker)), m.stance())
	f.add("was topic", flag(c.topic.Has(seat)), flag(seat == c.other))
	for _, s := range m.sentences {
		for i, t := range s.tokens {
			if t.players.Has(seat) {
				around(f, s, i, m.Speaker, t.how)
			}
			if t.or.Has(seat) {
				f.add("or he")
				for _, next := range s.tokens[i+1 : min(len(s.tokens), i+5)] {
					if next.isPolar() {
						f.add("or he", next.signed())
					}
				}
			}
			if t.isCue() && m.named.Has(seat) {
				f.add("in message", t.signed(), flag(m.named.Len() == 1))
			}
		}
		for _, match := range s.matches {
			if match.Players.Has(seat) {
				f.add("rule", extract.Side(c.board, match.Set), strconv.Itoa(int(match.Frame)))
			}
		}
	}
}

// around describes the mention at place i of a sentence.
func around(f *features, s sentence, i, speaker int, how string) {
	at := s.tokens[i]
	f.add("how", how)
	f.add("question", flag(s.question), at.how)
	f.add("list", strconv.Itoa(min(3, at.players.Len())), flag(at.players.Has(speaker)))
	kind := flag(at.how == byName)
	left := slices.Clone(s.tokens[:i])
	slices.Reverse(left)
	var nearest, cues [2]string
	for side, words := range [][]token{left, s.tokens[i+1:]} {
		name := []string{"left", "right"}[side]
		words = slices.DeleteFunc(slices.Clone(words), func(t token) bool { return t.class == filler })
		words = append(words, token{stem: "$", class: "$"})
		var stems, classes, outline string
		for _, t := range words[:min(3, len(words))] {
			stems, classes = stems+" "+t.stem, classes+" "+t.class
			f.add(name, "stems", kind, stems)
			f.add(name, "classes", kind, classes)
		}
		nearest[side] = words[0].class
		// The clause ends at a boundary or at another player.
		inClause, kept := true, 0
		for distance, t := range words {
			inClause = inClause && t.class != boundary && t.how != byName
			if t.isPolar() && cues[side] == "" {
				cues[side] = t.signed() + flag(inClause)
				f.add(name, "polar", cues[side], size(distance))
				f.add(name, "polar", cues[side], kind)
			}
			if inClause && distance < 8 {
				f.add(name, "word", t.stem, flag(t.negated))
				f.add("clause", t.signed())
			} else if t.isCue() {
				f.add(name, "far", t.signed())
			}
			if (t.isCue() || t.how == byName) && kept < 3 {
				outline, kept = outline+" "+t.class, kept+1
				f.add(name, "outline", outline)
			}
		}
	}
	f.add("between", kind, nearest[0], nearest[1])
	f.add("polar", cues[0], cues[1])
	f.add("negated", flag(at.negated), cues[1])
}

// bag describes a whole message by its words and pairs of words.
func bag(f *features, m *message, kind string) {
	f.add(kind)
	f.add(kind, "length", size(m.length()))
	for _, s := range m.sentences {
		before, cues := token{stem: "^", class: "^"}, [2]string{"^", "^"}
		for _, t := range append(slices.Clip(s.tokens), token{stem: "$", class: "$"}) {
			if t.class == filler {
				continue
			}
			f.add(kind, t.stem, flag(t.negated))
			f.add(kind, "pair", before.class, t.signed())
			before = t
			if t.isCue() {
				f.add(kind, "cue", t.signed())
				f.add(kind, "cues", cues[1], t.class)
				f.add(kind, "cues", cues[0], cues[1], t.class)
				cues = [2]string{cues[1], t.class}
			}
		}
		f.add(kind, "question", flag(s.question))
	}
}

// ofUnnamed describes a message that may go on about a player, as "I agree" does.
func (c *conversation) ofUnnamed(f *features, m *message, why string, seat int) {
	bag(f, m, "unnamed")
	f.add(why, size(c.age), flag(c.previous.Speaker == m.Speaker), size(c.topic.Len()), flag(seat == c.other))
	f.add(why, "subject", flag(c.subject.Has(seat)))
	for _, s := range c.previous.sentences {
		for _, t := range s.tokens {
			if t.isPolar() {
				f.add(why, "after", t.signed())
			}
		}
	}
}

// ofSelf describes a message that may claim a side for its speaker.
func (c *conversation) ofSelf(f *features, m *message) {
	bag(f, m, "self")
	f.add("self", "accused", flag(c.topic.Has(m.Speaker) && c.age < 3))
	for _, s := range m.sentences {
		for i, t := range s.tokens {
			if t.class != "I" {
				continue
			}
			for _, next := range s.tokens[i+1 : min(len(s.tokens), i+7)] {
				if next.players != 0 || next.class == boundary {
					break
				}
				if next.isPolar() {
					f.add("self", "is", next.signed(), flag(s.tokens[i+1].class == "BE"))
				}
			}
		}
	}
}

// ofTeam describes a message that may support a team.
func (c *conversation) ofTeam(f *features, m *message, team solver.Seats, ways []string) {
	way, member := ways[0], flag(team.Has(m.Speaker))
	f.add("team", strings.Join(ways, ", "), member)
	f.add("team", way, "size", flag(c.proposed == 0), flag(team.Len() == c.proposed.Len()))
	f.add("team", way, "round", strconv.Itoa(min(c.round, 5)), member)
	f.add("team", "size", strconv.Itoa(c.round), strconv.Itoa(team.Len()), flag(way == "proposed"))
	f.add("team", way, "others", size((m.named &^ team).Len()), size((m.named & team).Len()))
	f.add("team", way, "turn starts", flag(c.previous == nil || c.previous.Speaker != m.Speaker))
	f.add("team", flag(way == "proposed"), "stance", m.stance())
	f.add("team", way, "stance", m.stance(), member)
	f.add("team", "last quest", c.outcome, flag(c.lastQuest&^team == 0), flag(way == "proposed"))
	if way == "proposed" {
		bag(f, m, "proposed")
	} else {
		bag(f, m, "new team")
	}
	for _, s := range m.sentences {
		for i, t := range s.tokens {
			if t.how != byName || t.players != team {
				continue
			}
			for _, before := range s.tokens[max(0, i-5):i] {
				f.add("team", "left", before.signed())
			}
			for _, after := range s.tokens[i+1 : min(len(s.tokens), i+5)] {
				f.add("team", "right", after.signed())
			}
		}
	}
}
