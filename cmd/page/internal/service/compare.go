package service

import (
	"context"
	"fmt"
	"strings"

	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/smallboard"
	"csp4sdg/solver"
)

// A Comparison is what two methods believe after the same round.
type Comparison struct {
	Beliefs   [2]Belief      `json:"beliefs"`
	Likeliest [2]table.Plain `json:"likeliest"`
	// Groups holds every world of a small board. Count says how many are feasible, or why they are not drawn.
	Groups []Group `json:"groups,omitempty"`
	Count  string  `json:"count"`
}

// A Group is the worlds in which the same players are evil, with each method's chance of that.
type Group struct {
	Evil     string    `json:"evil"`
	Feasible bool      `json:"feasible"`
	Chances  [2]Chance `json:"chances"`
	Worlds   []World   `json:"worlds"`
}

// A World has the index of each seat's role, and for each method a bar whose height is a share of the tallest.
type World struct {
	Roles    []int      `json:"roles"`
	Feasible bool       `json:"feasible"`
	Heights  [2]float64 `json:"heights"`
	Words    string     `json:"words"`
}

func (g *game) compare(ctx context.Context, choices [2]Choice, round int, assumed []Question) (*Comparison, error) {
	record := g.Game.Until(min(max(round, 0), len(g.Game.Rounds)))
	c := new(Comparison)
	var worlds [2][]smallboard.World
	var tooLarge error
	for i, choice := range choices {
		method, err := choice.method()
		if err != nil {
			return nil, err
		}
		p, err := advice.Adviser{Method: method}.At(ctx, record, g.knowledge())
		if err == nil {
			p, err = suppose(ctx, p, assumed)
		}
		if err != nil {
			return nil, g.told(err)
		}
		c.Beliefs[i] = beliefOf(p, record, g.Game.Me)
		c.Likeliest[i] = p.Worlds(rows).Plain()
		worlds[i], tooLarge = smallboard.Worlds(p.Posterior())
		c.Count = fmt.Sprintf("%v of the %d worlds are feasible", p.Posterior().Feasible(), len(worlds[i]))
	}
	if tooLarge != nil {
		c.Count = tooLarge.Error()
	}
	c.Groups = groups(record.Board, worlds)
	return c, nil
}

// groups lays out the same worlds as two methods weigh them. Hard constraints prune them alike.
func groups(b *solver.Board, worlds [2][]smallboard.World) (all []Group) {
	tallest := 0.0
	for i, w := range worlds[0] {
		tallest = max(tallest, w.Probability, worlds[1][i].Probability)
	}
	for i, w := range worlds[0] {
		if i == 0 || w.Evil != worlds[0][i-1].Evil {
			all = append(all, Group{Evil: strings.Join(b.Names(w.Evil), ", ")})
		}
		group := &all[len(all)-1]
		drawn := World{Roles: w.Roles, Feasible: w.Feasible}
		for m := range worlds {
			p := worlds[m][i].Probability
			drawn.Heights[m] = p / tallest
			group.Chances[m] = chance(group.Chances[m].Value + p)
		}
		var cards []string
		for seat, role := range w.Roles {
			cards = append(cards, b.Players[seat]+": "+b.Roles[role].Name)
		}
		drawn.Words = fmt.Sprintf("%s. A: %.4f, B: %.4f", strings.Join(cards, ", "), w.Probability, worlds[1][i].Probability)
		group.Feasible = group.Feasible || w.Feasible
		group.Worlds = append(group.Worlds, drawn)
	}
	return all
}
