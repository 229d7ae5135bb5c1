package sensitivity

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/seeded"
	"csp4sdg/solver"
)

// draws is how many times each game's chat is spoilt at each share.
const draws = 3

// The ways to harm a chat constraint.
const dropping, corrupting = "drop", "corrupt"

// noChat is what a poor extractor has to beat.
const noChat = "no chat"

// Noise drops or corrupts a growing share of the chat constraints.
func Noise(ctx context.Context, r study.Run) error {
	shares := study.Distinct(study.Or(r.Values, 0, 0.1, 0.25, 0.5, 0.75, 1))
	if !(shares[0] >= 0 && shares[len(shares)-1] <= 1) {
		return fmt.Errorf("shares run from 0 to 1, unlike %v", shares)
	}
	settings, err := r.Configs(solver.HypIG)
	if err != nil {
		return err
	}
	sweep := study.Sweep{Name: "noise", Title: "Accuracy as chat constraints are dropped or corrupted",
		Notes: []string{fmt.Sprintf("A corrupted constraint is about players picked at random. Each game is the mean of %d draws, with seed %d.", draws, r.Seed)},
		Axis:  figures.Axis{Label: "Share of chat constraints"}, Columns: []table.Column{{Name: "harm"}, {Name: "share", Decimals: -1}}, Level: []any{"none", nil},
		Points: map[analysis.Variant]study.Point{}, Unlisted: map[analysis.Variant]string{}}
	var methods []analysis.Method
	for _, c := range settings {
		setting := string(c.Setting)
		add := func(rules analysis.Rules, params string) {
			methods = append(methods, study.WithParams(analysis.CSP{Configs: []solver.Config{c}, Rules: rules}, params))
		}
		for _, harm := range []string{dropping, corrupting} {
			for _, share := range shares {
				v := analysis.Variant{Method: setting, Params: fmt.Sprintf("%s=%g", harm, share)}
				sweep.Points[v] = study.Point{Curve: harm + " (" + label.Method(setting) + ")", X: share, Cells: []any{harm, share}}
				for draw := range uint64(draws) {
					add(analysis.Rules{Edit: spoil(harm, share, r.Seed, draw)}, fmt.Sprint(v.Params, "#", draw))
				}
			}
		}
		sweep.Unlisted[analysis.Variant{Method: setting, Params: noChat}] = noChat + " (" + label.Method(setting) + ")"
		add(without(solver.FromChat), noChat)
	}
	rows, err := r.Gather(ctx, study.DialogueCorpora, func(source string, games []*datasets.Game) ([]analysis.Row, error) {
		if games[0].HasOwn() && !study.HasSource(games, solver.FromChat) {
			return nil, fmt.Errorf(`no constraint for %s in %s is known to be from chat: mark those that are with "source": "chat"`, source, r.Constraints)
		}
		if !games[0].HasOwn() && !study.AnyRound(games, study.HasLabels) {
			return nil, fmt.Errorf("%s has no chat constraints to spoil", source)
		}
		return r.ScoreGames(ctx, games, r.WithGiven(methods...)...)
	})
	if err != nil {
		return err
	}
	lines := study.LinesOf(meanOfDraws(rows), r.Grouping())
	sweep.AddTo(r, lines)
	addBreakEven(r, sweep.Curves(lines), shares)
	return nil
}

// spoil harms each chat constraint with the given probability. A constraint that is harmed at one
// share is harmed in the same way at every greater one, so that curves are smooth.
func spoil(harm string, share float64, seed, draw uint64) func(*datasets.Record, []solver.Constraint) []solver.Constraint {
	return func(g *datasets.Record, round []solver.Constraint) []solver.Constraint {
		rng := seeded.Rand(seed, fmt.Sprint(g.ID, " ", len(g.Rounds), draw))
		kept := round[:0]
		for _, c := range round {
			if c.Source != solver.FromChat {
				kept = append(kept, c)
				continue
			}
			hit := rng.Float64() < share
			wrong := corrupt(rng, g.Board, c)
			if !hit {
				kept = append(kept, c)
			} else if harm == corrupting {
				kept = append(kept, wrong)
			}
		}
		return kept
	}
}

// corrupt makes the mistake of an extractor that takes the wrong players to be meant.
func corrupt(rng *rand.Rand, b *solver.Board, c solver.Constraint) solver.Constraint {
	n := len(b.Players)
	if c.Team != 0 {
		c.Team = solver.SeatsOf(rng.Perm(n)[:c.Team.Len()]...)
		return c
	}
	c.Target = (c.Target + 1 + rng.IntN(max(1, n-1))) % n
	if c.Type == solver.TypeAssertRoleIs {
		c.Speaker = c.Target
	}
	return c
}

// meanOfDraws merges the rows whose parameters differ only after the "#".
func meanOfDraws(rows []analysis.Row) []analysis.Row {
	merged, groups := analysis.GroupBy(rows, func(r analysis.Row) analysis.Row {
		r.Params, _, _ = strings.Cut(r.Params, "#")
		r.Scores = analysis.Scores{}
		return r
	})
	for i, row := range merged {
		mean := study.Line{Rows: groups[row]}.Mean
		merged[i].Scores = analysis.Scores{Marginal: mean(analysis.Marginal), MAP: mean(analysis.MAP), LogLoss: mean(analysis.LogLoss), Brier: mean(analysis.Brier)}
	}
	return merged
}

// addBreakEven has a line for each curve of corruption, which it holds as its tag.
func addBreakEven(r study.Run, curves []study.Lines, shares []float64) {
	var lines study.Lines
	for _, curve := range curves {
		if l := curve[0]; strings.HasPrefix(l.Params, corrupting) {
			l.Tag = curve
			lines = append(lines, l)
		}
	}
	columns := []study.Column{study.Method.As(table.Column{Name: "setting"})}
	for _, m := range study.Headline {
		columns = append(columns, study.Headed(table.Column{Name: string(m), Label: m.Label(), Decimals: 2}, func(l study.Line) any {
			return breakEven(l.Tag.(study.Lines), shares, m)
		}))
	}
	study.Table{Name: "noise-break-even", Title: "The share of corrupted constraints at which chat does more harm than good",
		Notes: []string{"Where the curve of corruption crosses the score with no chat, by linear interpolation. " +
			"0: even the labels as they are do harm. Empty: it never crosses."},
		Groups: study.Block, Columns: columns,
	}.AddTo(r, lines)
}

// breakEven returns the share at which a curve first falls behind the score with no chat, or NaN.
func breakEven(curve study.Lines, shares []float64, m analysis.Metric) float64 {
	silent, _ := curve[0].Block.Find(analysis.Variant{Method: curve[0].Method, Params: noChat})
	gain := func(l study.Line) float64 {
		if !m.HigherIsBetter() {
			return silent.Mean(m) - l.Mean(m)
		}
		return l.Mean(m) - silent.Mean(m)
	}
	i := slices.IndexFunc(curve, func(l study.Line) bool { return gain(l) < 0 })
	switch i {
	case -1:
		return math.NaN()
	case 0:
		return shares[0]
	}
	above, below := gain(curve[i-1]), gain(curve[i])
	return shares[i-1] + (shares[i]-shares[i-1])*above/(above-below)
}
