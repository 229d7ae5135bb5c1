package main

import (
	"csp4sdg/internal/misuse"

	"github.com/spf13/cobra"
)

func adviseCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise {FILE | CORPUS GAME}",
		Short: "Say what to do next, and why",
		Long: `Say what to do next, and why.

In Avalon and The Resistance: which team to propose, how to vote on a pending one and, for an evil view,
whether to fail it and whom to shoot. These are the moves of an agent of "csp4sdg play", which mixes them,
so each choice comes with its chance and what it would give away. Then the teams are ranked by their chance
of being clean, and by what their quest would reveal. For an evil view, so are those who may be Merlin.

In Mafia and Werewolf: whom to vote for, and by night whom to check, protect or kill.`,
		Example: `  csp4sdg advise game.yaml
  csp4sdg advise game.yaml --size 3 --assume Di=evil`,
	}
	size := cmd.Flags().Int("size", 0, "players on a ranked team (default: as on the next quest)")
	c := consult(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("size") && *size < 1 {
			return misuse.Errorf("--size is %d, but must be at least 1", *size)
		}
		defer c.close()
		s, _, position, err := c.read(args)
		if err != nil {
			return err
		}
		advice, err := position.Advice(cmd.Context(), *size)
		if err != nil {
			return s.fault(err)
		}
		fields := map[string]any{}
		if advice.Teams != nil {
			fields["size"] = advice.Teams.Cleanest[0].Seats.Len()
		}
		return c.answer(s, advice.Warnings, fields, advice.Tables(c.top)...)
	}
	return cmd
}
