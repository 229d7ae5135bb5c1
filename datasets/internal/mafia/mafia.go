// Package mafia reads the games of the Mafia corpus (Ibraheem, Zhou and DeNero 2022).
package mafia

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/solver"
)

// A phase is a night or a day. Phases alternate, and a night comes first.
type phase struct {
	start time.Time
	rows  []*row // texts and votes
	died  solver.Seats
}

// Parse returns the game in one folder's node.csv and info.csv. A round is a night and the day
// after it. Night chat and night votes are the mafia's own, and are dropped here.
func Parse(id string, nodeCSV, infoCSV []byte) (*datasets.Game, error) {
	nodes, nodeErr := readRows("node.csv", nodeCSV, "property1", "property3")
	info, infoErr := readRows("info.csv", infoCSV, "origin_id", "contents")
	if err := errors.Join(nodeErr, infoErr); err != nil {
		return nil, err
	}
	phases := splitPhases(info)
	if len(phases) < 2 {
		return nil, errors.New("info.csv: the game never reaches its first day")
	}
	nodes = players(nodes, phases)
	names, truth, aliases := make([]string, len(nodes)), make([]string, len(nodes)), make([]string, len(nodes))
	for seat, n := range nodes {
		names[seat] = n.get("property1")
		truth[seat] = n.get("type")
		aliases[seat] = alias(n.get("id"))
		if truth[seat] == "mafioso" {
			truth[seat] = "mafia"
		}
		if err := bury(phases, seat, n); err != nil {
			return nil, err
		}
	}
	g, err := seating.Deal(names, truth)
	if err != nil {
		return nil, err
	}
	g.Corpus, g.ID, g.Aliases = datasets.Mafia, id, aliases
	for seat := range nodes {
		g.Listed = append(g.Listed, seat)
	}
	slices.SortFunc(g.Listed, func(a, b int) int { return cmp.Compare(nodes[a].line, nodes[b].line) })
	for day := 1; day < len(phases); day += 2 {
		round, err := readDay(g, phases[day])
		if err != nil {
			return nil, err
		}
		if day+1 < len(phases) {
			round.Lynched = phases[day+1].died
		}
		seating.AddRound(g, round)
	}
	return g, nil
}

func alias(nodeID string) string { return "node-" + nodeID }

func splitPhases(info []*row) []phase {
	var phases []phase
	for _, r := range info {
		switch kind, text := r.get("type"), r.get("contents"); {
		case kind == "text" || kind == "vote":
			if n := len(phases); n > 0 {
				phases[n-1].rows = append(phases[n-1].rows, r)
			}
		case strings.HasPrefix(text, "Phase Change to"):
			// A change may be logged more than once.
			if day := strings.Contains(text, "Daytime"); day == (len(phases)%2 == 1) {
				phases = append(phases, phase{start: r.created})
			}
		}
	}
	return phases
}

// players returns the nodes that played, by their made-up names: the mafia always have the lowest
// ids, so seats in the order of ids would give them away.
func players(nodes []*row, phases []phase) []*row {
	active := map[string]bool{}
	for _, p := range phases {
		for _, r := range p.rows {
			active[r.get("origin_id")] = true
		}
	}
	nodes = slices.DeleteFunc(nodes, func(n *row) bool {
		latecomer := !n.created.Before(phases[1].start) && !active[n.get("id")]
		return n.get("type") == "source" || latecomer
	})
	slices.SortStableFunc(nodes, func(a, b *row) int { return cmp.Compare(a.get("property1"), b.get("property1")) })
	return nodes
}

// bury notes a player's death, if any, at the phase that began closest to it: a day for the victim
// of a night, a night for a lynching.
func bury(phases []phase, seat int, node *row) error {
	if node.get("property3") == "" {
		return nil
	}
	death, err := node.time("property3")
	if err != nil {
		return err
	}
	closest := 0
	for i, p := range phases {
		if p.start.Sub(death).Abs() < phases[closest].start.Sub(death).Abs() {
			closest = i
		}
	}
	phases[closest].died |= 1 << seat
	return nil
}

func readDay(g *datasets.Game, day phase) (datasets.Round, error) {
	round := datasets.Round{Victims: day.died, Killed: day.died}
	for seat := range day.died.All() {
		round.Reveals = append(round.Reveals, datasets.Reveal{Seat: seat, Role: "bystander"})
	}
	for _, r := range day.rows {
		speaker := slices.Index(g.Aliases, alias(r.get("origin_id")))
		if speaker < 0 {
			return round, r.errorf("node %s is no player", r.get("origin_id"))
		}
		text := r.get("contents")
		if _, said, ok := strings.Cut(text, ": "); ok {
			text = said
		}
		if r.get("type") == "text" {
			round.Chat = append(round.Chat, datasets.Message{ID: r.id, Speaker: speaker, Text: text})
		} else if target := g.Board.Seat(text); target >= 0 {
			round.Votes = append(round.Votes, datasets.Vote{Voter: speaker, Target: target})
		}
	}
	return round, nil
}
