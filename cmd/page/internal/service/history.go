package service

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"csp4sdg/solver"
)

// A History is everyone's chance of being evil before play, after each round, and last under any assumptions.
type History struct {
	Headings []string `json:"headings"`
	// Evil is by seat, and then by heading.
	Evil [][]Chance `json:"evil"`
	// Changes holds each seat's last step, in points, or "" if it rounds to none. Since says from when.
	Changes []string `json:"changes"`
	Since   string   `json:"since"`
}

func (s *Service) recall(ctx context.Context, g *game, assumed []Question) (*History, error) {
	now, err := s.solve(ctx, g, assumed)
	if err != nil {
		return nil, err
	}
	h := &History{Evil: make([][]Chance, len(g.Game.Board.Players))}
	k := g.knowledge()
	rounds := len(g.Game.Rounds)
	// A game of no rounds gives the prior, and any other its rounds.
	for _, earlier := range []int{0, rounds - 1}[:min(2, rounds)] {
		model, err := now.adviser.Method.Model(ctx, g.Game.Until(earlier), k)
		if err != nil {
			return nil, err
		}
		if err := now.adviser.Engine.Solve(ctx, model, k.View, func(_, _ int, p *solver.Posterior) { h.add(p) }); err != nil {
			return nil, err
		}
	}
	h.add(now.known.Posterior())
	h.Since = "in this round"
	if len(assumed) > 0 {
		h.add(now.supposed.Posterior())
		h.Headings[rounds+1] = "what if"
		h.Since = "by the what-if"
	}
	h.Headings[0] = "start"
	for _, evil := range h.Evil {
		h.Changes = append(h.Changes, change(evil[max(0, len(evil)-2)].Value, evil[len(evil)-1].Value))
	}
	return h, nil
}

func (h *History) add(p *solver.Posterior) {
	h.Headings = append(h.Headings, strconv.Itoa(len(h.Headings)))
	for seat, player := range p.Board.Players {
		h.Evil[seat] = append(h.Evil[seat], chance(p.Of(player, solver.Evil)))
	}
}

func change(from, to float64) string {
	points := math.Round(100 * (to - from))
	if points == 0 {
		return ""
	}
	return fmt.Sprintf("%+.0f", points)
}
