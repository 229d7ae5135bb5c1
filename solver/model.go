package solver

import (
	"errors"
	"fmt"
	"slices"

	"csp4sdg/solver/internal/deals"
)

// A Model is the paper's M = (P, R, C): a board and each round's constraints, made ready to be
// solved from any view under several configs at once. It is safe for concurrent use.
type Model struct {
	board   *Board
	deck    *deals.Deck
	configs []Config
	hard    [][]hardConstraint // by round
	soft    []*softSet         // one for each reading in use
	named   RoleSet            // the roles that constraints tell apart
	factors []Factor
	terms   []termsSoFar // by round; nil if there are none
	skipped int          // earlier rounds that were merged into the first
}

type hardConstraint struct {
	deals.Predicate
	stated Stated
}

// predicates appends those of hard to all.
func predicates(all []deals.Predicate, hard []hardConstraint) []deals.Predicate {
	for i := range hard {
		all = append(all, hard[i].Predicate)
	}
	return all
}

// Stated is a constraint with its round, counted from 1.
type Stated struct {
	Constraint
	Round int
}

// A softSet holds the soft constraints under one reading, with equal hypotheses merged.
type softSet struct {
	reading    Reading
	configs    []int // the indices of the configs with this reading
	weighing   []int // those of them that count hypotheses
	hypotheses []deals.Predicate
	rounds     []softRound

	// The number of each hypothesis, plus 1. Nearly all say that a seat is good, or evil.
	ofSide     [MaxPlayers][2]int32
	others     map[deals.Predicate]int32
	latest     []int32    // of each hypothesis, its place in the last round that stated it
	statements [][]Stated // of each hypothesis, but only if a Scheme needs them
	schemes    bool
}

type softRound struct {
	assertions []deals.Predicate
	mentions   []mention
}

// A mention is all that one round says for one hypothesis.
type mention struct {
	hypothesis int32
	tally
}

// A tally counts the statements of a hypothesis.
type tally struct {
	all   float64
	tiers [3]float64 // those with no weight of their own
	own   float64    // the sum of the others' weights
}

func (t *tally) add(u *tally) {
	t.all += u.all
	t.own += u.own
	for i, n := range u.tiers {
		t.tiers[i] += n
	}
}

// NewModel checks and compiles a game, whose rounds[t] are the constraints that round t+1 adds.
// Every constraint counts, repeated ones too. No rounds stand for one empty round: the prior.
// The model keeps no reference to rounds.
func NewModel(board *Board, rounds [][]Constraint, configs ...Config) (*Model, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	total := 0
	for _, round := range rounds {
		total += len(round)
	}
	if total > MaxConstraints {
		return nil, fmt.Errorf("%d constraints are past the limit of %d constraints", total, MaxConstraints)
	}
	m := &Model{board: board, deck: board.deck(), configs: slices.Clone(configs), hard: make([][]hardConstraint, max(1, len(rounds)))}
	if err := m.groupByReading(); err != nil {
		return nil, err
	}
	for t, round := range rounds {
		for i := range round {
			if err := m.add(&round[i], t); err != nil {
				return nil, fmt.Errorf("round %d, constraint %d (%s): %w", t+1, i+1, round[i].Type, err)
			}
		}
	}
	return m, nil
}

// BelievesAssertions reports whether m has an assertion, and its first config weighs that by wA.
func (m *Model) BelievesAssertions() bool {
	asserts := func(r softRound) bool { return len(r.assertions) > 0 }
	return m.configs[0].Setting.Counts(Assertion) && slices.ContainsFunc(m.soft[0].rounds, asserts)
}

func (m *Model) groupByReading() error {
	if len(m.configs) == 0 {
		return errors.New("a model needs at least one config")
	}
	for i, c := range m.configs {
		if err := c.Validate(); err != nil {
			return err
		}
		at := slices.IndexFunc(m.soft, func(s *softSet) bool { return s.reading == c.Reading })
		if at < 0 {
			at = len(m.soft)
			usual := 4 * len(m.board.Players) // hypotheses
			m.soft = append(m.soft, &softSet{reading: c.Reading, rounds: make([]softRound, len(m.hard)),
				hypotheses: make([]deals.Predicate, 0, usual), latest: make([]int32, 0, usual), others: map[deals.Predicate]int32{}})
		}
		s := m.soft[at]
		s.configs = append(s.configs, i)
		if c.Setting.Counts(Hypothesis) {
			s.weighing = append(s.weighing, i)
		}
		s.schemes = s.schemes || c.Scheme != nil
	}
	return nil
}

// softSet returns the soft constraints under the reading of one of the configs.
func (m *Model) softSet(reading Reading) *softSet {
	return m.soft[slices.IndexFunc(m.soft, func(s *softSet) bool { return s.reading == reading })]
}

func (m *Model) add(c *Constraint, round int) error {
	p, err := m.board.compile(c)
	if err != nil {
		return err
	}
	kind := c.Kind()
	if kind.Hard() {
		// Round 1's facts about single seats narrow their domains, which splits classes by itself.
		if round > 0 || p.Rule != nil {
			m.named |= p.Roles
		}
		m.hard[round] = append(m.hard[round], hardConstraint{p, Stated{*c, round + 1}})
		return nil
	}
	for _, s := range m.soft {
		// A constraint that no setting counts must not split classes.
		if len(s.weighing) == 0 && !slices.ContainsFunc(s.configs, func(i int) bool { return m.configs[i].Setting.Counts(kind) }) {
			continue
		}
		m.named |= p.Roles
		p := p
		if s.reading == Sincere && c.Speaker != Nobody {
			p.Unless |= 1 << c.Speaker
		}
		if kind == Assertion {
			s.rounds[round].assertions = append(s.rounds[round].assertions, p)
		} else {
			s.mention(&p, c, round)
		}
	}
	return nil
}

// number returns the index of the hypothesis p, which it adds if it is new.
func (s *softSet) number(p *deals.Predicate) int32 {
	var ofSide *int32
	if p.Team.Len() == 1 && p.Roles|p.Unless == 0 && p.Least == p.Most && p.Most <= 1 {
		ofSide = &s.ofSide[p.Team.First()][p.Most]
		if *ofSide > 0 {
			return *ofSide - 1
		}
	} else if n := s.others[*p]; n > 0 {
		return n - 1
	}
	s.hypotheses, s.latest = append(s.hypotheses, *p), append(s.latest, 0)
	if s.schemes {
		s.statements = append(s.statements, nil)
	}
	n := int32(len(s.hypotheses))
	if ofSide != nil {
		*ofSide = n
	} else {
		s.others[*p] = n
	}
	return n - 1
}

func (s *softSet) mention(p *deals.Predicate, c *Constraint, round int) {
	h := s.number(p)
	r := &s.rounds[round]
	if at := int(s.latest[h]); at >= len(r.mentions) || r.mentions[at].hypothesis != h {
		if r.mentions == nil {
			r.mentions = make([]mention, 0, 12)
		}
		s.latest[h] = int32(len(r.mentions))
		r.mentions = append(r.mentions, mention{hypothesis: h})
	}
	t := &r.mentions[s.latest[h]].tally
	t.all++
	if c.Weight != nil {
		t.own += *c.Weight
	} else {
		t.tiers[c.Tier]++
	}
	if s.schemes {
		s.statements[h] = append(s.statements[h], Stated{*c, round + 1})
	}
}
