package service

import (
	"context"

	"csp4sdg/analysis/table"
)

// rows is how many a table of reasons, choices or worlds has.
const rows = 5

// Advice is what to do next.
type Advice struct {
	// Moves says it in short, as in "vote: reject Ann, Bo".
	Moves  []string      `json:"moves,omitempty"`
	Tables []table.Plain `json:"tables"`
	// Warnings names each unchecked claim that carries a belief.
	Warnings []string `json:"warnings,omitempty"`
}

func (s *Service) advise(ctx context.Context, g *game, assumed []Question) (a Advice, err error) {
	now, err := s.solve(ctx, g, assumed)
	if err != nil {
		return a, err
	}
	next, err := now.supposed.Advice(ctx, 0)
	if err != nil {
		return a, err
	}
	for _, t := range next.Tables(rows) {
		a.Tables = append(a.Tables, t.Plain())
	}
	for _, row := range a.Tables[0].Rows[:len(next.Mixes)] {
		a.Moves = append(a.Moves, row[0]+": "+row[1])
	}
	a.Warnings, err = now.supposed.Warnings(ctx)
	return a, err
}

const howToReadReasons = "“Without it” is the chance, from 0 to 1, if that clue alone were left out, and “effect” is what it adds. " +
	"Evidence and phenomena cannot be wrong. An assertion is a flat statement, and a hypothesis is a hunch or a vote."

// Reasons say why a player has the chance of being in Set.
type Reasons struct {
	Set   string      `json:"set"`
	Table table.Plain `json:"table"`
}

func (s *Service) explain(ctx context.Context, g *game, assumed []Question, q Question) (Reasons, error) {
	now, err := s.solve(ctx, g, assumed)
	if err != nil {
		return Reasons{}, err
	}
	why, err := now.supposed.Explain(ctx, q.Player, q.Set)
	if err != nil {
		return Reasons{}, err
	}
	t := why.Table(rows).Plain()
	if len(t.Rows) > 0 {
		t.Notes = append(t.Notes, howToReadReasons)
	}
	return Reasons{why.Set, t}, nil
}
