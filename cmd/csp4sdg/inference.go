package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/big"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// An inference is what is believed after one round.
type inference struct {
	worlds, ties *big.Int
	marginals    [][]float64 // by seat, then role
	best         []string    // each seat's role in the first of the best worlds
	// sample is nil if the inference is exact. If it is not, worlds and ties are.
	sample *solver.Diagnostics
}

// roundNumber returns the number of inference i: the prior of a game with no rounds is round 0.
func roundNumber(game *datasets.Record, i int) int { return min(i+1, len(game.Rounds)) }

func writeInferences(w io.Writer, s *subject, rounds []inference, warnings []string) error {
	game := &s.game.Record
	type round struct {
		Round     int                           `json:"round"`
		Worlds    *big.Int                      `json:"worlds"`
		Marginals map[string]map[string]float64 `json:"marginals"`
		MAP       map[string]string             `json:"map"`
		Ties      *big.Int                      `json:"map_ties"`
		Dead      []string                      `json:"dead,omitempty"`
		Sample    *sampleJSON                   `json:"diagnostics,omitempty"`
	}
	out := struct {
		Simulated bool             `json:"simulated,omitempty"`
		Method    solver.Algorithm `json:"method"`
		Rounds    []round          `json:"rounds"`
		Warnings  []string         `json:"warnings,omitempty"`
	}{Simulated: s.simulated(), Method: solver.Exact, Warnings: warnings}
	if rounds[0].sample != nil {
		out.Method = solver.MCMC
	}
	for i, in := range rounds {
		r := round{Round: roundNumber(game, i), Worlds: in.worlds, Marginals: byName(game.Board, in.marginals), MAP: map[string]string{}, Ties: in.ties}
		r.Dead = game.Board.Names(game.Until(r.Round).Dead())
		r.Sample = newSampleJSON(game.Board, in.sample)
		for seat, player := range game.Board.Players {
			r.MAP[player] = in.best[seat]
		}
		out.Rounds = append(out.Rounds, r)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

// byName keys a table by player and role, in place of their indices.
func byName(b *solver.Board, cells [][]float64) map[string]map[string]float64 {
	named := map[string]map[string]float64{}
	for seat, player := range b.Players {
		named[player] = map[string]float64{}
		for role, v := range cells[seat] {
			named[player][b.Roles[role].Name] = v
		}
	}
	return named
}

type sampleJSON struct {
	Converged bool                          `json:"converged"`
	Warning   string                        `json:"warning,omitempty"`
	Chains    int                           `json:"chains"`
	Draws     int                           `json:"draws"`
	RHat      *float64                      `json:"r_hat"` // null if infinite, which JSON cannot say
	ESS       float64                       `json:"ess"`
	StdErr    float64                       `json:"std_err"`
	StdErrs   map[string]map[string]float64 `json:"std_errs"`
}

func newSampleJSON(b *solver.Board, d *solver.Diagnostics) *sampleJSON {
	if d == nil {
		return nil
	}
	s := &sampleJSON{d.Warning() == "", d.Warning(), d.Chains, d.Draws, &d.RHat, d.ESS, d.StdErr, byName(b, d.StdErrs)}
	if math.IsInf(d.RHat, 0) {
		s.RHat = nil
	}
	return s
}

// heading returns the cells that all rows of a round share.
func (in inference) heading(round int) []any {
	if d := in.sample; d != nil {
		return []any{round, d.RHat, int(d.ESS), d.StdErr}
	}
	return []any{round, in.worlds, in.ties}
}

func inferenceTable(s *subject, rounds []inference) *table.Table {
	game := &s.game.Record
	b := game.Board
	viewer := "the " + analysis.Objective
	if !s.View.Objective() {
		viewer = b.Players[s.View.Seat] + "'s"
	}
	t := table.New("infer", fmt.Sprintf("Roles by %s, in %s view", label.Method(s.method.Variants()[0].Method), viewer), "round")
	if rounds[0].sample == nil {
		t.Columns = append(t.Columns, table.Column{Name: "worlds"}, table.Column{Name: "map_ties"})
		t.Notes = []string{"worlds counts the feasible worlds. map is the first of the map_ties best ones."}
	} else {
		t.Columns = append(t.Columns, table.Column{Name: "r_hat"}, table.Column{Name: "ess"}, table.Column{Name: "std_err", Decimals: 4})
		t.Notes = []string{"Sampled by MCMC. r_hat, ess (effective sample size) and std_err are the worst of the round. map is the best world found."}
	}
	for i, in := range rounds {
		if warning := in.sample.Warning(); warning != "" {
			t.Notes = append(t.Notes, fmt.Sprintf("In round %d, %s.", roundNumber(game, i), warning))
		}
	}
	t.GroupBy = len(t.Columns)
	t.Simulated = s.simulated()
	t.Columns = append(t.Columns, table.Column{Name: "player"})
	for _, role := range b.Roles {
		t.Columns = append(t.Columns, table.Column{Name: "p_" + role.Name, Label: role.Name})
	}
	t.Columns = append(t.Columns, table.Column{Name: "evil"}, table.Column{Name: "map"})
	for i, in := range rounds {
		dead := game.Until(roundNumber(game, i)).Dead()
		for seat, player := range b.Players {
			cells := append(in.heading(roundNumber(game, i)), table.Labelled(player, label.Player(player, dead.Has(seat))))
			evil := 0.0
			for role, p := range in.marginals[seat] {
				cells = append(cells, p)
				if b.Roles[role].Evil {
					evil += p
				}
			}
			t.Add(append(cells, evil, in.best[seat])...)
		}
	}
	return t
}
