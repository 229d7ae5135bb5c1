package fitted

import (
	"context"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Dialogue scores learned on the dialogue corpora, and sets every method against the players' own beliefs.
func Dialogue(ctx context.Context, r study.Run) error {
	methods, err := r.WithLearned().AllMethods(solver.Strict, solver.Assert, solver.HypIG)
	if err != nil {
		return err
	}
	var guessed []*datasets.Game
	rows, err := r.Gather(ctx, study.DialogueCorpora, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		guessed = append(guessed, study.Where(games, func(g *datasets.Game) bool { return len(g.Guesses) > 0 })...)
		return r.ScoreGames(ctx, games, methods...)
	})
	if err != nil {
		return err
	}
	Gains{Name: "learned-dialogue", Title: "The learned likelihood on the dialogue corpora"}.AddTo(r, rows)
	if len(guessed) == 0 {
		return nil
	}
	return againstPlayers(ctx, r, guessed, methods)
}
