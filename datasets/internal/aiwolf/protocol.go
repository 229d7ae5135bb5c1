package aiwolf

import (
	"regexp"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// In AIWolf's protocol, talk is a sentence such as "Agent[01] DIVINED Agent[03] HUMAN", whose subject is the
// speaker if it is left out, or an operator with talk in brackets, such as "AND (...) (...)".
var (
	token     = regexp.MustCompile(`[()]|[^()\s][^()]*`)
	sentence  = regexp.MustCompile(`^(?:Agent\[0*(\d+)\]\s*)?(?:(COMINGOUT|ESTIMATE|DIVINED|IDENTIFIED)\s+Agent\[0*(\d+)\]\s+([A-Z]+)|AND|BECAUSE|DAY\s+\d+)\s*$`)
	isSpecies = map[string]bool{"human": true, "werewolf": true}
)

// readProtocol adds what a message states in the protocol. AND, BECAUSE and DAY state what they hold.
// Other operators do not, and nor does a sentence about what another agent said.
func (r *reader) readProtocol(day *datasets.Round, m datasets.Message) {
	stated := []bool{true} // by depth of brackets
	for _, words := range token.FindAllString(m.Text, -1) {
		depth := len(stated) - 1
		switch words {
		case "(":
			stated = append(stated, stated[depth])
		case ")":
			stated = stated[:max(1, depth)]
		default:
			parts := sentence.FindStringSubmatch(words)
			stated[depth] = stated[depth] && parts != nil && r.isSpeaker(parts[1], m)
			if stated[depth] {
				r.state(day, m, parts[2], parts[3], strings.ToLower(parts[4]))
			}
		}
	}
}

func (r *reader) isSpeaker(subject string, m datasets.Message) bool {
	seat, known := r.seats[subject]
	return subject == "" || known && seat == m.Speaker
}

// state adds a report, a claim or a hypothesis. Talk of an agent or a role that is not in the game says nothing.
func (r *reader) state(day *datasets.Round, m datasets.Message, verb, agent, role string) {
	target, known := r.seats[agent]
	if verb == "DIVINED" || verb == "IDENTIFIED" {
		if known && isSpecies[role] && r.game.Board.Role("werewolf") >= 0 {
			result := datasets.Result{Player: m.Speaker, Target: target, Set: "werewolf", Not: role == "human"}
			day.Reports = append(day.Reports, datasets.Report{Result: result})
		}
		return
	}
	if !known || r.game.Board.Role(role) < 0 {
		return
	}
	c := solver.HypoRoleIn(m.Speaker, target, role, solver.Mid)
	if verb == "COMINGOUT" && target == m.Speaker {
		c = solver.AssertRoleIs(m.Speaker, role)
	}
	c.Source = solver.FromChat
	c.Ref = m.ID
	day.Labels = append(day.Labels, c)
}
