package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/review"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/misuse"
)

func explainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain {FILE | CORPUS GAME}",
		Short: "Say which clues moved a belief most, and list the likeliest worlds",
		Long: `Say which clues moved the belief about a player most, and list the likeliest worlds.

Each clue is left out in turn, and what one player says to the same effect is one clue. Its effect is
what it adds to the probability, and a clue from the chat comes with its message.
With --assume, the first table shows how everyone else would move.

The default is to explain the chief suspect among the living. For a game of a corpus, it is the living
player whose true role is believed least.`,
		Example: `  csp4sdg explain game.yaml --player Di
  csp4sdg explain game.yaml --player Bo --role merlin --round 1
  csp4sdg explain game.yaml --assume Bo=morgana
  csp4sdg explain avalon-nlu vbmOeY --round 3`,
	}
	player := cmd.Flags().String("player", "", "explain the belief about `PLAYER`")
	role := cmd.Flags().String("role", "", "the `ROLE` or side in question (default: evil, unless the view knows their side)")
	c := consult(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *role != "" && *player == "" {
			return misuse.Errorf("--role needs --player")
		}
		defer c.close()
		s, known, position, err := c.read(args)
		if err != nil {
			return err
		}
		warnings, err := position.Warnings(cmd.Context())
		if err != nil {
			return s.fault(err)
		}
		var tables []*table.Table
		fields := map[string]any{}
		if position != known {
			tables = append(tables, position.Moves(known))
		}
		scored := len(args) == 2 && s.game.HasTruth()
		switch {
		case *player != "":
		case scored:
			*player, *role = review.LeastBelieved(position.Posterior(), s.game.Truth, c.record.Alive())
		case position == known:
			*player = position.ChiefSuspect()
		}
		if *player != "" {
			why, err := position.Explain(cmd.Context(), *player, *role)
			if err != nil {
				return s.fault(err)
			}
			fields["player"] = why.Player
			fields["role"] = why.Set
			fields["probability"] = why.Probability
			fields["prior"] = why.Prior
			reasons := why.Table(c.top)
			if scored {
				reasons.Notes = append(reasons.Notes, fmt.Sprintf("In truth, %s was %s. Evil: %s.",
					why.Player, s.game.Truth[s.game.Board.Seat(why.Player)], strings.Join(s.game.Board.Names(s.game.Evil()), ", ")))
			}
			messages := map[string][]string{}
			for _, r := range why.Reasons[:len(reasons.Rows)] {
				for _, m := range r.Messages {
					messages[r.Clue] = append(messages[r.Clue], m.Text)
				}
			}
			fields["messages"] = messages
			tables = append(tables, reasons)
		}
		tables = append(tables, position.Worlds(c.top))
		advice.Note(tables[0], warnings)
		return c.answer(s, warnings, fields, advice.Together(tables...)...)
	}
	return cmd
}
