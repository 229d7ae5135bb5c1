package solver

import "csp4sdg/solver/internal/deals"

// after returns a model of one round and one config, whose posterior is m's after the given round.
// It holds only the soft constraints that the config counts then.
func (m *Model) after(round, config int) *Model {
	c := &m.configs[config]
	one := &Model{board: m.board, deck: m.deck, configs: m.configs[config : config+1], hard: make([][]hardConstraint, 1), skipped: m.skipped + round}
	for _, hard := range m.hard[:round+1] {
		one.hard[0] = append(one.hard[0], hard...)
	}
	from := m.softSet(c.Reading)
	to := &softSet{reading: c.Reading, configs: []int{0}, rounds: make([]softRound, 1), schemes: from.schemes}
	if c.Setting.Counts(Hypothesis) {
		to.weighing = to.configs
	}
	merged, index := &to.rounds[0], map[int32]int{}
	for t, r := range from.rounds[:round+1] {
		if c.Setting.Counts(Assertion) {
			merged.assertions = append(merged.assertions, r.assertions...)
		}
		if !c.Setting.Counts(Hypothesis) || c.Setting == TurnIG && t < round {
			continue
		}
		for _, said := range r.mentions {
			h, known := index[said.hypothesis]
			if !known {
				h, index[said.hypothesis] = len(merged.mentions), len(merged.mentions)
				merged.mentions = append(merged.mentions, mention{hypothesis: int32(h)})
				to.hypotheses = append(to.hypotheses, from.hypotheses[said.hypothesis])
				if from.schemes {
					to.statements = append(to.statements, from.statements[said.hypothesis])
				}
			}
			merged.mentions[h].add(&said.tally)
		}
	}
	for _, predicates := range [][]deals.Predicate{merged.assertions, to.hypotheses} {
		for _, p := range predicates {
			one.named |= p.Roles
		}
	}
	one.soft = []*softSet{to}
	if m.terms != nil {
		one.terms = m.terms[round : round+1]
		one.named |= m.terms[round].named
	}
	return one.Times(m.factors...)
}

// last returns the model of m's last round and first config.
func (m *Model) last() *Model { return m.after(len(m.hard)-1, 0) }

// assertions returns those of a model of one round and config.
func (m *Model) assertions() []deals.Predicate { return m.soft[0].rounds[0].assertions }

// weights returns wH for each hypothesis of a model of one round and config, given the p of each.
func (m *Model) weights(shares map[deals.Predicate]float64) ([]float64, error) {
	soft := m.soft[0]
	weights, sum := make([]float64, len(soft.hypotheses)), 0.0
	for h, said := range soft.rounds[0].mentions {
		p := shares[soft.hypotheses[h]]
		if p == 0 {
			continue
		}
		wH, err := m.configs[0].weigh(soft, h, &said.tally, &said.tally, newShare(p), m.skipped)
		if err != nil {
			return nil, err
		}
		weights[h], sum = wH, sum+wH
	}
	if !isWeight(sum) {
		return nil, errOverflow
	}
	return weights, nil
}
