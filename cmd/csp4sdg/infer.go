package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func init() { commands = append(commands, inferCommand) }

// An inference is what is believed after one round.
type inference struct {
	worlds, ties *big.Int
	marginals    [][]float64 // by seat, then role
	best         []string    // each seat's role in the first of the best worlds
}

// otherSettings holds the settings of infer besides the paper's five. Each returns an inference for
// every round, or the prior alone for a game with none.
var otherSettings = map[string]func(*datasets.Record, solver.View) ([]inference, error){}

func inferCommand(*app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "infer FILE",
		Short: "Infer everyone's role in one game, round by round",
		Long: `Infer everyone's role in one game, round by round.

FILE is a game file in JSON or YAML, or one AvalonLogs or Avalon-NLU game as its corpus stores it.`,
		Example: `  csp4sdg infer game.yaml
  csp4sdg infer game.yaml --view Ann --setting hyp-m --format json`,
		Args: cobra.ExactArgs(1),
	}
	setting := string(solver.HypIG)
	choiceFlag(cmd, &setting, "setting", "what counts", append(words(solver.Settings()), slices.Sorted(maps.Keys(otherSettings))...)...)
	format, config, read := formatFlag(cmd), configFlags(cmd), gameFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		infer := otherSettings[setting]
		if infer == nil {
			c, err := config(solver.Setting(setting))
			if err != nil {
				return err
			}
			infer = func(game *datasets.Record, view solver.View) ([]inference, error) { return solve(game, view, c) }
		}
		game, view, err := read(args[0])
		if err != nil {
			return err
		}
		rounds, err := infer(&game.Record, view)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if *format == table.JSON {
			return writeInferences(cmd.OutOrStdout(), &game.Record, rounds)
		}
		return inferenceTable(&game.Record, view, setting, rounds).Write(cmd.OutOrStdout(), *format)
	}
	return cmd
}

func solve(game *datasets.Record, view solver.View, config solver.Config) ([]inference, error) {
	model, err := solver.NewModel(game.Board, analysis.Constraints(game), config)
	if err != nil {
		return nil, err
	}
	var rounds []inference
	err = model.Solve(view, func(_, _ int, p *solver.Posterior) {
		round := inference{worlds: p.Feasible(), ties: p.Ties(), best: p.MAP()}
		for _, marginals := range p.Marginals {
			round.marginals = append(round.marginals, slices.Clone(marginals))
		}
		rounds = append(rounds, round)
	})
	return rounds, err
}

// roundNumber returns the number of inference i: the prior of a game with no rounds is round 0.
func roundNumber(game *datasets.Record, i int) int { return min(i+1, len(game.Rounds)) }

func writeInferences(w io.Writer, game *datasets.Record, rounds []inference) error {
	type round struct {
		Round     int                           `json:"round"`
		Worlds    *big.Int                      `json:"worlds"`
		Marginals map[string]map[string]float64 `json:"marginals"`
		MAP       map[string]string             `json:"map"`
		Ties      *big.Int                      `json:"map_ties"`
	}
	out := struct {
		Simulated bool    `json:"simulated,omitempty"`
		Rounds    []round `json:"rounds"`
	}{Simulated: game.Simulated()}
	for i, in := range rounds {
		r := round{roundNumber(game, i), in.worlds, map[string]map[string]float64{}, map[string]string{}, in.ties}
		for seat, player := range game.Board.Players {
			r.Marginals[player], r.MAP[player] = map[string]float64{}, in.best[seat]
			for role, p := range in.marginals[seat] {
				r.Marginals[player][game.Board.Roles[role].Name] = p
			}
		}
		out.Rounds = append(out.Rounds, r)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func inferenceTable(game *datasets.Record, view solver.View, setting string, rounds []inference) *table.Table {
	b, viewer := game.Board, analysis.Objective
	if !view.Objective() {
		viewer = b.Players[view.Seat] + "'s"
	}
	t := table.New("infer", fmt.Sprintf("Roles by %s, in the %s view", setting, viewer), "round", "worlds", "map_ties", "player")
	t.GroupBy, t.Simulated = 3, game.Simulated()
	t.Notes = []string{"worlds counts the feasible worlds. map is the first of the map_ties best ones."}
	for _, role := range b.Roles {
		t.Columns = append(t.Columns, table.Column{Name: "p_" + role.Name, Label: role.Name})
	}
	t.Columns = append(t.Columns, table.Column{Name: "evil"}, table.Column{Name: "map"})
	for i, in := range rounds {
		for seat, player := range b.Players {
			cells, evil := []any{roundNumber(game, i), in.worlds, in.ties, player}, 0.0
			for role, p := range in.marginals[seat] {
				if cells = append(cells, p); b.Roles[role].Evil {
					evil += p
				}
			}
			t.Add(append(cells, evil, in.best[seat])...)
		}
	}
	return t
}
