package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/label"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

const stdinName = "standard input"

// readGame reads a game's file, or for "-" standard input, and prints its remarks.
func readGame(cmd *cobra.Command, file string) (game *datasets.Game, err error) {
	if file == "-" {
		file = stdinName
		game, err = corpus.ReadGameFrom(file, cmd.InOrStdin())
	} else {
		game, err = corpus.ReadGame(file)
	}
	if err == nil {
		printRemarks(cmd, file, game)
	}
	return game, err
}

// corpusGame returns one game of a corpus, by its name.
func (a *app) corpusGame(cmd *cobra.Command, source, id string) (*datasets.Game, error) {
	c, err := a.library.Load(cmd.Context(), source)
	if err != nil {
		return nil, err
	}
	return c.Game(id)
}

// findSeat returns the seat of the player that --view names, or solver.Nobody for the objective view.
func findSeat(board *solver.Board, view string) (int, error) {
	seat, err := names.Players(board.Players).Find(view)
	if err == nil {
		return seat, nil
	}
	if label.TypedView(view) == analysis.Objective {
		return solver.Nobody, nil
	}
	return 0, fmt.Errorf("--view %s: %w", view, err)
}

// printRemarks says what is wrong with a game, and whether it is over.
func printRemarks(cmd *cobra.Command, name string, game *datasets.Game) {
	for _, remark := range game.Remarks() {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", name, remark)
	}
}
