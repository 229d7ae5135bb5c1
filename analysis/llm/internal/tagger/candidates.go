package tagger

import (
	"math/bits"
	"slices"

	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A candidate is something that a message may speak of: one player, or a team.
type candidate struct {
	players solver.Seats
	team    bool
	// kind says how it came to mind.
	kind string
	// topic is whether the player was spoken of just before.
	topic    bool
	features []uint32
}

// unnamed is the kind of a player for whom the message has no word.
const unnamed = "unnamed"

func (c candidate) seat() int { return bits.TrailingZeros64(uint64(c.players)) }

// A message is one message, parsed.
type message struct {
	datasets.Message
	family    string
	sentences []sentence
	// named is the players whom it names, and listed the lists of several players in it.
	named      solver.Seats
	listed     []solver.Seats
	candidates []candidate
}

type sentence struct {
	tokens   []token
	question bool
	matches  []extract.Match
}

// A conversation is what the messages of a round so far leave in mind. It never holds a later message.
type conversation struct {
	board   *solver.Board
	lexicon *extract.Lexicon
	// family is "quests" or "days", since the same words do other work in each.
	family string
	round  int
	dead   solver.Seats
	// lastQuest is the team that went in the round before.
	lastQuest solver.Seats
	outcome   string
	// proposed is the team that is up for a vote, and suggested the last that a message listed.
	proposed, suggested solver.Seats
	// topic is whoever was last named, and age the number of messages since.
	topic solver.Seats
	age   int
	// subject is whoever the last sentence with a name was about, and addressed whom the present speaker calls "you".
	subject, addressed solver.Seats
	previous           *message
	// other is the last speaker before the present one's turn.
	other int
}

// parse returns the messages of the last round, with their candidates.
func parse(sofar *datasets.Record) []*message {
	t := len(sofar.Rounds) - 1
	if t < 0 || len(sofar.Rounds[t].Chat) == 0 {
		return nil
	}
	b, round := sofar.Board, sofar.Rounds[t]
	c := conversation{board: b, lexicon: extract.NewLooseLexicon(b), family: "days", round: t + 1, dead: round.Victims, other: solver.Nobody}
	if sofar.Family() == solver.Avalon {
		c.family = "quests"
	}
	for _, earlier := range sofar.Rounds[:t] {
		c.dead |= earlier.Dead()
		if earlier.Quest != nil {
			c.lastQuest, c.outcome = earlier.Quest.Team, flag(earlier.Quest.Failed)
		}
	}
	// A transcript does not say when a team was proposed. If the round has only one, "this team" is that one.
	if len(round.Proposals) == 1 && !timed(sofar) {
		c.proposed = round.Proposals[0].Team
	}
	messages := make([]*message, len(round.Chat))
	for i, m := range round.Chat {
		messages[i] = c.hear(m)
	}
	return messages
}

// timed reports whether the game's messages say which team was up for a vote.
func timed(game *datasets.Record) bool {
	return slices.ContainsFunc(game.Rounds, func(r datasets.Round) bool {
		return slices.ContainsFunc(r.Chat, func(m datasets.Message) bool { return m.Team != 0 })
	})
}

// longest is the most words of a message that are read, which bounds the work on a pasted page.
const longest = 1000

func (c *conversation) hear(said datasets.Message) *message {
	if c.previous != nil && c.previous.Speaker != said.Speaker {
		c.other, c.addressed = c.previous.Speaker, 0
	}
	if said.Team != 0 {
		c.proposed = said.Team
	}
	m, self, words := &message{Message: said, family: c.family}, solver.SeatsOf(said.Speaker), 0
	topic, subject := c.topic, c.subject
	for _, s := range c.lexicon.Sentences(said.Text) {
		words += len(s.Words)
		if words > longest {
			break
		}
		all, first := tokens(c.board, said.Speaker, s.Words), true
		for i := range all {
			switch t := &all[i]; {
			case t.how == byName:
				if t.players.Len() > 1 {
					m.listed = append(m.listed, t.players)
				}
				if t.players == self {
					continue
				}
				m.named, topic = m.named|t.players&^self, t.players&^self
				// After "I agree with Ann", "he" is somebody else.
				if first && (i < 2 || all[i-2].stem != "agre") || i+1 < len(all) && all[i+1].class == "BE" {
					subject, first = topic, false
				}
			case t.stem == "they" || t.stem == "them":
				t.how = "they"
				if topic.Len() > 1 {
					t.players = topic &^ self
				}
			case t.class == "HE" && subject.Len() == 1:
				t.players = subject &^ self
				t.or = topic &^ subject &^ self
				t.how = "he"
			case t.class == "HE" && topic.Len() == 1:
				t.players, t.how = topic&^self, "he"
			case t.class == "YOU":
				if m.named.Len() == 1 {
					c.addressed = m.named
				}
				t.players, t.how = c.addressed, "you, named"
				if c.addressed == 0 && c.other != solver.Nobody {
					t.players, t.how = solver.SeatsOf(c.other), "you"
				}
			}
		}
		m.sentences = append(m.sentences, sentence{all, s.Question, extract.Matches(c.board, said.Speaker, s)})
	}
	c.addPlayers(m)
	if c.family == "quests" {
		c.addTeams(m)
	}
	c.age++
	if m.named != 0 {
		c.topic = topic
		c.subject = subject
		c.age = 0
	}
	for _, team := range m.listed {
		if c.proposed == 0 || team.Len() == c.proposed.Len() {
			c.suggested = team
		}
	}
	c.previous = m
	return m
}

// addPlayers adds whoever the message refers to, and whoever it may be about without a word for them.
func (c *conversation) addPlayers(m *message) {
	for seat := range (c.board.Everyone() &^ c.dead).All() {
		f, kind := features{family: c.family}, unnamed
		topic := (c.topic | c.subject).Has(seat) && c.age < 3
		switch {
		case seat == m.Speaker && c.family == "days":
			kind = "self"
			c.ofSelf(&f, m)
		case seat == m.Speaker:
		case m.mentions(seat) > 0:
			kind = "mention" + flag(m.named.Has(seat))
			c.ofMentions(&f, m, seat)
		case topic && m.named == 0:
			c.ofUnnamed(&f, m, "topic", seat)
		case seat == c.other && m.named == 0 && c.family == "days":
			c.ofUnnamed(&f, m, "last speaker", seat)
		}
		if len(f.hashes) > 0 {
			m.candidates = append(m.candidates, candidate{players: solver.SeatsOf(seat), kind: kind, topic: topic, features: f.set()})
		}
	}
}

// mentions counts the words that may stand for a player.
func (m *message) mentions(seat int) int {
	n := 0
	for _, s := range m.sentences {
		for _, t := range s.tokens {
			if (t.players | t.or).Has(seat) {
				n++
			}
		}
	}
	return n
}

// addTeams adds the teams that the message may support, each with the ways in which it comes to mind.
func (c *conversation) addTeams(m *message) {
	var teams []solver.Seats
	ways := map[solver.Seats][]string{}
	add := func(way string, team solver.Seats) {
		if team.Len() < 2 || team.Len() > 5 || slices.Contains(ways[team], way) {
			return
		}
		if ways[team] == nil {
			teams = append(teams, team)
		}
		ways[team] = append(ways[team], way)
	}
	self := solver.SeatsOf(m.Speaker)
	if c.proposed != 0 {
		add("proposed", c.proposed)
	} else {
		add("proposed", c.suggested)
	}
	for _, team := range m.listed {
		add("listed", team)
	}
	if m.named != 0 {
		add("named", m.named)
		add("named and self", m.named|self)
		if rest := c.board.Everyone() &^ m.named; m.named.Len() == 2 && rest.Len() == c.proposed.Len() {
			add("the rest", rest)
		}
	}
	if m.named&c.proposed != 0 && m.named.Len() <= 2 {
		if swapped := c.proposed ^ m.named; swapped.Len() == c.proposed.Len() {
			add("swapped", swapped)
		} else if swapped |= self; swapped.Len() == c.proposed.Len() {
			add("swapped", swapped)
		}
	}
	if c.proposed == 0 && c.lastQuest != 0 {
		add("last quest and more", c.lastQuest|m.named|self)
	}
	for _, team := range teams {
		f := features{family: c.family}
		c.ofTeam(&f, m, team, ways[team])
		m.candidates = append(m.candidates, candidate{players: team, team: true, kind: ways[team][0], features: f.set()})
	}
}
